import numpy as np
import pytest

from conll05.scoring.bootstrap import paired
from conll05.scoring.properties import intervals, outcomes, score_properties
from conll05.study.protoroles.measures import property_measures


def test_the_measures_agree_with_the_scorer_and_the_paired_test():
    gold, first, second = np.random.default_rng(0).random((3, 80, 2)) < [0.8, 0.2]
    before, after = outcomes(gold, first), outcomes(gold, second)
    full, run = (dict(zip("pq", counts.swapaxes(0, 1).tolist(), strict=True)) for counts in (before, after))
    measures, scores = property_measures(run, full), score_properties(gold, second, "pq")
    assert {name: row["f1"] for name, row in measures.items()} == pytest.approx(scores.pop("properties") | scores)
    for mean, ends in intervals(gold, second).items():
        assert [measures[mean]["f1_low"], measures[mean]["f1_high"]] == pytest.approx(ends)
    for name, units in {"micro": (before.sum(axis=1), after.sum(axis=1)), "q": (full["q"], run["q"])}.items():
        expected = paired(*units)._asdict()
        assert {key: measures[name][key] for key in expected} == pytest.approx(expected)
    assert measures["macro"]["delta_f1"] == pytest.approx((measures["p"]["delta_f1"] + measures["q"]["delta_f1"]) / 2)
