"""Lists whose bullets and numbers are typed: where each item begins, where the list ends, and how lists nest.

A bullet always marks an item. A dash or a number may also begin a line of wrapped prose, so it marks an item only if
the line before it leads up to a list, or if others like it follow.
"""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from conll05._support.patterns import lazy_regex
from conll05.core.english import MODALS, NEGATORS
from conll05.text.lines import FULL, NARROWEST, ends_early, may_end
from conll05.text.stand_in import is_abbreviation, is_number_word
from conll05.text.words import OPENERS, may_be_verb

_BULLETS = "•◦‣⁃▪▫●○■□◆◇►▸▶➢➤✓✔☐☑·∙\uf0a7\uf0b7"  # the last two are Word's, from its symbol fonts
_MARKER = lazy_regex(
    rf"""
    (?P<indent>\s*+)
    (?: (?P<bullet>[{_BULLETS}]) \ufe0f? \s*+
      | (?P<dash>[-–—*+]) \s++ (?:\[[ xX]\]\s++)?                                  # perhaps with a tick box
      | \(? (?P<section>\d{{1,2}}\.){{0,4}}
        (?P<label>\d{{1,3}}|[A-Za-z]|[ivx]{{2,5}}|[IVX]{{2,5}}) (?P<closer>\.?\)|\.) \s++
    )
    (?=\W*+(?P<first>\w++))
    """,
    regex.VERBOSE,
)
_BULLET_IN_A_LINE = lazy_regex(r"(?<=\S[^\S\n]+)•\s")
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = [tens + units for tens in ("", "x", "xx") for units in _ROMAN_UNITS]
_ROMAN_ONE = frozenset({1, 9})  # the values of "i", which is also the ninth letter
_BEFORE_A_VERB = MODALS | NEGATORS | {"to"}
_DEEPEST = 9  # levels, as in Word


class Marker(NamedTuple):
    """What may be an item's marker, at the start of a line."""

    line: int
    length: int
    indent: int
    style: str  # "•" for any bullet, a dash, or a kind of label, such as "1.", "1.1." or "a)"
    values: frozenset[int]  # what its label counts: "i" is 1 or 9. Empty for bullets and dashes.
    first_word: str  # of the item's text
    bullet: str | None = None  # as it is drawn, which tells an inner list from an outer one

    @property
    def is_capitalised(self) -> bool:
        return self.first_word[:1].isupper()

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


class Cut(NamedTuple):
    """Where a block begins. The characters from `start` to `end` are its marker, if it is an item."""

    start: int
    end: int
    marker: Marker | None = None


class Nesting:
    """The typed lists that are open at some point of a text, the outermost first."""

    def __init__(self) -> None:
        self.latest: list[Marker] = []  # the last marker of each

    def place(self, marker: Marker) -> tuple[int, bool]:
        """Return the depth of the next item, and whether it opens a list. After "1.", "(a)" gives (2, True)."""
        alike = [level for level, last in enumerate(self.latest) if _are_alike(marker, last)]
        continued = [level for level in alike if marker.follows(self.latest[level])]
        if continued:
            level, opens_list = continued[-1], False
        elif alike and marker.values != _ROMAN_ONE:  # the count starts again, or skips; but (i) goes inside (a)
            level, opens_list = alike[-1], marker.could_be_first
        else:
            level, opens_list = len([last for last in self.latest if last.indent <= marker.indent + 1]), True
        level = min(level, _DEEPEST - 1)
        self.latest[level:] = [marker]
        return level + 1, opens_list

    def close(self, indent: int = 0) -> int:
        """End the lists that a paragraph with this indent is outside, and return its depth."""
        self.latest = [last for last in self.latest if last.indent + 1 < indent]
        return len(self.latest)


def _are_alike(marker: Marker, other: Marker) -> bool:
    """Tell whether two markers could be of one list. Their indents may differ by one, as those of " 9." and "10."."""
    return marker.style == other.style and marker.bullet == other.bullet and abs(marker.indent - other.indent) <= 1


def list_cuts(paragraph: str) -> Iterator[Cut]:
    """Find the items in a paragraph of plain text, and the place where a list runs straight on into prose."""
    lines = paragraph.splitlines(keepends=True)
    markers = [marker for number, line in enumerate(lines) if (marker := marker_of(line, number))]
    if not markers and "•" not in paragraph:
        return
    full = FULL * max(NARROWEST, *map(len, lines))
    items = _items(markers, lines, full)
    position, item = 0, None
    for number, line in enumerate(lines):
        if number in items:
            item = items[number]
            yield Cut(position, position + item.length, item)
        elif item and line[: item.indent + 1].lstrip()[:1].isupper() and ends_early(lines, number - 1, full):
            item = None
            yield Cut(position, position)
        yield from _bullets_in(line, position, items.get(number))
        position += len(line)


def typed_cuts(text: str, is_in_list: bool) -> Iterator[Cut]:
    """Find the items that were typed by hand in a block of a document. `is_in_list` tells if one is due.

    A bullet, a dash or "(a)" marks an item. "1." and "*" are text, unless a colon or another item leads up to them.
    """
    position = 0
    for line in text.splitlines(keepends=True):
        marker = marker_of(line)
        if marker and (_may_be_initial(marker) or (marker.style.endswith((".", "*", "+")) and not is_in_list)):
            marker = None
        if marker:
            yield Cut(position, position + marker.length, marker)
        yield from _bullets_in(line, position, marker)
        is_in_list = bool(marker) or line.rstrip().endswith(":")
        position += len(line)


def _bullets_in(line: str, position: int, opening: Marker | None) -> Iterator[Cut]:
    """Find the bullets of a list that was pasted as one line, which begins at `position` with the `opening` marker."""
    for match in _BULLET_IN_A_LINE.finditer(line, opening.length if opening else 0) if "•" in line else ():
        marker = Marker(0, len(match[0]), opening.indent if opening else 0, "•", frozenset(), "", "•")
        yield Cut(position + match.start(), position + match.end(), marker)


def marker_of(line: str, number: int = 0) -> Marker | None:
    """Return what looks like a list's marker at the start of a line, such as "• " or "(b) ". It may yet be none."""
    if not (match := _MARKER.match(line)):
        return None
    label, values = match["label"], set()
    if not label:
        style = match["dash"] or "•"
    elif label.isdigit():
        style, values = "1." * len(match.captures("section")) + "1" + match["closer"], {int(label)}
    else:
        style = ("A" if label.isupper() else "a") + match["closer"]
        values = {ord(label.lower()) - ord("a") + 1} if len(label) == 1 else set()
        if label.lower() in _ROMAN:
            values.add(_ROMAN.index(label.lower()))
    return Marker(number, match.end(), len(match["indent"]), style, frozenset(values), match["first"], match["bullet"])


def _runs(markers: list[Marker]) -> list[list[Marker]]:
    """Group the markers that could be one list: those of one style that count upwards."""
    runs: list[list[Marker]] = []
    by_style: dict[str, list[list[Marker]]] = {}
    for marker in markers:
        earlier = by_style.setdefault(marker.style, [])
        run = next((run for run in reversed(earlier[-2:]) if marker.follows(run[-1])), [])  # as in (a) (i) (ii) (b)
        if not run:
            earlier.append(run)
            runs.append(run)
        run.append(marker)
    return runs


def _items(markers: list[Marker], lines: list[str], full: float) -> dict[int, Marker]:
    """Return the markers that are items, by line: each run, from the first of its markers that opens a list."""
    items: list[Marker] = []
    for run in _runs(markers):
        if _are_initials(run, lines):
            continue
        for place, marker in enumerate(run):
            is_nested = items and items[0].line < marker.line and items[0].indent < marker.indent
            if (is_nested and marker.could_be_first) or _opens_list(marker, run[place + 1 : place + 3], lines, full):
                items += run[place:]
                break
    return {marker.line: marker for marker in items}


def _may_be_initial(marker: Marker) -> bool:
    """Tell "A. Smith" from "A. The tenant" and "A. Pay"."""
    word = marker.first_word.lower()
    return marker.style == "A." and marker.is_capitalised and word not in OPENERS and not may_be_verb(word)


def _are_initials(run: list[Marker], lines: list[str]) -> bool:
    """Tell whether letters only happen to be in order: they begin after A, or a sentence runs on into one of them."""
    if run[0].style != "A." or any(not marker.is_capitalised or marker.first_word.lower() in OPENERS for marker in run):
        return False
    lines_before = [lines[marker.line - 1].strip() if marker.line else "" for marker in run]
    awaits_verbs = not lines_before[0] or lines_before[0].endswith(":") or lines_before[0].split()[-1] in _BEFORE_A_VERB
    if awaits_verbs and not any(map(_may_be_initial, run)):
        return False
    runs_on = any(line and not may_end(line) and not line.endswith(("; and", "; or")) for line in lines_before)
    return runs_on or not run[0].could_be_first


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
