"""Which candidate does a pronoun stand for? A log-linear model ranks them (Durrett and Klein 2013)."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from conll05._support.arrays import Array
from conll05._support.memo import Memo
from conll05.events.referents.atoms import PRONOUN_ATOMS
from conll05.events.referents.candidates import History, Pair
from conll05.events.weighted_features import WeightedFeatures
from conll05.features.atoms import Value
from conll05.features.vectorise import FeatureIndex
from conll05.features.vocabulary import Encoded, Vocabulary

_BEFORE_READING = [name for name, atom in PRONOUN_ATOMS.items() if atom.scope != "history"]
_OF_HISTORY = [name for name, atom in PRONOUN_ATOMS.items() if atom.scope == "history"]


def _history_numbers(atoms: Sequence[tuple[Callable[[History], Value], dict[Value, int]]], history: History) -> bytes:
    """Return the number of each atom's value. An atom is given as its function, and the numbers of its values."""
    return array("i", [numbers.get(function(history), 0) for function, numbers in atoms]).tobytes()


@dataclass
class PronounModel(WeightedFeatures):
    """P(candidate) ∝ exp(Σ weight[feature]), over one pronoun's candidates."""

    kind = "pronouns"
    atoms = PRONOUN_ATOMS

    def encode(self, pairs: Sequence[Pair]) -> Encoded:
        """Run the atoms that do not wait for earlier pronouns' links. One call for many pronouns is much faster."""
        return self.index.vocabulary.encode(pairs, _BEFORE_READING)

    def features(self, pairs: Sequence[Pair], encoded: Encoded) -> Array:
        """Return the numbers of the features of one pronoun's pairs, which now have their histories."""
        numbers = np.frombuffer(b"".join([self._numbers_of[pair.history] for pair in pairs]), np.int32)
        encoded.first[:, self._history_columns] = numbers.reshape(len(pairs), len(_OF_HISTORY))
        return self.index.transform(encoded)

    @cached_property
    def _history_columns(self) -> Array:
        return np.array([self.index.vocabulary.column[name] for name in _OF_HISTORY])

    @cached_property
    def _numbers_of(self) -> Memo:
        """The numbers of each history's values, as bytes. The same histories recur, so their atoms seldom run."""
        atoms = [(PRONOUN_ATOMS[name].function, self.index.vocabulary.numbers[name]) for name in _OF_HISTORY]
        return Memo(partial(_history_numbers, atoms))

    def scores(self, features: Array) -> list[float]:
        """Return Σ weight[feature] for each pair."""
        return self.weights.take(features).sum(axis=1).tolist()

    @classmethod
    def blank(cls) -> "PronounModel":
        """Return a model with no features, to which every candidate is as likely as any other."""
        vocabulary = Vocabulary(dict.fromkeys(PRONOUN_ATOMS, ()), {}).connect(PRONOUN_ATOMS)
        return cls(FeatureIndex(vocabulary, [], np.zeros(0, np.int64)), np.zeros(1, np.float32))
