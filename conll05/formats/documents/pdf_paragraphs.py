"""Paragraphs, headings and items of lists, told from the size, spacing and indents of a PDF's lines."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex

from conll05.formats.documents.pdf_lines import Line, Rows, ends_sentence, is_same_size, is_smaller, joined, usual_size
from conll05.text.blocks import Block
from conll05.text.broken_words import mended_words
from conll05.text.lists import Marker, marker_of
from conll05.text.stand_in import is_abbreviation
from conll05.text.traced import traced

# Distances are in ems: multiples of the size of the type.
_CELL_GAP = 2.5  # wider than a space in a justified line
_INDENT = 0.6
_DEEPEST_INDENT = 8
_WIDEST_SPACING = 2.6  # double spacing is 2.3 or 2.4
_SINGLE_SPACING = 1.25
_PARAGRAPH_GAP = 1.17  # times the spacing of lines; Texinfo's paragraphs are 1.23 apart
_TALL_LINE = 1.4  # times the same; a formula or a word in another font pushes its line down
_SHORT = 0.6  # of a column's width
_LONGEST_HEADING = 3  # lines

_CAPTION = regex.compile(r"(?:Figure|Fig\.|Table) [\dIVX.]*[\dIVX][:.] ", regex.IGNORECASE)


@dataclass
class Paragraph:
    lines: list[Line]
    margin: float  # the left of its column
    marker: Marker | None
    is_full: bool = False  # its last line reaches the column's right edge

    @property
    def indent(self) -> float:
        return self.lines[0].left - self.margin


def blocks_of_columns(columns: list[Rows]) -> Iterator[Block]:
    """Yield the blocks of a document's columns, which come in reading order."""
    cells = [[cell for row in rows for cell in _cells(row)] for rows in columns]
    size = usual_size(line for lines in cells for line in lines)
    spacing = _usual_spacing(cells)
    paragraphs = [_paragraphs(lines, margin, spacing) for lines, margin in zip(cells, _margins(cells), strict=True)]
    return _blocks(_run_on(paragraphs, size), size)


def _cells(row: list[Line]) -> list[Line]:
    """Join the parts of a row, unless they are as far apart as a table's cells. A marker stays with its item."""
    cells = [[row[0]]]
    for before, line in pairwise(row):
        marker = marker_of(f"{before.text} {line.text}")
        is_marker = before is row[0] and marker and marker.length > len(before.text)
        if is_marker or line.left - before.right < _CELL_GAP * line.size:
            cells[-1].append(line)
        else:
            cells.append([line])
    return [joined(cell) for cell in cells]


def _usual_spacing(columns: list[list[Line]]) -> dict[float, float]:
    """Return the commonest step from line to line, for each size of type, where a sentence is seen to go on."""
    steps = Counter(
        (line.size, round(line.baseline - above.baseline, 1))
        for lines in columns
        for above, line in pairwise(lines)
        if line.size == above.size and line.text[0].islower() and not ends_sentence(above.text)
        if 0 < line.baseline - above.baseline < _WIDEST_SPACING * line.size
    )
    return dict(size_and_step for size_and_step, _ in reversed(steps.most_common()))


def _margins(columns: list[list[Line]]) -> Iterator[float]:
    """Yield each column's left margin. A page that is all inside a list keeps that of the page before."""
    margin, indents = 0.0, set[int]()
    for lines in columns:
        left = min(line.left for line in lines)
        if round(left) not in indents or left - margin > _DEEPEST_INDENT * lines[0].size:
            margin = left
        indents = {round(line.left) for line in lines}
        yield margin


def _paragraphs(lines: list[Line], margin: float, spacing: dict[float, float]) -> list[Paragraph]:
    """Cut one column into paragraphs."""
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    paragraphs: list[Paragraph] = []
    for line in lines:
        marker = marker_of(line.text)
        if paragraphs and _goes_on(paragraphs[-1], line, marker, right, spacing):
            paragraphs[-1].lines.append(line)
        else:
            paragraphs.append(Paragraph([line], margin, None if _is_initial(marker, paragraphs) else marker))
        paragraphs[-1].is_full = line.right - left > _SHORT * (right - left)
    return paragraphs


def _is_initial(marker: Marker | None, before: list[Paragraph]) -> bool:
    """Tell whether a marker is the "J." of "J. Smith", which neither opens a list nor follows an item."""
    if not marker or marker.style != "A." or marker.could_be_first:
        return False
    return not any(other.marker and other.marker.style == "A." and marker.follows(other.marker) for other in before)


def _goes_on(
    paragraph: Paragraph, line: Line, marker: Marker | None, right: float, spacing: dict[float, float]
) -> bool:
    """Tell whether a line belongs to the paragraph above it, in a column that ends at `right`."""
    above, em = paragraph.lines[-1], line.size
    step = line.baseline - above.baseline
    if not 0 < step < _WIDEST_SPACING * em or line.right < above.left:
        return False
    is_finished = ends_sentence(above.text) or above.text.endswith(":")
    is_short = _had_room(above, line, right)
    is_wrapped = paragraph.is_full and not (is_finished or is_short or marker) and above.is_bold == line.is_bold
    larger = max(em, above.size)
    lines_down = step / spacing.get(larger, _SINGLE_SPACING * larger)
    is_apart = lines_down > _PARAGRAPH_GAP
    if marker:  # unless a wrapped line happens to begin with a number or a dash
        is_next = paragraph.marker and line.left < paragraph.lines[0].left + _INDENT * em
        if marker.style == "•" or is_next or is_apart or is_short or (is_finished and marker.could_be_first):
            return False
    if is_wrapped and (not is_apart or (lines_down < _TALL_LINE and not line.text[0].isupper())):
        return True
    if line.text[0].islower() and not is_finished and paragraph.is_full:
        return not is_apart or (not is_short and is_same_size(above.size, em))
    if is_apart or not is_same_size(above.size, em) or (above.is_bold != line.is_bold and is_short):
        return False
    if not is_finished:
        is_unwrapped = is_short and not paragraph.is_full and not line.is_bold
        return line.text[0].islower() or not is_unwrapped
    shift = (line.left - above.left) / em
    is_first = len(paragraph.lines) == 1
    if paragraph.marker and is_first:
        return not is_short and shift > -_INDENT
    return not is_short and shift < _INDENT and (is_first or shift > -_INDENT)


def _had_room(line: Line, below: Line, right: float) -> bool:
    """Tell whether the first word of the line below would have fitted on this one."""
    word = below.text.split()[0]
    width = (below.right - below.left) * len(word) / len(below.text)
    return line.right + width + 2 * line.size < right  # two ems allow for the space, and for wide letters


def _run_on(columns: list[list[Paragraph]], size: float) -> list[Paragraph]:
    """Join each paragraph that a column's end has cut. Footnotes and captions that stood in between come after it."""
    paragraphs: list[Paragraph] = []
    last_of_text = None
    unfinished = None  # the last of the column before, whose rest may come after a figure or a table
    for column in columns:
        text = [paragraph for paragraph in column if not _is_aside(paragraph, size)]
        for paragraph in column:
            cut = None
            if text and paragraph is text[0] and last_of_text and _is_rest_of(last_of_text, paragraph):
                cut = last_of_text
            elif not text and paragraph is column[0] and paragraphs and _is_rest_of(paragraphs[-1], paragraph):
                cut = paragraphs[-1]  # pages of small print
            elif unfinished and _follows_caption(paragraphs[-1], paragraph) and _is_rest_of(unfinished, paragraph):
                cut, unfinished = unfinished, None
            if cut:
                cut.lines += paragraph.lines
                cut.is_full = paragraph.is_full
            else:
                paragraphs.append(paragraph)
            if not _is_aside(paragraph, size):
                last_of_text = cut or paragraph
        if text and last_of_text:
            unfinished = last_of_text if last_of_text.is_full else None
    return paragraphs


def _is_aside(paragraph: Paragraph, size: float) -> bool:
    """Tell whether a paragraph is a footnote or a caption."""
    return is_smaller(paragraph.lines[0].size, size) or bool(_CAPTION.match(paragraph.lines[0].text))


def _follows_caption(before: Paragraph, paragraph: Paragraph) -> bool:
    """Tell whether text starts again in mid-sentence under a caption."""
    return bool(_CAPTION.match(before.lines[0].text)) and paragraph.lines[0].text[0].islower()


def _is_rest_of(cut: Paragraph, paragraph: Paragraph) -> bool:
    last, first = cut.lines[-1], paragraph.lines[0]
    if paragraph.marker or not is_same_size(last.size, first.size):
        return False
    if first.text[0].islower():
        return not ends_sentence(last.text) or cut.is_full
    is_open = not ends_sentence(last.text) or is_abbreviation(last.text.split()[-1])
    is_flush = paragraph.indent < cut.indent + _CELL_GAP * first.size  # unlike the labels of a figure
    return is_open and is_flush and cut.is_full and last.is_bold == first.is_bold


def _blocks(paragraphs: list[Paragraph], size: float) -> Iterator[Block]:
    """Tell headings and items from paragraphs. An item is inside those before it that are less indented."""
    items: list[Paragraph] = []  # the latest of each open list, from the outermost in
    for paragraph in paragraphs:
        text, first = _text(paragraph), paragraph.lines[0]
        if _is_heading(paragraph, size):
            items = []
            yield Block(text, "heading")
        elif paragraph.marker:
            depth = _depth(paragraph, items)
            opens_list = depth == len(items) or not _is_in_list_of(items[depth], paragraph)
            items[depth:] = [paragraph]
            yield Block(text[paragraph.marker.length :], "item", depth + 1, opens_list)
        else:
            if not items or not is_smaller(first.size, items[-1].lines[0].size):  # a footnote ends no list
                items = [item for item in items if item.indent + _INDENT * first.size < paragraph.indent]
            yield Block(text, depth=len(items))


def _depth(item: Paragraph, outer: list[Paragraph]) -> int:
    """Count the open lists that an item is inside."""
    em = item.lines[0].size
    for depth in reversed(range(len(outer))):
        if _is_in_list_of(outer[depth], item) and abs(item.indent - outer[depth].indent) < em:
            return depth
    if outer and outer[-1].lines[-1].text.endswith(":") and item.indent > outer[-1].indent - em:
        return len(outer)  # "(a)" may stand right under the "1." that leads in to it
    return sum(other.indent + _INDENT * em < item.indent for other in outer)


def _is_in_list_of(earlier: Paragraph, item: Paragraph) -> bool:
    one, other = earlier.marker, item.marker
    return bool(one and other and one.style == other.style and other.follows(one))


def _is_heading(paragraph: Paragraph, size: float) -> bool:
    lines = paragraph.lines
    is_bulleted = paragraph.marker and not paragraph.marker.values
    stands_out = is_smaller(size, lines[0].size) or all(line.is_bold for line in lines)
    is_title = len(lines) <= _LONGEST_HEADING and not lines[-1].text.endswith((".", ":", ";", ","))
    return stands_out and is_title and not is_bulleted


def _text(paragraph: Paragraph) -> str:
    wrapped = "\n".join(line.text for line in paragraph.lines)
    return traced(wrapped).edited(mended_words(wrapped)).text.replace("\n", " ")
