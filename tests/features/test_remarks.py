import pytest

EXCUSED = [
    "I *broke the vase, but it was an accident.",
    "Sorry I *broke your mug, it was an accident.",
    "I *dropped it (it was just an accident).",
    "i *kicked the table but didnt mean to",
    "Anna *bumped the shelf, though she never intended to.",
    "I *told her the ending, but I didn't mean to.",
    "You *ruined it, but I know you didn't mean to.",
    "He *locked us out, but it was not deliberate.",
    "He *locked us out, but he didn't do it deliberately.",
    "We *took your seats, but we did it by mistake.",
    "I *scared you, but that was never my intention.",
    "I *broke the vase that she bought, but it was an accident.",
    "I *broke the vase while I was cleaning, but it was an accident.",
    "I opened the cupboard and *broke a cup, but it was an accident.",
    "Though he didn't intend to, he *started a rumour.",
    "It was by luck that we *found the path.",
    "It was sheer coincidence that she *picked my card.",
]
NOT_EXCUSED = [
    "She *blamed me, but it was an accident.",
    "I *paid for the window, although it was an accident.",
    "It was an accident, but he *paid for it.",
    "He *said it was an accident.",
    'I *said, "I didn\'t mean to."',
    "I *bought the car, but it was a mistake.",
    "I *opened the gate, but it was automatic.",
    "I broke the vase that she *bought, but it was an accident.",
    "I *opened the cupboard and broke a cup, but it was an accident.",
    "Mary *slapped him, but he didn't mean to.",
    "Mary *slapped me, but I didn't mean to.",
    "I didn't mean to, and I *cleaned it up.",
    "I *signed it, but I didn't want to.",
    "I *called, but I didn't mean to wake you.",
    "He *pushed me, and it was no accident.",
    "He *pushed me, and it was hardly an accident.",
]


@pytest.mark.parametrize("marked", EXCUSED)
def test_a_second_clause_says_that_the_act_was_not_meant(marked, event_of):
    assert event_of(marked).intent == "unintended"


@pytest.mark.parametrize("marked", NOT_EXCUSED)
def test_a_remark_on_something_else_leaves_the_act_alone(marked, event_of):
    assert event_of(marked).intent is None
