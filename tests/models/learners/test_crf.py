from itertools import product

import numpy as np
import pytest

from conll05._support.errors import InputError
from conll05.models.learners import LEARNERS
from conll05.models.learners.crf import TreeField, gradients, sum_product
from conll05.models.learners.interface import ROOT, Dataset

PARENTS = np.array([ROOT, 0, ROOT, 0, 1, 1])  # a tree of three levels, and a lone node
EDGES = [(parent, child) for child, parent in enumerate(PARENTS) if parent != ROOT]


def every_labelling(scores, pair_scores):
    """With its probability, by the definition."""
    powers = {
        labels: np.exp(scores[range(6), labels].sum() + sum(pair_scores[labels[a], labels[b]] for a, b in EDGES))
        for labels in product(range(3), repeat=6)
    }
    total = sum(powers.values())
    return {labels: power / total for labels, power in powers.items()}


@pytest.fixture
def potentials():
    generator = np.random.default_rng(0)
    return generator.normal(size=(6, 3)), 2 * generator.normal(size=(3, 3))


def test_sum_product_agrees_with_enumeration(potentials):
    nodes, pairs = np.zeros((6, 3)), np.zeros((3, 3))
    for labels, probability in every_labelling(*potentials).items():
        nodes[range(6), labels] += probability
        for parent, child in EDGES:
            pairs[labels[parent], labels[child]] += probability
    beliefs = sum_product(*potentials, PARENTS)
    assert np.allclose(beliefs.nodes, nodes) and np.allclose(beliefs.pairs, pairs)


def test_the_gradient_is_the_slope_of_the_enumerated_loss(potentials):
    gold, generator = (2, 0, 1, 1, 0, 0), np.random.default_rng(1)
    steps = [1e-6 * generator.normal(size=scores.shape) for scores in potentials]
    moved = [scores + step for scores, step in zip(potentials, steps, strict=True)]
    rise = np.log(every_labelling(*potentials)[gold] / every_labelling(*moved)[gold])
    slopes = gradients(*potentials, PARENTS, np.array(gold))
    assert sum((slope * step).sum() for slope, step in zip(slopes, steps, strict=True)) == pytest.approx(rise, rel=1e-3)


def test_a_parent_learns_its_label_from_a_child_that_alone_has_the_clue():
    clues = np.random.default_rng(0).integers(2, size=100)
    features = np.column_stack([np.full(100, 2), clues]).reshape(-1, 1).astype(np.int32)
    labels = np.column_stack([clues, 2 + clues]).reshape(-1)
    parents = np.column_stack([np.full(100, ROOT), np.arange(0, 200, 2)]).reshape(-1)
    field = TreeField(**LEARNERS["crf"].fit(Dataset(features, labels, 3, 4, parents), 0).arrays())
    assert (field.marginals(features, parents).argmax(axis=1) == labels).all()
    field.check(3, 4)
    field.pair_scores[0, 0] = np.nan
    with pytest.raises(InputError, match="do not fit"):
        field.check(3, 4)
