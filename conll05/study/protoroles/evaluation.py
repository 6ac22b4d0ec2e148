"""Scoring a proto-role system in the three settings of Spaulding, Kazantsev and Dredze (2023)."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from conll05.core.frames import Span
from conll05.features.meanings import NO_MEANINGS
from conll05.models.protoroles.classic.fillers import fillers_of
from conll05.models.protoroles.data import Pair, Splits, gold_labels, sentences_of, verbs_of, with_words
from conll05.models.protoroles.interface import UNITS, Frames, System
from conll05.scoring.properties import intervals, lenient, score_properties, strict
from conll05.scoring.scorer import Counts
from conll05.study.protoroles.analyses import analyse
from conll05.study.protoroles.classic import ClassicSystem


class _Place(NamedTuple):
    """What a found argument must share with a gold one to be it."""

    sentence: str
    verb: int
    extent: tuple[Span, ...] | int  # its spans or its head, as the unit is


def decided(system: System, probabilities: np.ndarray, gold: np.ndarray, labels: str = "paper") -> np.ndarray:
    """Return the labels that these probabilities give at the system's thresholds.

    An argument that the system cannot reach counts as missed, and so gets every label wrong.
    """
    is_reached = ~np.isnan(probabilities[:, 0])
    return strict(probabilities >= np.array(system.thresholds[labels]), is_reached, gold)


def end_to_end(
    system: System, pairs: Sequence[Pair], frames: dict[str, Frames], unit: str
) -> tuple[dict[str, Any], np.ndarray]:
    """Return the scores, and which gold arguments were found. An unrated argument counts only against precision."""
    rows = {
        _Place(name, verb, found.spans if unit == "spans" else found.head): found.probabilities
        for name, by_verb in frames.items()
        for verb, arguments in by_verb.items()
        for found in arguments
    }
    wanted = [_Place(pair.sentence.name, pair.verb, pair.spans if unit == "spans" else pair.head) for pair in pairs]
    predicates, arguments = Counts(), Counts()
    found_verbs = {(name, verb) for name, by_verb in frames.items() for verb in by_verb}
    predicates.add_sets({(place.sentence, place.verb) for place in wanted}, found_verbs)
    arguments.add_sets(set(wanted), set(rows))

    names, gold = system.names, gold_labels(pairs, system.names)
    is_found = np.array([place in rows for place in wanted])
    probabilities = np.array([rows.get(place, [0.0] * len(names)) for place in wanted])
    predicted = probabilities >= np.array(system.thresholds["paper"])
    scores: dict[str, Any] = {}
    for rule, labels in (("lenient", lenient(predicted, is_found)), ("strict", strict(predicted, is_found, gold))):
        scores |= {rule: score_properties(gold, labels, names), f"{rule}_interval": intervals(gold, labels)}
    return {**scores, "predicates": predicates.to_json(), "arguments": arguments.to_json()}, is_found


def _found_frames(
    system: System, pairs: Sequence[Pair], settings: Sequence[str]
) -> tuple[dict[str, dict[str, Frames]], float]:
    """Return what the system finds in each setting, by sentence, and its sentences a second in the last."""
    sentences, verbs = sentences_of(pairs), verbs_of(pairs)
    names = [sentence.name for sentence in sentences]
    found, speed = {}, 0.0
    for setting in settings:
        given = [verbs[name] for name in names] if setting == "arguments" else None
        started = time.process_time()
        found[setting] = dict(zip(names, system.find(sentences, given), strict=True))
        speed = len(sentences) / (time.process_time() - started)
    return found, speed


def _baselines(system: ClassicSystem, splits: Splits, pairs: Sequence[Pair]) -> dict[str, Any]:
    """Score each property's commoner label: among all training arguments, and among those with the same role."""
    names = system.names
    training, gold = gold_labels(splits["train"], names), gold_labels(pairs, names)
    training_roles = np.array([filler.role for filler in fillers_of(system.roles, NO_MEANINGS, splits["train"])])
    roles = [filler.role for filler in fillers_of(system.roles, NO_MEANINGS, pairs)]
    majority = training.mean(axis=0) > 0.5
    by_role = {role: training[training_roles == role].mean(axis=0) > 0.5 for role in set(training_roles)}
    return {
        "majority": score_properties(gold, np.broadcast_to(majority, gold.shape), names),
        "role_only": score_properties(gold, np.array([by_role.get(role, majority) for role in roles]), names),
    }


def _every_argument(system: ClassicSystem, pairs: Sequence[Pair]) -> dict[str, Any]:
    """Score, by unit, what users get: all the labeler's arguments, whether or not the corpus would rate them."""
    uncovered = ClassicSystem(system.roles, system.properties, system.corpus)
    found, speed = _found_frames(uncovered, pairs, ["predicates"])
    by_unit = {unit: end_to_end(uncovered, pairs, found["predicates"], unit)[0] for unit in UNITS}
    return {**by_unit, "sentences_per_second": speed}


def _of_unit(system: System, pairs: Sequence[Pair], found: dict[str, dict[str, Frames]], unit: str) -> dict[str, Any]:
    """Return the part of a report that is about spans, or about heads: every setting's scores, and the analyses."""
    names, has_words = system.names, np.array([not pair.sentence.wordless for pair in pairs])
    readable = with_words(pairs)
    gold, jiant = gold_labels(pairs, names), gold_labels(pairs, names, "jiant")
    probabilities = system.given(pairs, unit)
    predicted = decided(system, probabilities, gold)
    report = {
        "gold": score_properties(gold, predicted, names),
        "gold_interval": intervals(gold, predicted),
        "gold_with_words": score_properties(gold[has_words], predicted[has_words], names),
        "gold_with_words_interval": intervals(gold[has_words], predicted[has_words]),
        "gold_jiant": score_properties(jiant, decided(system, probabilities, jiant, "jiant"), names),
    }
    if isinstance(system, ClassicSystem):
        reparsed = decided(system, system.given(readable, unit, "builtin"), gold[has_words])
        report["gold_builtin"] = score_properties(gold[has_words], reparsed, names)
    is_found = None
    for setting, frames in found.items():
        scores, is_found = end_to_end(system, readable, frames, unit)
        report.update({"predicted_arguments": scores} if setting == "arguments" else scores)
    analyses = analyse(readable, names, gold[has_words], predicted[has_words], is_found)
    # One character a property, so that two systems can be compared later, argument by argument.
    labels = ["".join(map(str, row)) for row in predicted.astype(int)]
    return {**report, "analyses": analyses, "predictions": labels}


def evaluate_systems(systems: Sequence[System], corpus: str, splits: Splits, split: str = "test") -> dict[str, Any]:
    """Score the systems in every setting, and return the report.

    Span figures stand at the top, and head figures under `heads`. Only the classic system can do without words.
    """
    readable = with_words(splits[split])
    pairs = splits[split] if isinstance(systems[0], ClassicSystem) else readable
    report: dict[str, Any] = {
        "corpus": corpus,
        "split": split,
        "labels": "paper",
        "scored": len(pairs),
        "with_words": len(readable),
    }
    report |= systems[0].describe()
    report["units"] = [unit for unit in UNITS if any(unit in system.units for system in systems)]
    for system in systems:
        found, speed = _found_frames(system, readable, system.settings)  # the one with nothing given is last
        for unit in system.units:
            scores = {**system.describe(), "sentences_per_second": speed, **_of_unit(system, pairs, found, unit)}
            report |= scores if unit == "spans" else {unit: scores}
        if isinstance(system, ClassicSystem):
            report["baselines"] = _baselines(system, splits, pairs)
            if system.coverage:
                report["every_argument"] = _every_argument(system, readable)
    return report
