import numpy as np
import pytest

from conll05 import InputError
from conll05.models.learners.interface import Dataset
from conll05.models.learners.statistical_tree import EncodedTree, StatisticalTree


def test_a_small_tree_sorts_hundreds_of_words_and_is_not_fooled_by_one_that_is_new_each_time():
    words = np.random.default_rng(0).integers(300, size=6000)
    features = np.column_stack([300 + np.arange(6000), words]).astype(np.int32)
    labels = (words % 3).astype(np.int32)
    tree = StatisticalTree().fit(Dataset(features[:5000], labels[:5000], 6300, 3), 0)
    assert (tree.probabilities(features[5000:]).argmax(axis=1) == labels[5000:]).all() and len(tree.nodes) == 5
    tree.check(6300, 3)
    with pytest.raises(InputError, match="malformed"):
        EncodedTree(**{**tree.arrays(), "nodes": np.minimum(tree.nodes, 0)}).check(6300, 3)


def test_a_bag_of_words_is_judged_by_their_mean_whichever_comes_last():
    bags = np.random.default_rng(0).integers(40, size=(6000, 3)).astype(np.int32)
    labels = ((bags % 2).sum(axis=1) >= 2).astype(np.int32)  # most of its words are odd
    data = Dataset(bags[:5000], labels[:5000], 40, 2, templates=np.zeros(40, np.int32))
    tree = StatisticalTree().fit(data, 0)
    assert (tree.probabilities(bags[5000:]).argmax(axis=1) == labels[5000:]).mean() > 0.95


def test_a_stored_tree_that_does_not_average_reads_a_bags_last_value():
    words = np.random.default_rng(0).integers(40, size=(2000, 1)).astype(np.int32)
    arrays = StatisticalTree().fit(Dataset(words, words[:, 0] % 2, 40, 2), 0).arrays()
    del arrays["averages"]
    assert EncodedTree(**arrays).probabilities(np.int32([[2, 4, 7], [3, 5, 6]])).argmax(axis=1).tolist() == [1, 0]
