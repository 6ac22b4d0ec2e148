import pytest


@pytest.mark.parametrize(
    "marked",
    [
        "He *called his mother on his break.",
        "She *went out in bad weather.",
        "She *wrote a report on accident rates.",
        "We *put the children in sleeping bags.",
        "He *helped a man in a coma.",
        "He *helped the victims in a major rail accident.",
        "She *signed the form with precision.",
        "They *hired him as a sleep consultant.",
        "We *stayed at home because of an accident.",
        "They *fired him without notice.",
        "They *held her against her will.",
        "The police *recorded him without his knowledge.",
        "The firm *moved the money without Ann's knowledge.",
        "He *left without informing me.",
        "She *returned the accidentally damaged book.",
        "He accidentally broke the vase and then *hid the pieces.",
        "He accidentally broke the vase but *paid for it.",
        "He accidentally asked her to *leave.",
        "She incidentally *mentioned the price.",
    ],
)
def test_everyday_words_are_not_taken_for_an_accident(marked, event_of):
    assert event_of(marked).intent is None


@pytest.mark.parametrize(
    ("marked", "intent"),
    [
        ("She accidently *dropped the phone.", "unintended"),
        ("She unwitingly *carried the parcel.", "unaware"),
        ("She *did that accidentally.", "unintended"),
        ("He *took it by mistake yesterday.", "unintended"),
        ("She *signed the form of her own volition.", "intended"),
        ("Not on purpose, I *stepped on the cat.", "unintended"),
        ("She *fired the gun, not meaning to.", "unintended"),
        ("He *crossed the line without so much as noticing.", "unaware"),
        ("She accidentally dropped and *broke the plate.", "unintended"),
    ],
)
def test_intent_is_heard_as_people_word_it(marked, intent, event_of):
    assert event_of(marked).intent == intent


@pytest.mark.parametrize(
    ("marked", "factuality"),
    [
        ("I did not mean to *break the vase.", None),
        ("I do not want to *break the vase.", "possible"),
        ("We do not *hire people with experience.", "negated"),
        ("She did not *take part in my project.", "negated"),
    ],
)
def test_only_a_denied_purpose_leaves_the_act_done(marked, factuality, event_of):
    assert event_of(marked).factuality == factuality
