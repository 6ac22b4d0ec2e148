"""Part 1: the path from a phrase to the verb (Gildea and Jurafsky 2002), in the direction that later papers print."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from conll05.features.atoms.relation import path_to_verb
from conll05.features.context import Candidate, Target
from conll05.features.pruning.variants import all_constituents
from conll05.homework.marks import Ask, Marking, Marks
from conll05.homework.parts._cases import mark_cases, recorded_cases, shown, with_fresh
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


def _check_of(candidate: Candidate, target: Target) -> int:
    """Return the number of the check that a phrase's path belongs to."""
    if candidate.level > target.clause_level:  # the path leaves the verb's own phrases
        return 5
    if candidate.down.count("↓") > 1:  # the phrase lies inside another
        return 4
    if candidate.level == 1:  # it is the verb's sister
        return 1
    return 2 if candidate.phrase.node.children else 3


def _path_cases(target: Target) -> Iterator[tuple[int, PathCase]]:
    """Yield the verb's last phrase of each kind, with the labeler's own path."""
    brackets = str(target.parse.tree)
    verb = describe(target.spine[0])
    by_check = {}
    for candidate in all_constituents(target):
        case = PathCase(brackets, verb, describe(candidate.phrase.node), path_to_verb(candidate))
        by_check[_check_of(candidate, target)] = case
    yield from by_check.items()


def mark(ask: Ask, marking: Marking) -> Marks:
    return mark_cases(with_fresh(recorded_cases("path", PathCase, marking), marking, _path_cases), ask)
