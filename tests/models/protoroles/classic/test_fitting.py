import numpy as np
import pytest
from scipy.sparse import csr_matrix

from conll05.models.protoroles.classic.contrasts import Judged, fit_corrections
from conll05.models.protoroles.classic.fitting import Ridge, tune_thresholds
from conll05.models.protoroles.classic.ratings import read_ratings
from conll05.models.protoroles.data import Pair, Rating
from conll05.training.protoroles.coverage import lowest_threshold


def test_left_out_predictions_are_those_of_refitting():
    generator = np.random.default_rng(0)
    rows = (generator.random((200, 6)) < [0.1, 0.1, 0.2, 0.5, 0.6, 0.9]).astype(np.float32)  # rare and common features
    targets = generator.random((200, 2))
    centred = targets - targets.mean(axis=0)
    refitted = np.linalg.solve(rows[2:].T @ rows[2:] + 50 * np.eye(6), rows[2:].T @ centred[2:])
    _, left_out = Ridge(csr_matrix(rows), 50).fit(targets, [row // 2 for row in range(200)])
    assert left_out[:2] == pytest.approx(rows[:2] @ refitted, abs=1e-5)


def test_normalising_takes_out_an_annotators_generosity():
    ratings = [Rating(who, value, True) for who, values in (("mean", (1, 2)), ("kind", (4, 5))) for value in values]
    pairs = [Pair(None, 0, (), 0, {"p": [rating]}) for rating in ratings * 100]
    low, high, kind_low, kind_high = read_ratings(pairs, ["p"], ["normalised"])[:4, 0]
    assert max(low, kind_low) < 0 < min(high, kind_high)


def test_an_inapplicable_rating_says_nothing_of_how_likely():
    ratings = [Rating("a", 5, True), Rating("a", 3, True), Rating("a", 5, False)]
    pairs = [Pair(None, 0, (), 0, {"p": [rating]}) for rating in ratings]
    assert read_ratings(pairs, ["p"], ["applies", "likely"]).tolist() == [[1, 0.25], [1, -0.25], [0, 0]]


def test_pairs_correct_only_the_properties_that_they_are_about():
    rated = Judged(csr_matrix([[1.0, 0.0]]), np.zeros((1, 2)), np.ones((1, 2)), np.ones((1, 2)))
    contrasted = Judged(csr_matrix([[0.0, 1.0]]), np.zeros((1, 2)), np.zeros((1, 2)), np.array([[4.0, 0.0]]))
    corrections = fit_corrections(rated, contrasted)
    assert corrections[1, 0] < -0.4 and not corrections[:, 1].any()


def test_thresholds_are_tuned_for_each_property():
    probabilities = np.array([[0.3, 0.9], [0.05, 0.5]] * 20)
    low, high = tune_thresholds(probabilities, np.array([[True, True], [False, False]] * 20))
    assert 0.05 < low <= 0.3 and 0.5 < high <= 0.9


def test_the_coverage_threshold_is_the_lowest_that_is_precise_enough():
    assert lowest_threshold([0.1, 0.9, 0.8, 0.6, 0.4], [False, True, True, False, True]) == 0.4


def test_a_corpus_that_rates_a_sample_of_verbs_does_not_lose_its_arguments_to_precision():
    probabilities = [1 - rank / 100 for rank in range(100)]
    every_third = [rank % 3 == 0 and rank < 60 for rank in range(100)]
    threshold = lowest_threshold(probabilities, every_third)
    assert sum(rated for chance, rated in zip(probabilities, every_third, strict=True) if chance >= threshold) == 18
