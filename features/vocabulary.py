"""The first step from candidates to integers: each atom's values are numbered, from 1. No value is 0."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress, count
from operator import attrgetter
from typing import Any

import numpy as np

from conll05._support.arrays import Array
from conll05._support.errors import InputError
from conll05._support.packed import numbers_of, packed
from conll05.features import user_values
from conll05.features.atoms import Atom, Value
from conll05.features.context import History
from conll05.features.custom import YOURS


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


def numbering(*first: Any) -> dict[Any, int]:
    """Return a dictionary that numbers its keys from 0, beginning with `first`. Asking for a new key numbers it."""
    return defaultdict(count(len(first)).__next__, zip(first, count()))


def _by_scope(atoms: Iterable[Atom], candidates: Sequence[Any]) -> Iterator[tuple[list[Atom], Any, Any]]:
    """Yield the atoms of each scope, the objects that they read, and the position of each candidate's among those.

    Many candidates share a predicate or a phrase, and an atom of the predicate or of the phrase runs once for them all.
    """
    by_scope = defaultdict(list)
    for atom in atoms:
        by_scope[atom.scope].append(atom)
    for scope, scoped in by_scope.items():
        subjects: Sequence[Any] = candidates
        of_candidate: Any = slice(None)
        if scope != "candidate":
            positions = numbering()
            of_candidate = np.fromiter(map(positions.__getitem__, map(attrgetter(scope), candidates)), np.intp)
            subjects = list(positions)
        yield scoped, subjects, of_candidate


def _padded(lists: Sequence[Sequence[int]]) -> Array:
    matrix = np.zeros((len(lists), max([1, *map(len, lists)])), np.int32)
    for row, numbers in zip(matrix, lists, strict=True):
        row[: len(numbers)] = numbers
    return matrix


class Vocabulary:
    """The values that each atom took in training, and their numbers. `own_features` has the digests of a user's."""

    def __init__(self, values: Mapping[str, Sequence[Value]], own_features: Mapping[str, str]) -> None:
        self.own_features = dict(own_features)
        self.column = {name: column for column, name in enumerate(values)}
        self.numbers: dict[str, dict[Value, int]] = {
            name: dict(zip([None, *known], count())) for name, known in values.items()
        }
        self.atoms: dict[str, Atom] = {}

    def __getstate__(self) -> dict[str, Any]:
        """Pack the large dictionaries, so that the cache can map them from disk."""
        return {**vars(self), "numbers": {name: packed(numbers) for name, numbers in self.numbers.items()}}

    def connect(self, atoms: Mapping[str, Atom]) -> "Vocabulary":
        """Find the function behind each name, since a model file holds no code. Returns the vocabulary itself."""
        users = {name.removeprefix(YOURS): atom for name, atom in atoms.items() if atom.is_users}
        for name in self.column:
            feature = name.removeprefix(YOURS)
            try:
                atom = users[feature] if name in self.own_features else atoms[name]
            except KeyError:
                cause = f"it was trained with the feature {feature!r}"
                raise InputError(f"{cause}; give that feature's file with --features") from None
            if self.own_features.get(name, "") not in ("", atom.digest):
                cause = f"the feature {feature!r}, or something that it reads, has changed since this model was trained"
                raise InputError(f"{cause}; train again, or put it back as it was")
            self.atoms[name] = atom._replace(name=name)
        return self

    def extended(self, candidates: Sequence[Any]) -> "Vocabulary":
        """Return a vocabulary with the candidates' new values after the known ones, which keep their numbers."""
        builder = VocabularyBuilder(self.atoms, self.atoms)
        builder.add(candidates)
        found, _ = builder.finish()
        values = {name: list(dict.fromkeys([*known, *found.numbers[name]]))[1:] for name, known in self.numbers.items()}
        extended = Vocabulary(values, self.own_features)
        extended.atoms = self.atoms
        return extended

    def to_json(self) -> dict[str, Any]:
        """Return its entries in a model file."""
        values = {name: list(numbers)[1:] for name, numbers in self.numbers.items()}
        return {"vocabulary": values, "own_features": self.own_features}

    @classmethod
    def from_json(cls, content: Mapping[str, Any]) -> "Vocabulary":
        return cls(content["vocabulary"], content["own_features"])

    def encode(self, candidates: Sequence[Any], names: Iterable[str] | None = None) -> Encoded:
        """Run the named atoms, or all of them. A value that training never saw counts as no value."""
        by_atom = np.zeros((len(self.atoms), len(candidates)), np.int32)
        atoms = self.atoms.values() if names is None else [self.atoms[name] for name in names]
        for scoped, subjects, of_candidate in _by_scope([atom for atom in atoms if not atom.is_bag], candidates):
            numbers = [numbers_of(self.numbers[atom.name], map(atom.function, subjects), np.int32) for atom in scoped]
            by_atom[[self.column[atom.name] for atom in scoped]] = np.array(numbers, np.int32)[:, of_candidate]
        encoded = Encoded(by_atom.T)
        for atom in atoms:
            if atom.is_bag:
                fired = user_values.look_up(map(atom.function, candidates), self.numbers[atom.name])
                encoded.set_several(atom.name, self.column[atom.name], _padded(fired))
        return encoded

    def set_histories(self, encoded: Encoded, histories: Sequence[History]) -> None:
        """Run the atoms of a tagger's earlier labels, which are known only once it comes to each row."""
        for name, atom in self.atoms.items():
            if atom.scope == "history":
                numbers = self.numbers[name]
                values = map(atom.function, histories)
                encoded.first[:, self.column[name]] = [numbers.get(value, 0) for value in values]


class VocabularyBuilder:
    """Reads the training candidates, a batch at a time so that their trees need not be kept."""

    def __init__(self, names: Iterable[str], atoms: Mapping[str, Atom]) -> None:
        self._atoms = {name: atoms[name] for name in names}
        self._numbers: dict[str, dict[Any, int]] = {name: numbering(None) for name in self._atoms}
        # Batch by batch, and atom by atom. The system gets one large block back, as it would not many small ones.
        self._found = array("i")
        self._sizes = [0]

    def add(self, candidates: Sequence[Any]) -> None:
        """Number the candidates' values, new ones too."""
        found = {}
        for scoped, subjects, of_candidate in _by_scope(self._atoms.values(), candidates):
            for atom in scoped:
                numbers = map(self._numbers[atom.name].__getitem__, map(atom.function, subjects))
                found[atom.name] = np.fromiter(numbers, np.intc, len(subjects))[of_candidate]
        self._found.frombytes(np.array([found[name] for name in self._atoms], np.intc).tobytes())
        self._sizes.append(len(candidates))

    def finish(self, least: int = 1) -> tuple[Vocabulary, Encoded]:
        """Return the values that occurred `least` times, and the numbers of all the candidates that were added."""
        blocks = np.split(np.asarray(self._found), np.cumsum(self._sizes[:-1], dtype=np.int64) * len(self._atoms))
        batches = [block.reshape(len(self._atoms), size) for block, size in zip(blocks, self._sizes, strict=True)]
        self._found = array("i")

        def found(column: int) -> Array:
            return np.concatenate([batch[column] for batch in batches])

        values = {name: self._worth_keeping(name, found(column), least) for column, name in enumerate(self._atoms)}
        own_features = {name: atom.digest for name, atom in self._atoms.items() if atom.is_users}
        vocabulary = Vocabulary(values, own_features).connect(self._atoms)
        is_small = all(len(kept) < np.iinfo(np.uint16).max for kept in values.values())  # which halves the memory
        by_atom = np.zeros((len(values), sum(self._sizes)), np.uint16 if is_small else np.int32)
        encoded = Encoded(by_atom.T)
        for name, column in vocabulary.column.items():
            seen, new_numbers = self._numbers[name], vocabulary.numbers[name]
            if self._atoms[name].is_bag:
                encoded.set_several(name, column, _padded(user_values.look_up(seen, new_numbers))[found(column)])
            else:
                encoded.first[:, column] = numbers_of(new_numbers, seen, np.int32)[found(column)]
        return vocabulary, encoded

    def _worth_keeping(self, name: str, numbers: Array, least: int) -> list[Value]:
        seen = list(self._numbers[name])
        if self._atoms[name].is_bag:
            return [*user_values.learn(seen)]
        is_common = np.bincount(numbers, minlength=len(seen)) >= least
        return list(compress(seen[1:], is_common[1:]))  # the first is None
