"""Files of bracketed trees, which may span lines or share one."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from conll05._support.limits import MAX_LINE_CHARACTERS, MAX_TOKENS
from conll05.core.tree import escape_raw_brackets

# In the first column, these can only begin a tree.
_NEW_TREE = re.compile(r"\((?:\s*\(|ROOT\b|TOP\b|S1\b)")
_PERHAPS_SEVERAL = re.compile(r"\)\s*\(\s*(?:\(|ROOT\b|TOP\b|S1\b|S\b)")


def _side_by_side(text: str) -> Iterator[str]:
    depth = start = counted = 0
    for match in re.finditer(r"\)(?=\s{0,79}\()", text):
        end = match.end()
        depth, counted = depth + text.count("(", counted, end) - text.count(")", counted, end), end
        if depth == 0:
            yield text[start:end]
            start = end
    yield text[start:]


def split_trees(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yield each tree's first line number and its text. `read_tree` finds what is wrong with a malformed one."""
    # "*x*" begins the Treebank's copyright banner.
    numbered_lines = enumerate(map(escape_raw_brackets, lines), 1)
    unread = ((number, line) for number, line in numbered_lines if line.strip() and not line.startswith("*x*"))
    again: deque[tuple[int, str]] = deque()
    held: list[tuple[int, str]] = []
    depth = size = 0
    while (numbered := again.popleft() if again else next(unread, None)) or held:
        if numbered:
            line = numbered[1]
            held.append(numbered)
            depth, size = depth + line.count("(") - line.count(")"), size + len(line)
            is_runaway = len(held) > 3 * MAX_TOKENS or size > MAX_LINE_CHARACTERS
            if depth > 0 and not is_runaway and not (len(held) > 1 and _NEW_TREE.match(line)):
                continue
        if depth > 0:  # it is never closed, so it ends before the next unindented bracket, and the rest is read again
            end = next((i for i, (_, line) in enumerate(held) if i and line.startswith("(")), len(held))
            again.extendleft(reversed(held[end:]))
            del held[end:]
        text = "".join([line for _, line in held])
        yield from ((held[0][0], tree) for tree in (_side_by_side(text) if _PERHAPS_SEVERAL.search(text) else [text]))
        held, depth, size = [], 0, 0
