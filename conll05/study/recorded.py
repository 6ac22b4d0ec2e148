"""Recorded test runs: a recipe's scores as JSON, and beside them its predictions, so that analyses need no training.

The predictions hold nothing of the corpus. They are an xz file with a line for each proposition of the WSJ test set
and then of the Brown one. A line lists pieces, each as its label, its start counted from the verb, and its length.
"""

import json
import lzma
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from conll05._support.batching import batches
from conll05._support.errors import InputError
from conll05._support.files import StrPath, replacing, write_text
from conll05.core.frames import Frame, Predicate, frame_from_pieces
from conll05.corpora import SETS, load_corpus
from conll05.evaluation import evaluate
from conll05.models.role_model import RoleModel
from conll05.recipes import load_recipe
from conll05.scoring.bootstrap import interval
from conll05.study.caveats import warn_if_trained_on
from conll05.training import train

TESTS = ("wsj", "brown")
Predictions = list[list[Frame]]  # of one set, by sentence
_OPEN_PARSERS = {"builtin", "benepar"}  # they learned from more than the closed challenge allowed


def record_path(folder: StrPath, name: str, syntax: str) -> Path:
    """Return the file of a run's scores. That of its predictions differs only in its suffix."""
    return Path(folder, f"roles-{name}-{syntax.replace(',', '+')}.json")


def _is_closed(model: RoleModel, syntax: str) -> bool:
    parsers = {part.partition(":")[0] for part in syntax.split(",")}
    has_official_data = all(
        source["set"] in SETS and set(SETS[source["set"]]) <= set(SETS["train"]) for source in model.training["data"]
    )
    return model.recipe.lexicon == "closed" and has_official_data and not parsers & _OPEN_PARSERS


def _line(frame: Frame) -> str:
    verb = frame.predicate.index
    return " ".join(f"{label} {start - verb} {end - start}" for start, end, label in frame.pieces()) + "\n"


def _frame(line: str, verb: Predicate) -> Frame:
    pieces = []
    for label, offset, length in batches(line.split(), 3):
        start = verb.index + int(offset)
        pieces.append((start, start + int(length), label))
    return frame_from_pieces(verb.index, verb.lemma, None, pieces, verb.pos)


def record_run(name: str, folder: StrPath, syntax: str | None = None, jobs: int | None = 1) -> None:
    """Score a model on the test sets, and write its scores and predictions in a folder.

    `bundled` is the bundled model; anything else is a recipe, which is trained first.
    """
    started = time.process_time()
    model = RoleModel.load() if name == "bundled" else train(load_recipe(name))
    record: dict[str, Any] = {"name": name}
    if name != "bundled":
        record = {"name": model.recipe.name, "training_seconds": round(time.process_time() - started)}
    syntax = syntax or model.recipe.syntax
    record["syntax"] = re.sub(r"benepar:[^,]*", "benepar", syntax)  # its folder means nothing on another machine
    record |= {"description": model.recipe.description, "data": model.training["data"]}
    record |= {"closed": _is_closed(model, syntax), "recipe": model.recipe.to_json()}
    lines: list[str] = []
    for test in TESTS:
        warn_if_trained_on(model, test, sentences := load_corpus(test))
        result = evaluate(model, sentences, syntax, jobs)
        bounds = interval(result.score.by_sentence)
        record[test] = {**result.score.overall.to_json(), "interval": bounds, "signature": result.signature}
        lines += [_line(frame) for prediction in result.predictions for frame in prediction.frames]
    path = record_path(folder, record["name"], record["syntax"])
    with replacing(path.with_suffix(".xz")) as temporary:
        temporary.write_bytes(lzma.compress("".join(lines).encode()))
    write_text(path, json.dumps(record, indent=1) + "\n")


def _lines(path: Path, expected: int) -> Iterator[str]:
    try:
        lines = lzma.decompress(path.read_bytes()).decode().splitlines()
    except lzma.LZMAError as error:
        raise InputError(f"the predictions are damaged ({error}); record the run again", path) from None
    if len(lines) != expected:
        raise InputError(f"it has {len(lines):,} propositions, but the test sets have {expected:,}", path)
    return iter(lines)


def read_predictions(record: Path, verbs: dict[str, list[list[Predicate]]]) -> dict[str, Predictions]:
    """Return a recorded run's frames. `verbs` has the targets of each sentence of each test set."""
    lines = _lines(record.with_suffix(".xz"), sum(len(sentence) for test in TESTS for sentence in verbs[test]))
    return {test: [[_frame(next(lines), verb) for verb in sentence] for sentence in verbs[test]] for test in TESTS}
