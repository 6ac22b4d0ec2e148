from dataclasses import replace

import pytest

from conll05._support.errors import Conll05Error, InputError
from conll05.core.sentences import ParsedSentence, WeightedTree
from conll05.core.tree import read_tree
from conll05.models import ensembles
from conll05.models.candidates import PrunedCandidates
from conll05.models.settings import Member, Recipe
from conll05.study.everyday import load_cases
from conll05.text import tokenise

RIGHT = "(S (NP (PRP She)) (VP (VBD put) (NP (DT the) (NN book)) (PP (IN on) (NP (DT the) (NN shelf)))) (. .))"
AS_NOUN = "(NP (NP (PRP She)) (NP (NN put) (DT the) (NN book)) (PP (IN on) (NP (DT the) (NN shelf))) (. .))"


def with_settings(model, **settings):
    return replace(model, recipe=replace(model.recipe, **settings))


def decided(model, *trees):
    parsed = ParsedSentence([WeightedTree(weight, read_tree(tree)) for weight, tree in trees], {1: "put"})
    (_, (decision,)) = model.decide([replace(parsed, predicates={}), parsed])
    return decision.chosen


@pytest.mark.parametrize("chooser", ["each-verb", "whole-sentence"])
def test_the_roles_can_overrule_the_parser(chooser, labeler):
    model = with_settings(labeler.model, parse_choice=chooser)
    right, wrong, both = decided(model, (1, RIGHT)), decided(model, (1, AS_NOUN)), [(0.6, AS_NOUN), (0.4, RIGHT)]
    assert [option.label for option in right] == ["A0", "A1", "A2"] and right != wrong
    assert decided(model, *both) == right
    assert decided(with_settings(model, parse_weight=100), *both) == wrong
    assert decided(with_settings(model, parses_tried=1), *both) == wrong


def test_a_model_without_frames_cannot_choose_among_them(labeler):
    with pytest.raises(Conll05Error, match="knows no frames"):
        decided(with_settings(labeler.model, decoder="frames"), (1, RIGHT))


@pytest.mark.parametrize("members", [(Member(), Member()), (Member(own_parser="AN"),)])
def test_choosing_among_parses_needs_one_member_that_reads_them(members):
    with pytest.raises(InputError, match="needs one member"):
        Recipe(members=members, parse_choice="each-verb")


def test_an_edited_definition_shows_however_much_is_labelled(labeler, monkeypatch):
    def first_roles(documents):
        return {sentence.frames[0].arguments[0].role for (sentence,) in labeler.pipe(documents)}

    assert first_roles(["She was given a book."]) == {"A2"}
    monkeypatch.setattr("conll05.features.context.is_passive", lambda verb, words: False)
    assert first_roles(["She was given a book."]) == first_roles(["She was given a book."] * 300) == {"A0"}


def test_one_parse_gives_the_same_through_the_ensembles(labeler):
    sentences = [tokenise(case.text) for case in load_cases("dev")[::8]]
    parsed = labeler.parse(sentences, [None] * len(sentences))
    basic = [decision.frame() for decisions in labeler.model.decide(parsed) for decision in decisions]
    assert [decision.frame() for decision in ensembles.label(labeler.model, parsed, PrunedCandidates)] == basic
