import numpy as np
import pytest

from conll05.models.learners import LEARNERS, configured
from conll05.models.learners.interface import Dataset


@pytest.mark.parametrize("learner", LEARNERS)
def test_every_learner_gives_probabilities_that_fit(learner):
    generator = np.random.default_rng(0)
    clue = generator.integers(3, size=6000)
    labels = np.where(generator.random(6000) < 0.7, clue, generator.integers(3, size=6000)).astype(np.int32)
    features = np.stack([clue, generator.integers(3, 200, 6000)], axis=1).astype(np.int32)
    probabilities = LEARNERS[learner].fit(Dataset(features, labels, 200, 3), 0).probabilities(features[:500])
    assert np.allclose(probabilities.sum(axis=1), 1) and (probabilities.argmax(axis=1) == clue[:500]).mean() > 0.85
    if learner in ("maxent", "svm"):  # calibrated: the clue is right four times in five
        assert probabilities.max(axis=1).mean() == pytest.approx(0.8, abs=0.06)


@pytest.mark.parametrize("size", [400, 6000])
def test_an_svm_that_memorised_noise_is_not_sure_of_new_examples(size):
    generator = np.random.default_rng(0)
    features = (generator.integers(size // 5, size=(2 * size, 20)) + np.arange(20) * (size // 5)).astype(np.int32)
    data = Dataset(features[:size], generator.integers(2, size=size).astype(np.int32), 4 * size, 2)
    probabilities = configured("svm", {"C": 10}).fit(data, 0).probabilities(features[size:])
    assert probabilities.max(axis=1).mean() < 0.62
