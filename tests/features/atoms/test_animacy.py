import pytest

from conll05.core.tree import read_tree
from conll05.features.atoms.role import animacy
from conll05.features.context import Parse, Target
from conll05.features.fillers import Filler
from conll05.features.meanings import NO_MEANINGS
from conll05.models.protoroles.classic.model import BUNDLED_PROPERTIES, PropertyModel


def animacy_of(subject, lexicon, meanings):
    parse = Parse(read_tree(f"(S (NP {subject}) (VP (VBD fell)))"), lexicon)
    verb = len(parse.words) - 1
    return animacy(Filler(Target(parse, verb, "fall"), (0, verb), "A1", "fall.01", (), meanings=meanings))


@pytest.mark.parametrize(
    ("leaf", "expected"),
    [
        ("NNS women", "animate"),
        ("NNS firemen", "animate"),
        ("NN person", "animate"),
        ("NNS animals", "animate"),
        ("NNS twins", "animate"),
        ("NN ceo", "animate"),
        ("NNS tax-writers", "animate"),
        ("WP Who", "animate"),
        ("NN bank", "group"),
        ("NN specimen", "inanimate"),
        ("NN fan", "inanimate"),
        ("NNS buy-outs", "None"),
        ("NNP Bank", "name"),
    ],
)
def test_nouns_are_read_in_their_everyday_senses(leaf, expected, labeler):
    assert animacy_of(f"({leaf})", labeler.model.lexicon, labeler.properties.meanings) == expected


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("(NP (CD One)) (PP (IN of) (NP (DT the) (NNS boys)))", "animate"),
        ("(NP (CD One)) (PP (IN of) (NP (NP (DT the) (NN boy) (POS 's)) (NNS stones)))", "inanimate"),
        ("(NP (DT Both)) (PP (IN of) (NP (PRP us)))", "animate"),
        ("(NP (DT A) (NN lot)) (PP (IN of) (NP (NP (NNS women)) (PP (IN in) (NP (NNS hats)))))", "animate"),
        ("(NP (DT A) (NN number)) (PP (IN of) (NP (NNS workers)))", "animate"),
        ("(NP (DT The) (NN number)) (PP (IN of) (NP (NNS workers)))", "inanimate"),
        ("(NP (DT A) (NN picture)) (PP (IN of) (NP (NNS workers)))", "inanimate"),
        ("(DT No) (NN one)", "animate"),
    ],
)
def test_a_quantity_is_as_animate_as_what_it_counts(phrase, expected, labeler):
    assert animacy_of(phrase, labeler.model.lexicon, labeler.properties.meanings) == expected


def test_a_model_with_no_table_of_nouns_reads_them_as_it_was_trained_to(labeler):
    assert animacy_of("(NNS women)", labeler.model.lexicon, NO_MEANINGS) == "None"
    assert animacy_of("(NN person)", labeler.model.lexicon, NO_MEANINGS) == "inanimate"


def test_a_saved_model_keeps_its_own_table(tmp_path):
    model = PropertyModel.load(BUNDLED_PROPERTIES)
    model.meanings.nouns.clear()
    model.meanings.nouns["robot"] = "person"
    model.save(tmp_path / "model.zip")
    assert PropertyModel.load(tmp_path / "model.zip").meanings.nouns == {"robot": "person"}


@pytest.mark.parametrize("subject", ["The women", "A person", "The founder", "The twins", "Two policemen"])
def test_people_are_sentient(subject, labeler):
    (sentence,) = labeler(f"{subject} broke the window.")
    assert sentence.frames[0].arguments[0].properties["sentient"] > 0.7
