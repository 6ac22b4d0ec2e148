"""Frames written inside their sentences, as the project's own data is:

    # kind: particle
    [A0 He] [pick.04 picked] [A1 the coins] [C-V up].

A line marks one frame, and the verb's label is its roleset. A sentence with several frames is repeated on the next
lines. `A2|AM-MNR` means that either role is right, and the first is better.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from conll05._support.errors import InputError, located
from conll05._support.files import StrPath, read_lines
from conll05.core.frames import Frame, Span, frame_from_pieces
from conll05.core.sentences import AnnotatedSentence
from conll05.text import tokenise

_MARKED = re.compile(r"\[(\S+) ([^\[\]]+)\]")
_ROLESET = re.compile(r"([a-z-]+)[a-z_]*\.\d\d")


class Mark(NamedTuple):
    """A pair of brackets, by its characters in the plain text."""

    start: int
    end: int
    labels: list[str]


class InlineFrame(NamedTuple):
    """One line."""

    kind: str
    line: int
    text: str
    lemma: str
    verb: Mark  # its label is the roleset
    arguments: list[Mark]


def _frame(kind: str, number: int, line: str) -> InlineFrame:
    text, marks, position = "", [], 0
    for match in _MARKED.finditer(line):
        text += line[position : match.start()]
        marks.append(Mark(len(text), len(text) + len(match[2]), match[1].split("|")))
        text, position = text + match[2], match.end()
    text += line[position:]
    verbs = [(mark, roleset[1]) for mark in marks if (roleset := _ROLESET.fullmatch(mark.labels[0]))]
    if len(verbs) != 1 or "[" in text or "]" in text:
        raise InputError("expected one verb and its arguments, as in [A0 Birds] [sing.01 sing]")
    ((verb, lemma),) = verbs
    return InlineFrame(kind, number, text, lemma, verb, [mark for mark in marks if mark is not verb])


def read_inline_frames(path: StrPath) -> Iterator[InlineFrame]:
    """Yield each line's frame, with the kind that the latest heading names."""
    kind = ""
    for number, line in enumerate(map(str.strip, read_lines(path)), 1):
        if line.startswith("# kind:"):
            kind = line.removeprefix("# kind:").strip()
        elif line and not line.startswith("#"):
            with located(path, number):
                frame = _frame(kind, number, line)
            yield frame


def _token_spans(text: str, frames: list[InlineFrame]) -> list[Span]:
    """Return the tokeniser's tokens, also cut wherever a bracket stands."""
    edges = {edge for frame in frames for mark in (frame.verb, *frame.arguments) for edge in (mark.start, mark.end)}
    spans: list[Span] = []
    for start, end in tokenise(text).offsets:
        spans += pairwise([start, *sorted(edge for edge in edges if start < edge < end), end])
    return spans


def _in_tokens(frame: InlineFrame, spans: list[Span]) -> Frame:
    def tokens(mark: Mark) -> Span:
        inside = [index for index, (start, end) in enumerate(spans) if mark.start <= start and end <= mark.end]
        return inside[0], inside[-1] + 1

    index, verb_end = tokens(frame.verb)
    pieces = [(index, verb_end, "V"), *((*tokens(mark), mark.labels[0]) for mark in frame.arguments)]
    return frame_from_pieces(index, frame.lemma, frame.verb.labels[0], pieces)


def read_inline(path: StrPath, name: str) -> Iterator[AnnotatedSentence]:
    """Yield the sentences with their frames, each argument with its better role. They are named `name:LINE`."""
    for text, lines in groupby(read_inline_frames(path), key=lambda frame: frame.text):
        frames = sorted(lines, key=lambda frame: frame.verb.start)
        spans = _token_spans(text, frames)
        words = tuple(text[start:end] for start, end in spans)
        yield AnnotatedSentence(f"{name}:{frames[0].line}", words, tuple(_in_tokens(frame, spans) for frame in frames))
