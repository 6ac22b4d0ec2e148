import textwrap

import pytest

from conll05.text import block_sentences, split_sentences, stream_sentences
from conll05.text.blocks import Block, text_of

MUST_NOT = "The tenant must not"


def read(sentences):
    """Each sentence's tokens, behind any lead-in in square brackets."""
    return " | ".join(
        (f"[{sentence.lead_in}] " if sentence.lead_in else "") + " ".join(sentence.tokens) for sentence in sentences
    ).replace(MUST_NOT, "M")


@pytest.mark.parametrize(
    "dateline",
    [
        "MOSCOW, April 4 (Reuters) - ",
        "WASHINGTON (AP) — ",
        "WASHINGTON\u00a0(AP)\u00a0-\u00a0",
        "WASHINGTON — ",
        "KABUL, Afghanistan -- ",
        "LONDON/NEW YORK, Sept 12 (Reuters) -",
        "SAN JOSE, Calif., March 3, 2020 /PRNewswire/ -- ",
        "NEW YORK--(BUSINESS WIRE)--",
        "New Delhi, Apr 4 (PTI) ",
        "Paris (AFP) – ",
        "(Reuters) - ",
        "March 3 (Reuters) - ",
    ],
)
def test_a_dateline_is_no_part_of_the_story(dateline):
    story = "Acme bought a mill on Monday."
    assert [sentence.text for sentence in split_sentences(f"\n{dateline}{story}")] == [story]
    assert [sentence.text for sentence in block_sentences([Block(dateline + story)])] == [story]
    assert [sentence.text for sentence in split_sentences(f"ACME BUYS MILL\n{dateline}{story}")][1:] == [story]


@pytest.mark.parametrize(
    "text",
    [
        "NASA — America's space agency — launched it.",
        "MAN BITES DOG — Police are looking for both.",
        "Kim (CEO): We won the case.",
        "Kim (CEO) - Our founder - won the case.",
        "On April 4 (Monday) Russia cut supplies.",
        "Smith (2004) Chapter 3 proves it.",
    ],
)
def test_what_only_looks_like_a_dateline_stays(text):
    assert [sentence.text for sentence in split_sentences(text)] == [text]


@pytest.mark.parametrize(
    "headline",
    [
        "NORVIK TO SELL DANISH UNIT",
        "McLEAN &lt;MII> SEEKS TO SELL ITS SHIPS",
        "ACME SELLS ITS\nDANISH UNIT",
        "MILL SOLD - TRADE",
    ],
)
def test_a_headline_in_capitals_is_a_sentence(headline):
    story = "Halden Corp bought a mill in\n  Ohio last week, it said."
    assert [sentence.text for sentence in split_sentences(f"{headline}\n  {story}")] == [headline, story]


@pytest.mark.parametrize("width", range(40, 80, 3))
def test_wrapped_capitals_are_no_headline(width):
    text = (
        "THE GOODS ARE SOLD AS THEY STAND, AND NO PROMISE OF ANY KIND IS MADE ABOUT THEM BY Acme Holdings Limited or "
        "by its agents, who accept no blame for any loss."
    )
    assert read(split_sentences(textwrap.fill(text, width))) == read(split_sentences(text))


@pytest.mark.parametrize(
    "text",
    [
        "It was signed by\nA. Smith and\nB. Jones.",
        "A. Smith and\nB. Jones signed it.",
        "We met with\nA. Cook,\nB. Hill.",
    ],
)
def test_initials_are_no_markers(text):
    assert [sentence.text for sentence in split_sentences(text)] == [text]


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ("A. Keep a dog, or\nB. Sell it", "[M] Keep a dog , or | [M] Sell it"),
        ("\n1. sublet it;\n2. keep a dog.\n\n- Pay.\n- Go.", "[M] sublet it ; | [M] keep a dog . | Pay . | Go ."),
        ("\n1. sublet it.\n\n2. keep a dog.\n\n1. Pay.\n2. Go.", "[M] sublet it . | [M] keep a dog . | Pay . | Go ."),
        (
            "(a) keep:\n(i) a dog;\n(ii) a cat;\n(b) sublet it.",
            "[M] keep : | [M keep] a dog ; | [M keep] a cat ; | [M] sublet it .",
        ),
        ("- keep a dog.\n\n  Dogs bark.\n\n- sublet it", "[M] keep a dog . | Dogs bark . | [M] sublet it"),
        ("- keep a dog.\n\nDogs bark.\n\n- Pay", "[M] keep a dog . | Dogs bark . | Pay"),
        ("\nkeep a dog;\n\nsublet it.\n\nPay.", "[M] keep a dog ; | [M] sublet it . | Pay ."),
    ],
)
def test_a_lead_in_reaches_only_its_own_list(items, expected):
    text = f"{MUST_NOT}:\n{items}"
    assert read(split_sentences(text)) == f"M : | {expected}"
    assert list(stream_sentences(text.splitlines(keepends=True))) == list(split_sentences(text))


def test_a_lead_in_reaches_the_end_of_a_list_that_is_too_long_to_hold(monkeypatch):
    monkeypatch.setattr("conll05.text.reading._HELD", 1000)
    _, *items = stream_sentences([f"{MUST_NOT}:\n", *["- keep a dog\n"] * 500])
    assert [item.lead_in for item in items] == [MUST_NOT] * 500


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        (
            [Block("keep a dog", "item", 1, True), Block("It barks.", depth=1), Block("sublet it", "item", 1)],
            "[M] keep a dog | It barks . | [M] sublet it",
        ),
        ([Block("keep a dog", "item", 1, True), Block("Pay", "item", 1, True)], "[M] keep a dog | Pay"),
        ([Block("Rent", "heading"), Block("Pay", "item", 1, True)], "Rent | Pay"),
        ([Block("1. keep a dog"), Block("2. sublet it"), Block("Go.")], "[M] keep a dog | [M] sublet it | Go ."),
        ([Block("• keep a dog\n• sublet it")], "[M] keep a dog | [M] sublet it"),
    ],
)
def test_a_documents_lists_have_their_lead_ins(blocks, expected):
    blocks = [Block(f"{MUST_NOT}:"), *blocks]
    sentences = list(block_sentences(blocks))
    assert read(sentences) == f"M : | {expected}"
    assert all(text_of(blocks)[sentence.start :].startswith(sentence.text) for sentence in sentences)


@pytest.mark.parametrize(
    "text", ["Add <script> and </script> to it.", "Type *this* or &amp; here.", "1. is a number.", "* is a star."]
)
def test_a_blocks_text_is_not_taken_for_markup(text):
    (sentence,) = block_sentences([Block(text)])
    assert "".join(sentence.tokens) == text.replace(" ", "")


def test_a_line_break_that_was_asked_for_ends_a_sentence_unless_it_goes_on():
    assert read(block_sentences([Block("He sold\na goat to\nKim\nLee paid")])) == "He sold a goat to Kim | Lee paid"
