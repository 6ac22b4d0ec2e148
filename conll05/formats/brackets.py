"""Files of bracketed trees, which may span lines or share one."""

import re
from collections.abc import Iterable, Iterator

from conll05.errors import located
from conll05.files import StrPath, read_lines
from conll05.limits import MAX_LINE_CHARACTERS
from conll05.tree import Tree, read_tree

# In the first column these can only begin a tree, so an unclosed tree does not swallow the next.
_NEW_TREE = re.compile(r"\((?:\s*\(|ROOT\b|TOP\b|S1\b)")
_PERHAPS_SEVERAL = re.compile(r"\)\s*\(\s*(?:\(|ROOT\b|TOP\b|S1\b|S\b)")


def _side_by_side(text: str) -> Iterator[str]:
    depth = start = 0
    for match in re.finditer(r"[()]", text):
        depth += 1 if match[0] == "(" else -1
        if depth == 0 and text[match.end() : match.end() + 80].lstrip().startswith("("):
            yield text[start : match.end()]
            start = match.end()
    yield text[start:]


def split_trees(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each tree's first line number and its text. `read_tree` finds what is wrong with a malformed one."""
    held: list[str] = []
    depth = size = first = 0
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.startswith("*x*"):  # the Treebank's copyright banner
            continue
        if held and (size > MAX_LINE_CHARACTERS or _starts_anew(held, line)):
            yield first, "".join(held)
            held = []
        if not held:
            first, depth, size = number, 0, 0
        held.append(line)
        size += len(line)
        depth += line.count("(") - line.count(")")
        if depth <= 0:
            text = "".join(held)
            yield from ((first, tree) for tree in (_side_by_side(text) if _PERHAPS_SEVERAL.search(text) else [text]))
            held = []
    if held:
        yield first, "".join(held)


def _starts_anew(held: list[str], line: str) -> bool:
    """A whole tree on an unindented line also does, after a line that looks like one. But not after a bare "(ROOT"."""
    is_whole = (
        line.startswith("(") and 1 < line.count("(") == line.count(")") and len(held) == 1 and held[0].count(")") > 1
    )
    return held[0].count("(") > 1 and (is_whole or bool(_NEW_TREE.match(line)))


def read_trees(path: StrPath, keep_traces: bool = False) -> Iterator[Tree]:
    for line, brackets in split_trees(read_lines(path)):
        with located(path, line):
            tree = read_tree(brackets, keep_traces)
        yield tree
