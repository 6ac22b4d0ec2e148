import pytest


@pytest.mark.parametrize(
    "marked",
    [
        "She didnt *break the vase.",
        "She no longer *breaks things.",
        "She neither *broke nor bent it.",
        "She neither bent nor *broke it.",
        "She *broke no windows.",
        "She *broke none of the plates.",
        "Not one of them *broke the vase.",
        "Not a single window *broke.",
        "Never did she *break a vase.",
        "She very nearly *broke the vase.",
        "She was unable to *break the vase.",
        "She wasn't able to *break the vase.",
        "She won't be able to *break the vase.",
        "She stopped him from *breaking the vase.",
        "Instead of *breaking the vase, she sold it.",
        "She did not start *breaking things.",
    ],
)
def test_an_event_is_denied_in_many_ways(marked, event_of):
    assert event_of(marked).factuality == "negated"


@pytest.mark.parametrize(
    "marked",
    [
        "No wonder she *broke the vase.",
        "No doubt she *broke it.",
        "Not long ago she *broke the vase.",
        "Not surprisingly, she *broke it.",
        "No matter what, she *broke it.",
        "Nobody but Ann *broke it.",
        "No fewer than six windows *broke.",
        "She nearly always *breaks it.",
        "She couldn't help *breaking it.",
        "She does not regret *breaking it.",
        "She was able to *break the vase.",
        "She did not stop him from *breaking the vase.",
        "She profited from *breaking the vase.",
        "She *broke nothing but a cup.",
        "She *has no idea.",
    ],
)
def test_not_every_negative_word_denies_the_event(marked, event_of):
    assert event_of(marked).factuality is None


def test_ought_is_a_modal(event_of):
    assert event_of("She ought to *break it.").factuality == "possible"
