import pytest

from conll05.formats.documents.markdown import blocks_of
from conll05.text.blocks import Block


def texts(markdown):
    return [block.text for block in blocks_of(markdown)]


@pytest.mark.parametrize(
    "sentence",
    [
        "Add a <script> tag. Then save it.",
        "Replace <name> with <title> and run it.",
        "<script> tags load code.",
        '<script src="a.js"> loads it.',
        "<dialog> elements stay shut.",
        "Add the\n<style> Tag here.",
        "Put it between <script> and </script> tags.",
        'Add <video src="a.mp4"> or <del> or <img> to it.',
        "<!-- opens a comment.",
    ],
)
def test_a_tag_named_in_prose_loses_nothing(sentence):
    assert texts(f"{sentence}\n\nKim left.") == [sentence.replace("\n", " "), "Kim left."]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("---\n# note\ntitle: A\n\ntags: [a]\n---\nKim left.", ["Kim left."]),
        ('+++\ntitle = "A"\n+++\nKim left.', ["Kim left."]),
        ("---\n\nKim left.\n\n---\n\nLee left.", ["Kim left.", "Lee left."]),
        ("Kim ~~never~~ left.[^1][^2]\n\n[^1]: Lee saw it.\n\n[^3]: Al did.", ["Kim left.", "Lee saw it.", "Al did."]),
        ("Kim left.^[Lee saw it.]", ["Kim left.", "Lee saw it."]),
        ("- [x] Kim left\n- [ ] Lee left", ["Kim left", "Lee left"]),
        ("-\xa0Kim left\n-\xa0Lee left", ["Kim left", "Lee left"]),
        ("| a | b |\n|---|---|\n| Kim | Lee |", ["a", "b", "Kim", "Lee"]),
        ("Run [`make`](a.md) ![a logo](a.png) <b>now</b>.\n\n```\nreturn\n```\n\n    return", ["Run make now."]),
        ("<div>Add a <script> tag.</div>\n\nKim left.", ["Add a <script> tag.", "Kim left."]),
        ("<script>\nrun()\n\nstop()\n</script>\n\n<p hidden>No.</p>\n\n<article>A</article>\n\nB", ["A", "B"]),
        ("> [!NOTE]\n> Kim left.\n\n!!! note\n\n    Lee left.", ["Kim left.", "Note", "Lee left."]),
    ],
)
def test_only_what_a_reader_sees_is_read(markdown, expected):
    assert texts(markdown) == expected


def test_two_lists_stay_two():
    assert blocks_of("# A\n\n1. b\n2. c\n   - d\n\n- e") == [
        Block("A", "heading"),
        Block("b", "item", 1, True),
        Block("c", "item", 1),
        Block("d", "item", 2, True),
        Block("e", "item", 1, True),
    ]
