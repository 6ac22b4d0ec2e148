"""One stage of a local model: a classifier, with the features that it reads."""

from dataclasses import dataclass
from typing import Any

from conll05._support.arrays import Array
from conll05.features.vectorise import FeatureIndex
from conll05.features.vocabulary import Encoded, Vocabulary
from conll05.linear import Linear
from conll05.models.learners.interface import Classifier, Learner, TreeClassifier


@dataclass
class Stage:
    """Identification, or classification."""

    index: FeatureIndex
    classifier: Classifier

    def probabilities(self, encoded: Encoded, parents: Array | None = None) -> Array:
        """Return a row for each candidate, and a column for each class. With `parents`, the candidates form trees."""
        features = self.index.transform(encoded)
        if parents is not None and isinstance(self.classifier, TreeClassifier):
            return self.classifier.marginals(features, parents)
        return self.classifier.probabilities(features)

    def compact(self) -> "Stage":
        """Return the same stage without the features that a linear classifier has no weight for."""
        if not isinstance(self.classifier, Linear):
            return self
        classifier, used = self.classifier.without_unused()
        return Stage(self.index.subset(used), classifier)

    def to_json(self) -> dict[str, Any]:
        return {**self.index.to_json(), "type": type(self.classifier).__name__, "arrays": self.classifier.arrays()}

    @classmethod
    def from_json(cls, content: dict[str, Any], vocabulary: Vocabulary, learner: Learner, classes: int) -> "Stage":
        stage = cls(FeatureIndex.from_json(content, vocabulary), learner.classifier(**content["arrays"]))
        stage.classifier.check(len(stage.index), classes)
        return stage
