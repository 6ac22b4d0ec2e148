"""Minimal pairs: two sentences that differ in one thing, and the properties that it bears on.

The rated corpora hold too few of such contrasts to learn them from. These are model-labelled, in data/minimal-pairs.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from conll05._support.errors import InputError
from conll05._support.files import StrPath, read_lines
from conll05.core.sentences import AnnotatedSentence
from conll05.data import FOLDER
from conll05.models.protoroles.data import Pair
from conll05.text import tokenise

SETS = ("train", "dev", "test", "phrasing")
SAME = "same"  # the kind of pair whose difference should change nothing
_HEADING = re.compile(r"== (?P<kind>\w+): (?P<properties>[\w ]+)")
_CHOICE = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")
_MARKS = re.compile(r"[\[\]*]")


class Side(NamedTuple):
    """One of a pair's sentences."""

    text: str
    argument: Pair  # with no ratings


class MinimalPair(NamedTuple):
    kind: str
    properties: list[str]
    having: Side
    lacking: Side  # which has them too, if the kind is SAME


def _side(marked: str) -> Side:
    """Read a sentence with one *verb* and one [argument]."""
    marked = " ".join(marked.split()).replace(" .", ".")
    if (marked.count("*"), marked.count("["), marked.count("]")) != (2, 1, 1):
        raise ValueError(marked)
    text = _MARKS.sub("", marked)
    sentence = tokenise(text)

    def tokens_before(mark: str) -> int:
        characters = len(_MARKS.sub("", marked[: marked.index(mark)]))
        return sum(start < characters for start, _ in sentence.offsets)

    verb, start, end = map(tokens_before, "*[]")
    return Side(text, Pair(AnnotatedSentence(marked, sentence.tokens, ()), verb, ((start, end),), end - 1, {}))


def _pairs_in(path: StrPath) -> Iterator[MinimalPair]:
    heading = None
    for number, line in enumerate(map(str.strip, read_lines(path)), 1):
        if match := _HEADING.fullmatch(line):
            heading = match
        elif line and not line.startswith("#"):
            try:
                if heading is None or not _CHOICE.search(line):
                    raise ValueError(line)
                having, lacking = (_side(_CHOICE.sub(choice, line)) for choice in (r"\1", r"\2"))
            except ValueError:
                remedy = "under a heading such as `== intent: volition`, write `[She] {|accidentally} *broke* it.`"
                raise InputError(f"not a minimal pair; {remedy}", path, number) from None
            yield MinimalPair(heading["kind"], heading["properties"].split(), having, lacking)


def load_minimal_pairs(name: StrPath) -> list[MinimalPair]:
    """Return one of the `SETS`, or a file laid out as they are."""
    return list(_pairs_in(FOLDER / "minimal-pairs" / f"{name}.txt" if name in SETS else name))
