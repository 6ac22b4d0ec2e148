import zipfile

import pytest

import conll05
from conll05._support.errors import InputError
from conll05.features.atoms import ATOMS
from conll05.features.atoms.bags import PROPERTY_ATOMS
from conll05.features.selection import FeatureSet
from conll05.migrations import _FIRST_ATOMS, _FIRST_PROPERTY_ATOMS
from conll05.models.protoroles.classic.model import PropertyModel
from conll05.models.protoroles.data import load_pairs
from conll05.training.protoroles import PropertyTrainer

TEXT = "The cook opened the door. A box was painted by our teacher. "


def feature_file(folder, name, body="len(candidate.words)"):
    path = folder / f"{name}.py"
    path.write_text(f"def {name}(candidate):\n    return {body}\n")
    return path


def with_atom_renamed(model, old, new, folder):
    """A stored model, as it would be if the feature had had another name."""
    with zipfile.ZipFile(model) as source, zipfile.ZipFile(folder / model.name, "w") as copy:
        for name in source.namelist():
            data = source.read(name)
            copy.writestr(name, data.replace(f'"{old}"'.encode(), f'"{new}"'.encode()) if "json" in name else data)
    return folder / model.name


def test_every_atom_of_the_first_release_is_still_there():
    assert ATOMS.keys() >= _FIRST_ATOMS and (ATOMS | PROPERTY_ATOMS).keys() >= _FIRST_PROPERTY_ATOMS


@pytest.mark.parametrize("name", ["lemma", "path", "relatives"])
def test_the_oldest_names_and_the_groups_are_refused(name, tmp_path):
    with pytest.raises(InputError, match=f"'{name}' is the name of a built-in"):
        FeatureSet([feature_file(tmp_path, name)])


def test_a_name_means_the_users_feature_and_the_built_in_one_stays(tmp_path):
    features = FeatureSet([feature_file(tmp_path, "verbnet_role")])
    assert features.templates(["verbnet_role+lemma"]).together() == [("your.verbnet_role", "lemma")]
    assert {"verbnet_role", "your.verbnet_role"} <= set(features.templates().atom_names())
    assert features.templates(without=["verbnet_role"]) == FeatureSet().templates()


def test_a_labeler_learns_from_a_feature_with_a_built_in_name(run, own_corpus, tmp_path):
    mine, model = feature_file(tmp_path, "parent_tag"), tmp_path / "model.zip"
    run("train", "--recipe", "simple", "--data", own_corpus, "--features", mine, "-o", model)
    explained = run("explain", "The cook slept.", "--model", model, "--features", mine, "--top", 500)
    assert "your.parent_tag=2" in explained.stdout
    assert "the feature 'parent_tag'" in run("label", "The cook slept.", "--model", model, status=1).stderr


def test_a_property_model_learns_from_a_feature_with_a_built_in_name(few_ratings, labeler, tmp_path):
    features = FeatureSet([feature_file(tmp_path, "animacy", "'mine'")])
    PropertyTrainer("spr2", labeler.model, load_pairs("spr2"), features).fit().save(tmp_path / "model.zip")
    values = PropertyModel.load(tmp_path / "model.zip", features).index.vocabulary.numbers
    assert "mine" in values["your.animacy"] and "mine" not in values["animacy"]


@pytest.mark.parametrize("name", ["parent_tag", "verbnet_role", "previous_label"])
def test_a_released_labeler_keeps_a_feature_whose_name_is_now_built_in(name, stored, tmp_path):
    expected = conll05.load(stored / "learners-v1.zip", features=[stored / "own_features.py"])(TEXT)
    model = with_atom_renamed(stored / "learners-v1.zip", "width", name, tmp_path)
    tags = feature_file(tmp_path, "tag_list", "candidate.tags")
    labeler = conll05.load(model, features=[feature_file(tmp_path, name), tags])
    assert labeler(TEXT) == expected

    labeler.model.save(tmp_path / "again.zip")
    for path in (model, tmp_path / "again.zip"):
        with pytest.raises(InputError, match=f"trained with the feature '{name}'"):
            conll05.load(path, features=[tags])


def test_a_released_property_model_keeps_a_feature_whose_name_is_now_built_in(stored, tmp_path):
    expected = conll05.load(properties=stored / "properties-v1.zip")(TEXT)
    model = with_atom_renamed(stored / "properties-v1.zip", "role", "intent", tmp_path)
    mine = feature_file(tmp_path, "intent", "candidate.role")
    assert conll05.load(properties=model, features=[mine])(TEXT) == expected
    with pytest.raises(InputError, match="trained with the feature 'intent'"):
        conll05.load(properties=model)
