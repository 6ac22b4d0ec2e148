"""One decision tree, as Surdeanu et al. (2003) and Ponzetto and Strube (2005) used. Ours is scikit-learn's CART."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from conll05._support.settings import between
from conll05.models.learners._forest import Forest, commonest_features
from conll05.models.learners.interface import Dataset

_SMOOTHING = 1e-4  # no class is impossible


@dataclass(frozen=True)
class DecisionTree:
    """A leaf gives each class its share of the leaf's examples."""

    classifier: ClassVar[type] = Forest
    least_in_leaf: int = between(1, 10**6, default=8)
    most_features: int = between(1, 10**8, default=3000)

    def fit(self, data: Dataset, seed: int) -> Forest:
        from sklearn.tree import DecisionTreeClassifier

        matrix, tested = commonest_features(data, self.most_features)
        model = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=self.least_in_leaf, random_state=seed)
        tree = model.fit(matrix, data.labels).tree_
        shares = np.full((tree.node_count, data.class_count), _SMOOTHING)
        shares[:, model.classes_] += tree.value[:, 0]
        return Forest.of([tree], [np.log(shares)], tested)
