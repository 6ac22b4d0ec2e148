"""Relative frequencies, combined through a back-off lattice (Gildea and Jurafsky 2002).

Few examples share all their features, so no one table can hold P(role | everything). Instead there is a table for each
of several subsets of the features, filled by counting:

    P(role | head word, verb) = count(role, head word, verb) / count(head word, verb)

A table that looks at more is right more often, but has data for fewer examples. One table lies above another if it
looks at all that the other does, and that order is the lattice. With h for the head word, pt for the phrase type and t
for the verb, the paper's is:

      h,pt,t       pt,gov,t    pt,position,voice,t
       /   \\          |          /        \\
     h,t    `------ pt,t -------'    pt,position,voice
     / \\            /
    h   `--- t ----'

An example takes the mean of the highest tables that have data for it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from conll05._support.arrays import Array
from conll05.features.templates import Template
from conll05.models.learners.interface import Dataset


@dataclass
class Lattice:
    """Each template is a table, and each feature, such as "head_word=boy & lemma=throw", is one of its rows."""

    tables: Sequence[Template]
    frequencies: Array  # P(class | feature), with a row for each feature
    prior: Array  # P(class), for an example that no table has data for
    backs_off: bool = True  # if not, every table with data has a say: plain linear interpolation

    @classmethod
    def count(cls, tables: Sequence[Template], data: Dataset, backs_off: bool = True) -> "Lattice":
        """Fill the tables by counting.

        The data has a column for each table, and its features are those that occur in it.
        """
        counts = np.zeros((data.feature_count, data.class_count), np.float32)
        for features in data.features.T:
            fires = features >= 0
            np.add.at(counts, (features[fires], data.labels[fires]), 1)
        prior = np.bincount(data.labels, minlength=data.class_count) / data.size
        return cls(tables, counts / counts.sum(axis=1, keepdims=True), prior, backs_off)

    def above(self, table: Template) -> list[int]:
        """Return the columns of the tables that look at all that this one does, and at more."""
        return [column for column, other in enumerate(self.tables) if set(other) > set(table)]

    def probabilities(self, features: Array) -> Array:
        """Return each class's probability, in a row for each example. A feature is -1 where its table has no data."""
        has_data = features >= 0
        total, voices = np.zeros((len(features), len(self.prior))), np.zeros((len(features), 1))
        for column, table in enumerate(self.tables):
            has_say = has_data[:, column]
            if self.backs_off:
                has_say = has_say & ~has_data[:, self.above(table)].any(axis=1)
            total[has_say] += self.frequencies[features[has_say, column]]
            voices[has_say] += 1
        return np.where(voices > 0, total / np.maximum(voices, 1), self.prior)
