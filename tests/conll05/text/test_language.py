import json

import pytest

from conll05.corpora import load_corpus
from conll05.output_formats import FORMATS
from conll05.text import tokenise
from conll05.text.language import is_foreign

RUSSIAN = "Фермер продал козу."


@pytest.mark.parametrize(
    "text",
    [
        "Фермер продал козу.",
        "Le fermier a vendu une chèvre au marché.",
        "Der Bauer hat die Ziege nicht verkauft.",
        "El granjero vendió una cabra en el mercado.",
        "Я купил новый iPhone вчера.",
        "Я отправил email вчера вечером.",
        "农民卖了一只山羊。",
        "農家はヤギをAmazonで売った。",
        "باع المزارع عنزة.",
        "किसान ने बकरी बेची।",
        "농부가 염소를 팔았다.",
        "Ο αγρότης πούλησε μια κατσίκα.",
    ],
)
def test_another_language_is_not_english(text):
    assert is_foreign(tokenise(text).tokens)


@pytest.mark.parametrize(
    "text",
    [
        "He met Фёдор Михайлович Достоевский.",
        "李明 met 王芳.",
        "محمد بن سلمان spoke.",
        "José sold the café.",
        "Let α = β + γ.",
        "She said спасибо and left.",
        "£5 👍🏽",
        "Charles de Gaulle met Ursula von der Leyen.",
        "Van der Berg met de Gaulle.",
        "De la Cruz sued van den Bosch.",
        "Sauté shallots, deglaze pan.",
    ],
)
def test_foreign_names_and_symbols_are_english(text):
    assert not is_foreign(tokenise(text).tokens)


def test_a_call_warns_once_and_labels_the_english(labeler, caplog):
    sentences = labeler(f"{RUSSIAN} He met Фёдор Достоевский. {RUSSIAN} " + "козу " * 1100)
    assert [len(sentence.frames) for sentence in sentences] == [0, 1, 0, 0]
    assert not any(sentence.error for sentence in sentences)
    assert caplog.text.count("another language") == 1


def test_a_pipe_warns_once_over_all_its_batches(labeler, caplog):
    assert not any(sentence.frames for (sentence,) in labeler.pipe([RUSSIAN] * 3, batch_size=1))
    assert caplog.text.count("another language") == 1


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_run_warns_once_over_all_its_batches(run, jobs):
    result = run("label", f"{RUSSIAN} " * 300, "--format", "jsonl", "--jobs", jobs)
    assert [json.loads(line)["frames"] for line in result.stdout.splitlines()] == [[]] * 300
    assert result.stderr.count("another language") == 1


@pytest.mark.parametrize("name", [name for name in FORMATS if name not in ("csv", "events")])
def test_a_sentence_that_is_not_english_keeps_its_place(run, name):
    assert "козу" in run("label", RUSSIAN, "--format", name).stdout


def test_at_most_one_sentence_in_a_thousand_of_english_is_turned_away(mirror):
    sentences = [*load_corpus("ewt-dev"), *load_corpus("dev")]
    assert sum(is_foreign(sentence.words) for sentence in sentences) <= len(sentences) / 1000
