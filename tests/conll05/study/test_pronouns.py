"""The scores of pronouns' links, their baseline, their ablation and their explanation."""

import json
import math

import pytest

from conll05.corpora import load_documents
from conll05.explorer.page import render_page
from conll05.study.nearest_subject import with_nearest_subjects
from conll05.text.documents import sentences_in

STORY = 'Helen Marsh met Tom Reed at the court. She thanked him. "I will pay," she said. Tom blamed himself. It rained.'


@pytest.fixture
def few_documents(mirror, monkeypatch):
    def first_few(name):
        return load_documents(name)[: 40 if name.startswith("gap") else 3]

    monkeypatch.setattr("conll05.study.pronouns.load_documents", first_few)
    monkeypatch.setattr("conll05.study.experiments.events.load_documents", first_few)


def test_the_baseline_takes_the_nearest_subject_that_agrees(labeler):
    text = "The guards saw a dog. The nurse found a bus. The road closed. She told them about it."
    *_, last = with_nearest_subjects(labeler.draft(sentences_in(text)))
    assert [link.name for link in last.pronouns] == ["nurse", "guards", "road"]


def test_the_model_is_right_more_often_than_the_baseline(few_documents, run):
    tables = json.loads(run("pronouns", "--json").stdout)
    gum, *groups, litbank = tables["pronouns"]
    assert gum["links"] == sum(row["links"] for row in groups) == sum(row["links"] for row in tables["genres"])
    assert litbank["% right"] > litbank["baseline right"] + 15
    assert not any("published" in row["system"] for row in tables["gap"])  # that figure is of the test file
    assert "Parses: builtin" in run("pronouns", "--format", "markdown").stdout


def test_a_study_of_pronouns(few_documents, run):
    study = json.loads(run("ablate", "--task", "pronouns", "--only", "quotation", "--jobs", "1", "--json").stdout)
    (only_quotation,) = study["runs"]
    assert only_quotation["low"] <= only_quotation["delta_f1"] < 0


def test_explain_gives_the_links_and_referents_of_label(run):
    labelled = [json.loads(line) for line in run("label", STORY, "--format", "jsonl").stdout.splitlines()]
    explained = json.loads(run("explain", STORY, "--json").stdout)
    for explanation, sentence in zip(explained, labelled, strict=True):
        linked = [(found["index"], found["name"]) for found in explanation["pronouns"] if found["name"]]
        assert linked == [(link["index"], link["name"]) for link in sentence["pronouns"]]
        referents = [verb["happening"]["event"]["agent_referent"] for verb in explanation["predicates"]]
        assert referents == [frame["agent_referent"] for frame in sentence["frames"]]
    _, (she, _), (quoted, _), (reflexive,), (rains,) = (explanation["pronouns"] for explanation in explained)
    assert (she["name"], rains["name"], rains["candidates"]) == ("Helen Marsh", None, [])
    assert "stands for nothing" in rains["reasons"][0]
    assert "speaker" in quoted["reasons"][0] and "reflexive" in reflexive["reasons"][0]
    best, rival = (candidate["evidence"] for candidate in she["candidates"][:2])
    odds = math.exp(best["score"] - rival["score"])
    assert odds == pytest.approx(best["probability"] / rival["probability"], rel=1e-3)


def test_a_sentence_that_is_passed_over_still_counts_but_another_document_does_not(run):
    printed = run("explain", STORY, "--predicate", "thank").stdout
    assert "“She” (token 0) stands for “Helen Marsh”" in printed and "meet.0" not in printed
    lines = "Helen Marsh arrived.\nShe thanked us.\n"
    assert "“She” (token 0) is left alone" in run("explain", "--input", "lines", stdin=lines).stdout


def test_the_explorer_says_why_a_link_was_made(labeler, tab, tmp_path):
    (tmp_path / "page.html").write_text(render_page(labeler, STORY, view="sentence=2"), encoding="utf-8")
    tab.goto((tmp_path / "page.html").as_uri())
    assert tab.inner_text("#pronoun-1-0") == "She → Helen Marsh"
    tab.click("#pronoun-1-0")
    tab.click("#antecedent-0-0")
    tab.locator("#pronouns a.term").first.click()
    assert "(pronouns)" in tab.inner_text("#glossary dl:focus dt")
    tab.click("#close-glossary")
    tab.click("#sentence-1")
    assert tab.is_hidden("#pronouns")
