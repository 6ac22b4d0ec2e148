"""Did it happen? A logistic regression over a verb's clause, and the chain of clauses above it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from conll05._support import archive
from conll05._support.arrays import Array
from conll05._support.cache import unpacked
from conll05._support.files import StrPath
from conll05.events.atoms import FACTUALITY_ATOMS
from conll05.events.mentions import EventMention
from conll05.features.vectorise import FeatureIndex
from conll05.features.vocabulary import Vocabulary
from conll05.linear import sigmoid

BUNDLED_FACTUALITY = archive.BUNDLED / "factuality.zip"
HAPPENED = 0.5  # an event that is more likely than this counts as having happened
CAP = 0.45  # for an event that the text withholds: just under HAPPENED, so that it never counts


@dataclass
class FactualityModel:
    """P(happened) = sigmoid(bias + Σ weight[feature])."""

    index: FeatureIndex
    weights: Array  # one for each feature, then a zero for those that do not fire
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

    def save(self, path: StrPath) -> None:
        content = {"index": self.index.to_json(), "weights": self.weights.astype(np.float16), "bias": self.bias}
        archive.save(path, "factuality", content | self.index.vocabulary.to_json())

    @classmethod
    def load(cls, path: StrPath = BUNDLED_FACTUALITY) -> "FactualityModel":
        model = unpacked(path, cls._read)
        model.index.vocabulary.connect(FACTUALITY_ATOMS)
        return model

    @classmethod
    def _read(cls, path: StrPath) -> "FactualityModel":
        with archive.opened(path, "factuality") as content:
            index = FeatureIndex.from_json(content["index"], Vocabulary.from_json(content))
            return cls(index, content["weights"].astype(np.float32), content["bias"])
