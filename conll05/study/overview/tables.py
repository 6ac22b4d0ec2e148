"""The overview's tables. Each published figure stands beside ours, and none of those was measured here."""

from collections.abc import Mapping
from statistics import mean

from conll05.recipes import load_recipe
from conll05.scoring.published import ADJUNCTS, CORE_ROLES, OVERVIEW, SYSTEMS
from conll05.scoring.scorer import oracle, score
from conll05.study.combination import combine
from conll05.study.leaderboard import agreement
from conll05.study.overview.results import Entries, Figures
from conll05.study.recorded import TESTS
from conll05.study.report import Cell, Table
from conll05.study.verb_groups import GROUPS

_TEAMS = (3, 5, 10, 19)  # the first few of 2005's ranking, so that no test score of ours picks the voters


def _with_fall(figures: Figures) -> Figures:
    """Return the figures with one more, "fall": the F1 that is lost from WSJ to Brown."""
    return {**figures, "fall": figures["wsj f1"] - figures["brown f1"]}


def _ranking(ours: Mapping[str, Figures]) -> Table:
    rows: list[list[Cell]] = []
    for rank, (name, figures) in enumerate(ours.items(), 1):
        row: list[Cell] = [name, rank, SYSTEMS.index(name) + 1, figures["both f1"]]
        for key in ("wsj f1", "brown f1"):
            row += [figures[key], OVERVIEW[name][key]]
        rows.append([*row, load_recipe(name).syntax])
    headers = ["System", "Rank", "Rank in 2005", "Both", "WSJ", "WSJ, published", "Brown", "Brown, published"]
    note = agreement({name: figures["wsj f1"] for name, figures in ours.items()})
    return Table("ranking", "The ranking, by F1 on both test sets", [*headers, "Parses"], rows, note, digits=2)


def _with_published(name: str, title: str, columns: Mapping[str, str], ours: Mapping[str, Figures]) -> Table:
    """Return a table of our figures and the published ones.

    Under each system's row stands the published one, if there is one. `columns` maps headers to figures' names.
    """
    first = next(iter(columns.values()))
    published = {system: _with_fall(figures) for system, figures in OVERVIEW.items() if first in figures}
    shown: dict[str, Figures] = {}
    for system, figures in ours.items():
        shown[system] = _with_fall(figures)
        if system in published:
            shown[f"{system}, published"] = published[system]
    if both := [system for system in published if system in ours]:
        for label, suffix in ((f"mean of those {len(both)}", ""), ("their mean, published", ", published")):
            each = [shown[system + suffix] for system in both]
            shared = [key for key in each[0] if all(key in figures for figures in each)]
            shown[label] = {key: mean(figures[key] for figures in each) for key in shared}
    rows = [[label, *map(figures.get, columns.values())] for label, figures in shown.items()]
    return Table(
        name, title, ["System", *columns], rows, "A dash, or no published row: the overview has no such figure."
    )


def _measures(header: str, prefix: str) -> dict[str, str]:
    return {f"{header} P": f"{prefix} precision", f"{header} R": f"{prefix} recall", f"{header} F1": f"{prefix} f1"}


def _combinations(entries: Entries) -> Table:
    rows = []
    for size in _TEAMS:
        row: list[Cell] = [f"the first {size} of 2005"]
        for test in TESTS:
            gold = entries.gold(test)
            voters = [entries.predictions[name][test] for name in SYSTEMS[:size] if name in entries.predictions]
            best = max(score(gold, predicted).overall.f1 for predicted in voters)
            row += [best, score(gold, combine(voters)).overall.f1, oracle(gold, voters).f1]
        rows.append(row)
    headers = [f"{test}, {what}" for test in ("WSJ", "Brown") for what in ("best voter", "vote", "oracle")]
    note = "The oracle keeps each right argument that any voter proposed, and nothing else."
    return Table("combination", "F1 of our systems combined by voting", ["Voters", *headers], rows, note)


def overview_tables(entries: Entries, ours: Mapping[str, Figures]) -> list[Table]:
    """Return all the tables. `ours` is what `measure` makes of the entries."""
    domain = {**_measures("WSJ", "wsj"), **_measures("Brown", "brown"), "Fall": "fall"}
    core = {**{role: role for role in CORE_ROLES}, "All core roles": "core"}
    adjuncts = {**{role: role for role in ADJUNCTS}, "All adjuncts": "adjuncts"}
    recognition = {**_measures("Boundaries", "boundaries"), "Labelling accuracy": "accuracy"}
    recognition |= {"Brown: boundaries F1": "brown boundaries f1", "Brown: accuracy": "brown accuracy"}
    frequency, entropy = ({group: f"{kind} {group}" for group in GROUPS[kind]} for kind in ("frequency", "entropy"))
    return [
        _ranking(ours),
        _with_published("domain", "The fall out of domain", domain, ours),
        _with_published("core_roles", "F1 of core roles on WSJ", core, ours),
        _with_published("adjuncts", "F1 of adjuncts on WSJ", adjuncts, ours),
        _with_published("recognition", "Recognition against labelling, on WSJ", recognition, ours),
        _with_published("frequency", "F1 of A0–A5 on WSJ, by the verb's training frequency", frequency, ours),
        _with_published("entropy", "F1 of A0–A5 on WSJ, by the entropy of the verb's senses", entropy, ours),
        _combinations(entries),
    ]
