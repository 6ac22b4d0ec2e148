"""What stands at the edges of a PDF's pages and is no part of its text: running heads, page and line numbers."""

from collections import Counter
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

import regex

from conll05.formats.documents.pdf_lines import Line, Rows, ends_sentence, is_smaller, joined, usual_size

MOST_ROWS = 3  # of a head or foot
_NEARBY = 4  # pages to either side: two more left-hand pages, of which one may open a chapter
_APART = 1.4  # times the spacing of the text's lines
_MOST_APART = 2.6  # ems; more than double spacing
_LONG = 0.8  # of the page's longest line
_FEWEST_LINE_NUMBERS = 10

_ROMAN = r"(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_PAGE_NUMBER = regex.compile(
    rf"[-–—\[(| ]*(?:(?P<word>page|p\.) ?)?(?:\d{{1,4}}|{_ROMAN})(?: ?(?:of|/) ?\d+)?[-–—\])| ]*", regex.IGNORECASE
)
_NUMBER = regex.compile(r"\d{1,9}")


class Edge(NamedTuple):
    """The first or last row of a page."""

    parts: list[Line]
    line: Line  # the parts as one
    is_apart: bool  # from the rest of the page
    is_far: bool  # further than one paragraph is from the next
    is_prose: bool  # it ends like a clause, or is as long as a wrapped line


def without_line_numbers(lines: list[Line]) -> list[Line]:
    """Drop the numbers that count a page's lines from the side of the text, as in a manuscript or a court's filing."""
    words = [line for line in lines if not _NUMBER.fullmatch(line.text)]
    left, right = min((line.left for line in words), default=0), max((line.right for line in words), default=0)
    beside = {line for line in lines if _NUMBER.fullmatch(line.text) and (line.right < left or line.left > right)}
    numbers = {int(line.text) for line in beside}
    if sum(number + 1 in numbers for number in numbers) < _FEWEST_LINE_NUMBERS:
        return lines
    return [line for line in lines if line not in beside]


def drop_margins(pages: list[Rows]) -> None:
    """Take the heads and feet off these pages, a row at a time from the outside in."""
    size = usual_size(line for rows in pages for row in rows for line in row)
    gaps = [below[0].baseline - above[0].baseline for rows in pages for above, below in pairwise(rows)]
    apart = min(_APART * median_low(gaps or [size]), _MOST_APART * size)
    for end in (0, -1):
        for _ in range(MOST_ROWS):
            edges = {page: _edge(rows, end, apart) for page, rows in enumerate(pages) if rows}
            for page in _pages_with_margin(edges, size):
                del pages[page][end]


def _edge(rows: Rows, end: int, apart: float) -> Edge:
    """Return the top row if `end` is 0, or the bottom one. A head of several rows is set apart as a whole."""
    outermost = (rows if end == 0 else rows[::-1])[: MOST_ROWS + 1]
    gaps = [abs(row[0].baseline - inner[0].baseline) for row, inner in pairwise(outermost)]
    parts, line = outermost[0], joined(outermost[0])
    widest = max(part.right - part.left for row in rows for part in row)
    is_long = any(part.right - part.left > _LONG * widest for part in parts)
    is_prose = is_long or ends_sentence(line.text) or line.text.endswith((",", ";", ":"))
    far = max(apart, _MOST_APART * line.size)
    is_apart = not gaps or gaps[0] > apart or (max(gaps) > far and not is_prose)
    return Edge(parts, line, is_apart, bool(gaps) and gaps[0] > far, is_prose)


def _pages_with_margin(edges: dict[int, Edge], size: float) -> set[int]:
    found = {page for page in edges if _is_page_number(edges[page], size) or _is_running(page, edges, size)}
    # A short chapter's head shows only once, but stands where the other pages have theirs.
    places = Counter(_place(edges[page].line) for page in found if edges[page].is_apart)
    usual = {place for place, count in places.items() if count > len(edges) / 2}
    return found | {page for page, edge in edges.items() if edge.is_apart and _place(edge.line) in usual}


def _place(line: Line) -> tuple[int, float]:
    return round(line.baseline), line.size


def _is_page_number(edge: Edge, size: float) -> bool:
    match = _PAGE_NUMBER.fullmatch(edge.line.text)
    return bool(match and (edge.is_apart or match["word"] or is_smaller(edge.line.size, size)))


def _is_running(page: int, edges: dict[int, Edge], size: float) -> bool:
    """Tell whether a row comes again, in the same place on a page nearby, and does not look like the text."""
    parts, line, is_apart, is_far, is_prose = edges[page]
    nearby = [other for other in range(page - _NEARBY, page + _NEARBY + 1) if other != page and other in edges]
    level = [other for other in nearby if abs(edges[other].line.baseline - line.baseline) < line.size / 2]
    repeats = [other for other in level if _says_the_same(line.text, edges[other].line.text, other - page)]
    is_on_every_page = bool(repeats) and repeats == nearby
    if len(parts) > 1 and any(edges[other].line.text != line.text for other in repeats) and len(repeats) > 1:
        return True  # a title in one corner, and the page's number in the other
    if is_smaller(size, line.size):  # a heading, unless it is always there
        return is_on_every_page and is_apart
    if sum(_counts_pages(parts, edges[other].parts, other - page) for other in level) > 1:
        return True
    if is_prose and not is_far and not is_smaller(line.size, size):
        return False
    if ends_sentence(line.text) and len(repeats) < len(nearby) // 2:  # as the footnote "Ibid." may come twice
        return False
    if not is_apart:
        return is_on_every_page and (line.text[0].isupper() or line.text[0].isdigit())
    if len(repeats) == 1 and len(nearby) > _NEARBY:  # in a long file, the label "Note" may top two pages by chance
        return len(parts) > 1 or is_smaller(line.size, size)
    return bool(repeats)


def _says_the_same(text: str, other: str, pages_on: int) -> bool:
    """Tell whether two rows differ in nothing but the page's number."""
    if _NUMBER.sub("0", text) != _NUMBER.sub("0", other):
        return False
    numbers = zip(_NUMBER.findall(text), _NUMBER.findall(other), strict=True)
    return all(int(later) - int(number) in (0, pages_on) for number, later in numbers)


def _counts_pages(row: list[Line], other: list[Line], pages_on: int) -> bool:
    """Tell whether two rows hold their pages' numbers at either end, as "12 Methods" and "Results 13" do."""
    return any(number + pages_on in _outer_numbers(other) for number in _outer_numbers(row))


def _outer_numbers(row: list[Line]) -> list[int]:
    """Return the numbers that stand alone at a row's ends. That of a footnote is followed by a sentence."""
    if ends_sentence(row[-1].text):
        return []
    return [int(line.text) for line in (row[0], row[-1]) if _NUMBER.fullmatch(line.text)]
