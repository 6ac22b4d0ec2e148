"""The everyday sentences that are scored must be fresh ones."""

import json
from pathlib import Path

import pytest

from conll05.corpora import load_corpus
from conll05.corpora.leaks import plain_words

INPUTS = Path(__file__).resolve().parents[4] / "shared" / "inputs"


def words_of(name):
    return [frozenset(plain_words(" ".join(sentence.words))) for sentence in load_corpus(f"everyday-{name}")]


def repeats(sentences, others, share):
    """The sentences that have so great a share of their words in common with one of the others."""
    return [sorted(one) for one in sentences if any(len(one & other) >= share * len(one | other) for other in others)]


@pytest.mark.parametrize(("scored", "earlier"), [("dev", "train"), ("test", "train"), ("test", "dev")])
def test_no_scored_sentence_nearly_repeats_an_earlier_one(scored, earlier):
    assert repeats(words_of(scored), words_of(earlier), 0.6) == []


@pytest.mark.skipif(not INPUTS.is_dir(), reason="the examples of users' input are absent")
@pytest.mark.parametrize("name", ["train", "dev", "test"])
def test_no_set_holds_an_example_of_users_input(name):
    cases = (json.loads(line) for path in INPUTS.glob("*.jsonl") for line in path.read_text("utf-8").splitlines())
    examples = [frozenset(plain_words(case["text"])) for case in cases if isinstance(case.get("text"), str)]
    assert repeats(words_of(name), examples, 0.7) == []
