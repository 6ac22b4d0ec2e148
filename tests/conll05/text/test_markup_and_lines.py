import textwrap

import pytest

from conll05.text import split_sentences


def read(text):
    return [" ".join(sentence.tokens) for sentence in split_sentences(text)]


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("She _never_ paid.", "She never paid ."),
        ("She did **not** pay.", "She did not pay ."),
        ("Set max_line_size to 2 * 3 * 4.", "Set max_line_size to 2 * 3 * 4 ."),
        ("<p>She <b>paid</b> Tom &amp; Kim.</p>", "She paid Tom & Kim ."),
        ("See [the map](https://example.org/map).", "See the map ."),
        ("@kim @lee the shop closed", "the shop closed"),
        ("@bbc reported the flood", "@bbc reported the flood"),
        ("The shop closed early 😢 #sad #news https://example.org/a", "The shop closed early"),
        ("Police arrested @kim #news", "Police arrested @kim"),
        ("Voters blame #austerity", "Voters blame austerity"),
        ("They locked up @kim", "They locked up @kim"),
        ("The shop closed #sad", "The shop closed"),
        ("My flight was cancelled #travel", "My flight was cancelled"),
        ("We sat in the front row #concert", "We sat in the front row"),
        ("@kim never paid", "@kim never paid"),
        ("@kim didn't pay", "@kim did n't pay"),
        ("@kim cut the rope", "@kim cut the rope"),
        ("@kim, a nurse, said so", "@kim , a nurse , said so"),
        ("@kim didn't you pay", "did n't you pay"),
        ("Get a copy at\n  https://example.org/a", "Get a copy at https://example.org/a"),
        ("We love #Paris", "We love Paris"),
        ("Prices rose-but wages fell.", "Prices rose — but wages fell ."),
        ("The hoped-for rise came.", "The hoped-for rise came ."),
        ("K.L. Smith met J.-P. Roux.", "K.L. Smith met J.-P. Roux ."),
    ],
)
def test_what_is_no_word_of_the_sentence_is_left_out(text, sentence):
    assert read(text) == [sentence]


def test_lines_with_no_stops_are_sentences():
    lines = ["Menu freezes after update", "Cannot print a page", "Tabs lose their order", "Search box hides the clock"]
    assert [sentence.text for sentence in split_sentences("\n".join(lines))] == lines


@pytest.mark.parametrize("width", [40, 55, 72])
def test_wrapped_prose_stays_whole(width):
    text = (
        "The council of West Haven told Mary Jones and Peter Hall on Monday that the bridge over the River Lea would "
        "stay shut until the engineers from North London had looked at it. They were not pleased."
    )
    assert read(textwrap.fill(text, width)) == read(text) and len(read(text)) == 2


def test_a_transcript_is_cut_and_one_warning_says_so(labeler, caplog):
    speech = "so we went to the market and then we bought some bread i think that it was stale we gave it to the ducks "
    sentences = labeler(f"{speech * 10}\n\n{speech * 10}")
    assert max(len(sentence.tokens) for sentence in sentences) < 20
    assert sum(len(sentence.tokens) for sentence in sentences) == 20 * len(speech.split())
    assert caplog.text.count("no full stops") == 1


def test_a_prefix_that_is_a_token_of_its_own_is_no_verb(labeler):
    (sentence,) = labeler(["They", "re", "-", "opened", "the", "road", "."])
    assert [frame.predicate.lemma for frame in sentence.frames] == ["open"]
