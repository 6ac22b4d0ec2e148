"""The first step from candidates to integers: each atom's values are numbered, from 1. No value is 0."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, compress, count, repeat
from operator import attrgetter
from typing import Any

import numpy as np

from conll05._support.compiling import Array
from conll05._support.errors import InputError
from conll05._support.packed import deferred
from conll05._support.strings import Strings, StringTable, numbers_in_each
from conll05.features import user_values
from conll05.features.atoms import Atom, Value
from conll05.features.context import Candidate, History
from conll05.features.names import YOURS, as_stored

_LARGE = 1000  # values; a smaller dictionary stays in the processor's cache, and is quicker than a table


@dataclass
class Encoded:
    """The numbers of some candidates' values: a row for each candidate, and a column for each atom.

    An atom that is a bag may have several values at once. `further` has its second, third… columns, by its name.
    """

    first: Array
    further: dict[str, Array] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, rows: Array | slice) -> "Encoded":
        # Each atom's column lies together in memory, and this keeps it so.
        first = self.first[rows] if isinstance(rows, slice) else self.first.T.take(rows, axis=1).T
        return Encoded(first, {name: columns[rows] for name, columns in self.further.items()})

    def __add__(self, other: "Encoded") -> "Encoded":
        """Join what was encoded of the same candidates, for different atoms."""
        return Encoded(self.first + other.first, self.further | other.further)

    def set_several(self, name: str, column: int, numbers: Array) -> None:
        """Give an atom a row of numbers for each candidate."""
        self.first[:, column] = numbers[:, 0]
        if numbers.shape[1] > 1:
            self.further[name] = numbers[:, 1:]


def _by_scope(atoms: Iterable[Atom], candidates: Sequence[Candidate]) -> Iterator[tuple[list[Atom], Any, Any]]:
    """The atoms of each scope, the subjects that they are to read, and which of those is each candidate's.

    Many candidates share a verb or a phrase, and an atom of the verb or of the phrase runs once for them all.
    """
    by_scope = defaultdict(list)
    for atom in atoms:
        by_scope[atom.scope].append(atom)
    for scope, scoped in by_scope.items():
        subjects: Sequence[Any] = candidates
        of_candidate: Any = slice(None)
        if scope != "candidate":
            positions: dict[Any, int] = defaultdict(count().__next__)
            of_candidate = np.fromiter(map(positions.__getitem__, map(attrgetter(scope), candidates)), np.intp)
            subjects = list(positions)
        yield scoped, subjects, of_candidate


def _padded(lists: Sequence[Sequence[int]]) -> Array:
    matrix = np.zeros((len(lists), max([1, *map(len, lists)])), np.int32)
    for row, numbers in zip(matrix, lists, strict=True):
        row[: len(numbers)] = numbers
    return matrix


def _as_text(values: Iterable[Value]) -> list[str]:
    return [value if type(value) is str else "" for value in values]


def _table_if_large(values: Sequence[Any]) -> StringTable | None:
    """Words and paths are looked up in a table, in which the empty string can stand for no value."""
    is_text = len(values) > _LARGE and all(value and type(value) is str for value in values)
    return StringTable(values) if is_text else None


class Vocabulary:
    """The values that each atom took in training."""

    def __init__(self, values: Mapping[str, Sequence[Value]], atoms: Mapping[str, Atom]) -> None:
        if missing := [name for name in values if name not in atoms]:
            feature = missing[0].removeprefix(YOURS)
            raise InputError(f"it was trained with the feature {feature!r}; give that feature's file with --features")
        self.atoms = {name: atoms[name] for name in values}
        self.column = {name: column for column, name in enumerate(values)}
        self.numbers: dict[str, dict[Value, int]] = {
            name: dict(zip([None, *known], count())) for name, known in values.items()
        }
        self._tables = {name: table for name, known in values.items() if (table := _table_if_large(known))}
        self._small_tables: dict[str, StringTable] = {}  # made when they are first needed

    def pack(self) -> None:
        """Put away the dictionaries that tables stand in for, so that all that is large can be mapped from disk."""
        self.numbers |= {name: deferred(self.numbers[name]) for name in self._tables}

    def numbers_of(self, name: str, values: Iterable[Value], how_many: int) -> Array:
        """The number of each of an atom's values, or 0 for one that is not known."""
        if table := self._tables.get(name):
            return table.numbers(_as_text(values)) + 1
        return np.fromiter(map(self.numbers[name].get, values, repeat(0)), np.int32, how_many)

    def numbers_of_strings(self, name: str, values: Strings) -> Array:
        """The same for values that are known by their fingerprints. A number is known as it is spelt."""
        table = self._tables.get(name) or self._small_tables.get(name)
        if table is None:
            table = self._small_tables[name] = StringTable([str(value) for value in self.numbers[name]][1:])
        return table.numbers(values) + 1

    def to_json(self) -> dict[str, Any]:
        """Its entries in a model file."""
        entries: dict[str, Any] = {"vocabulary": {name: list(numbers)[1:] for name, numbers in self.numbers.items()}}
        if users_names := [name for name, atom in self.atoms.items() if atom.is_users]:
            entries["own_features"] = users_names
        return entries

    @classmethod
    def from_json(cls, content: Mapping[str, Any], atoms: Mapping[str, Atom]) -> "Vocabulary":
        return cls(content["vocabulary"], as_stored(atoms, content.get("own_features", ())))

    def blank(self, candidates: int) -> Encoded:
        """Rows in which no atom has a value yet."""
        return Encoded(np.zeros((len(self.atoms), candidates), np.int32).T)

    def encode(self, candidates: Sequence[Candidate], names: Iterable[str] | None = None) -> Encoded:
        """Run the named atoms, or all of them. A value that training never saw counts as no value."""
        encoded = self.blank(len(candidates))
        atoms = self.atoms.values() if names is None else [self.atoms[name] for name in names]
        for scoped, subjects, of_candidate in _by_scope([atom for atom in atoms if not atom.is_bag], candidates):
            self.fill(encoded, scoped, subjects, of_candidate)
        for atom in atoms:
            if atom.is_bag:
                found = user_values.look_up(map(atom.function, candidates), self.numbers[atom.name])
                encoded.set_several(atom.name, self.column[atom.name], _padded(found))
        return encoded

    def fill(self, encoded: Encoded, atoms: Sequence[Atom], subjects: Sequence[Any], of_candidate: Any) -> None:
        """Run some built-in atoms on the subjects, and give each candidate the numbers of its own subject."""
        if small := [atom for atom in atoms if atom.name not in self._tables]:
            found = [map(self.numbers[atom.name].get, map(atom.function, subjects), repeat(0)) for atom in small]
            numbers = np.fromiter(chain(*found), np.int32).reshape(len(small), -1)
            encoded.first.T[[self.column[atom.name] for atom in small]] = numbers[:, of_candidate]
        if large := [atom for atom in atoms if atom.name in self._tables]:
            values = _as_text(chain(*[map(atom.function, subjects) for atom in large]))
            numbers = numbers_in_each([self._tables[atom.name] for atom in large], values) + 1
            encoded.first.T[[self.column[atom.name] for atom in large]] = numbers[:, of_candidate]

    def set_histories(self, encoded: Encoded, histories: Sequence[History]) -> None:
        """Run the atoms of a tagger's earlier labels, which are known only once it comes to each row."""
        for name, atom in self.atoms.items():
            if atom.scope == "history":
                numbers = self.numbers[name]
                encoded.first[:, self.column[name]] = [numbers.get(atom.function(one), 0) for one in histories]


def _numbering() -> dict[Any, int]:
    """Gives each new value the next number. Having no value is 0."""
    return defaultdict(count(1).__next__, {None: 0})


class VocabularyBuilder:
    """Reads the training candidates, a batch at a time so that their trees need not be kept."""

    def __init__(self, names: Iterable[str], atoms: Mapping[str, Atom]) -> None:
        self._atoms = {name: atoms[name] for name in names}
        self._numbers: dict[str, dict[Any, int]] = {name: _numbering() for name in self._atoms}
        # Batch by batch, and atom by atom. The system gets one large block back, as it would not many small ones.
        self._found, self._sizes = array("i"), [0]

    def add(self, candidates: Sequence[Candidate]) -> None:
        """Number the candidates' values, new ones too."""
        found = {}
        for scoped, subjects, of_candidate in _by_scope(self._atoms.values(), candidates):
            for atom in scoped:
                found[atom.name] = self.numbers_of(atom.name, map(atom.function, subjects))[of_candidate]
        self.add_numbers(found, len(candidates))

    def numbers_of(self, name: str, values: Iterable[Value]) -> Array:
        """The number of each of an atom's values. A new one gets the next."""
        return np.fromiter(map(self._numbers[name].__getitem__, values), np.intc)

    def add_numbers(self, by_atom: Mapping[str, Array], candidates: int) -> None:
        self._found.frombytes(np.array([by_atom[name] for name in self._atoms], np.intc).tobytes())
        self._sizes.append(candidates)

    def finish(self, least: int = 1) -> tuple[Vocabulary, Encoded]:
        """The values that occurred `least` times, and all the candidates that were added."""
        blocks = np.split(np.asarray(self._found), np.cumsum(self._sizes[:-1], dtype=np.int64) * len(self._atoms))
        batches = [block.reshape(len(self._atoms), size) for block, size in zip(blocks, self._sizes, strict=True)]
        self._found = array("i")

        def found(column: int) -> Array:
            return np.concatenate([batch[column] for batch in batches])

        values = {name: self._worth_keeping(name, found(column), least) for column, name in enumerate(self._atoms)}
        vocabulary = Vocabulary(values, self._atoms)
        is_small = all(len(kept) < np.iinfo(np.uint16).max for kept in values.values())  # which halves the memory
        encoded = Encoded(np.zeros((len(values), sum(self._sizes)), np.uint16 if is_small else np.int32).T)
        for name, column in vocabulary.column.items():
            seen, new_numbers = self._numbers[name], vocabulary.numbers[name]
            if self._atoms[name].is_bag:
                encoded.set_several(name, column, _padded(user_values.look_up(seen, new_numbers))[found(column)])
            else:
                encoded.first[:, column] = vocabulary.numbers_of(name, seen, len(seen))[found(column)]
        return vocabulary, encoded

    def _worth_keeping(self, name: str, numbers: Array, least: int) -> list[Value]:
        seen = list(self._numbers[name])
        if self._atoms[name].is_bag:
            return [*user_values.learn(seen)]
        is_common = np.bincount(numbers, minlength=len(seen)) >= least
        return list(compress(seen[1:], is_common[1:]))  # the first is None
