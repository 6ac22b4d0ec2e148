"""The tables of Spaulding, Kazantsev and Dredze (2023), from recorded runs: published, neural and classic."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from conll05._support.errors import InputError
from conll05._support.files import StrPath
from conll05._support.plots import panels
from conll05.models.protoroles.data import CORPORA
from conll05.models.protoroles.interface import UNITS
from conll05.study.protoroles.measures import MEANS
from conll05.study.protoroles.recorded import Runs, figure_at, seeds_of
from conll05.study.protoroles.report import DIFFERENCES, PUBLISHED_END_TO_END, PUBLISHED_GOLD, Report
from conll05.study.report import Cell, Table

_REGIMES = {"properties": "properties only", "arguments": "with arguments", "joint": "joint"}
_COLUMNS = ["published", "neural", "classic"]
_WITH_INTERVALS = [*_COLUMNS, "neural, 95%", "classic, 95%", "neural, seeds", "neural, sd"]
_SEEDS_NOTE = (
    "With several seeds, a figure and the ends of its interval are their means, and sd is their standard deviation. "
)
# Each row of the end-to-end table, as a part of a report and a measure.
_END_TO_END = [("predicates", "recall"), ("arguments", "precision"), ("arguments", "recall")]
_END_TO_END += [(rule, mean) for rule in ("lenient", "strict") for mean in ("micro", "macro")]


def _measured(reports: Sequence[Report], part: str, measure: str) -> list[Cell]:
    """Return the neural and the classic run's figures, their intervals, and the neural run's seeds and spread."""
    ranges = [figure_at(report, f"{part}_interval", measure) for report in reports]
    figures = [figure_at(report, part, measure) for report in reports]
    neural, _ = reports
    seeds = len(seeds_of(neural)) if figure_at(neural, part) else None
    spread = figure_at(neural, "sd", part, measure)
    return [*figures, *(ends and "{:.1f}–{:.1f}".format(*ends) for ends in ranges), seeds, spread]


def _with_predicates_given(scores: Report) -> Report:
    """Return the part of a run's scores in which it finds only the arguments, with its spread and its seeds."""
    spread = figure_at(scores, "sd", "predicted_arguments")
    return {**scores.get("predicted_arguments", {}), "sd": spread, "seeds": seeds_of(scores)}


def _each_corpus_and_unit() -> Iterator[tuple[str, str, str]]:
    return ((corpus, unit, f"{corpus.upper()}, {unit}") for corpus in CORPORA for unit in UNITS)


def _gold(runs: Runs) -> Table:
    rows = []
    for corpus, unit, name in _each_corpus_and_unit():
        for regime, title in _REGIMES.items():
            published = PUBLISHED_GOLD[f"Spaulding et al. 2023, {title}, {unit}"][corpus]
            for measure, figure in zip(("micro", "macro"), published, strict=True):
                neural, classic = runs.ours(corpus, unit, regime)  # a neural run scores only sentences with words
                classic = {name.replace("_with_words", ""): classic[name] for name in classic if "_with_words" in name}
                measured = _measured([neural, classic], "gold", measure)
                rows.append([f"{name}, {title}, {measure}", figure, *measured])
    note = _SEEDS_NOTE + (
        "One classic model stands beside all three regimes. The neural runs' budgets differ: see their cost. Intervals "
        "resample the test arguments, and so leave out the luck of training. Our SPR1 figures are both of the "
        "third of the test arguments whose words are public."
    )
    return Table("gold", "F1 with gold predicates and arguments", ["F1", *_WITH_INTERVALS], rows, note)


def _end_to_end(runs: Runs) -> Table:
    rows = []
    for corpus, unit, name in _each_corpus_and_unit():
        for part, measure in _END_TO_END:
            published = PUBLISHED_END_TO_END[corpus][unit].get(f"{part.removesuffix('s')}_{measure}")
            rows.append(
                [
                    f"{name}, {part.removesuffix('s')} {measure}",
                    published,
                    *_measured(runs.ours(corpus, unit), part, measure),
                ]
            )
    note = (
        "Lenient scoring gives a missed argument “false” for every property, and strict scoring the wrong label. Our "
        "SPR1 figures are of the sentences with words. "
    ) + " ".join(f"{corpus.upper()}: {difference}" for corpus, difference in DIFFERENCES.items())
    return Table("end_to_end", "The joint regime, with nothing given", ["Measure", *_WITH_INTERVALS], rows, note)


def _predicates_given(runs: Runs) -> Table:
    rows = []
    for corpus, unit, name in _each_corpus_and_unit():
        reports = [_with_predicates_given(report) for report in runs.ours(corpus, unit, "arguments")]
        for part, measure in _END_TO_END[1:]:
            rows.append([f"{name}, {part.removesuffix('s')} {measure}", None, *_measured(reports, part, measure)])
    title = "The regime with arguments, with the predicates given"
    return Table("predicates_given", title, ["Measure", *_WITH_INTERVALS], rows)


def _properties(runs: Runs, setting: str) -> Table:
    rows = []
    for corpus, unit, name in _each_corpus_and_unit():
        neural, classic = (figure_at(report, setting, "properties") or {} for report in runs.ours(corpus, unit))
        rows += [[f"{name}, {each}", None, neural.get(each), classic.get(each)] for each in neural | classic]
    title = f"Each property's F1 in the joint regime: {setting}"
    return Table(f"properties_{setting}", title, ["Property", *_COLUMNS], rows, "The paper gives none.")


def _agreement(runs: Runs) -> Table:
    rows = []
    for corpus, unit, name in _each_corpus_and_unit():
        neural, classic = (figure_at(report, "analyses", "subsets") or {} for report in runs.ours(corpus, unit))
        for subset, scores in (neural | classic).items():
            measure = "micro" if scores["micro"] else "accuracy"  # ratings that are far apart make no true label
            figures = [figure_at(subsets, subset, measure) for subsets in (neural, classic)]
            rows.append([f"{name}, {subset}, {measure}", None, *figures, scores["labels"]])
    note = "No published figure is quoted. Each system finds other arguments; labels counts those of the last."
    title = "Gold arguments, by how far the annotators agreed"
    return Table("agreement", title, ["Labels", *_COLUMNS, "labels"], rows, note)


def _kappa(runs: Runs) -> Table:
    kappas = {
        name: kappa
        for report in runs.values()
        for name, kappa in figure_at(report, "analyses", "kappa", "properties").items()
    }
    title = "The two annotators' agreement on SPR2's test split"
    return Table("kappa", title, ["Property", "Cohen's kappa"], list(kappas.items()), digits=2)


def _cost(runs: Runs) -> Table:
    rows = []
    for run, report in runs.items():
        budget = "features"
        if run.system == "neural":
            encoder = report["encoder"].rpartition("/")[2]
            budget = f"{encoder}, epochs: {report['epochs']}, frozen layers: {report['frozen_layers']}"
            budget += "" if "training_cpu_seconds" in report else " *"
        seconds = report.get("training_cpu_seconds") or report.get("training_seconds")
        name = f"{run.corpus.upper()}, {run.unit}, {run.system}, {_REGIMES[run.regime]}"
        rows.append([name, budget, seconds, report["sentences_per_second"] or None, report["bytes"] / 1e6])
    note = (
        "The paper tunes all of BERT-base for 30 epochs. Times are processor times on one core; a neural run that "
        "recorded none has its wall-clock time, marked *. The classic time is that of properties and "
        "coverage; its size takes in the parser and the labeler. The regime with arguments is timed with its "
        "predicates given."
    )
    return Table("cost", "Cost", ["Run", "model", "training, s", "sentences a second", "MB"], rows, note)


def spaulding_tables(runs: Runs) -> list[Table]:
    """Return what `conll05 reproduce spaulding` prints. It needs neither the corpora nor the neural extra."""
    by_property = [_properties(runs, setting) for setting in ("gold", "lenient", "strict")]
    scores = [_gold(runs), _end_to_end(runs), _predicates_given(runs)]
    return [*scores, *by_property, _agreement(runs), _kappa(runs), _cost(runs)]


def _draw_setting(axes: Any, runs: Runs, corpus: str, part: str, measure: str) -> None:
    """Draw a row for each system and unit: its F1, its 95% interval, and a tick for each of several seeds."""
    rows: list[str] = []
    for unit in UNITS:
        if part == "gold":
            published = PUBLISHED_GOLD[f"Spaulding et al. 2023, joint, {unit}"][corpus][MEANS.index(measure)]
        else:
            published = PUBLISHED_END_TO_END[corpus][unit][f"{part}_{measure}"]
        axes.plot(published, len(rows), "D", color="grey")
        rows.append(f"published, {unit}")
        for colour, scores in zip(("C1", "C0"), runs.ours(corpus, unit), strict=True):
            if part not in scores:
                continue
            row, seeds = len(rows), [seed[part][measure] for seed in seeds_of(scores)]
            if ends := figure_at(scores, f"{part}_interval", measure):
                axes.plot(ends, [row, row], color=colour)
            axes.plot(scores[part][measure], row, "o", color=colour)
            rows.append(f"{scores['system']}, {unit}")
            if len(seeds) > 1:
                axes.plot(seeds, [row] * len(seeds), "|", color="black", markersize=12)
                rows[row] += f", {len(seeds)} seeds"
    axes.set_yticks(range(len(rows)), rows)
    axes.invert_yaxis()
    axes.grid(axis="y", alpha=0.3)


def plot_spaulding(runs: Runs, path: StrPath) -> None:
    """Draw SPR2's joint runs beside the published ones: micro and macro F1, with gold arguments and with none."""
    if not any(run.corpus == "spr2" for run in runs):
        raise InputError("the picture is of SPR2, and none of these runs is; leave out --plot")
    settings = {"gold": "gold arguments", "strict": "nothing given, strict"}
    with panels(path, len(settings), len(MEANS)) as grid:
        for axes, (part, measure) in zip(grid, product(settings, MEANS), strict=True):
            _draw_setting(axes, runs, "spr2", part, measure)
            axes.set(title=f"SPR2 test, {settings[part]}", xlabel=f"{measure} F1")
        key = "Lines are 95% intervals, where recorded. With several seeds, a dot is their mean and each tick is one."
        grid[0].figure.supxlabel(key, fontsize=9)
