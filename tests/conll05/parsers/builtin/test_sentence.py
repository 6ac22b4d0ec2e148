import numpy as np

from conll05.parsers.builtin.sentence import NO_TAG, PADDING, describe_sentences
from conll05.parsers.builtin.tagger import WordFacts

TAGS = ["NN", "VBD", ",", "``", "''"]


def describe(*sentences):
    """Each word is its own certain tag."""
    facts = [WordFacts({}, {}, {}).rows(tags) for tags in sentences]
    certain = np.eye(len(TAGS))[[TAGS.index(tag) for tags in sentences for tag in tags]]
    return describe_sentences(facts, certain, TAGS)


def test_words_know_their_tags_and_the_punctuation_before_them():
    (words,) = describe(["``", "NN", ",", "''", "VBD"])
    assert words["proposals"][1].tolist() == [1, NO_TAG, NO_TAG]
    assert words["quoted"][:-PADDING].tolist() == [0, 1, 1, 1, 0]
    assert words["marks"][:-PADDING].tolist() == [0, 0, 0, 1, 1]


def test_a_sentence_is_not_affected_by_its_neighbours():
    sentence = ["NN", "VBD", "NN"]
    (alone,) = describe(sentence)
    _, between, _ = describe(["``", "NN"], sentence, [",", "VBD"])
    assert between.tobytes() == alone.tobytes()
