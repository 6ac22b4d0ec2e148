"""Tagging from left to right, with the earlier tags as features (Kudo and Matsumoto 2001).

Viterbi search would have to classify each unit once for every history. A beam keeps only the likeliest few, and a beam
of one is greedy. Many predicates take each step together, since a classifier is quicker on many rows than on one.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05.features.context import History
from conll05.models.bio import OUTSIDE

_HOPELESS = 0.01  # a tag or a sequence that is this much less likely than the best is dropped, to save time

# Given some units' rows and a history for each: the probability of each tag.
Classify = Callable[[Array, Sequence[History]], Array]


class Tagging(NamedTuple):
    """The tags of a predicate's first units."""

    tags: History = ()
    probabilities: tuple[float, ...] = ()  # of each tag, given those before it
    score: float = 1.0  # their product, relative to the best in the beam


def may_follow(tag: str, previous: str) -> bool:
    """Tell whether a tag may follow another. I-X follows only B-X or I-X."""
    return not tag.startswith("I-") or previous[1:] == tag[1:]


def _extensions(tagging: Tagging, tags: Sequence[str], probabilities: Array) -> Iterator[Tagging]:
    """Yield the tagging with each tag that is worth trying next."""
    for number in np.flatnonzero(probabilities >= _HOPELESS * probabilities.max()).tolist():
        probability = float(probabilities[number])
        yield Tagging((*tagging.tags, tags[number]), (*tagging.probabilities, probability), tagging.score * probability)


def _likeliest(taggings: list[Tagging], width: int) -> list[Tagging]:
    kept = sorted(taggings, key=lambda tagging: -tagging.score)[:width]
    best = kept[0].score
    return [tagging._replace(score=tagging.score / best) for tagging in kept if tagging.score >= _HOPELESS * best]


def best_taggings(
    classify: Classify, units: Sequence[range], tags: Sequence[str], touches_last: Sequence[bool], width: int
) -> list[Tagging]:
    """Return the best tagging that the beam finds for each predicate. `units` has each predicate's rows, in order."""
    allowed_after = {previous: np.array([may_follow(tag, previous) for tag in tags]) for previous in (OUTSIDE, *tags)}
    beams = [[Tagging()] for _ in units]
    for step in range(max(map(len, units), default=0)):
        unfinished = [predicate for predicate, rows in enumerate(units) if step < len(rows)]
        rows = np.array([units[predicate][step] for predicate in unfinished for _ in beams[predicate]])
        histories = [tagging.tags for predicate in unfinished for tagging in beams[predicate]]
        predicted = iter(classify(rows, histories) + 1e-9)  # so that some tag is always possible
        for predicate in unfinished:
            extended: list[Tagging] = []
            for tagging in beams[predicate]:
                previous = tagging.tags[-1] if step and touches_last[units[predicate][step]] else OUTSIDE
                extended += _extensions(tagging, tags, next(predicted) * allowed_after[previous])
            beams[predicate] = _likeliest(extended, width)
    return [beam[0] for beam in beams]
