"""Members with their own parses and features, stacking, and the labels of a tree."""

from dataclasses import replace

import pytest

from conll05._support.errors import InputError
from conll05.core.frames import frame_from_pieces
from conll05.core.sentences import WeightedTree
from conll05.core.tree import flat_tree, read_tree
from conll05.corpora import load_corpus
from conll05.features.atoms.tagging import flat_voice
from conll05.features.context import Parse, Target
from conll05.features.pruning import PRUNERS
from conll05.inference.pooling import Vote
from conll05.inference.problem import Option
from conll05.models.candidates import gold_labels
from conll05.models.ensembles import show_views
from conll05.parsers.syntax import parse
from conll05.recipes import Recipe
from conll05.training import train

CHUNKS = "(S (NP (DT The) (NN cook)) (VP (VBZ {}) (RB often) (VBN told)) (S (NP (PRP we)) (VP (VBD won))))"


@pytest.fixture
def verb(labeler):
    return lambda brackets, index: Target(Parse(read_tree(brackets), labeler.model.lexicon), index, "")


def recipe(tiny, **settings):
    return Recipe.from_json({"data": [{"set": str(tiny.train), "share": 0.2}], **settings})


def test_the_units_of_each_shallow_sequence(verb):
    def starts(pruner):
        return [candidate.phrase.start for candidate in PRUNERS[pruner](verb(CHUNKS.format("has"), 4))]

    assert starts("words") == [0, 1, 2, 3, 5, 6]
    assert starts("chunks") == [0, 2, 3, 5, 6]
    assert starts("shallow-sisters") == [0, 2, 3, 5]


def test_voice_is_found_in_a_flat_verb_chunk(verb):
    assert [flat_voice(verb(CHUNKS.format(auxiliary), 4)) for auxiliary in ("has", "is")] == ["active", "passive"]


def test_in_a_tree_what_lies_inside_an_argument_says_so(verb):
    target = verb("(S (NP (PRP We)) (VP (VBD met) (PP (IN in) (NP (NNP May))) (PP (IN with) (NP (NNP Rex)))))", 1)
    frame = frame_from_pieces(1, "meet", None, [(0, 1, "A0"), (1, 2, "V"), (2, 4, "AM-TMP"), (5, 6, "A1")])
    labels = gold_labels(PRUNERS["xue-palmer"](target), frame, "tree")
    assert labels == ["AM-TMP", "I-AM-TMP", "I-AM-TMP", "O", "O", "A1", "A0"]


def test_stacked_views_stay_apart_and_their_average_shows_doubt(verb):
    target = verb(CHUNKS.format("has"), 4)
    show_views(target, [Vote(1, [Option(0, 2, "A0", 0.9)]), Vote(1, [])])
    assert [view[:3] for view in target.views] == [["B-A0", "I-A0", "O"], ["O", "O", "O"]]
    assert target.stacked[:3] == ["B-A0?", "I-A0?", "O"]


def test_a_member_has_its_own_features_and_labels_its_own_parse(offline, tiny, caplog):
    members = [{"syntax": "collins", "features": ["lemma", "position"]}, {}]
    model = train(recipe(tiny, features=["path"], members=members))
    assert [list(member.vocabulary.atoms) for member in model.members] == [["lemma", "position"], ["path"]]
    assert "has no collins parses" in caplog.text

    parsed = next(parse(load_corpus(tiny.test), "given"))
    flat = flat_tree(parsed.best_tree.words(), [leaf.label for leaf in parsed.best_tree.leaves()])
    (decisions,) = model.decide([replace(parsed, by_source={"collins": [WeightedTree(1.0, flat)]})])
    assert {(one.member is model.members[0], one.target.parse.tree is flat) for one in decisions[0].scores} == {
        (True, True),
        (False, False),
    }


def test_earlier_tags_are_refused_where_there_is_no_tagger(offline, tiny):
    with pytest.raises(InputError, match='previous_label reads earlier tags, so it needs labelling = "bio"'):
        train(recipe(tiny, features=["path", "previous_label"]))
