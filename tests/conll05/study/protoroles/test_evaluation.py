import json
from types import SimpleNamespace

import pytest

from conll05.core.sentences import AnnotatedSentence
from conll05.data import FOLDER
from conll05.models.protoroles.data import Pair, Rating
from conll05.models.protoroles.interface import Found
from conll05.study.protoroles.evaluation import end_to_end

SENTENCE = AnnotatedSentence("s", ("w",) * 6, ())


def pair(span, **ratings):
    rated = {name: [Rating("a", value, bool(value)) for value in values] for name, values in ratings.items()}
    return Pair(SENTENCE, 2, (span,), span[1] - 1, rated)


def test_lenient_and_strict_scoring():
    system = SimpleNamespace(names=["p", "q"], thresholds={"paper": [0.5, 0.5]})
    pairs = [pair((0, 2), p=[5], q=[5]), pair((3, 5), p=[5], q=[1])]
    # The first is found, with q wrong. The second has the right head but the wrong span. The third is not rated.
    found = [Found(((0, 2),), 1, [0.9, 0.1]), Found(((4, 5),), 4, [0.9, 0.1]), Found(((5, 6),), 5, [0.9, 0.9])]
    spans, _ = end_to_end(system, pairs, {"s": {2: found, 0: []}}, "spans")
    assert spans["lenient"] == {"micro": 50, "macro": pytest.approx(100 / 3), "properties": {"p": 200 / 3, "q": 0}}
    assert spans["strict"]["micro"] == 40  # 1 correct, 2 missed, and the missed argument's q is now excess
    assert (spans["arguments"]["precision"], spans["arguments"]["recall"]) == (100 / 3, 50)
    assert (spans["predicates"]["precision"], spans["predicates"]["recall"]) == (50, 100)
    heads, _ = end_to_end(system, pairs, {"s": {2: found}}, "heads")
    assert heads["lenient"]["micro"] == heads["strict"]["micro"] == 80


def test_the_recorded_scores_are_the_bundled_models(mirror, run, tmp_path):
    result = json.loads(run("protoroles", "evaluate", "spr2", "--json", "--plot", tmp_path / "plot.svg").stdout)
    recorded = json.loads((FOLDER / "results" / "classic-spr2.json").read_text())
    for setting in ("gold", "lenient", "strict"):
        assert result[setting]["micro"] == pytest.approx(recorded[setting]["micro"], abs=0.1)
        assert result["heads"][setting]["macro"] == pytest.approx(recorded["heads"][setting]["macro"], abs=0.3)
    assert (
        result["gold"]["micro"] > result["baselines"]["role_only"]["micro"] > result["baselines"]["majority"]["micro"]
    )
    assert (tmp_path / "plot.svg").exists()


def test_a_trained_model_is_scored_and_reported(few_ratings, run, tmp_path):
    run("protoroles", "train", "spr2", "-o", tmp_path / "model.zip")
    table = run(
        "protoroles", "evaluate", "spr2", "--model", tmp_path / "model.zip", "--split", "dev", "--analyses"
    ).stdout
    for expected in (
        "632 arguments scored, 632 of them with words",
        "jiant",
        "published: Spaulding",
        "ratings differ by 4",
    ):
        assert expected in table
