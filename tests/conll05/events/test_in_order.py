from dataclasses import replace

import pytest

import conll05
from conll05.core.frames import PronounLink
from conll05.formats import pretty

STORY = "Helen Marsh opened the door. She thanked the driver. Marsh paid."


def agents(sentences):
    return [frame.agent_referent for sentence in sentences for frame in sentence.frames]


def test_a_pronoun_and_a_surname_get_the_full_name(labeler):
    sentences = labeler(STORY)
    assert agents(sentences) == ["Helen Marsh"] * 3
    assert [sentence.frames[0].agent for sentence in sentences] == ["Helen Marsh", "she", "Marsh"]
    (link,) = sentences[1].pronouns
    assert (link.index, link.name, STORY[link.start : link.end]) == (0, "Helen Marsh", "Helen Marsh")
    assert conll05.from_json(conll05.to_json(sentences[1])) == sentences[1]


def test_each_string_and_each_loose_sentence_is_a_document(labeler):
    texts = ["Helen Marsh opened the door.", "", "She thanked the driver.", "Marsh paid."]
    assert [agents(document) for document in labeler.pipe(texts)] == [["Helen Marsh"], [], ["she"], ["Marsh"]]
    again = labeler.label(labeler(STORY))
    assert agents(again) == ["Helen Marsh", "she", "Marsh"] and not again[1].pronouns


def test_without_referents_they_are_as_worded():
    sentences = conll05.load(referents=False)(STORY)
    assert agents(sentences) == ["Helen Marsh", "she", "Marsh"] and not sentences[1].pronouns


def test_a_sentence_that_is_not_labelled_does_not_end_the_document(labeler):
    text = "Helen Marsh opened the door.\n\nIl ne faut pas que vous soyez dans la maison avec nous.\n\nMarsh paid."
    assert agents(labeler(text)) == ["Helen Marsh"] * 2


@pytest.mark.parametrize("subject", ["Marsh", "She"])
def test_an_item_has_the_referent_of_the_agent_that_it_inherits(subject, labeler):
    text = f"Helen Marsh rents the flat. {subject} must not:\n- keep a dog\n- paint the walls"
    items = labeler(text)[2:]
    assert agents(items) == ["Helen Marsh"] * 2 and items[0].frames[0].agent.lower() == subject.lower()


def test_an_item_of_an_inner_list_has_it_too_and_keeps_its_own_patient(labeler):
    text = "Helen Marsh met Tom Baker. Marsh must:\n- not:\n  - sue Baker\n- pay Baker"
    frames = [frame for sentence in labeler(text)[2:] for frame in sentence.frames]
    assert [(frame.agent_referent, frame.patient_referent) for frame in frames] == [("Helen Marsh", "Tom Baker")] * 2


def test_json_that_was_stored_without_them_has_none(labeler):
    record = conll05.to_json(labeler(STORY)[1])
    del record["pronouns"], record["frames"][0]["agent_referent"], record["frames"][0]["patient_referent"]
    sentence = conll05.from_json(record)
    assert sentence.pronouns == () and agents([sentence]) == [None]


def test_the_terminal_shows_each_link_once(labeler):
    (sentence,) = labeler("She lost her hat and her coat.")
    links = tuple(PronounLink(index, "Helen\nMarsh", 0, 1, 0.9) for index in (0, 2, 5))
    lines = pretty.format_sentence(replace(sentence, pronouns=links)).splitlines()
    assert lines[1] == "  (She = Helen Marsh; her = Helen Marsh)"
