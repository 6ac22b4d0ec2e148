from dataclasses import replace

import pytest

from conll05._support.errors import Conll05Error, InputError
from conll05.core.sentences import ParsedSentence, WeightedTree
from conll05.core.tree import read_tree
from conll05.models.settings import Member, Recipe

RIGHT = "(S (NP (PRP She)) (VP (VBD put) (NP (DT the) (NN book)) (PP (IN on) (NP (DT the) (NN shelf)))) (. .))"
AS_NOUN = "(NP (NP (PRP She)) (NP (NN put) (DT the) (NN book)) (PP (IN on) (NP (DT the) (NN shelf))) (. .))"


def with_settings(model, **settings):
    return replace(model, recipe=replace(model.recipe, **settings))


def decided(model, *trees):
    parsed = ParsedSentence([WeightedTree(weight, read_tree(tree)) for weight, tree in trees], {1: "put"})
    (_, (decision,)) = model.decide([replace(parsed, verbs={}), parsed])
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
