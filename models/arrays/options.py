"""`inference/problem.py`: many verbs' options, with a row for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, repeat

import numpy as np

from conll05._support.compiling import Array
from conll05._support.ragged import bounds_of, ranks
from conll05._support.strings import Strings
from conll05.inference.problem import Option

MOST_OPTIONS = 62  # of one verb, so that a set of them fits in a signed integer


@dataclass
class Verbs:
    """What a `Problem` says of each verb."""

    position: Array
    allowed: Sequence[frozenset[str]]

    def __len__(self) -> int:
        return len(self.position)


@dataclass
class OptionArrays:
    """Positions count within each sentence. `verb` never falls."""

    verbs: Verbs
    names: Sequence[str]  # of the labels
    verb: Array
    start: Array
    end: Array
    label: Array
    probability: Array
    head: Array
    kind: Strings

    def only(self, rows: Array) -> "OptionArrays":
        columns = (self.verb, self.start, self.end, self.label, self.probability, self.head)
        verb, start, end, label, probability, head = (column[rows] for column in columns)
        return OptionArrays(self.verbs, self.names, verb, start, end, label, probability, head, self.kind[rows])

    @cached_property
    def bounds(self) -> Array:
        """Of each verb's rows."""
        return bounds_of(self.verb, len(self.verbs))

    @cached_property
    def bit(self) -> Array:
        """What stands for each option in a set of its verb's."""
        return 1 << ranks(self.verb)

    def sets(self, owners: Array, options: Array, is_member: Array, length: int) -> Array:
        """From pairs of an owner and an option, each owner's set of options."""
        sets = np.zeros(length, np.int64)
        np.bitwise_or.at(sets, owners[is_member], self.bit[options[is_member]])
        return sets

    def spans(self) -> tuple[Array, Array]:
        """The first row of each verb's each span, from left to right; and the number of each row's span."""
        width = self.end.max(initial=0) + 1
        keys = (self.verb * width + self.start) * width + self.end
        _, first, span = np.unique(keys, return_index=True, return_inverse=True)
        return first, span

    def as_objects(self) -> list[Option]:
        """They have no kinds, which only the re-ranker reads."""
        labels = map(self.names.__getitem__, self.label.tolist())
        columns = (self.start.tolist(), self.end.tolist(), labels, self.probability.tolist(), self.head.tolist())
        return list(map(Option._make, zip(*columns, repeat(""))))

    def by_verb(self) -> list[list[Option]]:
        options = self.as_objects()
        return [options[first:last] for first, last in pairwise(self.bounds.tolist())]
