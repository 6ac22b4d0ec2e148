import numpy as np
import pytest

from conll05._support.errors import InputError
from conll05.models.learners import configured
from conll05.models.learners._small_trees import SmallTrees
from conll05.models.learners.interface import Dataset

TEXTBOOK = {"rate": 1, "smoothing": 1e-6, "least_count": 1}


def test_a_stump_gives_half_the_log_odds_of_each_side():
    # Feature 0 comes with 8 positives and 2 negatives, its absence with 1 and 9. Feature 1 tells less.
    features = np.int32([[0 if row < 10 else -1, 1 if row % 2 else -1] for row in range(20)])
    labels = np.int32([1] * 8 + [0] * 2 + [1] + [0] * 9)
    stump = configured("boosting", TEXTBOOK | {"rounds": 1, "leaves": 2}).boost(Dataset(features, labels, 2, 2), 0)
    assert stump.tested.tolist() == [[0]]
    assert stump.scores(features[[0, 19]])[:, 1] == pytest.approx(np.log([8 / 2, 1 / 9]) / 2, abs=1e-4)


@pytest.mark.parametrize(("sample", "tolerance"), [(0, 0.01), (20_000, 0.01), (1000, 0.25)])
def test_the_scores_tend_to_half_the_log_odds_whether_or_not_it_samples(sample, tolerance):
    generator = np.random.default_rng(1)  # the learner's own seed would draw the samples by the same numbers
    first, second = generator.integers(2, size=(2, 2000))
    labels = (generator.random(2000) < np.array([[0.2, 0.7], [0.8, 0.4]])[first, second]).astype(np.int32)
    features = np.column_stack([first, second + 2]).astype(np.int32)
    learner = configured("boosting", {"rounds": 100, "leaves": 4, "sample": sample})
    scores = learner.boost(Dataset(features, labels, 4, 2), 0).scores(features)[:, 1]
    cell = 2 * first + second
    share = (np.bincount(cell, labels) / np.bincount(cell))[cell]
    assert scores == pytest.approx(np.log(share / (1 - share)) / 2, abs=tolerance)


def test_trees_learn_a_sum_modulo_three_and_stumps_cannot():
    values = np.random.default_rng(0).integers(3, size=(300, 2))
    data = Dataset((values + [0, 3]).astype(np.int32), values.sum(axis=1) % 3, 6, 4)  # the last class never occurs
    trees, stumps = (configured("boosting", {"rounds": 20, "leaves": leaves}).fit(data, 0) for leaves in (8, 2))
    reread = SmallTrees(**trees.arrays())
    reread.check(6, 4)
    assert (reread.probabilities(data.features)[np.arange(300), data.labels] > 0.9).all()
    assert (stumps.probabilities(data.features).argmax(axis=1) == data.labels).mean() < 0.8
    assert reread.probabilities(data.features[:0]).shape == (0, 4)


@pytest.mark.parametrize(
    "damage",
    [
        {"classes": np.int32([2])},
        {"parents": np.uint8([[1]])},
        {"tested": np.int32([[5]])},
        {"steps": np.float32([[np.nan]])},
    ],
)
def test_damaged_arrays_are_refused(damage):
    sound = SmallTrees(np.int32([1]), np.uint8([[0]]), np.int32([[4]]), np.float32([[1]]), np.zeros(2, np.float32))
    sound.check(5, 2)
    with pytest.raises(InputError):
        SmallTrees(**sound.arrays() | damage).check(5, 2)
