"""Text that can be edited, and still knows where each of its characters was written."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import regex


class Edit(NamedTuple):
    """Put `replacement` in place of the characters from `start` to `end`."""

    start: int
    end: int
    replacement: str = ""


class TracedText(NamedTuple):
    """`text[i]` stands for the input from `origins[i]` up to `ends[i]`, which is mostly one character."""

    text: str
    origins: Sequence[int]
    ends: Sequence[int]

    def edited(self, edits: Iterable[Edit]) -> TracedText:
        """Apply edits that run from left to right. A replacement is traced to all that it replaces."""
        pieces: list[str] = []
        origins, ends = array("q"), array("q")
        position = 0
        for start, end, replacement in edits:
            pieces += self.text[position:start], replacement
            origins.extend(self.origins[position:start])
            origins.extend([self.origins[start]] * len(replacement) if replacement else ())
            ends.extend(self.ends[position:start])
            ends.extend([self.ends[max(start, end - 1)]] * len(replacement) if replacement else ())
            position = end
        if not pieces:
            return self
        origins.extend(self.origins[position:])
        ends.extend(self.ends[position:])
        return TracedText("".join(pieces) + self.text[position:], origins, ends)

    def part(self, start: int, end: int | None = None) -> TracedText:
        return TracedText(self.text[start:end], self.origins[start:end], self.ends[start:end])

    def split(self, separator: regex.Pattern[str]) -> Iterator[TracedText]:
        start = 0
        for match in separator.finditer(self.text):
            yield self.part(start, match.start())
            start = match.end()
        yield self.part(start) if start else self


def traced(text: str, shift: int = 0) -> TracedText:
    """Return unedited text, which begins at position `shift` of the input."""
    return TracedText(text, range(shift, shift + len(text)), range(shift + 1, shift + len(text) + 1))


class Excerpt(NamedTuple):
    """A stretch of the input as it was written, which begins at position `start`."""

    text: str
    start: int = 0

    def between(self, start: int, end: int) -> str:
        """Return what was written between two positions of the input."""
        return self.text[start - self.start : end - self.start]


class TracedBlock(NamedTuple):
    """A `Block` whose text is traced to the excerpt that it was read from."""

    content: TracedText
    excerpt: Excerpt
    kind: str = "paragraph"
    depth: int = 0
    opens_list: bool = False

    def paragraph(self, content: TracedText) -> TracedBlock:
        """Return a later paragraph of this block, which is in the same lists."""
        return TracedBlock(content, self.excerpt, "paragraph", self.depth)

    def item(self, content: TracedText, depth: int, opens_list: bool) -> TracedBlock:
        """Return an item that was typed in this block, `depth` lists further in."""
        return TracedBlock(content, self.excerpt, "item", self.depth + depth, opens_list)
