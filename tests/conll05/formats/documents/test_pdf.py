import re
import textwrap
from pathlib import Path

import pytest

from conll05._support.errors import InputError
from conll05.formats.documents.pdf import read_blocks
from conll05.text.blocks import Block

SAMPLES = Path(__file__).parent / "pdfs"
STORY = (
    "The council met on Monday to discuss the budget for the coming year, and several members spoke against the "
    "plan, which would have closed two libraries and a school. After a long debate the mayor said that the city had "
    "not approved the contract with Norvik, and that the auditors would publish their findings in the spring."
)
PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def at(x, y, text, size=10, font="F"):
    """Set text `y` points from the top. `^1` is a raised number."""
    escaped = re.sub(r"[()]", r"\\\g<0>", text)
    raised = re.sub(r"\^(\d+)", rf")Tj /{font} 6 Tf 4 Ts (\1)Tj /{font} {size} Tf 0 Ts (", escaped)
    return f"BT /{font} {size} Tf {x} {792 - y} Td ({raised})Tj ET\n"


def column(lines, x=72, y=100, step=12):
    return "".join(at(x, y + step * number, line) for number, line in enumerate(lines) if line)


@pytest.fixture
def read(tmp_path):
    def read(*pages):
        encoding = "/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi]>>"
        fonts = "".join(
            f"/{name}<</Type/Font/Subtype/Type1/BaseFont/{font}{encoding}>>"
            for name, font in [("F", "Helvetica"), ("B", "Helvetica-Bold")]
        )
        kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
        objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
        for page in pages:
            objects.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
            resources = f"/MediaBox[0 0 612 792]/Resources<</Font<<{fonts}>>>>"
            objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects)} 0 R{resources}>>")
        body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
        (tmp_path / "a.pdf").write_bytes(f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("cp1252"))
        return list(read_blocks(tmp_path / "a.pdf"))

    return read


def story_pages(count):
    lines = textwrap.wrap(STORY, 45)
    assert len(lines) == 8
    return [column(lines[start : start + 8 // count]) for start in range(0, 8, 8 // count)]


def test_a_sentence_runs_on_under_a_running_head():
    (block,) = read_blocks(SAMPLES / "header.pdf")
    assert "the city had not approved the contract" in block.text
    assert block.text.endswith("The builder sold the land to a neighbour before anyone could object.")
    assert "Annual" not in block.text


def test_columns_are_read_in_order_though_stored_by_row():
    left, right = read_blocks(SAMPLES / "two-columns-by-row.pdf")
    assert left.text.startswith("The farmer sold a goat to the butcher")
    assert right.text.startswith("Police closed the road near the bridge")


def test_an_empty_password_opens():
    assert list(read_blocks(SAMPLES / "empty-password-aes256.pdf")) == [Block("The farmer sold a goat.")]


def test_a_real_password_is_named(tmp_path):
    content = (SAMPLES / "empty-password-aes256.pdf").read_bytes()
    (tmp_path / "a.pdf").write_bytes(re.sub(rb"(/U\s*<)\w{8}", rb"\g<1>00000000", content))  # another password's hash
    with pytest.raises(InputError, match="needs a password"):
        read_blocks(tmp_path / "a.pdf")


@pytest.mark.parametrize("count", [2, 4])
@pytest.mark.parametrize("y", [50, 740])
@pytest.mark.parametrize(
    "margins",
    [
        ["1", "2", "3", "4"],
        ["i", "ii", "iii", "iv"],
        ["- 7 -", "- 8 -", "- 9 -", "- 10 -"],
        [f"Page {number} of 4" for number in range(1, 5)],
        [f"Report for 2020, sheet {number}" for number in range(1, 5)],
        ["Do not pass this on."] * 4,
    ],
)
def test_margins_are_dropped(read, margins, y, count):
    pages = [page + at(72, y, margin) for page, margin in zip(story_pages(count), margins, strict=False)]
    assert read(*pages) == [Block(STORY)]


@pytest.mark.parametrize("heads", [["Ann Lee", "Budgets"] * 2, ["Budgets"] * 3 + ["Audits"]])
def test_heads_may_alternate_or_change_with_the_chapter(read, heads):
    assert read(*(page + at(72, 50, head) for page, head in zip(story_pages(4), heads, strict=True))) == [Block(STORY)]


def test_text_that_merely_repeats_is_kept(read):
    page = column(["The motion was carried.", "", *textwrap.wrap(STORY, 80), "", "Nobody objected."])
    assert [block.text for block in read(page, page, page)] == [
        "The motion was carried.",
        STORY,
        "Nobody objected.",
    ] * 3
    assert read(*[column(textwrap.wrap(STORY, 80))] * 2) == [Block(STORY)] * 2


def test_a_sentence_runs_on_past_a_footnote(read):
    first, second = story_pages(2)
    first = first + at(72, 700, "^1See the minutes.", size=8)
    assert read(first, second) == [Block(STORY), Block("See the minutes.")]


def test_columns_under_a_title(read):
    lines = textwrap.wrap(STORY, 45)
    title = at(150, 60, "The Council and the Budget", size=18)
    blocks = read(column(lines[4:], x=320) + column(lines[:4]) + title)
    assert blocks == [Block("The Council and the Budget", "heading"), Block(STORY)]


def test_a_bold_heading_needs_no_gap(read):
    blocks = read(at(72, 88, "Talks fail", font="B") + column(textwrap.wrap(STORY, 80)))
    assert blocks == [Block("Talks fail", "heading"), Block(STORY)]


def test_double_spaced_paragraphs(read):
    lines = textwrap.wrap(STORY, 70, initial_indent="      ")
    assert read(column(lines * 2, step=24)) == [Block(STORY)] * 2


def test_lists_keep_their_nesting(read):
    lines = [(72, "The tenant must not:"), (90, "1. keep a dog;"), (90, "2. alter the flat, or:")]
    lines += [(110, "• paint the walls"), (110, "• move the doors"), (90, "3. sublet it."), (72, "The owner agrees.")]
    assert read("".join(at(x, 100 + 12 * row, text) for row, (x, text) in enumerate(lines))) == [
        Block("The tenant must not:"),
        Block("keep a dog;", "item", 1, True),
        Block("alter the flat, or:", "item", 1),
        Block("paint the walls", "item", 2, True),
        Block("move the doors", "item", 2),
        Block("sublet it.", "item", 1),
        Block("The owner agrees."),
    ]


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["The \x01rm has not fin-", "ished the long-", "term plan."], "The firm has not finished the long-term plan."),
        (["Norvik^12 sold 10^6 goats in 2010^4 too.^3"], "Norvik sold 10^6 goats in 2010 too."),
        (["The prize was given to", "J. Smith on the day of May", "12. He took it."], None),
    ],
)
def test_words_are_whole(read, lines, text):
    assert read(column(lines)) == [Block(text or " ".join(lines))]


def test_a_watermark_is_dropped(read):
    assert read(story_pages(1)[0] + "BT /F 40 Tf .7 .7 -.7 .7 100 620 Tm (DRAFT)Tj ET") == [Block(STORY)]


def test_scans_are_reported_and_blank_pages_are_not(read, caplog):
    with pytest.raises(InputError, match="OCR"):
        read(PICTURE + "\n" + at(300, 740, "1"))
    assert read(*story_pages(1), "", PICTURE) == [Block(STORY)]
    assert "1 of its 3 pages have no text" in caplog.text


def test_a_browsers_drawn_bullets_make_a_list_that_goes_on_over_the_page(read):
    def item(y, text):
        return f"92 {793 - y} 3 3 re f\n" + at(102, y, text)

    first = at(72, 100, "The tenant must not:") + item(112, "keep a dog") + item(124, "paint the walls")
    assert read(first, item(100, "sublet the flat")) == [
        Block("The tenant must not:"),
        Block("keep a dog", "item", 1, True),
        Block("paint the walls", "item", 1),
        Block("sublet the flat", "item", 1),
    ]


def test_a_sentence_runs_on_past_a_figure(read):
    lines = textwrap.wrap(STORY, 45)
    figure = at(150, 100, "Costs") + at(72, 140, "Figure 1: The budget")
    blocks = read(column(lines[:3]), figure + column(lines[3:], y=200))
    assert [block.text for block in blocks] == [STORY, "Costs", "Figure 1: The budget"]


def test_a_head_that_counts_the_pages_needs_no_gap(read):
    heads = [at(72, 86, title) + at(500, 86, str(page)) for page, title in enumerate(["Aa", "Bb", "Cc", "Dd"], 7)]
    assert read(*(head + page for head, page in zip(heads, story_pages(4), strict=True))) == [Block(STORY)]


def test_line_numbers_are_dropped(read):
    lines = textwrap.wrap(STORY, 28)
    assert read(column(lines) + column(map(str, range(1, len(lines) + 1)), x=40)) == [Block(STORY)]
