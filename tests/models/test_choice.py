import pytest

from conll05.inference.nbest import best_frames
from conll05.models.choice import total_weights
from conll05.models.reranker import PredicateContext, frame_features
from conll05.models.senses import sense_features
from conll05.study.everyday import load_cases
from conll05.text import tokenise


def total_weight(weights, features):
    return sum(weights.get(feature, 0) for feature in features)


@pytest.fixture(scope="module")
def decisions(labeler):
    sentences = [tokenise(case.text) for case in load_cases("dev")[::8]]
    parsed = labeler.parse(sentences, [None] * len(sentences))
    return [decision for found in labeler.model.decide(parsed) for decision in found]


def test_a_feature_counts_each_time_and_an_unknown_one_adds_nothing():
    assert total_weights({"a": 1.0, "b": -0.25}, [[["a", "a", "b"], []], [["b", "c"]]]) == [[1.75, 0], [-0.25]]
    assert total_weights({}, [[["a"]], []]) == [[0], []] and total_weights({}, []) == []


def test_a_frames_score_is_the_sum_of_its_named_features(labeler, decisions):
    reranker = labeler.model.reranker
    for decision in decisions:
        verb, position = PredicateContext.of(decision.target), decision.target.index
        frames = best_frames(decision.problem, labeler.model.recipe.constraints, 5)
        by_name = [total_weight(reranker.weights, frame_features(verb, position, frame.options)) for frame in frames]
        expected = [reranker.trust * frame.log_odds + weight for frame, weight in zip(frames, by_name, strict=True)]
        assert reranker.scores([frames], [decision.target])[0] == pytest.approx(expected)


def test_the_chosen_sense_has_the_weightiest_named_features(labeler, decisions):
    weights, rolesets = labeler.model.senses.weights, labeler.model.lexicon.rolesets
    ambiguous = [decision for decision in decisions if len(rolesets.get(decision.target.lemma, ())) > 1]
    assert len(ambiguous) > 20
    for decision in ambiguous:
        features = dict(
            zip(rolesets[decision.target.lemma], sense_features(decision.target, decision.chosen), strict=True)
        )
        assert decision.roleset == max(features, key=lambda name: total_weight(weights, features[name]))
