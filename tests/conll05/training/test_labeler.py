import json
from dataclasses import replace

import pytest

from conll05 import InputError
from conll05.corpora import load_corpus
from conll05.evaluation import evaluate
from conll05.models.learners.adagrad import AdaGrad
from conll05.models.role_model import RoleModel
from conll05.recipes import Member, Recipe, Source, load_recipe, recipe_names
from conll05.training import train


def with_few_rounds(member):
    return replace(member, settings={**member.settings, "rounds": 60}) if member.learner == "boosting" else member


@pytest.mark.parametrize("name", recipe_names())
def test_every_recipe_trains_saves_and_labels(name, offline, tiny, tmp_path):
    recipe = replace(load_recipe(name), data=(Source(str(tiny.train), share=0.5),), lexicon="open", syntax="builtin")
    recipe = replace(recipe, members=tuple(map(with_few_rounds, recipe.members)))
    model, sentences = train(recipe), load_corpus(tiny.test)
    model.save(tmp_path / "model.zip")
    fresh, loaded = evaluate(model, sentences), evaluate(RoleModel.load(tmp_path / "model.zip"), sentences)
    assert fresh.predictions == loaded.predictions and loaded.score.overall.f1 > 40


def test_training_is_repeatable_and_beats_the_six_rules(offline, tiny, run, tmp_path):
    for name in ("one", "two"):
        run("train", "--data", tiny.train, "-o", tmp_path / name)
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()
    learned, rules = (
        json.loads(run("evaluate", tiny.test, *system, "--json").stdout)[str(tiny.test)]["overall"]["f1"]
        for system in (["--model", tmp_path / "one"], ["--system", "baseline"])
    )
    assert learned > rules + 5


def test_a_higher_least_count_drops_features_only_of_a_large_corpus(offline, tiny, monkeypatch):
    def features(least_count):
        recipe = Recipe(data=(Source(str(tiny.train), share=0.2),), members=(Member(least_count=least_count),))
        (member,) = train(recipe).members
        return set(member.identification.index.names(range(len(member.identification.index))))

    assert features(5) == features(2)
    monkeypatch.setattr("conll05.training.examples._LARGE_CORPUS", 0)
    assert 0 < len(features(5)) < len(features(2))


def test_a_recipe_sets_a_learners_settings_and_chooses_single_features(offline, tiny, tmp_path):
    def classification(settings):
        (tmp_path / "r.toml").write_text(
            f"""data = ['{tiny.train}']
            learner = "svm"
            settings = {settings}
            features = ["path", "lemma+voice", "first_last"]
            without = ["last_word"]"""
        )
        train(load_recipe(tmp_path / "r.toml")).save(tmp_path / "model.zip")
        (member,) = RoleModel.load(tmp_path / "model.zip").members
        return member.classification

    usual, loose = classification("{}"), classification("{ C = 10 }")
    assert usual.index.templates[:3] == [("path",), ("lemma", "voice"), ("first_word",)]
    assert "last_word" not in usual.index.atoms
    assert usual.classifier.weights.tolist() != loose.classifier.weights.tolist()


def test_the_newswire_generalises(mirror, run, tmp_path):
    (tmp_path / "small.toml").write_text('data = [{ set = "wsj15", share = 0.2 }]\ncombination = "rerank"')
    run("train", "--recipe", tmp_path / "small.toml", "-o", tmp_path / "model.zip")
    result = json.loads(run("evaluate", "wsj20", "--model", tmp_path / "model.zip", "--json").stdout)["wsj20"]
    assert result["overall"]["f1"] > 70
    assert result["pruning_recall"]["repaired"] > result["pruning_recall"]["xue-palmer"]


def test_the_closed_lexicon_has_no_outside_resource(mirror, own_corpus):
    lexicon = train(replace(load_recipe("closed"), data=(Source(str(own_corpus)),))).lexicon
    assert not (lexicon.clusters or lexicon.noun_classes or lexicon.functions)
    assert {sense["version"] for senses in lexicon.rolesets.values() for sense in senses.values()} == {1}


def test_conll2012_files_train_and_test(mirror, run, own_corpus, tmp_path):
    path = tmp_path / "own.gold_conll"
    run("label", "-i", own_corpus, "--input", "conll05", "--format", "conll2012", "-o", path)
    run("train", "--recipe", "simple", "--data", tmp_path, "-o", tmp_path / "model.zip")
    result = json.loads(run("evaluate", path, "--model", tmp_path / "model.zip", "--json").stdout)
    assert result[str(path)]["overall"]["f1"] == 100


def test_a_users_feature_trains_and_labels_offline(run, own_corpus, tmp_path, monkeypatch):
    monkeypatch.setenv("CONLL05_HOME", str(tmp_path))
    monkeypatch.setenv("CONLL05_MIRROR", str(tmp_path))
    mine, model = tmp_path / "mine.py", tmp_path / "model.zip"
    mine.write_text("def width(candidate):\n    return len(candidate.words)\n")
    run("train", "--recipe", "simple", "--data", own_corpus, "--features", mine, "-o", model)
    assert "width=2" in run("explain", "The cook slept.", "--model", model, "--features", mine, "--top", 500).stdout
    assert "A0" in run("label", "The cook slept.", "--model", model, "--features", mine).stdout
    assert "--features" in run("label", "The cook slept.", "--model", model, status=1).stderr
    mine.write_text("def width(candidate):\n    return 1 / 0\n")
    failed = run("train", "--recipe", "simple", "--data", own_corpus, "--features", mine, "-o", model, status=1)
    assert "mine.py, line 2: ZeroDivisionError" in failed.stderr


def test_a_source_may_teach_one_stage_alone(offline, tiny, monkeypatch):
    sizes = []
    fit = AdaGrad.fit

    def watched(learner, data, seed):
        sizes.append(data.size)
        return fit(learner, data, seed)

    def learned(*data):
        sizes.clear()
        recipe = Recipe.from_json({"data": data, "labelling": "chained", "features": ["path", "lemma"]})
        train(recipe)
        return sizes[:2]

    monkeypatch.setattr(AdaGrad, "fit", watched)
    first, second = {"set": str(tiny.train), "share": 0.3}, {"set": str(tiny.test)}
    apart = learned(first | {"stage": "identification"}, second | {"stage": "classification"})
    assert apart == [learned(first)[0], learned(second)[1]]
    with pytest.raises(InputError, match="no data is left for classification"):
        learned(first | {"stage": "identification"})
