import numpy as np
import pytest

from conll05 import InputError
from conll05.models.learners._sparse_bayes import Evidence
from conll05.models.learners.interface import Dataset
from conll05.models.learners.rvm import GaussianKernel, RelevanceVectorMachine, RelevanceVectors


def test_the_kernel_is_gaussian():
    vectors = np.array([[0, 2], [0, 3], [1, -1]], np.int32)
    assert GaussianKernel(vectors, 4, 2.0)(vectors[:1])[0] == pytest.approx(np.exp(-np.array([0, 2, 3]) / 2))


def test_the_updates_agree_with_the_evidence_computed_directly():
    generator = np.random.default_rng(0)
    basis = generator.normal(size=(30, 5))
    targets = basis @ [0, 2, 0, -1, 0] + generator.normal(size=30)

    def log_evidence(variances):
        covariance = np.eye(30) + basis * variances @ basis.T
        return -(np.linalg.slogdet(covariance)[1] + targets @ np.linalg.solve(covariance, targets)) / 2

    evidence = Evidence(basis.T @ basis, basis.T @ targets)
    for function, variance in ((0, 3.0), (1, 0.5), (4, 1.0), (0, 0.0)):
        evidence.set_variance(function, variance)
    for function, (best, gain) in enumerate(zip(*evidence.best_variances(), strict=True)):
        tries = [np.where(np.arange(5) == function, v, evidence.variances) for v in (best, best / 2, 2 * best + 0.01)]
        assert log_evidence(tries[0]) - log_evidence(evidence.variances) == pytest.approx(gain)
        assert log_evidence(tries[0]) == max(map(log_evidence, tries))


def test_a_few_vectors_give_the_true_probabilities_of_a_noisy_exclusive_or():
    generator = np.random.default_rng(0)
    bits = generator.integers(2, size=(2000, 4))
    parity, features = bits[:, 0] ^ bits[:, 1], (bits + 2 * np.arange(4)).astype(np.int32)
    labels = np.where(generator.random(2000) < 0.1, 1 - parity, parity).astype(np.int32)
    machine = RelevanceVectorMachine(rounds=4, offered=40).fit(Dataset(features, labels, 8, 2), 0)
    assert machine.probabilities(features)[:, 1] == pytest.approx(0.1 + 0.8 * parity, abs=0.08)
    assert len(machine.vectors) <= 16  # there are no more distinct examples
    machine.check(8, 2)
    for damage in ({"vectors": machine.vectors + 8}, {"weights": machine.weights[1:]}, {"width": 0}):
        with pytest.raises(InputError):
            RelevanceVectors(**{**machine.arrays(), **damage}).check(8, 2)
