"""Predictions that were made earlier, a user's files or the recorded runs, each scored on the set that it is of.

A file is matched to a set by its sentences, whatever its name.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from conll05._support.errors import InputError
from conll05._support.progress import log
from conll05.core.frames import Frame
from conll05.corpora import SETS, load_corpus
from conll05.data import FOLDER
from conll05.formats.written import Proposition, WrittenSentence
from conll05.scoring.alignment import Side, aligned, read_side
from conll05.scoring.published import SYSTEMS
from conll05.scoring.scorer import Score
from conll05.study.recorded import TESTS, read_predictions

NINETEEN = "nineteen"  # stands for the recorded runs of all the systems of 2005
UNKNOWN_PARSES = "not known"  # a file does not say what its system read
# BIO omits a sentence in which no verb was found. A file that omits more of a set than this is of a part of the set.
_MOST_OMITTED = 0.1


class Scored(NamedTuple):
    """One system's predictions for one set."""

    score: Score
    gold: list[list[Frame]]  # by sentence
    predicted: list[list[Frame]]
    syntax: str
    source: str  # the file, or the recorded run's name


def recorded_runs() -> dict[str, Path]:
    """Return the project's recorded runs by name: `bundled-bllip`, or `che` for `che-charniak`.

    A name without parses means the only run of that system, or else its run on Charniak's.
    """
    full = {path.stem.removeprefix("roles-"): path for path in sorted((FOLDER / "results").glob("roles-*.json"))}
    short: dict[str, Path] = {}
    for name, path in full.items():
        system, _, syntax = name.partition("-")
        if system not in short or syntax == "charniak":
            short[system] = path
    return short | full


def _record_of(name: str) -> Path | None:
    """Return the recorded run that a name stands for, or None if it is a file of predictions."""
    runs, path = recorded_runs(), Path(name)
    if name in runs:
        return runs[name]
    if name != "-" and not path.exists():
        names = ", ".join(known for known in runs if "-" not in known)
        raise InputError(f"{name!r} is neither a file nor a recorded run; the runs are {names}")
    is_record = path.name.startswith("roles-") and path.suffix in (".json", ".xz")
    return path.with_suffix(".json") if is_record and path.with_suffix(".xz").exists() else None


def _as_written(length: int, frames: Iterable[Frame]) -> WrittenSentence:
    propositions = [Proposition(frame.predicate.index, "", None, frame.pieces()) for frame in frames]
    return WrittenSentence(None, 0, length, None, propositions)


def _scored(gold: Side, predicted: Side, syntax: str = UNKNOWN_PARSES) -> Scored:
    """Score predictions as `conll05 score` does, but refuse those that have other sentences than the set."""
    given, wanted = len(predicted.sentences), len(gold.sentences)
    has_more = given > wanted > 0 and not gold.sentences[0].may_omit_verbless
    if has_more or given < (1 - _MOST_OMITTED) * sum(bool(sentence.propositions) for sentence in gold.sentences):
        raise InputError(f"it has {given:,} sentence(s), but {gold.name} has {wanted:,}", predicted.name)
    result = Scored(Score(), [], [], syntax, predicted.name)
    for truth, guesses in aligned(gold, predicted):
        result.score.add(truth, guesses)
        result.gold.append(truth)
        result.predicted.append(guesses)
    return result


def _score_file(path: str, golds: Mapping[str, Side], encoding: str | None) -> dict[str, Scored]:
    """Score a file on each set that has its sentences. There must be one."""
    predicted, by_set, faults = read_side(path, encoding), {}, []
    for name, gold in golds.items():
        try:
            by_set[name] = _scored(gold, predicted)
        except InputError as fault:
            faults.append(str(fault))
    if not by_set:
        remedy = "A file holds one whole set, in the order and with the tokens that `conll05 data export` gives."
        raise InputError("\n".join([f"{path} is not of {' or '.join(golds)}:", *faults, remedy]))
    for result in by_set.values():
        if unpaired := len(result.score.warnings):
            log.warning(f"Warning: {path}: {unpaired} proposition(s) fail to pair; `score` lists them")
    return by_set


def _score_records(records: Mapping[str, Path], golds: Mapping[str, Side]) -> dict[str, dict[str, Scored]]:
    """Score recorded runs on whichever sets are the WSJ and Brown test sets, by name or as files."""
    tests = {test: load_corpus(test) for test in TESTS}
    verbs = {test: [[frame.predicate for frame in sentence.frames] for sentence in tests[test]] for test in TESTS}
    lengths = {test: [len(sentence.words) for sentence in tests[test]] for test in TESTS}
    test_of = {
        name: test
        for name, gold in golds.items()
        for test in TESTS
        if [sentence.length for sentence in gold.sentences] == lengths[test]
    }
    if not test_of:
        first = next(iter(records))
        raise InputError(f"the recorded run {first} is of {' and '.join(TESTS)}, and not of {' or '.join(golds)}")
    results: dict[str, dict[str, Scored]] = defaultdict(dict)
    for run, record in records.items():
        frames, syntax = read_predictions(record, verbs), json.loads(record.read_bytes())["syntax"]
        for name, test in test_of.items():
            predicted = Side(run, list(map(_as_written, lengths[test], frames[test])))
            results[run][name] = _scored(golds[name], predicted, syntax)
    return results


def _without_set(path: str, sets: Iterable[str]) -> str:
    """Return a path with * where it last names its set: mine.wsj.props gives mine.*.props."""
    names = "|".join(re.escape(Path(name).stem) for name in sets)
    return re.sub(f"(.*)(?<![a-z])({names})(?![a-z])", r"\1*", path, flags=re.IGNORECASE)


def _system_names(files: Mapping[str, Mapping[str, Scored]]) -> dict[str, str]:
    """Return the system that each file is of.

    If no set has two files, all are one system's. Otherwise those are whose names differ only in the set's name.
    """
    sets = [name for by_set in files.values() for name in by_set]
    if len(sets) == len(set(sets)):
        return dict.fromkeys(files, " + ".join(files))
    groups = defaultdict(list)
    for path, by_set in files.items():
        groups[_without_set(path, by_set)].append(path)
    names: dict[str, str] = {}
    for pattern, paths in groups.items():
        own_sets = [name for path in paths for name in files[path]]
        is_one_system = len(paths) > 1 and len(own_sets) == len(set(own_sets))
        names |= {path: pattern if is_one_system else path for path in paths}
    return names


def read_gold(name: str, encoding: str | None = None, pos: str | None = None, as_models_do: bool = False) -> Side:
    """Read a set, or a file as `conll05 score` does.

    With a `pos`, or `as_models_do`, a file gives only the predicates on which a model would be scored.
    """
    if name not in SETS and (name == "-" or Path(name).exists()) and not (pos or as_models_do):
        return read_side(name, encoding)
    return read_side(load_corpus(name, encoding, pos), encoding)._replace(name=name)


def score_predictions(
    names: Sequence[str], golds: Mapping[str, Side], encoding: str | None = None
) -> dict[str, dict[str, Scored]]:
    """Score files and recorded runs, and return the results by system and then by set. `read_gold` gives the sets."""
    names = [run for name in names for run in (SYSTEMS if name == NINETEEN else [name])]
    records = {name: record for name in names if (record := _record_of(name))}
    files = {name: _score_file(name, golds, encoding) for name in names if name not in records}
    by_name = files | (_score_records(records, golds) if records else {})
    system_of = _system_names(files)
    systems: dict[str, dict[str, Scored]] = {}
    for name in names:
        systems.setdefault(system_of.get(name, name), {}).update(by_name[name])
    return systems


def check_covered(sets: Iterable[str], systems: Iterable[Mapping[str, object]]) -> None:
    """Refuse a set for which no system has a result."""
    covered = {name for by_set in systems for name in by_set}
    for name in sets:
        if name not in covered:
            raise InputError(f"none of the predictions are of {name}; add its file with --predictions, or leave it out")
