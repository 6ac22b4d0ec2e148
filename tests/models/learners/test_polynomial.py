import numpy as np
import pytest
from sklearn.svm import SVC

from conll05._support.errors import InputError
from conll05.models.learners import configured
from conll05.models.learners.interface import Dataset
from conll05.models.learners.polynomial import SupportVectors


def examples(size, seed):
    """Two even features, two skewed ones that are often rare, and some gaps; the columns are in no order."""
    generator = np.random.default_rng(seed)
    even, skewed = generator.integers(3, size=(size, 2)), generator.geometric(0.15, (size, 2)).clip(max=29)
    features = np.column_stack([even, skewed]) + [0, 3, 6, 36]
    features[generator.random(size) < 0.2, 3] = -1
    return Dataset(generator.permuted(features, axis=1).astype(np.int32), even.sum(axis=1) % 3, 66, 3)


@pytest.mark.parametrize("degree", [2, 3])
def test_the_expansion_is_the_kernel_exactly(degree):
    supports, new = examples(60, 0), examples(200, 1)
    coefficients = np.random.default_rng(0).normal(size=(60, 3)).astype(np.float32)
    machines = SupportVectors(supports.features, coefficients, np.ones(3), np.zeros(3), degree)
    kernel = (1 + (new.sparse() @ supports.sparse().T).toarray()) ** degree
    assert machines.scores(new.features) == pytest.approx(kernel @ coefficients, abs=1e-3)


@pytest.mark.parametrize("degree", [2, 3])
def test_it_agrees_with_libsvm(degree):
    data, new = examples(300, 0), examples(200, 1)
    labels = (data.labels == 0) ^ (np.random.default_rng(2).random(300) < 0.1)
    data = data._replace(labels=labels.astype(np.int32), class_count=2)
    ours = configured("polynomial", {"C": 2, "passes": 3000, "tolerance": 1e-4, "degree": degree}).solve(data, 0)
    cost = 2 / ((1 + (data.features >= 0).sum(axis=1)) ** degree).mean()
    libsvm = SVC(kernel="poly", degree=degree, gamma=1, coef0=1, C=cost, tol=1e-5).fit(data.sparse().toarray(), labels)
    # They differ only in that libsvm's bias goes unpenalised.
    expected = libsvm.decision_function(new.sparse().toarray())
    assert ours.scores(new.features)[:, 1] == pytest.approx(expected, abs=0.05)


def test_it_learns_a_sum_modulo_three_which_no_linear_model_can():
    new = examples(200, 1)
    machines = configured("polynomial", {}).fit(examples(400, 0), 0)
    reread = SupportVectors(**machines.arrays())
    reread.check(66, 3)
    assert (reread.probabilities(new.features)[np.arange(200), new.labels] > 0.5).all()
    assert reread.probabilities(new.features[:0]).shape == (0, 3)


@pytest.mark.parametrize(
    "damage",
    [
        {"vectors": np.int32([[66]])},
        {"vectors": np.int32([[-2]])},
        {"coefficients": np.float32([[1, 1]])},
        {"slopes": np.ones(2)},
        {"degree": 4},
    ],
)
def test_damaged_arrays_are_refused(damage):
    sound = SupportVectors(np.int32([[5]]), np.ones((1, 3), np.float32), np.ones(3), np.zeros(3))
    sound.check(66, 3)
    with pytest.raises(InputError):
        SupportVectors(**sound.arrays() | damage).check(66, 3)
