import numpy as np
import pytest

from conll05.models.learners import configured
from conll05.models.learners.interface import Dataset


def weights_of(network, data):
    return np.array([[network.weight(feature, node) for feature in range(data.feature_count)] for node in (0, 1)])


def test_promotions_and_their_mean_are_as_worked_by_hand():
    # Both links start at 2, so the activation is 4. That is under 4 + 3 twice, and then it is 9: 2 → 3 → 4.5 → 4.5.
    data = Dataset(np.int32([[0, -1, 2]]), np.int32([1]), 3, 2)
    network = configured("winnow", {"epochs": 3, "promotion": 1.5, "thickness": 3}).train_network(data, 0)
    mean = (3 + 4.5 + 4.5) / 3
    assert weights_of(network, data) == pytest.approx(np.array([[0, 0, 0], [mean, 0, mean]]))
    assert network.scores(data.features)[0] == pytest.approx([-4, 2 * mean - 4])


@pytest.mark.parametrize(("thickness", "own_weight"), [(0, 2), (1, 4)])
def test_only_a_thick_separator_corrects_a_narrow_escape(thickness, own_weight):
    # Every link starts at 2, so a node is just at the threshold on its own example. Promoting it doubles both its
    # links; then the shared one alone reaches the threshold on the other example, and is halved again.
    data = Dataset(np.int32([[0, 1], [0, 2]]), np.int32([0, 1]), 3, 2)
    network = configured("winnow", {"epochs": 500, "promotion": 2, "thickness": thickness}).train_network(data, 0)
    assert weights_of(network, data) == pytest.approx(np.array([[2, own_weight, 0], [2, 0, own_weight]]), abs=0.02)


def test_it_finds_a_disjunction_of_three_features_among_five_hundred():
    fires = np.random.default_rng(0).random((2000, 500)) < 0.2
    features, labels = np.where(fires, np.arange(500), -1).astype(np.int32), fires[:, :3].any(axis=1).astype(np.int32)
    data = Dataset(features[:1000], labels[:1000], 500, 2)
    network = configured("winnow", {}).fit(data, 0)
    assert set(weights_of(network, data)[1].argsort()[-3:]) == {0, 1, 2}
    assert (network.probabilities(features[1000:]).argmax(axis=1) == labels[1000:]).mean() > 0.99


def test_a_clue_that_is_right_four_times_in_five_gives_that_probability():
    generator = np.random.default_rng(0)
    clues = generator.integers(2, size=(40_000, 1), dtype=np.int32)
    labels = clues[:, 0] ^ (generator.random(len(clues)) < 0.2)
    network = configured("winnow", {}).fit(Dataset(clues, labels, 2, 2), 0)
    assert network.probabilities(np.int32([[0], [1]])) == pytest.approx(np.array([[0.8, 0.2], [0.2, 0.8]]), abs=0.04)
