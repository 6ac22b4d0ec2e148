"""BIO files (He et al. 2017): a line for each proposition, and none needed for a sentence without one.

    2 The farmer sold a goat . ||| B-A0 I-A0 B-V B-A1 I-A1 O

The number is the verb's position, from 0. A document's name may come before it. In that place we mark a noun or an
adjective, by its lemma: `invade-n 1 The invasion ||| O B-V`. A tagger's input has no tags, and some taggers write a
line for each word, with a column of tags for each verb.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from conll05._support.errors import InputError, located
from conll05._support.files import StrPath
from conll05.core.frames import Frame, Piece, Sentence
from conll05.core.roles import VERB, role_of
from conll05.core.schemes import split_mark
from conll05.core.spelling import NO_WORD
from conll05.formats.columns import Block, is_bracketed
from conll05.formats.props import NO_TARGET, target_cell
from conll05.formats.written import Proposition, WrittenSentence

SEPARATOR = "|||"
OUTSIDE = "O"
TAG = re.compile(r"(?P<place>[BIES])-(?P<label>\S+)")  # Begin, Inside, and in some files End and Single
_FROM_THE_TAGS = -1  # as a position: the verb is wherever B-V is, so that nobody need count
_NUMBER = re.compile(r"-?[0-9]{1,9}")


def pieces_from_tags(tags: Sequence[str]) -> list[Piece]:
    """Return the spans that BIO tags mark. An I- that continues nothing begins a span, as AllenNLP has it."""
    pieces: list[Piece] = []
    unfinished = None  # the label of the span that the next tag may continue
    for index, tag in enumerate(tags):
        if tag == OUTSIDE:
            unfinished = None
            continue
        if not (match := TAG.fullmatch(tag)):
            raise InputError(f"{tag[:40]!r} is not a BIO tag such as B-A0, I-A0 or O")
        place, label = match["place"], match["label"]
        start = pieces.pop()[0] if place in "IE" and label == unfinished else index
        pieces.append((start, index + 1, label))
        unfinished = label if place in "BI" else None
    return pieces


def verb_positions(pieces: Iterable[Piece]) -> list[int]:
    """Return the tokens that are tagged as the verb or its particles."""
    return [index for start, end, label in pieces if role_of(label) == VERB for index in range(start, end)]


def is_bio(line: str) -> bool:
    """Tell whether a line is BIO. In columns, the separator could only be a word, with a bracket or "-" after it."""
    cells = line.split()
    return SEPARATOR in cells[1:] and not (cells[-1] == "-" or "*" in cells[-1])


def is_untagged(line: str) -> bool:
    """Tell whether a line is a position and words, and no row of some columns that begins with a number."""
    position, *words = line.split() or [""]
    has_cells = "\t" in line.strip().partition("\t")[2] or is_bracketed(words) or "_" in words
    is_row = has_cells or not words or words[-1] in ("-", OUTSIDE) or TAG.fullmatch(words[-1])
    return position.isdecimal() and any(map(str.isalpha, words)) and not is_row


def _are_tags(cells: Iterable[str]) -> bool:
    return all(cell == OUTSIDE or TAG.fullmatch(cell) for cell in cells)


def tag_columns(block: Block) -> int:
    """Count the columns of BIO tags that a sentence's rows end with."""
    columns = zip(*(reversed(row[1:]) for row in block.rows), strict=False)
    return len(list(takewhile(_are_tags, columns)))


def read_columns(block: Block) -> WrittenSentence:
    """Read a word on each line, with a column of tags for each verb. The verbs' lemmas may stand before those."""
    columns = block.columns()
    first_tags = len(columns) - tag_columns(block)
    is_numbered = first_tags > 1 and all(cell.isdecimal() for cell in columns[0])
    words, targets = columns[is_numbered], columns[first_tags - 1]
    has_targets = first_tags - 1 > is_numbered and NO_TARGET in targets
    marked = [index for index, lemma in enumerate(targets) if has_targets and lemma != NO_TARGET]
    propositions = []
    for number, pieces in enumerate(map(pieces_from_tags, columns[first_tags:])):
        if positions := marked[number : number + 1] or verb_positions(pieces):
            lemma, pos = split_mark(targets[positions[0]] if marked else "")
            propositions.append(Proposition(positions[0], lemma, None, pieces, pos))
        elif pieces:
            raise block.error("a column of BIO tags has no B-V, so it marks names or chunks, and not a verb's roles")
    if marked and len(marked) != len(propositions):
        raise block.error(f"the sentence has {len(marked)} target verb(s) but {len(propositions)} column(s) of tags")
    propositions.sort(key=lambda proposition: proposition.position)
    return WrittenSentence(block.path, block.line, len(words), words, propositions, may_omit_verbless=True)


class Line(NamedTuple):
    """One line's parts, not yet checked against each other."""

    number: int
    verb: int | None  # None if the line does not give it
    words: tuple[str, ...]
    tags: list[str]
    name: str = ""  # a document's, or a marked lemma

    @classmethod
    def untagged(cls, number: int, text: str) -> "Line":
        """Read a line that has only the position and the words. The verb's own tag is all that is known."""
        line = cls.split(number, f"{text} {SEPARATOR}")
        return line._replace(tags=[f"B-{VERB}" if index == line.verb else OUTSIDE for index in range(len(line.words))])

    @classmethod
    def split(cls, number: int, text: str) -> "Line":
        before, _, after = text.rpartition(SEPARATOR)
        cells = before.split()
        name = cells.pop(0) if cells and not _NUMBER.fullmatch(cells[0]) else ""
        verb = int(cells[0]) if cells and _NUMBER.fullmatch(cells[0]) else None
        tags = after.split()
        if verb == _FROM_THE_TAGS and f"B-{VERB}" in tags:
            verb = tags.index(f"B-{VERB}")
        return cls(number, verb, tuple(cells[1:]), tags, name)

    def proposition(self) -> Proposition | None:
        """Return the proposition, or None for a verbless sentence's line: all O's, with the verb at 0 or -1."""
        if self.verb is None:
            raise InputError(f"expected the verb's position, the words, {SEPARATOR} and the tags")
        if len(self.words) != len(self.tags) or not self.words:
            raise InputError(f"{len(self.words)} words but {len(self.tags)} tags; give each word one tag")
        pieces = pieces_from_tags(self.tags)
        if not pieces and self.verb in (0, _FROM_THE_TAGS):
            return None
        if not 0 <= self.verb < len(self.words):
            raise InputError(f"the verb's position is {self.verb}, but the {len(self.words)} words count from 0")
        lemma, pos = split_mark(self.name)
        return Proposition(self.verb, lemma if pos else "", None, pieces, pos)


@dataclass(slots=True)
class Lines:
    """The lines of one sentence."""

    lines: list[Line]
    path: StrPath | None

    @property
    def line(self) -> int:
        return self.lines[0].number

    def is_continued_by(self, line: Line) -> bool:
        """Tell whether a line has the same words and another verb. With the same verb, the sentence is repeated."""
        return line.words == self.lines[0].words and all(line.verb != earlier.verb for earlier in self.lines)


def split_sentences(lines: Iterable[str], path: StrPath | None, has_tags: bool = True) -> Iterator[Lines]:
    held, split = None, Line.split if has_tags else Line.untagged
    for line in (split(number, text) for number, text in enumerate(lines, 1) if text.strip()):
        if held and held.is_continued_by(line):
            held.lines.append(line)
            continue
        if held:
            yield held
        held = Lines([line], path)
    if held:
        yield held


def read_sentence(group: Lines) -> WrittenSentence:
    propositions, faults = [], []
    for line in group.lines:
        with located(group.path, line.number):
            proposition = line.proposition()
        if proposition:
            propositions.append(proposition)
            tagged = verb_positions(proposition.pieces)
            if tagged and proposition.position not in tagged:
                cause = (
                    f"the verb's position is {proposition.position}, but V is at {tagged[0]}; positions count from 0"
                )
                faults.append(InputError(cause, group.path, line.number))
    words = group.lines[0].words
    propositions.sort(key=lambda proposition: proposition.position)
    return WrittenSentence(
        group.path, group.line, len(words), words, propositions, faults=tuple(faults), may_omit_verbless=True
    )


def tags_of(pieces: Iterable[Piece], length: int) -> list[str]:
    """Return a tag for each word. This undoes `pieces_from_tags`."""
    tags = [OUTSIDE] * length
    for start, end, label in pieces:
        tags[start:end] = [f"B-{label}", *[f"I-{label}"] * (end - start - 1)]
    return tags


def _opening(frame: Frame) -> str:
    """Return what comes before a line's words: "2" for a verb, and "invade-n 1" for a noun."""
    predicate = frame.predicate
    return str(predicate.index) if predicate.pos == "verb" else f"{target_cell(predicate)} {predicate.index}"


def format_sentence(sentence: Sentence) -> str:
    """Write a line for each frame. A sentence with none gets a line of O's, in which to mark a verb that was missed."""
    words = " ".join("_".join(token.split()) for token in sentence.tokens) or NO_WORD
    lines = [(_opening(frame), frame.pieces()) for frame in sentence.frames] or [(str(_FROM_THE_TAGS), [])]
    length = len(words.split())
    return "".join(f"{start} {words} {SEPARATOR} {' '.join(tags_of(pieces, length))}\n" for start, pieces in lines)
