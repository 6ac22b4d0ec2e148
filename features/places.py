"""Reading a feature somewhere else than at the candidate, as in `last_word@-1`, `path@left` or `head_word@other`.

A tagger looks through a *window* at the units around its own. Some systems of 2005 also described a phrase's relatives
as they did the phrase, or looked the phrase up in a second parse.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from conll05._support.errors import InputError, check_choice
from conll05.core.tree import Tree
from conll05.features.atoms import Atom
from conll05.features.context import Candidate
from conll05.features.pruning.climbing import candidate_at, candidate_for

AT = "@"
Place = Callable[[Candidate], Candidate | None]


def _unit_at(offset: int, candidate: Candidate) -> Candidate | None:
    units = candidate.sequence
    position = bisect_left(units, candidate.phrase.start, key=lambda unit: unit.phrase.start) + offset
    return units[position] if 0 <= position < len(units) else None


def _relative(candidate: Candidate, node: Tree | None) -> Candidate | None:
    if node is None or node.parent is None:  # the root is no candidate
        return None
    return candidate_at(candidate.target, candidate.target.phrase(node))


def _parent(candidate: Candidate) -> Candidate | None:
    return _relative(candidate, candidate.phrase.parent)


def _left(candidate: Candidate) -> Candidate | None:
    return _relative(candidate, candidate.phrase.left)


def _right(candidate: Candidate) -> Candidate | None:
    return _relative(candidate, candidate.phrase.right)


def _verb(candidate: Candidate) -> Candidate | None:
    return _relative(candidate, candidate.target.spine[0])


def _in_other_parse(candidate: Candidate) -> Candidate | None:
    target = candidate.target.in_other_parse()
    return candidate_for(target, candidate.phrase.start, candidate.phrase.end) if target else None


WINDOW: dict[str, Place] = {str(offset): partial(_unit_at, offset) for offset in (-2, -1, 1, 2)}
PLACES = WINDOW | {"parent": _parent, "left": _left, "right": _right, "verb": _verb, "other": _in_other_parse}


@dataclass(frozen=True)
class _Elsewhere:
    """An atom's function, applied at a place."""

    atom: Atom
    place: Place

    def __call__(self, candidate: Candidate) -> Any:
        found = self.place(candidate)
        return None if found is None else self.atom.value_of(found)


def reads_window(name: str) -> bool:
    """Tell whether a feature looks at another unit of a sequence."""
    return not WINDOW.keys().isdisjoint(name.split(AT))


class Atoms(dict[str, Atom]):
    """Atoms by name. One that is read at a place is made when it is asked for, since there are too many to list."""

    def __missing__(self, name: str) -> Atom:
        plain, is_placed, place = name.rpartition(AT)
        if not is_placed:
            raise KeyError(name)
        atom = self[plain]
        check_choice("place", place, PLACES)
        if atom.is_users or atom.scope == "history":
            raise InputError(f"the feature {plain} cannot be read at another place")
        return atom._replace(name=name, scope="candidate", function=_Elsewhere(atom, PLACES[place]))
