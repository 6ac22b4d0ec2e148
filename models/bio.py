"""Labelling as tagging (Hacioglu et al. 2004): each unit begins an argument, is inside one, or is outside.

A *unit* is a word or a chunk. In "The dog barked", the words are tagged B-A0, I-A0 and O.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05.core.frames import Piece

OUTSIDE = "O"


class Run(NamedTuple):
    """The units of one argument."""

    first: int
    last: int
    label: str
    probability: float  # the mean of its tags'


def bio_tag(start: int, end: int, pieces: Sequence[Piece]) -> str:
    """Return the right tag for a unit, given a frame's pieces."""
    for first, last, label in pieces:
        if first <= start and end <= last:
            return f"{'B' if start == first else 'I'}-{label}"
    return OUTSIDE


def _viterbi(scores: Array, tags: Sequence[str], touches_last: Sequence[bool]) -> list[int]:
    """Return the best tags in which I-X follows B-X or I-X, and only in a unit that touches the last."""
    number = {tag: position for position, tag in enumerate(tags)}
    inside = np.array([number[tag] for tag in tags if tag.startswith("I-")], int)
    begins = np.array([number.get("B" + tags[position][1:], position) for position in inside], int)
    best = np.zeros(len(tags))
    came_from = []
    for unit, row in enumerate(scores):
        previous = np.full(len(tags), best.argmax())
        previous[inside] = np.where(best[begins] > best[inside], begins, inside)
        best = best[previous] + row
        if unit == 0 or not touches_last[unit]:
            best[inside] = -np.inf
        came_from.append(previous)
    backwards = [int(best.argmax())]
    for previous in reversed(came_from[1:]):
        backwards.append(int(previous[backwards[-1]]))
    return backwards[::-1]


def runs_of(tags: Sequence[str], probabilities: Sequence[float]) -> list[Run]:
    """Return the arguments that a sequence of tags spells."""
    runs = []
    for first, tag in enumerate(tags):
        if tag.startswith("B-"):
            last = first
            while last + 1 < len(tags) and tags[last + 1].startswith("I-"):
                last += 1
            own = probabilities[first : last + 1]
            runs.append(Run(first, last, tag.removeprefix("B-"), sum(own) / len(own)))
    return runs


def best_runs(probabilities: Array, tags: Sequence[str], touches_last: Sequence[bool]) -> list[Run]:
    """Return the arguments of the best sequence of tags, when each unit was classified by itself."""
    if not len(probabilities):
        return []
    path = _viterbi(np.log(probabilities + 1e-9), tags, touches_last)
    return runs_of([tags[tag] for tag in path], probabilities[range(len(path)), path].tolist())
