"""The three measures of the feature papers, for one trained model and over several seeds.

Identification is the F1 of boundaries alone. Classification is the accuracy of the roles given to gold boundaries. F1
is the official score, for which both must be right.
"""

from collections.abc import Iterable, Sequence
from statistics import fmean, stdev
from typing import Any, NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05._support.errors import InputError
from conll05.core.frames import Frame
from conll05.features.context import Candidate, Target
from conll05.features.pruning import candidate_for
from conll05.models.candidates import NONE, gold_pieces
from conll05.scoring.bootstrap import f1_of, paired, with_seeds
from conll05.scoring.scorer import Score, percent

Units = list[list[int]]  # correct, excess and missed, for each sentence or rated argument
MEASURES = ("identification", "classification", "f1")


class Outcome(NamedTuple):
    """One trained model's results. Proto-roles have neither stage."""

    units: Units
    identification: float | None = None
    classification: float | None = None
    idle: dict[str, str] | None = None  # the user's features that could teach it nothing, each with the reason
    by_property: dict[str, Units] | None = None  # for proto-roles; `units` is their sum

    @classmethod
    def of(cls, score: Score, classification: float) -> "Outcome":
        return cls(list(map(list, score.by_sentence)), score.unlabelled.f1, classification)

    @property
    def f1(self) -> float:
        return float(f1_of(np.sum(self.units, axis=0)))


class GoldArguments(NamedTuple):
    """Arguments whose boundaries are given. One in several pieces is judged by its first."""

    candidates: list[Candidate]
    roles: list[str]

    @classmethod
    def of(cls, verbs: Iterable[tuple[Frame, Target]]) -> "GoldArguments":
        arguments = cls([], [])
        for frame, target in verbs:
            for start, end, label in gold_pieces(frame):
                if not label.startswith("C-"):
                    arguments.candidates.append(candidate_for(target, start, end))
                    arguments.roles.append(label)
        return arguments

    def accuracy(self, probabilities: Array, labels: Sequence[str]) -> float:
        """Return the percentage of the arguments that get their gold role.

        Each is known to begin an argument, so it takes the likeliest of the labels that do.
        """
        is_role = np.array([label != NONE and not label.startswith("C-") for label in labels])
        chosen = np.where(is_role, probabilities, -1).argmax(axis=1)
        right = sum(labels[number] == role for number, role in zip(chosen, self.roles, strict=True))
        return percent(right, len(self.roles))


def check_seeds(seeds: int) -> None:
    if seeds < 1:
        raise InputError(f"seeds is how many to train with, and must be 1 or more, not {seeds}")


def over_seeds(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    """Return each measure's mean, its standard deviation if there are several seeds, and each seed's F1."""
    summary: dict[str, Any] = {}
    for measure in MEASURES:
        values = [getattr(outcome, measure) for outcome in outcomes]
        is_known = None not in values
        summary[measure] = fmean(values) if is_known else None
        summary[f"{measure}_sd"] = stdev(values) if is_known and len(values) > 1 else None
    return {**summary, "f1_by_seed": [outcome.f1 for outcome in outcomes]}


def change(before: Sequence[Outcome], after: Sequence[Outcome]) -> dict[str, float]:
    """Return the change in mean F1, with its interval and p-value. Each side has an outcome for each seed."""
    first, second = (np.sum([outcome.units for outcome in side], axis=0) for side in (before, after))
    by_seed = [new.f1 - old.f1 for old, new in zip(before, after, strict=True)]
    return with_seeds(paired(first, second), by_seed)._asdict()
