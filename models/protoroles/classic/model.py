"""Proto-role properties: one logistic classifier for each, over the labeler's features and its decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from conll05._support import archive
from conll05._support.arrays import Array
from conll05._support.cache import unpacked
from conll05._support.errors import InputError, located
from conll05._support.files import StrPath
from conll05.core.frames import Span
from conll05.core.properties import Properties
from conll05.core.roles import CONTINUATION, is_core
from conll05.features.circumstances import describe_event
from conll05.features.fillers import Filler
from conll05.features.meanings import NO_MEANINGS, Meanings
from conll05.features.selection import FeatureSet
from conll05.features.vectorise import FeatureIndex
from conll05.features.vocabulary import Vocabulary
from conll05.inference.problem import Option
from conll05.linear import sigmoid
from conll05.migrations import open_model
from conll05.models.decision import Decision

BUNDLED_PROPERTIES = archive.BUNDLED / "spr2.zip"


def core_labels(frame: Sequence[Option]) -> dict[Span, str]:
    """Return the role of each piece that gets properties, by its span."""
    return {(start, end): label.removeprefix(CONTINUATION) for start, end, label, _, _, _ in frame if is_core(label)}


@dataclass
class PropertyModel:
    """P(property) = sigmoid(bias + Σ weight[feature, property])."""

    names: list[str]
    index: FeatureIndex
    weights: Array  # a row for each feature, then a row of zeros for those that do not fire
    bias: Array
    thresholds: dict[str, list[float]]  # by label recipe
    training: dict[str, Any] = field(default_factory=dict)
    meanings: Meanings = NO_MEANINGS
    coverage: dict[str, Any] | None = None  # as the file holds it; only evaluation reads it, in coverage.py

    def features(self, fillers: Sequence[Filler]) -> Array:
        """Return the numbers of each filler's features."""
        return self.index.transform(self.index.vocabulary.encode(fillers))

    def probabilities(self, fillers: Sequence[Filler]) -> Array:
        """Return a row for each filler, and a column for each property."""
        return self.probabilities_from(self.features(fillers))

    def probabilities_from(self, features: Array) -> Array:
        """Return the probabilities, rounded as they are printed, so that what is scored is what users see."""
        by_template = self.weights.take(features.T, axis=0)  # the quickest way round to sum
        return sigmoid(by_template.sum(axis=0) + self.bias).astype(float).round(3)

    def fillers_in(self, decision: Decision) -> dict[Span, Filler]:
        """Return each piece that has a core role, under its span."""
        if not (labels := core_labels(decision.chosen)):
            return {}
        target = decision.target
        event = describe_event(decision.target, self.meanings)
        return {
            span: Filler(target, span, label, decision.roleset, decision.chosen, event, self.meanings)
            for span, label in labels.items()
        }

    def of_decisions(self, decisions: Sequence[Decision]) -> list[dict[Span, Properties]]:
        """Return, for each decision, the properties of each core piece, under its span."""
        fillers = list(map(self.fillers_in, decisions))
        properties = self.named(self.probabilities([filler for by_span in fillers for filler in by_span.values()]))
        return [{span: next(properties) for span in by_span} for by_span in fillers]

    def named(self, probabilities: Array) -> Iterator[Properties]:
        """Yield each row of probabilities as users get it, by the properties' names."""
        thresholds = dict(zip(self.names, self.thresholds["paper"], strict=True))
        return map(Properties(thresholds, thresholds).with_packed, map(np.ndarray.tobytes, probabilities))

    def save(self, path: StrPath) -> None:
        content = {**vars(self), "index": self.index.to_json(), "weights": self.weights.astype(np.float16)}
        content |= {**self.index.vocabulary.to_json(), "meanings": self.meanings.to_json()}
        archive.save(path, "proto-roles", content)

    @classmethod
    def load(cls, path: StrPath | None = None, features: FeatureSet | None = None) -> "PropertyModel":
        """Open a model file, or the bundled SPR2 model."""
        model = unpacked(path or BUNDLED_PROPERTIES, cls._read)
        atoms = (features or FeatureSet()).property_atoms
        with located(path):
            model.index.vocabulary.connect(atoms)
        return model

    @classmethod
    def _read(cls, path: StrPath) -> "PropertyModel":
        with open_model(path, "proto-roles") as content:
            index = FeatureIndex.from_json(content["index"], Vocabulary.from_json(content))
            names = list(map(str, content["names"]))
            thresholds = content["thresholds"]
            weights = content["weights"].astype(np.float32)
            bias = content["bias"]
            shapes = {bias.shape, *(np.array(values, float).shape for values in thresholds.values())}
            shapes.add(np.shape(thresholds["paper"]))  # the recipe whose decisions users get
            if weights.shape != (len(index) + 1, len(names)) or shapes != {(len(names),)}:
                raise InputError("the weights do not fit the features")
            training = dict(content["training"])
            meanings = Meanings.from_json(content["meanings"])
            return cls(names, index, weights, bias, thresholds, training, meanings, content["coverage"])
