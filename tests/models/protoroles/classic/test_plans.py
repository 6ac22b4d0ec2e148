import numpy as np
import pytest

import conll05
from conll05.features.meanings import VerbMeaning
from conll05.models.protoroles.classic import plans
from conll05.models.protoroles.classic.fillers import fillers_of
from conll05.models.protoroles.classic.templates import TEMPLATES_BY_CORPUS
from conll05.models.protoroles.data import gold_labels, load_pairs
from conll05.training.protoroles import PropertyTrainer


def test_the_views_name_only_atoms_that_spr1_has():
    atoms = {name for template in TEMPLATES_BY_CORPUS["spr1"] for name in template}
    assert atoms >= plans.OF_THE_VERB | plans.OF_THE_ARGUMENT


@pytest.mark.parametrize(
    ("template", "of_verb", "of_argument"),
    [
        (("role", "lemma"), True, False),
        (("content_word",), False, True),
        (("role", "content_word"), False, False),
        (("entity", "lemma"), False, False),
        (("a_users_own",), False, False),
    ],
)
def test_a_view_of_one_side_sees_nothing_of_the_other(template, of_verb, of_argument):
    assert (plans.what_the_verb_entails(template), plans.what_the_argument_is(template)) == (of_verb, of_argument)


def test_an_spr1_model_learns_and_labels_text_from_its_file(few_ratings, labeler, tmp_path):
    splits = load_pairs("spr1")
    model = PropertyTrainer("spr1", labeler.model, splits).fit()
    column = model.names.index("volition")
    chances = model.probabilities(fillers_of(labeler.model, model.meanings, splits["dev"]))[:, column]
    is_true = gold_labels(splits["dev"], model.names)[:, column]
    assert np.mean(chances[is_true]) > 2 * np.mean(chances[~is_true])

    model.save(tmp_path / "spr1.zip")
    loaded = conll05.load(properties=tmp_path / "spr1.zip")
    alone = loaded("A bank in Chicago sold the house.")[0].frames[0].arguments[0].properties
    # A large batch is labelled with arrays if it can be, and bags have no stand-ins.
    among_many = loaded("A bank in Chicago sold the house. " * 20)[-1].frames[0].arguments[0].properties
    assert len(alone) == 18 and dict(among_many) == dict(alone)
    nowhere = loaded("A bank in trouble sold the house.")[0].frames[0].arguments[0].properties
    assert alone["location_of_event"] > nowhere["location_of_event"]
    assert VerbMeaning(*loaded.properties.meanings.verbs["shatter"]).entailments == "destruction"
