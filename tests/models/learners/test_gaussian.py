import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel

from conll05._support.errors import InputError
from conll05.models.learners import configured
from conll05.models.learners.gaussian import GaussianVectors
from conll05.models.learners.interface import Dataset


def examples(size, width, values, seed):
    """The class is the sum of the first two features, modulo 3. The last feature has gaps."""
    generator = np.random.default_rng(seed)
    drawn = generator.integers(values, size=(size, width))
    features = drawn + values * np.arange(width)
    features[generator.random(size) < 0.2, -1] = -1
    return Dataset(features.astype(np.int32), drawn[:, :2].sum(axis=1) % 3, values * width, 3)


@pytest.mark.parametrize("width", [4, 12])  # with 12, the table has to grow
def test_the_subsets_give_the_kernel_exactly(width):
    supports, new = examples(300, width, 4, 0), examples(50, width, 4, 1)
    coefficients = np.random.default_rng(0).normal(size=(300, 3)).astype(np.float32)
    machines = GaussianVectors(supports.features, coefficients, np.ones(3), np.zeros(3), 0.3)
    kernel = rbf_kernel(new.sparse(), supports.sparse(), gamma=0.3)
    assert machines.scores(new.features) == pytest.approx(kernel @ coefficients, abs=1e-3)


def test_the_solution_meets_the_conditions_of_an_optimum():
    data = examples(300, 4, 5, 0)
    signs = np.where(data.labels == 0, 1, -1)
    data = data._replace(labels=(signs > 0).astype(np.int32), class_count=2)
    machines = configured("gaussian", {"C": 2, "gamma": 0.4, "passes": 3000, "tolerance": 1e-4}).solve(data, 0)
    alphas = abs(machines.coefficients[:, 0])
    margins = np.sign(machines.coefficients[:, 0]) * machines.scores(machines.vectors)[:, 1]
    assert (alphas < 2).any() and margins[alphas < 2] == pytest.approx(1, abs=0.01)
    assert (margins[alphas == 2] < 1.01).all()
    assert (signs * machines.scores(data.features)[:, 1] < 0.99).sum() <= (alphas == 2).sum()


def test_it_learns_a_sum_modulo_three_and_is_read_back():
    new = examples(200, 4, 3, 1)
    machines = configured("gaussian", {"gamma": 0.5}).fit(examples(400, 4, 3, 0), 0)
    reread = GaussianVectors(**machines.arrays())
    reread.check(12, 3)
    assert (reread.probabilities(new.features).argmax(axis=1) == new.labels).all()
    assert reread.probabilities(new.features[:0]).shape == (0, 3)
    with pytest.raises(InputError):
        GaussianVectors(**machines.arrays() | {"gamma": -1.0}).check(12, 3)


def test_too_many_features_are_refused_with_a_remedy():
    with pytest.raises(InputError, match="at most 12 features.*one has 13.*polynomial"):
        configured("gaussian", {}).fit(examples(50, 13, 2, 0), 0)
