"""Many small trees over binary features, each of which adds to one class's score.

A tree starts as leaf 0, which holds every example. Its split number n takes the examples of an earlier leaf that have
some feature, and makes them leaf n + 1. So a tree is three short rows of numbers.
"""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled
from conll05._support.errors import InputError
from conll05.linear import softmax

_BITS = 64  # examples go down the trees together, as the bits of one integer


@compiled
def _add_steps(features: Array, classes: Array, parents: Array, tested: Array, steps: Array, scores: Array) -> None:
    """Add the trees' scores.

    `scores` has a row for each class, and a column for each of at most 64 examples in each block.
    """
    having = np.zeros(max(tested.max(), features.max()) + 2, np.uint64)  # for each feature, and last for the gap
    in_leaf = np.zeros(parents.shape[1] + 1, np.uint64)
    for block in range(len(scores)):
        examples = features[block * _BITS : (block + 1) * _BITS]
        for bit in range(len(examples)):
            for feature in examples[bit]:
                having[feature] |= np.uint64(feature >= 0) << np.uint64(bit)
        for tree in range(len(classes)):
            in_leaf[0], label = ~np.uint64(0), classes[tree]
            for split in range(parents.shape[1]):
                moved = in_leaf[parents[tree, split]] & having[tested[tree, split]]
                in_leaf[split + 1] = moved
                if moved:
                    in_leaf[parents[tree, split]] ^= moved
                    step = steps[tree, split]
                    for bit in range(_BITS):
                        scores[block, label, bit] += step if moved >> np.uint64(bit) & np.uint64(1) else np.float32(0)
        for bit in range(len(examples)):
            for feature in examples[bit]:
                having[feature] = 0


@dataclass
class SmallTrees:
    """All but `bias` have a row for each tree. The scores are put through a softmax."""

    classes: Array  # whose score the tree adds to
    parents: Array  # the leaf that each split divides
    tested: Array  # the feature that it tests, or -1 if the tree stopped growing before it
    steps: Array  # the new leaf's value less its parent's
    bias: Array  # for each class, the sum of its trees' values at leaf 0

    @classmethod
    def joined(cls, parts: list["SmallTrees"]) -> "SmallTrees":
        """Return trees that give the sum of the parts' scores."""
        rows = {name: np.concatenate([getattr(part, name) for part in parts]) for name in _OF_EACH_TREE}
        return cls(**rows, bias=np.sum([part.bias for part in parts], axis=0))

    def arrays(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def check(self, features: int, classes: int) -> None:
        """Refuse malformed trees. Compiled code trusts its indices, so those from a file are checked first."""
        is_sound = (
            [getattr(self, name).dtype for name in _OF_EACH_TREE] == [np.int32, np.uint8, np.int32, np.float32]
            and (self.classes.ndim, self.steps.ndim, self.bias.shape) == (1, 2, (classes,))
            and self.parents.shape == self.tested.shape == self.steps.shape == (len(self.classes), self.steps.shape[1])
            and ((self.classes >= 0) & (self.classes < classes)).all()
            and (self.parents <= np.arange(self.parents.shape[1])).all()
            and ((self.tested >= -1) & (self.tested < features)).all()
            and np.isfinite(self.steps).all()
            and np.isfinite(self.bias).all()
        )
        if not is_sound:
            raise InputError("a decision tree is malformed")

    def scores(self, features: Array) -> Array:
        blocks = np.zeros((-(-len(features) // _BITS), len(self.bias), _BITS), np.float32)
        if features.size and self.tested.size:
            rows = np.ascontiguousarray(features, np.int32)
            _add_steps(rows, self.classes, self.parents, self.tested, self.steps, blocks)
        return blocks.transpose(0, 2, 1).reshape(-1, len(self.bias))[: len(features)] + self.bias

    def probabilities(self, features: Array) -> Array:
        return softmax(self.scores(features))


_OF_EACH_TREE = ("classes", "parents", "tested", "steps")
