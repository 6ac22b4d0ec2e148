"""Did it happen? A logistic regression over a verb's clause, and the chain of clauses above it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from conll05._support.arrays import Array
from conll05.events.atoms import FACTUALITY_ATOMS
from conll05.events.mentions import EventMention
from conll05.events.weighted_features import WeightedFeatures
from conll05.linear import sigmoid

HAPPENED = 0.5  # an event that is more likely than this counts as having happened
CAP = 0.45  # for an event that the text withholds: just under HAPPENED, so that it never counts


@dataclass
class FactualityModel(WeightedFeatures):
    """P(happened) = sigmoid(bias + Σ weight[feature])."""

    kind = "factuality"
    atoms = FACTUALITY_ATOMS

    bias: float

    def features(self, mentions: Sequence[EventMention]) -> Array:
        """Return the numbers of each mention's features."""
        return self.index.transform(self.index.vocabulary.encode(mentions))

    def learned(self, mentions: Sequence[EventMention]) -> Array:
        """Return the probabilities as the regression gives them."""
        return sigmoid(self.weights[self.features(mentions)].sum(axis=1) + self.bias).astype(float)

    def probabilities(self, mentions: Sequence[EventMention]) -> Array:
        """Return how likely each event is to have happened, rounded as it is printed.

        Asked about "pay" in "She did not pay", UDS's raters say that it happened more often than not: they rate the
        statement. So where the text plainly withholds an event, its probability is capped, and it never counts.
        A noun's event has a fixed rate instead.
        """
        is_unrealised = np.array([mention.is_unrealised for mention in mentions], bool)
        capped = np.minimum(self.learned(mentions), np.where(is_unrealised, CAP, 1)).round(3)
        rates = np.array([mention.rate for mention in mentions], float)  # None becomes NaN
        return np.where(np.isnan(rates), capped, rates)
