"""Each system's figures, under the names that the published ones have in data/overview.tsv.

The overview's tables. Each published figure stands beside ours, and none of those was measured here.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from statistics import mean

from conll05._support.files import StrPath, write_text
from conll05._support.loops import progress
from conll05.core.roles import is_adjunct, is_core
from conll05.core.sentences import AnnotatedSentence
from conll05.corpora import load_corpus
from conll05.data import FOLDER
from conll05.formats.props import format_props
from conll05.recipes import load_recipe
from conll05.scoring.published import ADJUNCTS, CORE_ROLES, OVERVIEW, SYSTEMS
from conll05.scoring.scorer import Counts, Score, oracle, score
from conll05.study.combination import combine
from conll05.study.leaderboard import agreement
from conll05.study.recorded import TESTS, Predictions, read_predictions, record_path
from conll05.study.report import Cell, Table
from conll05.study.verb_groups import GROUPS, VerbCounts, core_roles_by_group

Figures = dict[str, float]


@dataclass
class Entries:
    """The test sets, and what each system predicted for them."""

    tests: dict[str, list[AnnotatedSentence]]
    predictions: dict[str, dict[str, Predictions]]  # by system, and then by test set

    @classmethod
    def load(cls, folder: StrPath = FOLDER / "results", systems: Iterable[str] = SYSTEMS) -> "Entries":
        """From the runs that `conll05 leaderboard --run` recorded in a folder."""
        tests = {test: list(load_corpus(test)) for test in TESTS}
        verbs = {test: [[frame.predicate for frame in found.frames] for found in tests[test]] for test in TESTS}
        records = {name: record_path(folder, name, load_recipe(name).syntax) for name in systems}
        return cls(tests, {name: read_predictions(record, verbs) for name, record in records.items()})

    def gold(self, test: str) -> Predictions:
        return [list(sentence.frames) for sentence in self.tests[test]]

    def write_props(self, folder: StrPath) -> None:
        """Write NAME.wsj.props and NAME.brown.props for each system."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name, by_test in self.predictions.items():
            for test, predicted in by_test.items():
                lengths = [len(sentence.words) for sentence in self.tests[test]]
                write_text(Path(folder, f"{name}.{test}.props"), "".join(map(format_props, lengths, predicted)))


def _named(prefix: str, counts: Counts) -> Figures:
    return {f"{prefix} precision": counts.precision, f"{prefix} recall": counts.recall, f"{prefix} f1": counts.f1}


def _f1_of_roles(result: Score, is_wanted: Callable[[str], bool]) -> float:
    return sum((counts for role, counts in result.roles.items() if is_wanted(role)), Counts()).f1


def _figures(entries: Entries, predicted: dict[str, Predictions], training: VerbCounts) -> Figures:
    """As in the overview, all but the ranking is on WSJ."""
    wsj, brown = (score(entries.gold(test), predicted[test]) for test in TESTS)
    figures = _named("wsj", wsj.overall) | _named("brown", brown.overall) | _named("both", (wsj + brown).overall)
    figures |= _named("boundaries", wsj.unlabelled) | {"accuracy": wsj.labelling_accuracy}
    figures |= _named("brown boundaries", brown.unlabelled) | {"brown accuracy": brown.labelling_accuracy}
    figures |= {role: counts.f1 for role, counts in wsj.roles.items()}
    figures |= {"core": _f1_of_roles(wsj, is_core), "adjuncts": _f1_of_roles(wsj, is_adjunct)}
    pairs = list(zip(chain(*entries.gold("wsj")), chain(*predicted["wsj"]), strict=True))
    for kind in GROUPS:
        by_group = core_roles_by_group(kind, training, pairs)
        figures |= {f"{kind} {group}": counts.f1 for group, counts in by_group.items()}
    return figures


def measure(entries: Entries) -> dict[str, Figures]:
    """Each system's figures, in the order of the task's ranking: by F1 on both test sets together."""
    training = VerbCounts.of(frame for sentence in load_corpus("train") for frame in sentence.frames)
    systems = progress(entries.predictions.items(), "Scoring", unit="system")
    figures = {name: _figures(entries, predicted, training) for name, predicted in systems}
    return dict(sorted(figures.items(), key=lambda item: -item[1]["both f1"]))


_TEAMS = (3, 5, 10, 19)  # the first few of 2005's ranking, so that no test score of ours picks the voters


def fall(figures: Figures) -> float:
    """The F1 that is lost from WSJ to Brown."""
    return figures["wsj f1"] - figures["brown f1"]


def _ranking(ours: Mapping[str, Figures]) -> Table:
    rows: list[list[Cell]] = []
    for rank, (name, figures) in enumerate(ours.items(), 1):
        row: list[Cell] = [name, rank, SYSTEMS.index(name) + 1, figures["both f1"]]
        for key in ("wsj f1", "brown f1"):
            row += [figures[key], OVERVIEW[name][key]]
        rows.append(row)
    headers = ["System", "Rank", "Rank in 2005", "Both", "WSJ", "WSJ, published", "Brown", "Brown, published"]
    note = agreement({name: figures["wsj f1"] for name, figures in ours.items()})
    return Table("ranking", "The ranking, by F1 on both test sets", headers, rows, note, digits=2)


def _with_published(name: str, title: str, columns: Mapping[str, str], ours: Mapping[str, Figures]) -> Table:
    """Under each system's row stands the published one, if there is one. `columns` maps headers to figures' names."""
    first = next(iter(columns.values()))
    published = {system: {**it, "fall": fall(it)} for system, it in OVERVIEW.items() if first in it}
    shown: dict[str, Figures] = {}
    for system, figures in ours.items():
        shown[system] = {**figures, "fall": fall(figures)}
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
    """`ours` is what `measure` makes of the entries."""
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
