"""Linking the pronouns of a document."""

import pickle

import pytest

from conll05.events.referents.discourse import MOST_ENTITIES, Discourse
from conll05.text.documents import sentences_in

STORY = (
    "Helen Marsh met Tom Reed at the station. She thanked him. Norvik Corp said it had sold its mill. "
    '"I am tired," she said. The workers lost their jobs. It is hard to say why. Reed blamed himself.'
)


def mentions_of(text, labeler):
    return [draft.clues.mentions for draft in labeler.draft(sentences_in(text))]


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("Helen Marsh met Tom Reed. She thanked him.", ["She=Helen Marsh", "him=Tom Reed"]),
        ("Tom Reed met Helen Marsh. She thanked him.", ["She=Helen Marsh", "him=Tom Reed"]),
        (
            "Norvik Corp said it bought a mill. It also sold its ships.",
            ["it=Norvik Corp", "It=Norvik Corp", "its=Norvik Corp"],
        ),
        ("Norvik Corp, a lender, said it had raised its rates.", ["it=Norvik Corp", "its=Norvik Corp"]),
        ("The workers lost their jobs.", ["their=workers"]),
        ("The girl met the old man. He smiled.", ["He=man"]),
        ("Tom Reed told Bill Ames to wash himself.", ["himself=Bill Ames"]),
        ("When she left, Helen Marsh locked the door.", ["she=Helen Marsh"]),
        ('Helen Marsh stood up. "I will go," she said.', ["I=Helen Marsh", "she=Helen Marsh"]),
        ("The mill closed. It is hard to say why.", []),
        ("Norvik Corp said it bought a mill. It rained.", ["it=Norvik Corp"]),
        ("Norvik Corp grew. She left.", []),
        ("Helen Marsh opened the door. He smiled.", []),
        ("Susan Okafor said he would stay. He smiled.", ["he=Susan Okafor", "He=Susan Okafor"]),
        ("He left. They stayed.", []),
        ("Mrs. Reed opened the door. He smiled.", []),
    ],
)
def test_links(text, links, labeler):
    assert [f"{each.tokens[link.index]}={link.name}" for each in labeler(text) for link in each.pronouns] == links


def test_a_chain_leads_back_to_its_noun_without_the_modifiers(labeler):
    text = "The old man from Leeds sat down. He read. Then he yawned, and he shut his book."
    links = [link for sentence in labeler(text) for link in sentence.pronouns]
    assert [text[link.start : link.end] for link in links] == ["The old man"] * 4


def test_a_documents_own_pronouns_teach_a_surnames_gender(labeler):
    text = "Okafor lost her keys. Varga lost his hat. Okafor called Varga. He thanked her."
    assert [link.name for link in labeler(text)[-1].pronouns] == ["Varga", "Okafor"]


def test_a_document_may_be_cut_anywhere_and_pickled_between(labeler):
    mentions = mentions_of(STORY, labeler)
    whole = Discourse(labeler.pronouns).resolve(mentions)
    assert sum(len(resolution.pronouns) for resolution in whole) >= 6
    for cut in range(len(mentions)):
        discourse = Discourse(labeler.pronouns)
        first = discourse.resolve(mentions[:cut])
        resumed = pickle.loads(pickle.dumps(discourse))
        resumed.model = labeler.pronouns
        assert first + resumed.resolve(mentions[cut:]) == whole


def test_memory_is_bounded(labeler):
    (sentence,) = mentions_of("The nurse lost her keys.", labeler)
    discourse, sizes = Discourse(labeler.pronouns), []
    for first in range(0, 3 * MOST_ENTITIES, MOST_ENTITIES):
        for number in range(first, first + MOST_ENTITIES):
            nurse = sentence.mentions[0]._replace(text=f"nurse {number:04}")
            discourse.resolve([sentence._replace(mentions=(nurse, *sentence.mentions[1:]))])
        sizes.append(len(pickle.dumps(discourse)))
    assert sizes[2] < 1.05 * sizes[1]


def test_an_empty_it_has_no_candidate_but_none(labeler):
    *_, reading = Discourse(labeler.pronouns).readings(mentions_of("The mill closed. It is hard to say why.", labeler))
    assert [ranking.probabilities for ranking in reading.rankings] == [[1.0]]
