"""AdaBoost over decision trees, after Màrquez et al. (2005). Ours is scikit-learn's SAMME (Zhu et al. 2009)."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from conll05._support.settings import between
from conll05.models.learners._calibration import fit_calibrated
from conll05.models.learners._forest import Forest, commonest_features
from conll05.models.learners.interface import Dataset

_TOTAL_VOTE = 8  # puts the scores near the size of log-odds, where calibration starts


@dataclass(frozen=True)
class AdaBoost:
    """Each tree casts a weighted vote for one class, and the votes are calibrated."""

    classifier: ClassVar[type] = Forest
    rounds: int = between(1, 10**5, default=40)
    rate: float = between(1e-6, 10, default=0.1)  # with many classes, full steps send the later trees chasing noise
    leaves: int = between(2, 10**6, default=400)
    least_in_leaf: int = between(1, 10**6, default=3)
    most_features: int = between(1, 10**8, default=3000)
    share_tried: float = between(1e-4, 1, default=0.05)  # of those features, at each split

    def _boost(self, data: Dataset, seed: int) -> Forest:
        from sklearn.ensemble import AdaBoostClassifier
        from sklearn.tree import DecisionTreeClassifier

        matrix, tested = commonest_features(data, self.most_features)
        weak = DecisionTreeClassifier(
            max_leaf_nodes=self.leaves, max_features=float(self.share_tried), min_samples_leaf=self.least_in_leaf
        )
        model = AdaBoostClassifier(weak, n_estimators=self.rounds, learning_rate=self.rate, random_state=seed)
        trees = [estimator.tree_ for estimator in model.fit(matrix, data.labels).estimators_]
        votes = _TOTAL_VOTE * model.estimator_weights_ / model.estimator_weights_.sum()
        scores = []
        for tree, vote in zip(trees, votes, strict=False):  # boosting stops early if a tree is perfect
            winners = model.classes_[tree.value[:, 0].argmax(axis=1)]
            scores.append(vote * np.eye(data.class_count)[winners])
        return Forest.of(trees, scores, tested)

    def fit(self, data: Dataset, seed: int) -> Forest:
        forest, (slopes, offsets) = fit_calibrated(lambda rows: self._boost(rows, seed), data)
        scores = forest.leaf_scores * slopes + offsets / len(forest.roots)
        return Forest(forest.nodes, scores.astype(np.float32), forest.roots)
