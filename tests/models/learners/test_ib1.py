import numpy as np
import pytest

from conll05 import InputError
from conll05.models.learners.ib1 import IB1, InstanceBase, gain_ratio
from conll05.models.learners.interface import Dataset


def test_gain_ratio_is_quinlans_for_the_outlook_in_his_weather_data():
    outlook, play = np.array([0] * 5 + [1] * 4 + [2] * 5), np.array([1, 1, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0, 0])
    assert gain_ratio(outlook, play) == pytest.approx(0.156, abs=0.001)
    assert gain_ratio(play, play) == pytest.approx(1) and gain_ratio(np.zeros(14, int), play) == 0


def test_all_the_examples_at_the_nearest_distances_vote():
    examples = np.array([[0, 2], [0, 3], [0, 3], [0, 3], [1, 2], [1, 3]], np.int32)
    labels, weights = np.array([0, 1, 1, 1, 2, 2], np.int32), np.array([75_000, 75_000, 25_000, 25_000], np.int32)
    memory = InstanceBase(examples, labels, weights, classes=3, distances=2, decay=4 * np.log(2))
    # One example is at distance 0, and three at a quarter, where a vote has fallen to a half.
    assert memory.probabilities(np.array([[0, 2]], np.int32))[0] == pytest.approx([0.4, 0.6, 0], abs=0.001)


def test_one_telling_attribute_outweighs_many_idle_ones_and_damage_is_refused():
    features = (np.random.default_rng(0).integers(2, size=(400, 12)) + 2 * np.arange(12)).astype(np.int32)
    memory = IB1(distances=1).fit(Dataset(features[:200], features[:200, 0], 24, 2), 0)
    assert (memory.probabilities(features[200:]).argmax(axis=1) == features[200:, 0]).all()
    memory.check(24, 2)
    for damage in ({"examples": memory.examples + 1}, {"labels": memory.labels + 1}, {"distances": 0}):
        with pytest.raises(InputError):
            InstanceBase(**{**memory.arrays(), **damage}).check(24, 2)
