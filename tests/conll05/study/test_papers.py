import json

import numpy as np
import pytest

from conll05.models.learners.interface import Dataset
from conll05.study.papers.lattice import Lattice
from conll05.study.papers.paper import Paper
from conll05.study.papers.report import format_reproduction

TABLES = [("verb",), ("type", "verb"), ("head",)]
# Features: 0 is the verb; 1 and 2 are the verb with NP and with PP; 3 and 4 are two head words.
COUNTED = Dataset(np.array([[0, 1, 3], [0, 1, 3], [0, 1, 4], [0, 2, 4], [-1, -1, 4]]), np.array([0, 0, 1, 1, 1]), 5, 2)


@pytest.mark.parametrize(
    "features, backing_off, interpolating",
    [
        ([0, 1, 3], (2 / 3 + 1) / 2, (1 / 2 + 2 / 3 + 1) / 3),  # the verb's table lies below that of type and verb
        ([0, 1, -1], 2 / 3, (1 / 2 + 2 / 3) / 2),
        ([0, -1, 4], (1 / 2 + 0) / 2, (1 / 2 + 0) / 2),
        ([-1, -1, -1], 2 / 5, 2 / 5),
    ],
)
def test_the_lattice_on_counts_done_by_hand(features, backing_off, interpolating):
    for backs_off, expected in ((True, backing_off), (False, interpolating)):
        (found,) = Lattice.count(TABLES, COUNTED, backs_off).probabilities(np.array([features]))
        assert found == pytest.approx([expected, 1 - expected])


@pytest.mark.parametrize("name", ["gildea-jurafsky", "xue-palmer", "pradhan"])
def test_a_paper_adds_its_features_in_order(name, run, tiny, offline):
    arguments = ("--data", tiny.train, "--on", tiny.test, "--quick", "--seeds", 2 if name == "xue-palmer" else 1)
    results = json.loads(run("reproduce", name, *arguments, "--json").stdout)
    runs = results["runs"]
    assert [row["name"] for row in runs] == [step["name"] for step in Paper.load(name).steps]
    sizes = [sum(map(len, row["features"].values())) for row in runs]
    assert sizes == sorted(set(sizes))
    assert all(0 < row["f1"] <= row["identification"] <= 100 for row in runs)
    assert runs[0]["classification"] != runs[-1]["classification"] > 50
    if name == "xue-palmer":  # its second step adds to identification alone
        assert runs[0]["classification"] == runs[1]["classification"] and runs[0]["f1"] != runs[1]["f1"]
    assert runs[1]["delta_f1"] == pytest.approx(runs[1]["f1"] - runs[0]["f1"])
    table = format_reproduction(results, "markdown")
    assert "| published" in table and ("±" in table) == (name == "xue-palmer")
    assert len(format_reproduction(results, "csv").splitlines()) == 1 + len(runs) + len(results["rivals"])
    assert format_reproduction(results, "csv").endswith(
        f",{results['syntax']},{results['training_size']},sentences\r\n"
    )


def test_what_is_scored_is_not_trained_on(run, tiny, offline):
    assert "none is left" in run("reproduce", "pradhan", "--data", tiny.test, "--on", tiny.test, status=1).stderr
