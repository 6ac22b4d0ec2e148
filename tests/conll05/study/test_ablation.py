import csv
import json
import re
from dataclasses import replace
from math import ceil
from statistics import fmean, stdev

import numpy as np
import pytest

from conll05.corpora import load_corpus
from conll05.evaluation import evaluate
from conll05.features.atoms import GILDEA, GROUPS
from conll05.recipes import Member, Recipe, Source
from conll05.study.caveats import caveats
from conll05.study.experiments import Study
from conll05.study.experiments.roles import RoleExperiment
from conll05.study.outcomes import Outcome, change
from conll05.study.runs import Run, runs_of_mode
from conll05.study.tables import format_study
from conll05.training import train
from conll05.training.local import LocalTrainer


@pytest.fixture
def study(offline, tiny, run, tmp_path):
    """Runs small studies, and tells how many runs each had to do."""
    recipe = tmp_path / "small.toml"
    recipe.write_text(f"data = ['{tiny.train}']\n")

    def ablate(*arguments):
        result = run("ablate", "--recipe", recipe, "--on", tiny.test, *arguments)
        kept, _, total = result.stderr.split(" runs are kept")[0].split()[-3:]
        return result.stdout, int(total) - int(kept)

    return recipe, ablate


def test_a_study_resumes_and_is_never_stale(study, tmp_path):
    (recipe, ablate), mine = study, tmp_path / "mine.py"
    output, done = ablate("--without", "path,position,words,syntactic_frame", "--json")
    (row,) = json.loads(output)["runs"]
    assert (row["name"], done) == ("path,position,words,syntactic_frame", 2)
    assert row["low"] < row["delta_f1"] < row["high"] < 0 and row["p_value"] < 0.05
    output, done = ablate(
        "--without",
        "syntactic_frame,words,position,path",
        "--only",
        "path",
        "--format",
        "csv",
        "--plot",
        tmp_path / "p.png",
    )
    assert done == 1 and float(list(csv.DictReader(output.splitlines()))[1]["delta_f1"]) == row["delta_f1"]
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")
    assert r"syntactic\_frame" in ablate("--without", "path,position,words,syntactic_frame", "--format", "latex")[0]
    recipe.write_text(recipe.read_text() + "threshold = 0.6")
    assert ablate("--without", "path,position,words,syntactic_frame")[1] == 2
    for body in ("len(candidate.words)", "candidate.words[0]"):
        mine.write_text(f"def mine(candidate):\n    return {body}\n")
        assert ablate("--without", "mine", "--features", mine)[1] == 2


def test_a_study_runs_again_once_a_bundled_table_changes(study, tmp_path, monkeypatch):
    (_, ablate), table = study, tmp_path / "tables" / "entailments.txt"
    table.parent.mkdir()
    monkeypatch.setattr("conll05.study.ablation.FOLDER", table.parent)
    for verbs, runs in (("hit", 2), ("hit", 0), ("hit smash", 2)):
        table.write_text(verbs)
        assert ablate("--without", "path")[1] == runs


def test_seeds_single_features_and_both_stages(study):
    ablate = study[1]
    once = json.loads(ablate("--only", "lemma,feature:phrase_type", "--json")[0])
    output, done = ablate("--only", "lemma,feature:phrase_type", "--seeds", 2, "--json")
    twice = json.loads(output)
    (row,) = twice["runs"]
    assert done == 2 and row["f1_by_seed"][0] == once["runs"][0]["f1"] != row["f1_by_seed"][1]
    assert (row["f1"], row["f1_sd"]) == (fmean(row["f1_by_seed"]), stdev(row["f1_by_seed"]))
    assert row["delta_f1"] == pytest.approx(row["f1"] - twice["full_f1"]) and once["full_f1_sd"] is None
    assert row["f1"] < row["identification"] < twice["full_identification"]
    assert 0 < row["classification"] < twice["full_classification"]
    assert f"{row['f1']:.1f} ± {row['f1_sd']:.2f}" in format_study(twice, "markdown")


def test_a_feature_that_the_recipe_lacks_is_refused(study, run, tiny):
    failed = run("ablate", "--recipe", study[0], "--on", tiny.test, "--without", "feature:tree_distance", status=1)
    assert "choose from lemma," in failed.stderr


@pytest.fixture
def experiment(offline, tiny):
    return RoleExperiment(Study("roles", Recipe(data=(Source(str(tiny.train)),)), str(tiny.test)))


def test_a_feature_that_is_out_is_out_everywhere(experiment, tiny):
    """A row of a study is, sentence for sentence, the model that was never given the other features."""
    rows = {run.name: run for run in runs_of_mode("cumulative", experiment.inventory, (), ())}
    later_groups = [group for group, paper in GROUPS.items() if paper != GILDEA and group != "words"]
    for run, without in ((rows["+ subcategorisation"], later_groups), (Run(without=("marker",)), ["marker"])):
        alone = train(replace(experiment.study.recipe, without=tuple(without)))
        expected = evaluate(alone, load_corpus(tiny.test)).score
        outcome = experiment.score(run)
        assert outcome.units == list(map(list, expected.by_sentence))
        assert outcome.identification == expected.unlabelled.f1
    assert "conjunctions" in later_groups and list(rows.values())[-1].without == ()


def test_a_re_ranker_that_would_see_what_is_out_is_warned_of(run, tmp_path, offline):
    (tmp_path / "mine.toml").write_text('data = ["absent.conll"]\nwithout = ["voice"]\ncombination = "rerank"')
    stopped = run("train", "--recipe", tmp_path / "mine.toml", "-o", tmp_path / "mine.zip", status=1)
    assert "re-ranker still reads voice" in stopped.stderr


def test_what_each_mode_keeps(experiment):
    inventory = experiment.inventory
    templates = [("lemma",), ("verb_tag",), ("path_from_verb",), ("partial_path",), ("lemma", "verb_tag")]

    def kept(mode, by):
        runs = runs_of_mode(mode, inventory, (), (), by)
        return {run.name: list(map("+".join, filter(inventory.keeper(run.without), templates))) for run in runs}

    assert kept("alone", "group")["only partial_path"] == ["partial_path"]
    assert kept("leave-one-out", "feature")["lemma"] == ["verb_tag", "path_from_verb", "partial_path"]
    growing = kept("cumulative", "feature")
    assert (growing["+ lemma"], growing["+ verb_tag"]) == (["lemma"], ["lemma", "verb_tag"])
    assert len(growing["+ conjunctions"]) == len(templates)


def test_a_stage_with_no_feature_left_finds_nothing(offline, tiny):
    recipe = Recipe(data=(Source(str(tiny.train)),), members=(Member(learner="svm"),), features=("voice",))
    assert RoleExperiment(Study("roles", recipe, str(tiny.test))).score(Run(without=("voice",))).f1 == 0


def test_a_study_on_wsj20_says_what_it_cannot_show():
    (parses, chosen) = caveats("wsj20", [], [])
    assert "cannot show" in parses and "--on dev" in chosen and caveats("dev", [], []) == []
    study = {"task": "roles", "set": "wsj20", "syntax": "charniak", "share": 1, "training_size": 9, "full_f1": 80.0}
    for style in ("table", "markdown", "latex"):
        assert parses in format_study({**study, "runs": [], "notes": [parses]}, style)


def test_other_kinds_of_study(study):
    output, _ = study[1]("--mode", "pruning", "--learner", "svm", "--parser", "builtin", "--mode", "curve", "--json")
    runs = {run["name"]: run for run in json.loads(output)["runs"]}
    assert runs["2% of the data"]["f1"] < runs["50% of the data"]["f1"]
    assert all(runs[name]["delta_f1"] != 0 for name in ("no pruning", "learner svm")) and "syntax builtin" in runs


def test_proto_roles_can_be_ablated(few_ratings, run):
    result = json.loads(
        run("ablate", "--task", "spr2", "--jobs", 1, "--without", "role,words,word_classes", "--json").stdout
    )
    assert result["set"] == "dev" and result["runs"][0]["delta_f1"] < 0


def test_a_study_goes_by_the_values_of_a_users_feature(study, tmp_path):
    (_, ablate), mine, words = study, tmp_path / "mine.py", tmp_path / "words"
    code = f"def mine(candidate):\n    return candidate.words[0] in open({str(words)!r}).read().split()\n"
    for comment, listed, runs in (("", "the", 2), ("# New.\n", "the zzz", 0), ("", "the she", 2)):
        mine.write_text(comment + code)
        words.write_text(listed)
        assert ablate("--without", "mine", "--features", mine)[1] == runs


def test_a_group_that_the_recipe_lacks_is_refused(study, run, tiny):
    study[0].write_text(study[0].read_text() + 'features = ["path", "voice"]')
    assert (
        "choose from path, voice"
        in run("ablate", "--recipe", study[0], "--on", tiny.test, "--without", "distance", status=1).stderr
    )


@pytest.mark.parametrize(("seeds", "luck"), [(2, 0.1), (3, 0.02), (3, 0.2), (5, 0.1)])
def test_a_useless_feature_is_seldom_called_significant(seeds, luck, monkeypatch):
    """Both sides are one system, whose accuracy on 40 sentences of varying difficulty moves with its seed."""
    monkeypatch.setattr("conll05.scoring.bootstrap.SAMPLES", 100)
    generator, trials = np.random.default_rng(0), 200

    def outcome(difficulty):
        correct = generator.binomial(4, np.clip(difficulty + generator.normal(0, luck), 0, 1))
        return Outcome(np.column_stack([correct, 4 - correct, 4 - correct]).tolist())

    significant = 0
    for _ in range(trials):
        difficulty = generator.uniform(0.4, 0.9, 40)
        result = change(*([outcome(difficulty) for _ in range(seeds)] for _ in range(2)))
        assert (result["p_value"] < 0.05) == (not result["low"] <= 0 <= result["high"])
        significant += result["p_value"] < 0.05
    assert significant / trials <= 0.07


def test_every_table_has_the_full_model_the_sizes_and_the_parses(study, tmp_path):
    arguments = ("--mode", "curve", "--parser", "builtin")
    results = json.loads(study[1](*arguments, "--json")[0])
    size, syntax = results["training_size"], results["syntax"]
    sizes = [size, *(ceil(size * share) for share in (0.02, 0.05, 0.1, 0.25, 0.5)), size]
    rows = list(csv.DictReader(format_study(results, "csv").splitlines()))
    assert (rows[0]["name"], float(rows[0]["f1"]), rows[0]["delta_f1"]) == ("full", results["full_f1"], "")
    assert [int(row["training_size"]) for row in rows] == sizes
    assert [row["syntax"] for row in rows] == [*[syntax] * 6, "builtin"]
    for style in ("table", "markdown", "latex"):
        table = format_study(results, style)
        assert f"syntax {syntax}" in table and "Sentences" in table and re.search(rf"full[ |&]+{size} ", table)
    study[1](*arguments, "-o", tmp_path / "out.tex")
    assert (tmp_path / "out.tex").read_text() == format_study(results, "latex")


def test_a_point_of_a_curve_learns_from_whole_sentences(experiment, tiny, monkeypatch):
    learned = []
    fit = LocalTrainer.fit

    def watched(trainer, seed, rows, *others):
        learned.extend(np.unique(trainer.examples.candidates.predicate_of_row[rows]))
        return fit(trainer, seed, rows, *others)

    monkeypatch.setattr(LocalTrainer, "fit", watched)
    experiment.score(Run(share=0.25))
    sentences = [sentence for sentence in load_corpus(tiny.train) if sentence.frames]
    sentence_of_predicate = [number for number, sentence in enumerate(sentences) for _ in sentence.frames]
    assert learned == [predicate for predicate, number in enumerate(sentence_of_predicate) if number % 4 == 0]


def test_a_study_scores_on_the_parses_that_its_recipe_names(offline, tiny):
    recipe = Recipe(data=(Source(str(tiny.train)),), syntax="builtin")
    assert RoleExperiment(Study("roles", recipe, str(tiny.test))).syntax == "builtin"
