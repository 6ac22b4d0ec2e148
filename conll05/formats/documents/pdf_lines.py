"""The lines of a PDF's page, and where each stands. A PDF stores no words or paragraphs, only letters and places."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from ctypes import c_double, create_string_buffer
from functools import lru_cache
from itertools import dropwhile, repeat
from typing import NamedTuple

import pypdfium2.raw as pdfium
import regex
from pypdfium2 import PdfPage, PdfTextPage

# Distances are in ems: multiples of the size of the type.
_NARROWEST_GUTTER = 0.75  # LaTeX leaves one em between columns, and a space is about a third
_SAME_ROW = 0.55  # a raised number is up to half an em above its line
_RAISED = 0.2
_BULLET_REACH = 1.5  # from a bullet to its text
_BULLET_POINTS = (1.5, 7)  # the least and greatest width of a bullet that is drawn
_SAME_SIZE = 0.93  # footnotes are at most 11 points in a text of 12

# A word, or one digit or sign, since any of those may be raised. PDFium writes a hyphen that ends a line as \x02.
_PIECE = regex.compile(r"[^\s\d*∗†‡\x02]+\x02?|\S")
_MARK = regex.compile(r"[\d,–*∗†‡§¶-]+")
_BASE = regex.compile(r"(?<!\S)(?:2|10)$")  # a number raised after these is a power
_BOLD = regex.compile(rb"bold|black|heavy|demi|-medi\b|(?:cm|sf)(?:ss)?bx|cmb\d", regex.IGNORECASE)
_LETTERS = {
    0: "\ufffd",  # the font does not say which letter this is
    2: "-",
    0xAD: "-",  # a soft hyphen is in a PDF only where it shows
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},  # ligatures, such as ﬁ
}


class Line(NamedTuple):
    """Text in one row with no wide gap in it. Places are in points, and `baseline` grows down the page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_bold: bool


Rows = list[list[Line]]  # from top to bottom, and each from left to right


def is_smaller(size: float, other: float) -> bool:
    return size < _SAME_SIZE * other


def is_same_size(size: float, other: float) -> bool:
    return not is_smaller(size, other) and not is_smaller(other, size)


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"'”’)]").endswith((".", "?", "!"))


def usual_size(lines: Iterable[Line]) -> float:
    """Return the size of type that most of the letters have."""
    letters: Counter[float] = Counter()
    for line in lines:
        letters[line.size] += len(line.text)
    return max(letters, key=letters.__getitem__)


def joined(parts: list[Line], separator: str = " ") -> Line:
    """Make one line of its parts, given from left to right."""
    size = usual_size(parts)
    baseline = next(part.baseline for part in parts if part.size == size)
    text = separator.join(part.text for part in parts)
    right = max(part.right for part in parts)
    return Line(text, parts[0].left, right, baseline, size, all(part.is_bold for part in parts))


def lines_of(page: PdfPage) -> list[Line]:
    """Return a page's lines, but for those at an angle to the rest, such as a watermark or a stamp in the margin."""
    by_angle: dict[int, list[Line]] = {}
    for angle, piece in _pieces(page.get_textpage()):
        by_angle.setdefault(angle, []).append(piece)
    runs: list[list[Line]] = []
    for piece in max(by_angle.values(), key=len, default=[]):
        if not runs or not _is_next_to(runs[-1][-1], piece):
            runs.append([piece])
        elif not _is_footnote_mark(runs[-1][-1], piece):
            runs[-1].append(piece)
        elif _BASE.search("".join(part.text for part in runs[-1][-3:])):
            runs[-1].append(piece._replace(text="^" + piece.text.strip()))
        else:
            runs[-1][-1] = runs[-1][-1]._replace(right=piece.right)
    lines = [joined(_without_opening_mark(run), "") for run in runs]
    return _with_drawn_bullets([line._replace(text=line.text.strip()) for line in lines], page)


def rows_of(lines: list[Line]) -> Rows:
    """Group the lines that stand side by side."""
    rows: Rows = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if rows and line.baseline - rows[-1][0].baseline < _SAME_ROW * min(line.size, rows[-1][0].size):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


@lru_cache(maxsize=10_000)
def _as_read(word: str) -> str:
    """Return a word in ordinary letters. PDFium gives "ﬁ" as one character, and an emoji as two halves."""
    return word.translate(_LETTERS).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


@lru_cache(maxsize=100)
def _is_bold(font: bytes) -> bool:
    return bool(_BOLD.search(font))


def _pieces(page: PdfTextPage) -> Iterator[tuple[int, Line]]:
    """Yield each word or number with its angle in degrees, and its place once the page is turned by that angle."""
    handle = page.raw
    codes = map(pdfium.FPDFText_GetUnicode, repeat(handle), range(page.count_chars()))
    text = "".join(map(chr, codes))
    matrix, box, x, y, font = pdfium.FS_MATRIX(), pdfium.FS_RECTF(), c_double(), c_double(), create_string_buffer(128)
    for match in _PIECE.finditer(text):
        start, end = match.start(), match.end() - 1
        pdfium.FPDFText_GetMatrix(handle, start, matrix)
        pdfium.FPDFText_GetCharOrigin(handle, start, x, y)
        pdfium.FPDFText_GetLooseCharBox(handle, end, box)
        pdfium.FPDFText_GetFontInfo(handle, start, font, len(font), None)
        size = abs(pdfium.FPDFText_GetFontSize(handle, start)) * math.hypot(matrix.c, matrix.d)
        angle = math.atan2(matrix.b, matrix.a)
        cos, sin = math.cos(angle), math.sin(angle)
        left, baseline = x.value * cos + y.value * sin, x.value * sin - y.value * cos
        right = max(box.left * cos, box.right * cos) + max(box.top * sin, box.bottom * sin)
        word = _as_read(match[0])
        space = " " if text[start - 1].isspace() else ""
        is_bold = _is_bold(font.value)
        tens_of_degrees = round(math.degrees(angle) / 10) % 36  # the lines of a scan are never quite parallel
        yield 10 * tens_of_degrees, Line(space + word, left, right, baseline, max(round(size, 1), 1), is_bold)


def _with_drawn_bullets(lines: list[Line], page: PdfPage) -> list[Line]:
    """Put "•" before each line that has a dot to its left. A browser prints its bullets as shapes, not as letters."""
    least, greatest = _BULLET_POINTS
    dots: dict[int, list[float]] = {}  # the left of each, by the height of its middle
    for shape in page.get_objects([pdfium.FPDF_PAGEOBJ_PATH], max_depth=1):
        left, bottom, right, top = shape.get_bounds()
        if least < right - left < greatest and math.isclose(right - left, top - bottom, rel_tol=0.1):
            dots.setdefault(round(-(top + bottom) / 2), []).append(left)
    bulleted = []
    for line in lines:
        heights = range(round(line.baseline - _SAME_ROW * line.size), round(line.baseline))
        level = (left for height in heights for left in dots.get(height, ()))
        dot = next((left for left in level if 0 < line.left - left < _BULLET_REACH * line.size), None)
        bulleted.append(line if dot is None else line._replace(text=f"• {line.text}", left=dot))
    return bulleted


def _is_next_to(before: Line, piece: Line) -> bool:
    em = max(before.size, piece.size)
    is_level = abs(piece.baseline - before.baseline) < _SAME_ROW * em
    return is_level and before.left - em < piece.left < before.right + _NARROWEST_GUTTER * em


def _is_footnote_mark(word: Line, piece: Line) -> bool:
    """Tell whether a piece is a raised mark beside a word."""
    is_raised = word.baseline - piece.baseline > _RAISED * word.size
    return is_raised and bool(_MARK.fullmatch(piece.text.strip()))


def _without_opening_mark(run: list[Line]) -> list[Line]:
    """Drop the raised number that a footnote begins with."""
    word = next((piece for piece in run if not _MARK.fullmatch(piece.text.strip())), run[0])
    return list(dropwhile(lambda piece: _is_footnote_mark(word, piece), run))
