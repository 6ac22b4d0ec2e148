"""Part 3: the pruning of Xue and Palmer (2004). Each check adds one of its rules."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from conll05.features.context import Target
from conll05.features.pruning.xue_palmer import xue_palmer
from conll05.homework.marks import Ask, Marking, Marks
from conll05.homework.parts._cases import mark_cases, recorded_cases, shown, with_fresh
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
        if not faults:
            return ""
        return (_listed(given[: 4 * len(wanted)]) or "no nodes") + "".join(faults)


def _check_of(target: Target, labels: set[str]) -> int:
    """Return the number of the check for the last rule that a verb needs. `labels` are those along its way up."""
    if "CC" in labels:
        return 5
    if "PP" in labels:
        return 4
    return 3 if len(target.spine) > 3 else 2


def _pruning_cases(target: Target) -> Iterator[tuple[int, PruningCase]]:
    """Yield the labeler's own candidates, unless they need a rule that the student is spared."""
    labels = {child.label for node in target.spine[1:] for child in node.children}
    nodes = [candidate.phrase.node for candidate in xue_palmer(target)]
    nodes.sort(key=lambda node: (node.start, -node.end))
    has_bare_preposition = any(node.label == "PP" and len(node.children) <= 1 for node in nodes)
    if nodes and "CONJP" not in labels and not has_bare_preposition:
        kept = " | ".join(map(describe, nodes))
        yield _check_of(target, labels), PruningCase(str(target.parse.tree), describe(target.spine[0]), kept)


def mark(ask: Ask, marking: Marking) -> Marks:
    return mark_cases(with_fresh(recorded_cases("pruning", PruningCase, marking), marking, _pruning_cases), ask)
