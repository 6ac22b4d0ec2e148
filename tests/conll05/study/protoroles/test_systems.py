from dataclasses import replace

import pytest

from conll05 import InputError
from conll05._support.archive import BUNDLED
from conll05.features.selection import FeatureSet
from conll05.models.protoroles.classic.plans import PLANS
from conll05.models.protoroles.data import load_pairs
from conll05.study.protoroles import systems
from conll05.study.protoroles.systems import _classic_path, load_systems
from conll05.training.protoroles.meanings import bundled_meanings


def test_the_size_is_that_of_the_model_that_is_scored(few_ratings, tmp_path):
    path = systems.train_system("spr2", "classic", tmp_path / "own.zip", (), {})
    (own,) = systems.load_systems("spr2", "classic", [path], load_pairs("spr2"))
    shared = sum((BUNDLED / name).stat().st_size for name in ("parser.zip", "roles.zip"))
    assert own.describe()["bytes"] == shared + path.stat().st_size != shared + (BUNDLED / "spr2.zip").stat().st_size


def test_a_cached_model_is_not_used_once_its_settings_or_tables_change(few_ratings, monkeypatch):
    splits = load_pairs("spr2")
    paths = [systems._classic_path("spr2", splits, FeatureSet()), systems._classic_path("spr2", splits, FeatureSet())]
    monkeypatch.setitem(PLANS, "spr2", PLANS["spr2"]._replace(stacking=2.0))
    paths.append(systems._classic_path("spr2", splits, FeatureSet()))
    monkeypatch.setattr(systems, "meanings_for", lambda corpus: replace(bundled_meanings(), nouns={}))
    paths.append(systems._classic_path("spr2", splits, FeatureSet()))
    assert paths[0] == paths[1] and len(set(paths)) == 3


def test_a_model_with_a_users_features_never_replaces_the_plain_one(few_ratings, tmp_path):
    splits, mine = load_pairs("spr2"), tmp_path / "mine.py"
    mine.write_text("def width(candidate):\n    return len(candidate.words)\n")
    assert _classic_path("spr2", splits, FeatureSet([mine])) != _classic_path("spr2", splits, FeatureSet())
    with pytest.raises(InputError, match="no model has been trained with these features"):
        load_systems("spr2", "classic", [], splits, [mine])


def test_a_model_is_trained_without_a_group(few_ratings, run, tmp_path):
    run("protoroles", "train", "spr2", "--without", "role", "--without", "feature:lemma", "-o", tmp_path / "less.zip")
    (system,) = load_systems("spr2", "classic", [tmp_path / "less.zip"], load_pairs("spr2"))
    assert system.describe()["without"] == ["feature:lemma", "role"]
    model = system.properties
    used = {model.index.templates[number] for number in model.index.template_numbers()[model.weights[:-1].any(axis=1)]}
    assert ("phrase_type",) in used and not any({"role", "lemma"} & set(template) for template in used)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("role", "needs a file of its own"),
        ("role --system neural", "a setting of --system classic"),
        ("rôle -o less.zip", "unknown feature group or feature"),
    ],
)
def test_a_mistaken_without_is_refused(run, arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert message in run("protoroles", "train", "spr2", "--without", *arguments.split(), status=1).stderr
