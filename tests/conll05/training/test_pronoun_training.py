"""Learning what pronouns stand for, and which pronoun a noun suggests."""

import re

import numpy as np
import pytest

from conll05.corpora.coreference import GoldDocument, GoldMention
from conll05.events.referents.discourse import Discourse
from conll05.events.referents.ranker import PronounModel
from conll05.features.lexicon import bundled_lexicon
from conll05.models.choice import Schedule, fit_ranking
from conll05.text.documents import sentences_in
from conll05.training.company_news import guessed_answers
from conll05.training.genders import nouns_with_pronouns, usual_pronouns
from conll05.training.gold_documents import mentions_of
from conll05.training.pronouns import train_pronouns

TEXT = "Ann met Sue. She smiled."


@pytest.mark.parametrize("meant", ["Ann", "Sue"])
def test_a_model_learns_what_was_marked_and_survives_its_file(meant, labeler, tmp_path):
    marked = [
        GoldMention(*word.span(), *word.span(), word[0].replace("She", meant), "person", "name")
        for word in re.finditer("Ann|Sue|She", TEXT)
    ]
    mentions = mentions_of(labeler.draft(sentences_in(TEXT)))
    model = train_pronouns([(GoldDocument("", "gum", "", TEXT, marked), mentions)] * 20)
    model.save(tmp_path / "model.zip")
    resolutions = Discourse(PronounModel.load(tmp_path / "model.zip")).resolve(mentions)
    assert [link.name for link in resolutions[1].pronouns] == [meant]
    assert resolutions == Discourse(model).resolve(mentions)


def test_any_right_alternative_will_do():
    # Features 0 and 1 are right together, but 1 is also seen to be wrong. Only 0 need be liked.
    features = np.array([[0], [1], [2], [2], [1]] * 50, np.int32)
    is_right = np.array([True, True, False, True, False] * 50)
    weights = fit_ranking(features, [3, 2] * 50, is_right, 3, Schedule(10, 0.5, 1, 0))
    assert weights[0] > weights[2] + 2 > weights[1] + 4


def test_an_announcement_labels_the_it_that_acts(labeler):
    text = "Norvik Corp said it bought a mill. Workers like it. It is likely that prices will rise."
    story = list(Discourse(labeler.pronouns).readings(mentions_of(labeler.draft(sentences_in(text)))))
    answers = [
        [pair.phrase.mention.text for pair, right in zip(pairs, is_right, strict=True) if right]
        for pairs, is_right in guessed_answers(story)
    ]
    assert answers == [["Norvik Corp"]]


@pytest.mark.parametrize(
    ("text", "found"),
    [("the girl lost her keys", [("girl", "she")]), ("the girl saw him", []), ("the girl saw the dog , he said", [])],
)
def test_a_noun_goes_with_the_pronoun_just_after_its_verb(text, found):
    assert list(nouns_with_pronouns(text.split(), bundled_lexicon())) == found


def test_a_nouns_usual_pronoun_needs_several_cases():
    sentences = ["The company said it agreed"] * 7 + ["The girl lost her keys"]
    assert usual_pronouns(sentence.split() for sentence in sentences) == {"company": "it 3"}
