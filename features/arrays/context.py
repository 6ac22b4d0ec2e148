"""What `Candidate` and `Phrase` hold, with a row for each candidate. Positions count all the forest's tokens."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from conll05._support.compiling import Array
from conll05._support.strings import Strings
from conll05.features.arrays.forest import NO_NODE, Forest
from conll05.features.arrays.pruning import Spans, repaired
from conll05.features.context import Candidate, Phrase, Target


class CandidateArrays:
    """Candidates of the pruner `repaired`."""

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
    def of(cls, targets: Sequence[Target]) -> "CandidateArrays":
        """Prune for some verbs, which share a lexicon."""
        forest = Forest(targets)
        spans = repaired(forest)
        found = cls(forest, spans, spans.kind.copy())
        # Where two verbs repair one span in different ways, the first names the phrase that they share.
        is_repaired = spans.kind != ""
        found.repair[is_repaired] = [phrase.repair for phrase in found.only(is_repaired)._phrases()]
        return found

    def only(self, rows: Array) -> "CandidateArrays":
        return CandidateArrays(self.forest, self.spans.only(rows), self.repair[rows])

    def __len__(self) -> int:
        return len(self.node)

    def where_verb(self, condition: Callable[[Target], Any]) -> Array:
        """Whether each row's verb meets a condition."""
        return np.fromiter(map(bool, map(condition, self.forest.targets)), bool)[self.verb]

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

    def _phrases(self) -> list[Phrase]:
        trees = map(self.nodes.trees.__getitem__, self.node.tolist())
        starts, ends = (self.start - self.offset).tolist(), (self.end - self.offset).tolist()
        return list(map(Target.phrase, self.forest.targets[self.verb], trees, self.repair, starts, ends))

    @cached_property
    def candidates(self) -> list[Candidate]:
        """The rows as the objects that the readable atoms read."""
        rows = zip(self.forest.targets[self.verb], self._phrases(), self.level.tolist(), self.route, strict=True)
        return [
            Candidate(target, phrase, level, target.path_up_to(level), "↓" + route)
            for target, phrase, level, route in rows
        ]
