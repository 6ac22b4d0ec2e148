"""Draft, correct, adapt, check: as a user would, with no corpora."""

import json
import re
from dataclasses import replace
from itertools import groupby

import pytest

import conll05
from conll05.corpora import load_corpus
from conll05.evaluation import evaluate
from conll05.models.role_model import RoleModel
from conll05.recipes import Recipe, Source
from conll05.scoring.bootstrap import Difference
from conll05.training import adaptation
from conll05.training.adaptation import adapted
from conll05.training.corrections import Gain, cross_validated, reviewed, verdict
from conll05.training.data import load_training_sets


@pytest.fixture(scope="module")
def recipes(tiny):
    return tiny.train.with_name("recipes.bio")


@pytest.fixture
def forty(recipes, tmp_path):
    sentences = groupby(
        recipes.read_text().splitlines(keepends=True), lambda line: line.split(" ", 1)[1].split("|||")[0]
    )
    (tmp_path / "mine.bio").write_text(
        "".join(line for _, (_, lines) in zip(range(40), sentences, strict=False) for line in lines)
    )
    return tmp_path / "mine.bio"


def f1(model, sentences):
    return evaluate(model, sentences, "builtin", predicates="predicted").score.overall.f1


def test_forty_corrections_teach_roles_and_verbs_and_can_be_added_to(run, forty, recipes, tmp_path, offline, labeler):
    said = run("train", "--from", "bundled", "--data", forty, "-o", tmp_path / "mine.zip").stderr
    assert re.search(r"all 40 sentences: [\d.]+ before, [\d.]+ after, .*95% interval", said)
    mine, sentences, everyday = (
        RoleModel.load(tmp_path / "mine.zip"),
        load_corpus(recipes),
        load_corpus("everyday-dev"),
    )
    assert f1(mine, sentences[:40]) > 97 and f1(mine, sentences[40:70]) > max(85, f1(labeler.model, sentences[40:70]))
    assert f1(mine, everyday) > f1(labeler.model, everyday) - 0.5

    (tmp_path / "more.bio").write_text("0 Season lamb in moonlight . ||| B-V B-A1 B-AM-MOOD I-AM-MOOD O\n" * 3)
    run(
        "train",
        "--from",
        tmp_path / "mine.zip",
        "--data",
        tmp_path / "more.bio",
        "--role",
        "AM-MOOD",
        "-o",
        tmp_path / "again.zip",
    )
    again = conll05.load(tmp_path / "again.zip")
    assert [it.role for it in again("Season lamb in moonlight.")[0].frames[0].arguments] == ["A1", "AM-MOOD"]
    assert again("Season chicken with salt and pepper.")[0].frames[0].predicate.lemma == "season"


def test_a_misspelt_role_is_named_with_its_line(run, tmp_path, offline):
    (tmp_path / "mine.bio").write_text("0 Stir it . ||| B-V B-A1 O\n0 Stir it now . ||| B-V B-A1 B-AM-TPM O\n")
    for start in (["--from", "bundled"], ["--recipe", "simple"]):
        said = run("train", *start, "--data", tmp_path / "mine.bio", "-o", tmp_path / "mine.zip", status=1).stderr
        assert "line 2: AM-TPM" in said and "did you mean AM-TMP" in said and not (tmp_path / "mine.zip").exists()


def test_training_from_scratch_on_little_points_to_adapting(run, forty, tmp_path, offline):
    assert "--from bundled" in run("train", "--recipe", "simple", "--data", forty, "-o", tmp_path / "mine.zip").stderr


def test_a_recipe_can_weight_a_set(forty):
    (weighted,), _ = load_training_sets(Recipe(data=(Source(str(forty), weight=3),)))
    assert len(weighted.sentences) == 120


def test_a_draft_reads_back_and_a_missed_verb_needs_only_its_tag(run, tmp_path):
    draft = run("label", "The cook opened the door. What a day!", "--format", "bio").stdout
    assert draft.splitlines() == [
        "2 The cook opened the door . ||| B-A0 I-A0 B-V B-A1 I-A1 O",
        "-1 What a day ! ||| O O O O",
    ]
    (tmp_path / "mine.bio").write_text(draft + "-1 Salt it . ||| B-V B-A1 O\n")
    assert [[frame.predicate.lemma for frame in it.frames] for it in load_corpus(tmp_path / "mine.bio")] == [
        ["open"],
        [],
        ["salt"],
    ]


def test_the_least_certain_sentence_comes_first(run, tiny):
    text = "\n".join(" ".join(sentence.words) for sentence in load_corpus(tiny.test) if sentence.frames)
    printed = run("label", text, "--input", "tokens", "--format", "jsonl", "--least-certain-first").stdout
    records = [json.loads(line) for line in printed.splitlines()]
    scores = [
        [min((it["score"] for it in frame["arguments"]), default=0) for frame in record["frames"]] for record in records
    ]
    least = [min(own) for own in scores if own]
    assert len(records) == len(text.splitlines()) and least == sorted(least) and least[0] < least[-1]


@pytest.fixture(scope="module")
def text(tiny):
    return "\n".join(" ".join(sentence.words) for sentence in load_corpus(tiny.test)[:20])


@pytest.mark.parametrize(
    "name, pos",
    [
        *((name, "verb") for name in ("brackets", "bio", "jsonl", "conll05", "conll2012", "allennlp")),
        *((name, "all") for name in ("brackets", "bio")),
    ],
)
def test_unedited_drafts_change_nothing(name, pos, text, run, tmp_path, offline):
    label = ("label", text, "--input", "tokens", "--pos", pos, "--format", name)
    run(*label, "-o", tmp_path / "draft")
    said = run("train", "--from", "bundled", "--data", tmp_path / "draft", "-o", tmp_path / "mine.zip").stderr
    assert "nothing to learn" in said
    assert run(*label, "--model", tmp_path / "mine.zip").stdout == (tmp_path / "draft").read_text()


def test_one_correction_among_drafts_is_learned_and_leaves_the_rest(labeler, offline):
    sentences = load_corpus("everyday-dev")[:200]
    predictions = evaluate(labeler.model, sentences, "builtin", predicates="predicted").predictions
    first, *drafts = (replace(one, frames=tuple(own.frames)) for one, own in zip(sentences, predictions, strict=True))
    frame = first.frames[0]
    arguments = (*frame.arguments[:-1], replace(frame.arguments[-1], role="AM-PRD"))
    corrected = replace(first, frames=(replace(frame, arguments=arguments),))
    mine = adapted(labeler.model, [corrected, *drafts])
    assert f1(mine, [corrected]) == 100 and f1(mine, drafts) > 99


def test_each_sentence_is_scored_once_by_a_model_that_never_saw_it_or_a_copy(labeler, recipes):
    sentences = load_corpus(recipes)[:20]
    reviews, held_out = [one._replace(has_other_roles=True) for one in reviewed(labeler.model, sentences * 2)], []

    def learn(others):
        held_out.extend({one.words for one in sentences} - {review.sentence.words for review in others})
        return labeler.model

    gain = cross_validated(reviews, learn)
    assert sorted(held_out) == sorted(sentence.words for sentence in sentences)
    assert gain.before == gain.after == pytest.approx(f1(labeler.model, sentences))
    assert (gain.difference.low, gain.difference.high, gain.better, gain.worse) == (0, 0, 0, 0)


@pytest.mark.parametrize(
    "interval, said",
    [((3, 1, 5), "a real gain"), ((1, -1, 3), "no clear gain"), ((0, -2, 2), "no gain"), ((-3, -5, -1), "a loss")],
)
def test_the_verdict_follows_the_interval(interval, said):
    assert verdict(Difference(*interval, p_value=0.5)).startswith(f"That is {said}")


def test_corrections_that_do_harm_are_learned_cautiously(labeler, forty, monkeypatch, caplog):
    gains = iter(Gain(80, 80 + delta, Difference(delta, delta - 1, delta + 1, 0.5), 0, 0) for delta in (-2, 0))
    monkeypatch.setattr(adaptation, "cross_validated", lambda reviews, learn: next(gains))
    monkeypatch.setattr(adaptation, "_adapted", lambda model, reviews, caution: caution)
    assert adaptation.adapt(labeler.model, forty) == adaptation.CAUTION and "That is no gain" in caplog.text
