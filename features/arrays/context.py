"""What `Candidate` and `Phrase` hold, with a row for each candidate. Positions count all the forest's tokens."""

from functools import cached_property

import numpy as np

from conll05._support.compiling import Array
from conll05._support.strings import Strings
from conll05.features.arrays.brackets import NO_NODE
from conll05.features.arrays.forest import Forest
from conll05.features.arrays.pruning import Spans, given, repaired


def _first_repairs(forest: Forest, made: Spans, wanted: Spans) -> Array:
    """A sentence's verbs share each phrase, and so it keeps the name of the first repair that made it, if any did."""
    width = len(forest.tokens)
    earlier, later = (((spans.node * width + spans.start) * width + spans.end).tolist() for spans in (made, wanted))
    first = dict(zip(earlier[::-1], made.kind[::-1], strict=True))
    return np.array([first.get(phrase, "") for phrase in later], object)


class CandidateArrays:
    """Some candidates. `repair` is that of each one's phrase."""

    def __init__(self, forest: Forest, spans: Spans, repair: Array) -> None:
        self.forest, self.spans, self.repair = forest, spans, repair
        self.tokens, self.nodes, self.steps = forest.tokens, forest.nodes, forest.steps
        nodes, steps = self.nodes, self.steps
        self.step, self.node, self.start, self.end = spans.step, spans.node, spans.start, spans.end
        self.verb, self.level, self.group = steps.verb[self.step], steps.level[self.step], steps.group[self.step]
        self.label, self.parent, self.offset = nodes.label[self.node], nodes.parent[self.node], nodes.offset[self.node]
        self.head, self.content = np.minimum([nodes.head[self.node], nodes.content[self.node]], self.end - 1)
        position = forest.position[self.verb]
        self.before = self.start < position
        self.gap = np.where(self.before, self.end, position + 1), np.where(self.before, position, self.start)

    @classmethod
    def pruned(cls, forest: Forest) -> "CandidateArrays":
        """Those of the pruner `repaired`."""
        spans = repaired(forest)
        is_repaired, repair = spans.kind != "", spans.kind.copy()
        repair[is_repaired] = _first_repairs(forest, spans.only(is_repaired), spans.only(is_repaired))
        return cls(forest, spans, repair)

    def beside(self, verb: Array, start: Array, end: Array) -> "CandidateArrays":
        """`candidate_for` some spans, once these candidates have been made."""
        spans = given(self.forest, verb, start, end)
        repair = _first_repairs(self.forest, self.spans.only(self.spans.kind != ""), spans)
        return CandidateArrays(self.forest, spans, repair)

    def only(self, rows: Array) -> "CandidateArrays":
        return CandidateArrays(self.forest, self.spans.only(rows), self.repair[rows])

    def __len__(self) -> int:
        return len(self.node)

    @cached_property
    def route(self) -> Array:
        """`down` without its first arrow."""
        return self.spans.by_way_of + self.nodes.spelling[self.node] + self.spans.kind

    @cached_property
    def down(self) -> Strings:
        return "↓" + Strings.of(self.route.tolist())

    @cached_property
    def left(self) -> Array:
        return self.nodes.child_before(self.parent, self.start)

    @cached_property
    def right(self) -> Array:
        return self.nodes.child_after(self.parent, self.end)

    @cached_property
    def last_pp(self) -> Array:
        nodes = self.nodes
        noun = np.where(self.label.is_one_of("PP"), nodes.last_child[self.node], self.node)
        ends_in_pp = nodes.is_a(noun, "NP") & nodes.is_a(nodes.last_child[noun], "PP")
        return np.where(ends_in_pp & (nodes.end[self.node] <= self.end), nodes.last_child[noun], NO_NODE)
