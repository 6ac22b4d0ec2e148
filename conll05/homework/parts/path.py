"""Part 1: the path from a phrase to the verb (Gildea and Jurafsky 2002), in the direction that later papers print."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from conll05.features.atoms.relation import path_to_verb
from conll05.features.context import Target
from conll05.features.pruning.variants import all_constituents
from conll05.homework.marks import Ask, Marks
from conll05.homework.parts._cases import mark_cases, public_cases, shown, with_fresh
from conll05.homework.running import Call
from conll05.homework.toolkit import describe, find, tree


class PathCase(NamedTuple):
    brackets: str
    verb: str
    phrase: str
    path: str

    def call(self) -> Call:
        root = tree(self.brackets)
        return Call("path", root, (find(root, self.verb), find(root, self.phrase)))

    def expected(self) -> str:
        return repr(self.path)

    def mistake(self, value: Any) -> str:
        return "" if value == self.path else shown(value)


def _path_cases(target: Target) -> Iterator[tuple[int, PathCase]]:
    """Return the verb's last phrase of each kind, with the labeler's own path."""
    by_check = {}
    for found in all_constituents(target):
        is_deep, is_far, node = found.down.count("↓") > 1, found.level > target.group, found.phrase.node
        check = 5 if is_far else 4 if is_deep else 1 if found.level == 1 else 2 if node.children else 3
        by_check[check] = PathCase(
            str(target.parse.tree), describe(target.spine[0]), describe(node), path_to_verb(found)
        )
    return iter(by_check.items())


def mark(ask: Ask, seed: int | None = None) -> Marks:
    return mark_cases(with_fresh(public_cases("path", PathCase), seed, _path_cases), ask)
