import math

import pytest

from conll05.study.explanation import explain
from conll05.study.explanation.text import format_explanation


def test_each_propertys_contributions_give_its_probability(labeler):
    (sentence,) = labeler("The boy broke the window yesterday.")
    explanation = explain(labeler, sentence)
    explained = explanation["predicates"][0]["proto_roles"]
    for found, argument in zip(explained, sentence.frames[0].arguments[:2], strict=True):
        for evidence in found["properties"]:
            score = sum(item["weight"] for item in evidence["contributions"])
            assert 1 / (1 + math.exp(-score)) == pytest.approx(argument.properties[evidence["name"]], abs=1e-3)
    assert f"Proto-Agent {explained[0]['proto_agent']:.2f}" in format_explanation(explanation)
