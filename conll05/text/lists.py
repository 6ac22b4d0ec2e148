"""Bullet and numbered lists: where each item begins, and where the list ends.

A bullet always marks an item. A dash or a number may also begin a line of wrapped prose, so it marks an item only if
the line before it leads up to a list, or if others like it follow.
"""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from conll05.text.lines import FULL, NARROWEST, ends_early
from conll05.text.sentences import SENTENCE_BREAK
from conll05.text.stand_in import is_abbreviation, is_number_word
from conll05.text.traced import Edit

_BULLETS = "•◦‣⁃▪▫●○■□◆◇►▸▶➢➤✓✔☐☑·∙\uf0a7\uf0b7"  # the last two are Word's, from its symbol fonts
_MARKER = regex.compile(
    rf"""
    (?P<indent>\s*+)
    (?: (?P<bullet>[{_BULLETS}]) \ufe0f? \s*+
      | (?P<dash>[-–—*+]) \s++ (?:\[[ xX]\]\s++)?                                  # perhaps with a tick box
      | \(? (?:\d{{1,2}}\.){{0,4}} (?P<label>\d{{1,3}}|[A-Za-z]|[ivx]{{2,5}}|[IVX]{{2,5}}) (?P<closer>\.?\)|\.) \s++
    )
    (?=\W*+(?P<first>\w))
    """,
    regex.VERBOSE,
)
_BULLET_IN_A_LINE = regex.compile(r"(?<=\s)•(?=\s)")
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = [tens + units for tens in ("", "x", "xx") for units in _ROMAN_UNITS]


class Marker(NamedTuple):
    """What may be an item's marker, at the start of a line."""

    line: int
    length: int
    indent: int
    style: str  # "•", a dash, or a kind of label, such as "1." or "a)"
    values: frozenset[int]  # what its label counts: "i" is 1 or 9. Empty for bullets and dashes.
    is_capitalised: bool  # said of the item's text

    @property
    def could_be_first(self) -> bool:
        return not self.values or 1 in self.values

    def follows(self, other: "Marker") -> bool:
        """Tell whether this marker could come next after another. Markdown lets every item be number 1."""
        return (
            not self.values
            or any(value - 1 in other.values for value in self.values)
            or self.values == other.values == {1}
        )


def list_breaks(paragraph: str) -> Iterator[Edit]:
    """Put a sentence break in place of each item's marker, and after a list that runs straight on into prose."""
    lines = paragraph.splitlines(keepends=True)
    markers = [marker for number, line in enumerate(lines) if (marker := _marker(number, line))]
    if not markers:
        return
    full = FULL * max(NARROWEST, *map(len, lines))
    items = _items(markers, lines, full)
    position, item = 0, None
    for number, line in enumerate(lines):
        if number in items:
            item = items[number]
            yield Edit(position, position + item.length, SENTENCE_BREAK)
        elif item and line[: item.indent + 1].lstrip()[:1].isupper() and ends_early(lines, number - 1, full):
            item = None
            yield Edit(position, position, SENTENCE_BREAK)
        position += len(line)


def bullets_in_lines(paragraph: str) -> Iterator[Edit]:
    """Find the bullets of a list that was pasted as one line."""
    return (Edit(*match.span(), SENTENCE_BREAK) for match in _BULLET_IN_A_LINE.finditer(paragraph))


def _marker(number: int, line: str) -> Marker | None:
    if not (match := _MARKER.match(line)):
        return None
    label, values = match["label"], set()
    if not label:
        style = match["dash"] or "•"
    elif label.isdigit():
        style, values = "1" + match["closer"], {int(label)}
    else:
        style = ("A" if label.isupper() else "a") + match["closer"]
        values = {ord(label.lower()) - ord("a") + 1} if len(label) == 1 else set()
        if label.lower() in _ROMAN:
            values.add(_ROMAN.index(label.lower()))
    return Marker(number, match.end(), len(match["indent"]), style, frozenset(values), match["first"].isupper())


def _runs(markers: list[Marker]) -> list[list[Marker]]:
    """Group the markers that could be one list: those of one style that count upwards."""
    runs: list[list[Marker]] = []
    latest: dict[str, list[Marker]] = {}
    for marker in markers:
        if marker.style not in latest or not marker.follows(latest[marker.style][-1]):
            latest[marker.style] = []
            runs.append(latest[marker.style])
        latest[marker.style].append(marker)
    return runs


def _items(markers: list[Marker], lines: list[str], full: float) -> dict[int, Marker]:
    """Return the markers that are items, by line: each run, from the first of its markers that opens a list."""
    items: list[Marker] = []
    for run in _runs(markers):
        for place, marker in enumerate(run):
            is_nested = items and items[0].line < marker.line and items[0].indent < marker.indent
            if (is_nested and marker.could_be_first) or _opens_list(marker, run[place + 1 : place + 3], lines, full):
                items += run[place:]
                break
    return {marker.line: marker for marker in items}


def _opens_list(marker: Marker, later: list[Marker], lines: list[str], full: float) -> bool:
    if marker.style == "•":
        return True
    if not later and (marker.style == "A." or (marker.style == "a." and not marker.is_capitalised)):
        return False  # J. Smith; p. 12
    before = lines[marker.line - 1].rstrip() if marker.line else ""
    if not before or before.endswith(":"):
        return True
    after_stop = before.rstrip("\"'”’)").endswith((".", "?", "!"))
    if not later:
        last_word = before.rpartition(" ")[2]
        if is_abbreviation(last_word) or is_number_word(last_word):  # the 13 of "Nov. 13."
            return False
        return after_stop and marker.is_capitalised
    if after_stop or ends_early(lines, marker.line - 1, full):
        return True
    on_every_line = len(later) == 2 and later[-1].line == marker.line + 2
    return on_every_line or (marker.could_be_first and marker.is_capitalised and later[0].is_capitalised)
