"""The order in which a page is read: down each column, and the columns from left to right."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from conll05.formats.documents.pdf_lines import Line, Rows, rows_of

_NARROWEST_COLUMN = 7  # ems; what is narrower is a list's marker or a table's cell, and is read with its row
_LEAST_OFFSET = 50  # points from the first column to the second; a smaller step is an indent
_FEWEST_LINES = 3  # in two columns together; two side by side may be one line with a wide space
_MOST_GUTTERS = 6  # that are tried on a page
_APART = 2.5  # ems between rows; more than double spacing


class Columns(NamedTuple):
    """The rows from `start` up to `end`, which nothing crosses at the place `gutter`."""

    lines: int  # how many show it
    start: int
    end: int
    gutter: float


def columns_of(rows: Rows) -> Iterator[Rows]:
    """Yield the rows of each column, and of what spans the page above or below the columns, in reading order."""
    starts = Counter(round(line.left) for row in rows for line in row if _is_wide(line))
    leftmost = min(starts, default=0)
    gutters = [left - 1 for left, _ in starts.most_common() if left > leftmost + _LEAST_OFFSET]
    best = max((found for gutter in gutters[:_MOST_GUTTERS] for found in _beside(gutter, rows)), default=None)
    if best is None:
        if rows:
            yield rows
        return
    lines = [line for row in rows[best.start : best.end] for line in row]
    yield from columns_of(rows[: best.start])
    yield from columns_of(rows_of([line for line in lines if line.right <= best.gutter]))
    yield from columns_of(rows_of([line for line in lines if line.right > best.gutter]))
    yield from columns_of(rows[best.end :])


def _is_wide(line: Line) -> bool:
    return line.right - line.left > _NARROWEST_COLUMN * line.size


def _beside(gutter: float, rows: Rows) -> Iterator[Columns]:
    """Find each run of rows that has text on both sides of a gutter, and none across it."""
    is_crossed = [any(line.left < gutter - line.size / 2 and gutter < line.right for line in row) for row in rows]
    for crossed, run in groupby(range(len(rows)), key=is_crossed.__getitem__):
        if crossed:
            continue
        numbers = list(run)
        start, end = numbers[0], numbers[-1] + 1
        if end < len(rows) and end - start > 1 and _opens_what_follows(gutter, *rows[end - 2 : end]):
            end -= 1
        wide = [line for row in rows[start:end] for line in row if _is_wide(line)]
        on_left = sum(line.right <= gutter for line in wide)
        if len(wide) >= _FEWEST_LINES and on_left > 1 and on_left < len(wide):
            yield Columns(len(wide), start, end, gutter)


def _opens_what_follows(gutter: float, above: list[Line], row: list[Line]) -> bool:
    """Tell whether the last row beside a gutter is a short heading of the text under the columns."""
    return row[-1].right <= gutter and row[0].baseline - above[0].baseline > _APART * above[0].size
