"""Consensus in pattern matching, after Lin and Smith (2005).

Nothing is optimised. A database counts the labels that each pattern had in training, where a pattern is a feature:
usually a conjunction, such as the verb with the voice and the preposition. Every pattern that matches a new example
proposes its own shares of the labels, and the consensus is their weighted mean. The weights are our own choice:

    say = n / (n + caution) · agreement ^ sharpness

where the pattern was seen n times, and its agreement is the chance that two of those examples have the same label.
"""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from conll05._support.arrays import Array
from conll05._support.errors import InputError
from conll05._support.settings import between
from conll05.linear import Linear
from conll05.models.learners.interface import Dataset

_SAY_OF_ALL = 1e-4  # that of the empty pattern, which matches everything and so decides only if no other does


class PatternDatabase:
    """Each pattern's votes for the labels. They are summed as a linear model's weights are, but not exponentiated."""

    def __init__(self, **arrays: Array) -> None:
        self.votes = Linear(**arrays)

    def arrays(self) -> dict[str, Any]:
        return self.votes.arrays()

    def check(self, features: int, classes: int) -> None:
        self.votes.check(features, classes)
        if self.votes.weights.min(initial=0) < 0 or self.votes.bias.min() <= 0:
            raise InputError("a pattern's vote is negative")

    def probabilities(self, features: Array) -> Array:
        votes = self.votes.scores(features)
        return votes / votes.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class Consensus:
    """The defaults were chosen on `wsj20`."""

    classifier: ClassVar[type] = PatternDatabase
    caution: float = between(1e-6, 1e6, default=1.0)  # a pattern seen this often has half its full say
    sharpness: float = between(0, 10, default=3.0)  # at 0, a pattern whose examples disagree has as much say as any

    def fit(self, data: Dataset, seed: int) -> PatternDatabase:
        is_class = np.eye(data.class_count, dtype=np.float32)[data.labels]
        counts = data.sparse().T @ is_class
        seen = counts.sum(axis=1, keepdims=True)
        shares = counts / np.maximum(seen, 1)
        agreement = (shares**2).sum(axis=1, keepdims=True)
        say = seen / (seen + self.caution) * agreement**self.sharpness
        overall = (is_class.sum(axis=0) + 1) / (data.size + data.class_count)
        return PatternDatabase(**Linear.from_dense(say * shares, _SAY_OF_ALL * overall).arrays())
