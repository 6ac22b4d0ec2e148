"""Several systems on several sets, each with its interval, and with its difference from the first system."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from conll05._support.errors import InputError
from conll05._support.settings import several
from conll05.corpora import load_corpus
from conll05.evaluation import Evaluation, ModelFile, evaluate_baseline, evaluate_file
from conll05.scoring.bootstrap import SAMPLES, format_p, interval, paired
from conll05.scoring.scorer import Score
from conll05.study.caveats import warn_if_trained_on
from conll05.study.predictions import NINETEEN, Scored, check_covered, read_gold, recorded_runs, score_predictions
from conll05.study.report import Table, format_report
from conll05.study.tables import Row, rows_as_csv

System = Callable[..., Evaluation]  # is given the syntax and the number of jobs
_COLUMNS = (
    *("model", "set", "precision", "recall", "f1", "f1_low", "f1_high"),
    *("delta_f1", "low", "high", "p_value", "signature", "syntax"),
)
_TITLE = "F1 with gold predicates, and its 95% interval."
_NOTE = (
    f"Changes are from the first score in the column. Intervals and p-values are from {SAMPLES:,} paired bootstrap "
    "samples of the sentences, with no correction for the number of comparisons. They cover only the choice of test "
    "sentences, and not the luck of training."
)


def _model_file(name: str, features: Sequence[str], pos: str | None) -> ModelFile | None:
    """Return the model that a name stands for. The baseline has none."""
    if name == "baseline":
        if pos not in (None, "verb"):
            raise InputError("the baseline has only 2005's verbs and roles; leave it out, or leave out --pos")
        return None
    if name != "bundled" and not Path(name).is_file():
        others = "`bundled`, `baseline` or a recorded run"
        raise InputError(f"{name!r} is not a model file, nor {others}; `conll05 train` makes one")
    return ModelFile(None if name == "bundled" else name, tuple(features), pos)


def common_pos(files: Iterable[ModelFile | None]) -> str | None:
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


def row_of(system: str, name: str, score: Score, syntax: str, first: Score | None = None) -> Row:
    """Return a system's row for the set of that `name`, with its difference from the `first` system's score."""
    low, high = interval(score.by_sentence)
    row = {"model": system, "set": name, "syntax": syntax, **score.overall.to_json(), "f1_low": low, "f1_high": high}
    return row | (paired(first.by_sentence, score.by_sentence)._asdict() if first else {})


def _is_recorded(name: str) -> bool:
    return name != "bundled" and (name == NINETEEN or name in recorded_runs())


def compare_models(
    models: Sequence[str],
    sets: Sequence[str],
    syntax: str | None = None,
    features: Sequence[str] = (),
    jobs: int | None = 1,
    encoding: str | None = None,
    pos: str | None = None,
    predictions: Sequence[str] = (),
) -> list[Row]:
    """Return a row for each system and set: the `models` in their order, and then the `predictions`.

    A model is a file, `bundled`, `baseline` for the six rules, or a recorded run's name.
    Predictions are files, or recorded runs too.
    """
    # Everything is opened first, so that a mistake in the last name costs no time.
    models, sets = several(models), several(sets)
    files = {name: _model_file(name, features, pos) for name in models if not _is_recorded(name)}
    pos = pos or common_pos(files.values())
    to_run = {
        name: {corpus: _system(name, file, corpus, pos, encoding) for corpus in sets} for name, file in files.items()
    }
    recorded = [name for name in models if name not in files]
    golds = {}
    if recorded or predictions:
        golds = {corpus: read_gold(corpus, encoding, pos, as_models_do=bool(files)) for corpus in sets}
    results: dict[str, Mapping[str, Evaluation | Scored]] = {}
    given = score_predictions(several(predictions), golds, encoding)
    for name in models:
        results |= {name: {}} if name in files else score_predictions([name], golds)
    for name, by_set in given.items():
        results[f"{name} (recorded)" if name in files else name] = by_set
    for name, systems in to_run.items():
        results[name] = {corpus: system(syntax, jobs) for corpus, system in systems.items()}
    check_covered(sets, results.values())
    return _rows(results, sets)


def _rows(results: Mapping[str, Mapping[str, Evaluation | Scored]], sets: Sequence[str]) -> list[Row]:
    rows = []
    firsts: dict[str, Score] = {}
    for system, by_set in results.items():
        for name in (name for name in dict.fromkeys(sets) if name in by_set):
            result = by_set[name]
            made = {"signature": result.signature} if isinstance(result, Evaluation) else {"source": result.source}
            rows.append(row_of(system, name, result.score, result.syntax, firsts.get(name)) | made)
            firsts.setdefault(name, result.score)
    return rows


def _cells(row: Row | None) -> list[str]:
    if row is None:
        return ["–", "", ""]
    f1 = "{f1:.1f} ({f1_low:.1f} to {f1_high:.1f})".format(**row)
    if "delta_f1" not in row:
        return [f1, "", ""]
    return [f1, "{delta_f1:+.1f} ({low:+.1f} to {high:+.1f})".format(**row), format_p(row["p_value"])]


def format_models(rows: Sequence[dict[str, Any]], style: str = "table", sets: Sequence[str] = ()) -> str:
    """Lay out the rows: as they are in `csv` and `json`, and otherwise side by side, in the order of `sets`."""
    if style == "json":
        return json.dumps({"rows": rows}, indent=2) + "\n"
    if style == "csv":
        return rows_as_csv(rows, _COLUMNS)
    systems: dict[str, dict[str, Row]] = {}
    for row in rows:
        systems.setdefault(row["model"], {})[row["set"]] = row
    sets = list(dict.fromkeys([*sets, *(row["set"] for row in rows)]))
    lines = []
    for system, by_set in systems.items():
        parses = " / ".join(dict.fromkeys(row["syntax"] for row in by_set.values()))
        lines.append([system, parses, *(cell for name in sets for cell in _cells(by_set.get(name)))])
    headers = ["Model", "Parses", *(header for name in sets for header in (name, "Change", "p"))]
    return format_report([Table("models", _TITLE, headers, lines, _NOTE, is_text=True)], style)
