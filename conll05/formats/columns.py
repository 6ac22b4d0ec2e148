"""CoNLL's column files: a line for each token, a blank line after each sentence, and Start-End brackets."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from conll05._support.errors import InputError, located
from conll05._support.files import StrPath
from conll05._support.limits import MAX_TOKENS
from conll05.core.frames import Piece
from conll05.core.spelling import escape
from conll05.core.tree import Tree, read_tree

Column = Sequence[str]

_DOCUMENT_MARKS = (["#begin", "document"], ["#end", "document"])
_OPENER = re.compile(r"\(((?:\\\*|[^*(])+)")  # a label may hold a star after a backslash
_STARLESS = re.compile(r"^((?:\([A-Z][\w-]*)+)(\)+)$")  # annotation tools write one word's (V*) as (V)
_CELL = re.compile(rf"(?P<openers>(?:{_OPENER.pattern})*)\*(?P<closers>(?:[^)]*\))*)")


class Cell(NamedTuple):
    """The brackets that one token opens and closes."""

    opened: list[str]
    closed: list[str]  # a closing bracket may repeat its label, as in *S), but mostly has none


@lru_cache(maxsize=65536)
def _split_cell(cell: str) -> Cell | None:
    match = _CELL.fullmatch(_STARLESS.sub(r"\1*\2", cell))
    return Cell(_OPENER.findall(match["openers"]), match["closers"].split(")")[:-1]) if match else None


def is_bracketed(column: Column) -> bool:
    """Tell whether a column has Start-End tags. A star inside a word, as in "f*ck", does not make one."""
    return any(cell[0] in "(*" and ("*" in cell or _STARLESS.match(cell)) for cell in column)


@dataclass(slots=True)
class Block:
    """The rows of one sentence."""

    rows: list[list[str]]
    path: StrPath | None
    line: int
    is_cut: bool = False  # it went on beyond the limit

    def error(self, cause: str, row: int = 0) -> InputError:
        return InputError(cause, self.path, self.line + row)

    def columns(self) -> list[tuple[str, ...]]:
        """Return the columns, which every row must fill."""
        columns, faults = self.padded_columns()
        if faults:
            raise faults[0]
        return columns

    def padded_columns(self) -> tuple[list[tuple[str, ...]], list[InputError]]:
        """Return the columns with a star for each missing cell, and the fault if there is one.

        srl-eval.pl reads such a sentence, but moves the cells below a gap up a line. Where that would move a
        bracket, we refuse.
        """
        if self.is_cut:
            raise self.error(f"the sentence has over {MAX_TOKENS} lines; put a blank line after each sentence")
        width = len(self.rows[0])
        odd = next((number for number, row in enumerate(self.rows) if len(row) != width), None)
        if odd is None:
            return list(zip(*self.rows, strict=True)), []
        fault = self.error(f"{len(self.rows[odd])} columns, but the sentence's first line has {width}", odd)
        narrowest = width
        for row in self.rows:
            if any(cell != "*" for cell in row[narrowest:]):
                raise fault
            narrowest = min(narrowest, len(row))
        columns = list(zip_longest(*self.rows, fillvalue="*"))
        if not all(_split_cell(cell) for column in columns[narrowest:] for cell in column):
            raise fault
        return columns, [fault]

    def cell(self, text: str, row: int) -> Cell:
        if not (cell := _split_cell(text)):
            raise self.error(f"{text[:40]!r} is not a Start-End tag such as (A0*, * or *)", row)
        return cell

    def pieces(self, column: Column) -> list[Piece]:
        """Return the labelled spans of a Start-End column, inner ones first."""
        pieces: list[Piece] = []
        unclosed: list[tuple[int, str]] = []
        for row, text in enumerate(column):
            if text == "*":
                continue
            cell = self.cell(text, row)
            unclosed += [(row, label) for label in cell.opened]
            for closed in cell.closed:
                if not unclosed:
                    raise self.error(f"{text[:40]!r} closes a bracket that was not opened", row)
                start, label = unclosed.pop()
                if closed not in ("", label):
                    raise self.error(f"{text[:40]!r} closes {closed}, but the open bracket is {label}", row)
                pieces.append((start, row + 1, label))
        if unclosed:
            start, label = unclosed[-1]
            raise self.error(f"({label} is not closed before the sentence ends", start)
        return pieces

    def tree(self, words: Column, tags: Column, *layers: Column) -> Tree:
        """Return the tree of one Start-End column, or of several that nest (outermost first)."""
        bits = []
        for row, (word, tag, *texts) in enumerate(zip(words, tags, *layers, strict=True)):
            cells = [self.cell(text, row) for text in texts]
            opened = "".join([f"({label}" for cell in cells for label in cell.opened])
            closed = "".join([")" * len(cell.closed) for cell in cells])
            bits.append(f"{opened}({escape(tag)} {word}){closed}")
        with located(self.path, self.line):
            return read_tree(f"({''.join(bits)})", keep_traces=True)


def read_blocks(lines: Iterable[str], path: StrPath | None = None, longest: float = MAX_TOKENS) -> Iterator[Block]:
    """Cut lines into sentences, and hold no more than the `longest` lines of one."""
    rows: list[list[str]] = []
    first = 1
    for number, line in enumerate(lines, 1):
        if (cells := line.split()) and cells[:2] not in _DOCUMENT_MARKS:
            if not rows:
                first = number
            if len(rows) <= longest:
                rows.append(cells)
        elif rows:
            yield Block(rows, path, first, is_cut=len(rows) > longest)
            rows = []
    if rows:
        yield Block(rows, path, first, is_cut=len(rows) > longest)


def start_end_column(pieces: Iterable[Piece], length: int) -> list[str]:
    """Write spans that nest, given outer ones first."""
    opened, closed = [""] * length, [""] * length
    for start, end, label in pieces:
        opened[start] += "(" + label
        closed[end - 1] += ")"
    return [f"{before}*{after}" for before, after in zip(opened, closed, strict=True)]


def tree_columns(tree: Tree, root: str) -> tuple[list[str], list[str]]:
    """Return a tree's tags and its Start-End column."""
    phrases = [(node.start, node.end, node.label) for node in tree.nodes() if node.children]
    return [leaf.label for leaf in tree.leaves()], start_end_column([(0, tree.end, root), *phrases], tree.end)


def format_columns(columns: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column), default=0) for column in columns]
    rows = ("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in zip(*columns, strict=True))
    return "".join(rows) + "\n"
