"""Recorded proto-role runs: reading their reports, finding ours by name, and taking the mean of a run's seeds."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, NamedTuple

from conll05._support.errors import InputError
from conll05._support.files import StrPath, read_lines
from conll05.data import FOLDER
from conll05.study.protoroles.report import Report, units_of

RECORDED = FOLDER / "results"
# What two reports must share, to be seeds of one run.
_SETTINGS = (
    *("encoder", "epochs", "batch_size", "learning_rate", "max_tokens", "head_rate", "decay", "frozen_layers"),
    "arguments_trained_on",
)


class Run(NamedTuple):
    corpus: str
    system: str
    regime: str  # the classic system has only "joint"
    unit: str


def read_report(path: StrPath) -> Report:
    """Read a file that `conll05 protoroles evaluate --json` wrote."""
    try:
        report = json.loads("".join(read_lines(path)))
        if all(scores["predictions"] for _, scores in units_of(report)):
            return report
    except (json.JSONDecodeError, KeyError, TypeError):
        pass
    raise InputError("not a report; write one with `conll05 protoroles evaluate CORPUS --json`", path)


def figure_at(report: Report, *keys: str) -> Any:
    """Return the figure under these keys, or None if the run has none."""
    found: Any = report
    for key in keys:
        found = (found or {}).get(key)
    return found


def _summary(values: Sequence[Any], statistic: Callable[[Sequence[float]], float]) -> Any:
    """Return the statistic of every figure in some like-shaped values. Text and counts stay the first one's."""
    first = values[0]
    if isinstance(first, dict):
        shared = [key for key in first if all(key in value for value in values)]
        return {key: _summary([value[key] for value in values], statistic) for key in shared}
    if isinstance(first, list) and all(isinstance(end, float) for end in first):  # an interval
        return [statistic(ends) for ends in zip(*values, strict=True)]
    return statistic(values) if all(isinstance(value, float) for value in values) else first


def mean_of_seeds(seeds: Sequence[Report]) -> Report:
    """Return one unit's scores as means. With several seeds, `sd` has their spread, and `seeds` each one's own."""
    if len(seeds) == 1:
        return seeds[0]
    return {**_summary(seeds, fmean), "sd": _summary(seeds, stdev), "seeds": list(seeds)}


def seeds_of(scores: Report) -> list[Report]:
    """Return each seed's own scores, from what `mean_of_seeds` returned."""
    return scores.get("seeds", [scores])


def _check_is_another_seed(scores: Report, earlier: Sequence[Report], path: Path) -> None:
    for other in earlier:
        if scores.get("seed") == other.get("seed"):
            raise InputError("another report here is of the same system and seed; keep one of the two", path)
        for setting in _SETTINGS:
            if scores.get(setting) != other.get(setting):
                raise InputError(f"another seed of this run differs in {setting}; keep the two in other folders", path)


def report_paths(folder: StrPath = RECORDED) -> list[Path]:
    """Return a folder's classic-*.json and neural-*.json."""
    paths = [*Path(folder).glob("classic-*.json"), *Path(folder).glob("neural-*.json")]
    return sorted(paths, key=lambda path: path.stem)


class Runs(dict[Run, Report]):
    """The part of a report that is about each run, as `mean_of_seeds` gives it."""

    @classmethod
    def load(cls, folder: StrPath = RECORDED) -> "Runs":
        """Read a folder's reports of test sets. Those that differ only in their seed are one run."""
        seeds: dict[Run, list[Report]] = {}
        for path in report_paths(folder):
            report = read_report(path)
            if report["split"] != "test":
                raise InputError("the paper's tables are of the test splits; evaluate with --split test", path)
            for unit, scores in units_of(report):
                earlier = seeds.setdefault(_run_of(report, unit, scores), [])
                _check_is_another_seed(scores, earlier, path)
                earlier.append(scores)
        if not seeds:
            remedy = "write classic-spr2.json or neural-spr2.json with `conll05 protoroles evaluate spr2 --json`"
            raise InputError(f"no proto-role results are here; {remedy}", folder)
        return cls({run: mean_of_seeds(scores) for run, scores in seeds.items()})

    def ours(self, corpus: str, unit: str, regime: str = "joint") -> list[Report]:
        """Return the neural run and the classic one. One that was not recorded is empty."""
        return [self.get(Run(corpus, *how, unit), {}) for how in (("neural", regime), ("classic", "joint"))]


def _run_of(report: Report, unit: str, scores: Report) -> Run:
    return Run(report["corpus"], report["system"], scores.get("regime", "joint"), unit)


def recorded_report(name: str, folder: StrPath = RECORDED) -> Report:
    """Return a recorded run, such as neural-spr2, as the mean of its seeds. neural-spr2-seed1 is that seed alone."""
    report = read_report(Path(folder, f"{name}.json"))
    if "-seed" in name:
        return report
    runs = Runs.load(folder)
    means = {unit: runs[_run_of(report, unit, scores)] for unit, scores in units_of(report)}
    spans = means.pop("spans", {})  # they stand at the top of a report
    return {**report, **spans, **means}
