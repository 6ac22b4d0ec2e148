"""Features that are read at another place than the candidate."""

import pickle

import pytest

import conll05
from conll05 import InputError
from conll05.core.frames import frame_from_pieces
from conll05.core.sentences import AnnotatedSentence, ParsedSentence, WeightedTree
from conll05.core.tree import read_tree
from conll05.features.context import targets_in
from conll05.features.pruning import PRUNERS, candidate_for
from conll05.features.selection import FeatureSet
from conll05.models.settings import Source
from conll05.recipes import Recipe
from conll05.study.inventory import Inventory
from conll05.training import train
from conll05.training.data import TrainingSet

HIGH = "(S (NP (PRP They)) (VP (VBD put) (NP (DT a) (NN tax)) (PP (IN on) (NP (NNS cars)))))"
LOW = "(S (NP (PRP They)) (VP (VBD put) (NP (NP (DT a) (NN tax)) (PP (IN on) (NP (NNS cars))))))"


@pytest.fixture
def put(labeler):
    def in_first_of(*trees, shallow=False):
        sentence = ParsedSentence([WeightedTree(1, read_tree(tree)) for tree in trees], {1: "put"})
        tree = sentence.shallow_tree() if shallow else sentence.best_tree
        return targets_in(sentence, tree, labeler.model.lexicon)[0]

    return in_first_of


def value(name, candidate):
    return pickle.loads(pickle.dumps(FeatureSet().atoms[name])).value_of(candidate)


def test_a_window_sees_the_units_on_each_side_and_nothing_past_the_ends(put):
    they, a_tax, on, cars = PRUNERS["chunks"](put(HIGH, shallow=True))
    assert [value(f"last_word@{offset}", a_tax) for offset in (-2, -1, 1, 2)] == [None, "they", "on", "cars"]
    assert value("position@-1", a_tax) == "before"
    assert value("last_word@-1", they) is None and value("last_word@1", cars) is None
    assert value("head_endings@-1", on).items == ("ax", "tax")


def test_relatives_are_described_as_candidates_are(put):
    a_tax, they = candidate_for(put(HIGH), 2, 4), candidate_for(put(HIGH), 0, 1)
    assert value("path@right", a_tax) == "PP↑VP↓VBD"
    assert [value(f"phrase_type@{place}", a_tax) for place in ("left", "parent", "verb")] == ["VBD", "VP", "VBD"]
    assert value("word_two_after@verb", they) == "tax"
    assert value("path@left", they) is None and value("path@parent", they) is None


def test_the_other_parse_is_the_best_but_for_the_one_that_is_read(put):
    on_cars = candidate_for(put(HIGH, LOW), 4, 6)
    assert [value(name, on_cars) for name in ("path", "path@other")] == ["PP↑VP↓VBD", "PP↑NP↑VP↓VBD"]
    assert value("path@other", candidate_for(put(HIGH), 4, 6)) is None
    *_, on, cars = PRUNERS["chunks"](put(LOW, shallow=True))
    assert value("depth_difference@other", on) == value("depth_difference@other@-1", cars) == -2


@pytest.mark.parametrize(("syntax", "own", "other"), [("charniak", HIGH, LOW), ("collins", LOW, HIGH)])
def test_in_training_a_member_keeps_sight_of_the_other_parse(labeler, syntax, own, other):
    frame = frame_from_pieces(1, "put", None, [(0, 1, "A0"), (1, 2, "V")])
    sentence = AnnotatedSentence("s", tuple(read_tree(HIGH).words()), (frame,), {"charniak": HIGH, "collins": LOW})
    part = TrainingSet(Source(syntax="charniak,collins"), [sentence]).with_syntax(syntax)
    (proposition,) = part.propositions(labeler.model.lexicon)
    parse = proposition.target.parse
    assert (str(parse.tree), str(parse.other.tree)) == (own, other)


def test_leaving_a_feature_out_leaves_it_out_at_every_place():
    features, chosen = FeatureSet(), ["last_word@window", "lemma+last_word@other", "lemma"]
    templates = features.templates(chosen).classification
    assert [name for name, *_ in templates[:5]] == ["last_word", *(f"last_word@{place}" for place in (-2, -1, 1, 2))]
    for name in ("last_word", "first_last"):
        assert features.templates(chosen, without=[name]).classification == [("lemma",)]
        keeps = Inventory(templates, features.atoms, features.groups).keeper([name])
        assert list(filter(keeps, templates)) == [("lemma",)]
    assert features.templates(chosen, without=["last_word@1"]).classification == templates[:3] + templates[4:]


def mine(candidate):
    return 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("path@above", "unknown place 'above'; choose from -2, "),
        ("paht@left", "unknown feature 'paht'"),
        ("previous_label@-1", "previous_label cannot be read at another place"),
        ("mine@left", "mine cannot be read at another place"),
    ],
)
def test_a_wrong_place_or_feature_is_named(name, cause):
    with pytest.raises(InputError, match=cause):
        FeatureSet(functions=[mine]).templates([name])


def test_a_window_needs_a_sequence(offline, tiny):
    with pytest.raises(InputError, match="last_word@-2 needs a sequence of candidates"):
        train(Recipe.from_json({"data": [str(tiny.train)], "features": ["last_word@window"]}))


def test_a_model_with_places_is_saved_and_explains_itself(offline, tiny, tmp_path, run):
    features = ["lemma", "position", "phrase_type@window", "path@other"]
    settings = {"data": [str(tiny.train)], "features": features, "candidates": "chunks", "labelling": "bio"}
    train(Recipe.from_json(settings)).save(path := tmp_path / "windows.zip")
    (frame,) = conll05.load(path)("The boy threw a rock.")[0].frames
    assert [(argument.role, argument.text) for argument in frame.arguments] == [("A0", "The boy"), ("A1", "a rock")]
    assert "path@other" in run("explain", "The boy threw a rock.", "--model", path, "--json").stdout
