"""Several models on several sets, each with its interval, and with its difference from the first model."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from conll05._support.errors import InputError
from conll05._support.settings import several
from conll05.corpora import load_corpus
from conll05.evaluation import Evaluation, ModelFile, evaluate_baseline, evaluate_file
from conll05.scoring.bootstrap import SAMPLES, format_p, interval, paired
from conll05.study.caveats import warn_if_trained_on
from conll05.study.report import Table, format_report
from conll05.study.tables import Row, rows_as_csv

System = Callable[..., Evaluation]  # is given the syntax and the number of jobs
_COLUMNS = (
    *("model", "set", "precision", "recall", "f1", "f1_low", "f1_high"),
    *("delta_f1", "low", "high", "p_value", "signature"),
)
_TITLE = "F1 with gold predicates, and its 95% interval."
_NOTE = (
    f"Changes are from the first row. Intervals and p-values are from {SAMPLES:,} paired bootstrap samples of the "
    "sentences, with no correction for the number of comparisons. They cover only the choice of test sentences."
)


def _model_file(name: str, features: Sequence[str], pos: str | None) -> ModelFile | None:
    """Return the model that a name stands for. The baseline has none."""
    if name == "baseline":
        if pos not in (None, "verb"):
            raise InputError("the baseline has only 2005's verbs and roles; leave it out, or leave out --pos")
        return None
    if name != "bundled" and not Path(name).is_file():
        raise InputError(f"{name!r} is not a model file, nor `bundled` or `baseline`; `conll05 train` makes one")
    return ModelFile(None if name == "bundled" else name, tuple(features), pos)


def _common_pos(files: Iterable[ModelFile | None]) -> str | None:
    """Return the `pos` to which some model confines them all, since rows are compared on the same predicates."""
    confined = {file.only_pos() if file else "verb" for file in files} - {None}
    if len(confined) > 1:
        raise InputError("these models know no kind of predicate in common; tabulate them apart")
    return next(iter(confined), None)


def _system(name: str, file: ModelFile | None, corpus: str, pos: str | None, encoding: str | None) -> System:
    """Return a way to score a model on a set, which is read in the model's own scheme of roles."""
    if file is None:
        return partial(evaluate_baseline, load_corpus(corpus, encoding))
    file, sentences = file._replace(pos=pos).with_corpus(corpus, encoding)
    warn_if_trained_on(file.load(), corpus, sentences, name)
    return partial(evaluate_file, file, sentences)


def _row(model: str, name: str, result: Evaluation, first: Evaluation) -> Row:
    score = result.score
    low, high = interval(score.by_sentence)
    row = {"model": model, "set": name, **score.overall.to_json(), "f1_low": low, "f1_high": high}
    difference = {} if result is first else paired(first.score.by_sentence, score.by_sentence)._asdict()
    return {**row, **difference, "signature": result.signature}


def compare_models(
    models: Sequence[str],
    sets: Sequence[str],
    syntax: str | None = None,
    features: Sequence[str] = (),
    jobs: int | None = 1,
    encoding: str | None = None,
    pos: str | None = None,
) -> list[Row]:
    """Return a row for each model and set. A model is a file, `bundled`, or `baseline` for the six rules."""
    # Everything is opened first, so that a mistake in the last name costs no time.
    files = {name: _model_file(name, features, pos) for name in several(models)}
    pos = pos or _common_pos(files.values())
    systems = {
        name: {corpus: _system(name, file, corpus, pos, encoding) for corpus in several(sets)}
        for name, file in files.items()
    }
    rows = []
    firsts: dict[str, Evaluation] = {}
    for model, by_set in systems.items():
        for name, system in by_set.items():
            result = system(syntax, jobs)
            rows.append(_row(model, name, result, firsts.setdefault(name, result)))
    return rows


def _cells(row: Row) -> list[str]:
    f1 = "{f1:.1f} ({f1_low:.1f} to {f1_high:.1f})".format(**row)
    if "delta_f1" not in row:
        return [f1, "", ""]
    return [f1, "{delta_f1:+.1f} ({low:+.1f} to {high:+.1f})".format(**row), format_p(row["p_value"])]


def format_models(rows: Sequence[dict[str, Any]], style: str = "table") -> str:
    """Lay out the rows: as they are in `csv` and `json`, and otherwise with the sets side by side."""
    if style == "json":
        return json.dumps({"rows": rows}, indent=2) + "\n"
    if style == "csv":
        return rows_as_csv(rows, _COLUMNS)
    lines: dict[str, list[str]] = {}
    for row in rows:
        lines.setdefault(row["model"], [row["model"]]).extend(_cells(row))
    sets = dict.fromkeys(row["set"] for row in rows)
    headers = ["Model", *(header for name in sets for header in (name, "Change", "p"))]
    return format_report([Table("models", _TITLE, headers, list(lines.values()), _NOTE, is_text=True)], style)
