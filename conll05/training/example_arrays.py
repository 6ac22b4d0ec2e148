"""`PrunedCandidates` and `VocabularyBuilder.add` by the stand-ins of `features/arrays`. Skip this on a first reading.

A stand-in knows a value only by its fingerprint. So the readable atom is run wherever a value first occurs, which both
spells it and checks the stand-in.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from conll05._support.compiling import Array
from conll05._support.hashing import build_table, look_up_all
from conll05._support.memo import Memo
from conll05._support.strings import Strings
from conll05.core.tree import Tree
from conll05.features.arrays.atoms import STAND_INS, stand_in_for
from conll05.features.arrays.context import CandidateArrays
from conll05.features.arrays.forest import Forest, forest_of
from conll05.features.atoms import Atom, Value
from conll05.features.context import Candidate, Phrase, Target
from conll05.features.pruning import repaired
from conll05.features.vocabulary import VocabularyBuilder
from conll05.models.arrays.candidates import ArrayTable
from conll05.models.settings import Member


class DisagreementError(Exception):
    """A stand-in gives something else than its definition, which has probably been edited."""


def _is_of_verb(atom: Atom) -> bool:
    """Such an atom is run as it is."""
    return atom.scope == "target" and not atom.is_users


def can_stand_in(member: Member, atoms: Sequence[Atom]) -> bool:
    return member.pruner is repaired.PRUNER and all(_is_of_verb(atom) or stand_in_for(atom) for atom in atoms)


def _value(atom: Atom, candidate: Candidate) -> Value:
    return atom.function(candidate.phrase if atom.scope == "phrase" else candidate)


def _check(values: Sequence[Value], keys: Array) -> None:
    spelled = Strings.or_missing([None if value is None else str(value) for value in values])
    if not np.array_equal(spelled.keys(), keys):
        raise DisagreementError


class PrunedArrays(ArrayTable):
    """The candidates of some verbs whose trees are still at hand."""

    def __init__(self, forest: Forest) -> None:
        super().__init__(CandidateArrays.pruned(forest))
        self.targets = forest.targets
        self._made: dict[int, Candidate] = {}
        self._nodes = Memo(Tree.by_level)

    @classmethod
    def of(cls, targets: Sequence[Target]) -> "PrunedArrays | None":
        """None if the arrays cannot hold one of the parses."""
        forest = forest_of(targets)
        return cls(forest) if forest else None

    def spans(self) -> list[tuple[int, int]]:
        rows = self.arrays
        return list(zip((rows.start - rows.offset).tolist(), (rows.end - rows.offset).tolist(), strict=True))

    @cached_property
    def _facts(self) -> Array:
        rows = self.arrays
        own_node = rows.node - rows.nodes.bounds[rows.forest.parse[rows.verb]]
        return np.column_stack([rows.verb, own_node, rows.start - rows.offset, rows.end - rows.offset, rows.level])

    def candidate(self, row: int) -> Candidate:
        """A row as the object that the readable atoms read."""
        if row not in self._made:
            verb, node, start, end, level = self._facts[row].tolist()
            target, rows = self.targets[verb], self.arrays
            phrase = Phrase(target.parse, self._nodes[target.parse.tree][node], start, end, rows.repair[row])
            self._made[row] = Candidate(target, phrase, level, target.path_up_to(level), "↓" + rows.route[row])
        return self._made[row]


class Numbering:
    """Gives a builder just the numbers that it would have found for itself."""

    def __init__(self, builder: VocabularyBuilder, atoms: Sequence[Atom]) -> None:
        self._builder, self._atoms, nothing = builder, atoms, np.zeros(0, np.int64)
        self._seen = {atom.name: (nothing, nothing) for atom in atoms}  # the values' keys, and their numbers
        self._tables = {atom.name: build_table(nothing) for atom in atoms}

    def add(self, pruned: PrunedArrays) -> None:
        """The candidates of the first verb are also made as they are defined, and compared."""
        verbs, of_row = np.unique(pruned.verb_of_row, return_inverse=True)
        targets, sample = [pruned.targets[verb] for verb in verbs.tolist()], repaired.PRUNER(pruned.targets[0])
        found = {}
        for atom in self._atoms:
            if _is_of_verb(atom):
                found[atom.name] = self._builder.numbers_of(atom.name, map(atom.function, targets))[of_row]
            else:
                keys = STAND_INS[atom.name](pruned.arrays).keys()
                _check([_value(atom, candidate) for candidate in sample], keys[pruned.verb_of_row == 0])
                found[atom.name] = self._numbers(atom, keys, pruned)
        self._builder.add_numbers(found, len(of_row))

    def _numbers(self, atom: Atom, keys: Array, pruned: PrunedArrays) -> Array:
        numbers = look_up_all(self._tables[atom.name], keys)
        if len(unseen := np.flatnonzero((numbers < 0) & (keys >= 0))):
            firsts = np.sort(unseen[np.unique(keys[unseen], return_index=True)[1]])
            values = [_value(atom, pruned.candidate(row)) for row in firsts.tolist()]
            _check(values, keys[firsts])
            (old_keys, old_numbers), new_numbers = self._seen[atom.name], self._builder.numbers_of(atom.name, values)
            seen = np.append(old_keys, keys[firsts]), np.append(old_numbers, new_numbers)
            self._seen[atom.name], self._tables[atom.name] = seen, build_table(*seen)
            numbers[unseen] = look_up_all(self._tables[atom.name], keys[unseen])
        return np.maximum(numbers, 0)
