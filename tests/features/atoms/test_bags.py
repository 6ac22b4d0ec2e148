import pytest

from conll05.core.tree import read_tree
from conll05.features.atoms.bags import BAG_ATOMS
from conll05.features.context import Parse, Target
from conll05.features.fillers import Filler


@pytest.fixture
def values(labeler):
    def of_subject(name, subject, entities=None, wordless_passives=None):
        tree = read_tree(f"(S (NP {subject}) (VP (VBD grew)))")
        end = tree.end - 1
        parse = Parse(tree, labeler.model.lexicon, {end: "grow"}, entities, wordless_passives)
        return BAG_ATOMS[name].function(Filler(Target(parse, end, "grow"), (0, end), "A1", "grow.01", ())).items

    return of_subject


@pytest.mark.parametrize(
    ("subject", "entities", "expected"),
    [
        ("(DT A) (NNP Cleveland) (NN bank)", ["O", "LOC", "O", "O"], "place"),
        ("(DT A) (NNP Cleveland) (NN bank)", ["O", "ORG", "O", "O"], "none"),
        ("(DT A) (NNP Chicago) (NN bank)", None, "place"),
        ("(JJ Japanese) (NNS banks)", ["MISC", "O", "O"], "people"),
        ("(DT The) (JJ Japanese) (NNS banks)", None, "people"),
        ("(JJ Small) (NNS banks)", None, "none"),
    ],
)
def test_a_place_counts_anywhere_in_the_argument(values, subject, entities, expected):
    assert values("place_inside", subject, entities) == (expected,)


@pytest.mark.parametrize("name", ["words_inside", "clusters_inside", "classes_inside"])
def test_words_that_are_not_public_fire_nothing(values, name):
    assert values(name, "(DT The) (NN bank)")
    assert values(name, "(DT _) (NN _)", wordless_passives=()) == ()


def test_a_value_fires_once_however_often_it_occurs(values):
    assert values("tags_inside", "(NN bank) (NN interest)") == ("NN",)
