"""The scoring of pronouns' links."""

from dataclasses import replace

import pytest

from conll05.core.frames import PronounLink, sentence_from_tokens
from conll05.corpora.coreference import Choice, GoldDocument, GoldMention
from conll05.scoring.pronouns import Tally, gap_counts, verdicts_on

TEXT = "Ann told Eve that it rained , so she left her dog , and Ann cried"
SENTENCE = sentence_from_tokens(TEXT.split())


def linked(**links):
    """Link each pronoun to the token at a position."""
    found = [
        PronounLink(SENTENCE.tokens.index(pronoun), SENTENCE.tokens[noun], *SENTENCE.offsets[noun], 1.0)
        for pronoun, noun in links.items()
    ]
    return [replace(SENTENCE, pronouns=tuple(found))]


def marked(corpus):
    entities = {0: ("ann", "name"), 2: ("eve", "name"), 8: ("eve", "pronoun"), 10: ("eve", "pronoun")}
    mentions = [
        GoldMention(*SENTENCE.offsets[token] * 2, entity, "person", form) for token, (entity, form) in entities.items()
    ]
    return GoldDocument("made", corpus, "fiction", SENTENCE.text, mentions)


@pytest.mark.parametrize(
    ("corpus", "links", "tally"),
    [
        ("gum", {}, (0, 0, 2, 0)),
        ("gum", {"she": 2, "her": 0}, (2, 1, 2, 1)),
        ("gum", {"she": 2, "her": 11}, (2, 1, 2, 1)),  # "dog" is no mention
        ("gum", {"she": 2, "it": 2}, (2, 1, 2, 1)),  # "it" refers to nothing
        ("litbank", {"she": 2, "it": 2}, (1, 1, 2, 1)),  # there, "it" is not judged
    ],
)
def test_a_link_is_right_if_it_reaches_the_pronouns_entity(corpus, links, tally):
    assert Tally.of(verdicts_on(marked(corpus), linked(**links))) == tally


def test_precision_is_of_links_and_recall_of_pronouns_with_an_earlier_noun():
    tally = Tally(links=4, right=3, with_earlier_noun=10, found=2)
    assert (tally.precision, tally.recall) == (75, 20)


@pytest.mark.parametrize(
    ("links", "counts"),
    [
        ({"she": 0}, [1, 0, 0]),
        ({"she": 14}, [1, 0, 0]),
        ({"she": 2}, [0, 1, 1]),
        ({"she": 11}, [0, 0, 1]),
        ({}, [0, 0, 1]),
    ],
)
def test_gap_counts_both_decisions_and_takes_a_name_wherever_it_stands(links, counts):
    choices = [Choice(*SENTENCE.offsets[0], True), Choice(*SENTENCE.offsets[2], False)]
    passage = GoldDocument("made", "gap", "wikipedia", SENTENCE.text, pronoun=SENTENCE.offsets[8], choices=choices)
    assert gap_counts(passage, linked(**links)) == counts
