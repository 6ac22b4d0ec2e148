"""Whatever one command writes, each other reads with the same frames."""

import json
import random
import re

import pytest

import conll05
from conll05 import InputError
from conll05.bulk.run import Job, label_text
from conll05.core.schemes import POS_CHOICES
from conll05.corpora import load_corpus
from conll05.corpora.predicates import annotated_sentences
from conll05.formats.readers import read_file
from conll05.output_formats import format_sentence

WITH_SPANS = ("jsonl", "conll05", "conll2012", "bio", "allennlp", "brackets")
SUBJECTS = ("The invasion of the island", "A sharp rise in prices", "The angry farmer", "Her decision to leave", "We")
VERB_PHRASES = (
    "worried the council",
    "caused an attack on the port",
    "made him angry",
    "was happy",
    "did not end the fight",
)
ENDINGS = (".", " after the election.", " to get support.", ", and prices rise.")


def random_text(seed):
    choose = random.Random(seed).choice
    return "".join(f"{choose(SUBJECTS)} {choose(VERB_PHRASES)}{choose(ENDINGS)}\n" for _ in range(20))


def frames_in(sentences):
    return [
        [(frame.predicate.index, frame.predicate.pos, frame.predicate.lemma, frame.pieces()) for frame in one.frames]
        for one in sentences
    ]


def from_jsonl(text):
    return [conll05.from_json(json.loads(line)) for line in text.splitlines()]


def first_f1(result):
    return float(re.search(r'"f1": ([\d.]+)', result.stdout)[1])


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "saved").write_text(text)
        return tmp_path / "saved"

    return save


def settings(pos):
    return "--pos", pos, "--scheme", "propbank"


@pytest.fixture(scope="module", params=POS_CHOICES)
def written(request, run, tmp_path_factory):
    """One random text in every format, for one --pos."""
    pos, folder = request.param, tmp_path_factory.mktemp("written")
    text = random_text(POS_CHOICES.index(pos))
    for name in (*WITH_SPANS, "conllu"):
        run("label", text, "--input", "lines", *settings(pos), "--no-properties", "--format", name, "-o", folder / name)
    frames = frames_in(from_jsonl((folder / "jsonl").read_text()))
    parts = {part for sentence in frames for _, part, _, _ in sentence}
    assert parts == ({"verb", "noun", "adjective"} if pos == "all" else {pos})
    return pos, folder, frames


@pytest.mark.parametrize("name", WITH_SPANS)
def test_label_reads_the_same_frames(written, name, run):
    pos, folder, frames = written
    again = run(
        "label", "-i", folder / name, "--input", "conll05", *settings(pos), "--no-properties", "--format", "jsonl"
    )
    assert frames_in(from_jsonl(again.stdout)) == frames


@pytest.mark.parametrize("name", WITH_SPANS)
def test_training_reads_the_same_frames(written, name):
    pos, folder, frames = written
    assert frames_in(load_corpus(folder / name, pos=pos, scheme="propbank")) == frames


@pytest.mark.parametrize("name", [*WITH_SPANS, "conllu"])
def test_score_finds_no_difference(written, name, run):
    _, folder, _ = written
    for gold in ["conllu"] if name == "conllu" else WITH_SPANS:
        result = run("score", folder / gold, folder / name, "--json")
        assert first_f1(result) == 100 and "Warning" not in result.stderr


@pytest.mark.parametrize("name", WITH_SPANS)
def test_evaluate_gets_the_same_frames(written, name, run):
    pos, folder, _ = written
    result = run("evaluate", folder / name, *settings(pos), "--json")
    assert first_f1(result) == 100


def predicates_in(path):
    sentences = annotated_sentences(list(read_file(path)), "propbank")
    return [(frame.predicate.lemma, frame.predicate.pos) for sentence in sentences for frame in sentence.frames]


RISE = "1 A rise hurt ||| O B-V O\n"


def test_an_unmarked_word_that_may_be_a_verb_is_one_unless_the_file_has_nouns(saved):
    assert predicates_in(saved(RISE)) == [("rise", "verb")]
    with_a_noun = RISE + "1 The invasion failed ||| O B-V O\n1 Prices rise ||| B-A1 B-V\n"
    assert predicates_in(saved(with_a_noun)) == [("rise", "noun"), ("invade", "noun"), ("rise", "verb")]


def test_a_mistagged_verb_stays_a_verb(saved):
    columns = "Prices NNS (S1(S(NP* - (A1*)\nrise NN *))) rise (V*)\n"
    assert predicates_in(saved(columns)) == [("rise", "verb")]
    assert predicates_in(saved(columns.replace("rise (V", "rise-n (V"))) == [("rise", "noun")]


@pytest.mark.parametrize("kind", ["conll05", "jsonl"])
def test_stored_json_keeps_its_lead_ins(kind, run, saved):
    stored = run("label", "The tenant must not:\n- keep a dog\n- paint the walls\n", "--format", "jsonl").stdout
    first = from_jsonl(stored)
    assert [sentence.lead_in for sentence in first] == [None, "The tenant must not", "The tenant must not"]
    again = from_jsonl(run("label", "-i", saved(stored), "--input", kind, "--format", "jsonl").stdout)
    assert [sentence.lead_in for sentence in again] == [sentence.lead_in for sentence in first]
    assert [frame.negated for sentence in again[1:] for frame in sentence.frames] == [True, True]


def test_label_says_that_it_leaves_out_a_noun_and_makes_no_verb_of_it(run, saved):
    result = run("label", "-i", saved(f"rise-n {RISE}"), "--input", "conll05", "--format", "jsonl")
    assert frames_in(from_jsonl(result.stdout)) == [[]] and "--pos all" in result.stderr


def test_an_unknown_format_is_refused_with_the_choices():
    with pytest.raises(InputError, match="unknown format 'json'; choose from pretty, jsonl"):
        label_text(Job(format="json"), "It rained.")
    with pytest.raises(InputError, match="unknown format 'json'"):
        format_sentence("json", conll05.Sentence(""))
