"""The tables of Spaulding, Kazantsev and Dredze (2023), from recorded runs: published, neural and classic."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from conll05._support.errors import InputError
from conll05._support.files import StrPath
from conll05.data import FOLDER
from conll05.models.protoroles.data import CORPORA
from conll05.models.protoroles.interface import UNITS
from conll05.study.protoroles.comparison import read_report
from conll05.study.protoroles.report import DIFFERENCES, PUBLISHED_END_TO_END, PUBLISHED_GOLD, Report, units_of
from conll05.study.report import Cell, Table

RECORDED = FOLDER / "results"
_REGIMES = {"properties": "properties only", "arguments": "with arguments", "joint": "joint"}
_COLUMNS = ["published", "neural", "classic"]
_WITH_INTERVALS = [*_COLUMNS, "neural, 95%", "classic, 95%"]
# Each row of the end-to-end table, as a part of a report and a measure.
_END_TO_END = [("predicates", "recall"), ("arguments", "precision"), ("arguments", "recall")]
_END_TO_END += [(rule, mean) for rule in ("lenient", "strict") for mean in ("micro", "macro")]


class Run(NamedTuple):
    corpus: str
    system: str
    regime: str  # the classic system has only "joint"
    unit: str


class Runs(dict[Run, Report]):
    """The part of a report that is about each run."""

    @classmethod
    def load(cls, folder: StrPath = RECORDED) -> "Runs":
        """Read each classic-*.json and neural-*.json that `conll05 protoroles evaluate --json` wrote of a test set."""
        runs = cls()
        for path in sorted([*Path(folder).glob("classic-*.json"), *Path(folder).glob("neural-*.json")]):
            report = read_report(path)
            if report["split"] != "test":
                raise InputError("the paper's tables are of the test splits; evaluate with --split test", path)
            for unit, scores in units_of(report):
                runs[Run(report["corpus"], report["system"], scores.get("regime", "joint"), unit)] = scores
        if not runs:
            remedy = "write classic-spr2.json or neural-spr2.json with `conll05 protoroles evaluate spr2 --json`"
            raise InputError(f"no proto-role results are here; {remedy}", folder)
        return runs

    def ours(self, corpus: str, unit: str, regime: str = "joint") -> list[Report]:
        """Return the neural run and the classic one. One that was not recorded is empty."""
        return [self.get(Run(corpus, *how, unit), {}) for how in (("neural", regime), ("classic", "joint"))]


def _at(report: Report, *keys: str) -> Any:
    """Return the figure under these keys, or None if the run has none."""
    found: Any = report
    for key in keys:
        found = (found or {}).get(key)
    return found


def _measured(reports: Sequence[Report], part: str, measure: str) -> list[Cell]:
    """Return each run's figure, and then each one's interval."""
    ranges = [_at(report, f"{part}_interval", measure) for report in reports]
    figures = [_at(report, part, measure) for report in reports]
    return [*figures, *(ends and "{:.1f}–{:.1f}".format(*ends) for ends in ranges)]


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
    note = (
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
        reports = [report.get("predicted_arguments", {}) for report in runs.ours(corpus, unit, "arguments")]
        for part, measure in _END_TO_END[1:]:
            rows.append([f"{name}, {part.removesuffix('s')} {measure}", None, *_measured(reports, part, measure)])
    title = "The regime with arguments, with the predicates given"
    return Table("predicates_given", title, ["Measure", *_WITH_INTERVALS], rows)


def _properties(runs: Runs, setting: str) -> Table:
    rows = []
    for corpus, unit, name in _each_corpus_and_unit():
        neural, classic = (_at(report, setting, "properties") or {} for report in runs.ours(corpus, unit))
        rows += [[f"{name}, {each}", None, neural.get(each), classic.get(each)] for each in neural | classic]
    title = f"Each property's F1 in the joint regime: {setting}"
    return Table(f"properties_{setting}", title, ["Property", *_COLUMNS], rows, "The paper gives none.")


def _agreement(runs: Runs) -> Table:
    rows = []
    for corpus, unit, name in _each_corpus_and_unit():
        neural, classic = (_at(report, "analyses", "subsets") or {} for report in runs.ours(corpus, unit))
        for subset, scores in (neural | classic).items():
            measure = "micro" if scores["micro"] else "accuracy"  # ratings that are far apart make no true label
            figures = [_at(subsets, subset, measure) for subsets in (neural, classic)]
            rows.append([f"{name}, {subset}, {measure}", None, *figures, scores["labels"]])
    note = "No published figure is quoted. Each system finds other arguments; the count of labels is the last one's."
    title = "Gold arguments, by how far the annotators agreed"
    return Table("agreement", title, ["Labels", *_COLUMNS, "labels"], rows, note)


def _kappa(runs: Runs) -> Table:
    kappas = {
        name: kappa
        for report in runs.values()
        for name, kappa in _at(report, "analyses", "kappa", "properties").items()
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
