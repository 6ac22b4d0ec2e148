"""Part 3: the pruning of Xue and Palmer (2004). Each check adds one of its rules."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from conll05.features.context import Target
from conll05.features.pruning.xue_palmer import xue_palmer
from conll05.homework.marks import Ask, Marks
from conll05.homework.parts._cases import mark_cases, public_cases, shown, with_fresh
from conll05.homework.running import Call
from conll05.homework.toolkit import Tree, describe, find, tree


def _listed(descriptions: list[str]) -> str:
    return " ".join(f"[{description}]" for description in descriptions)


class PruningCase(NamedTuple):
    brackets: str
    verb: str
    kept: str  # left to right, with " | " between

    def call(self) -> Call:
        root = tree(self.brackets)
        return Call("candidates", root, (find(root, self.verb),))

    def expected(self) -> str:
        return _listed(self.kept.split(" | "))

    def mistake(self, value: Any) -> str:
        if not isinstance(value, list) or not all(isinstance(node, Tree) for node in value):
            return f"{shown(value)}, which is not a list of the tree's nodes"
        given = [describe(node) for node in sorted(value, key=lambda node: (node.start, -node.end))]
        wanted = self.kept.split(" | ")
        differences = {"missing": Counter(wanted) - Counter(given), "extra": Counter(given) - Counter(wanted)}
        faults = [f"\n{name}: {_listed(list(nodes))}" for name, nodes in differences.items() if nodes]
        return (_listed(given[: 4 * len(wanted)]) or "no nodes") + "".join(faults) if faults else ""


def _pruning_cases(target: Target) -> Iterator[tuple[int, PruningCase]]:
    """Yield the labeler's own candidates, for the check of the last rule that they need."""
    labels = {child.label for node in target.spine[1:] for child in node.children}
    check = 5 if "CC" in labels else 4 if "PP" in labels else 3 if len(target.spine) > 3 else 2
    nodes = sorted((found.phrase.node for found in xue_palmer(target)), key=lambda node: (node.start, -node.end))
    if nodes and "CONJP" not in labels and all(len(node.children) > 1 for node in nodes if node.label == "PP"):
        yield check, PruningCase(str(target.parse.tree), describe(target.spine[0]), " | ".join(map(describe, nodes)))


def mark(ask: Ask, seed: int | None = None) -> Marks:
    return mark_cases(with_fresh(public_cases("pruning", PruningCase), seed, _pruning_cases), ask)
