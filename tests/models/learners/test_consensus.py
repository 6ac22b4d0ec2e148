import numpy as np
import pytest

from conll05 import InputError
from conll05.models.learners.consensus import Consensus, PatternDatabase
from conll05.models.learners.interface import Dataset


def test_the_consensus_is_the_weighted_mean_of_the_matching_patterns():
    # Pattern 0 had each label twice, and pattern 1 had the second label once.
    features = np.array([[0, -1], [0, -1], [0, -1], [0, 1], [-1, -1]], np.int32)
    database = Consensus(caution=1, sharpness=1).fit(Dataset(features, np.array([0, 0, 1, 1, 0]), 2, 2), 0)
    divided, unanimous = 4 / 5 * 1 / 2, 1 / 2 * 1
    both = (divided / 2 + unanimous) / (divided + unanimous)
    assert database.probabilities(features[2:])[:, 1] == pytest.approx([1 / 2, both, 3 / 7], abs=0.001)
    with pytest.raises(InputError, match="negative"):
        PatternDatabase(**{**database.arrays(), "weights": -database.arrays()["weights"]}).check(2, 2)
