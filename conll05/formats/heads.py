"""Files that mark each argument by its *head* word: Universal PropBank's CoNLL-U, and CoNLL-2009.

In "The farmer sold a goat", they put ARG0 on "farmer" and ARG1 on "goat". Each predicate has a column of its own.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from conll05._support.errors import InputError
from conll05._support.files import StrPath
from conll05.core.frames import Frame, Sentence, Span
from conll05.core.roles import VERB, respelt, role_of, to_propbank
from conll05.formats.conll2005 import tree_of

BLANK = "_"
_WORD_NUMBER = re.compile(r"[0-9]+([-.][0-9]+)?")  # CoNLL-U has 1-2 for a contraction, and 1.1 for an unspoken word
_FORM, _HEAD, _COLUMNS = 1, 6, 10  # of CoNLL-U
_IS_PREDICATE_2009 = 12  # the column that has Y or _; the roleset follows it


class HeadFrame(NamedTuple):
    roleset: str
    roles: dict[int, str]  # by the position of each argument's head


class HeadSentence(NamedTuple):
    """One sentence's lines, cut at their tabs."""

    comments: list[str]
    rows: list[list[str]]
    path: StrPath | None = None
    line: int = 0

    def words(self) -> list[list[str]]:
        """Return the rows of the words, without those of contractions and unspoken words."""
        for row in self.rows:
            if len(row) < _COLUMNS or not _WORD_NUMBER.fullmatch(row[0]):
                cause = "a row of CoNLL-U is a word's number and nine more cells, with tabs between them"
                raise InputError(cause, self.path, self.line + len(self.comments) + self.rows.index(row))
        return [row for row in self.rows if row[0].isdigit()]

    def tokens(self) -> list[str]:
        return [row[_FORM] for row in self.words()]

    @property
    def is_annotated(self) -> bool:
        return "# propbank = no-up" not in self.comments

    def frames(self) -> dict[int, HeadFrame]:
        """Return the frames by their predicates' positions. A missing cell is read as a blank one."""
        words = self.words()
        at = _IS_PREDICATE_2009 + 1 if _is_2009(words) else _COLUMNS
        rows = [[cell or BLANK for cell in row[at:]] or [BLANK] for row in words]
        predicates = [index for index, row in enumerate(rows) if row[0] != BLANK]
        if any(cell != BLANK for row in rows for cell in row[len(predicates) + 1 :]):
            raise InputError(f"the sentence has {len(predicates)} roleset(s), but more columns", self.path, self.line)
        frames = {}
        for column, index in enumerate(predicates, 1):
            cells = {head: row[column] for head, row in enumerate(rows) if column < len(row)}
            roles = {head: respelt(cell) for head, cell in cells.items() if role_of(cell) not in (BLANK, VERB)}
            frames[index] = HeadFrame(rows[index][0], roles)
        return frames


def _is_2009(rows: Sequence[Sequence[str]]) -> bool:
    has_room = all(len(row) > _IS_PREDICATE_2009 + 1 and row[_IS_PREDICATE_2009] in ("Y", BLANK) for row in rows)
    return has_room and all(row[8].isdigit() or row[9].isdigit() for row in rows)


def format_name(rows: Sequence[Sequence[str]]) -> str | None:
    """Return which of the two formats some rows are in, if either. Both number the words, and have no spans."""
    words = [row for row in rows if not row[0].startswith("#")]
    if not words or not all(len(row) >= _COLUMNS - 2 and _WORD_NUMBER.fullmatch(row[0]) for row in words):
        return None
    if any(cell == "|||" or (cell.startswith("(") and "*" in cell) for row in words for cell in row):
        return None
    return "CoNLL-2009" if _is_2009(words) else "CoNLL-U"


def read_sentences(lines: Iterable[str], path: StrPath | None = None) -> Iterator[HeadSentence]:
    sentence = None
    for number, line in enumerate(lines, 1):
        if line.strip():
            sentence = sentence or HeadSentence([], [], path, number)
            if line.startswith("#"):
                sentence.comments.append(line.rstrip())
            else:
                sentence.rows.append(line.rstrip(" \r\n").split("\t") if "\t" in line else line.split())
        elif sentence and sentence.rows:
            yield sentence
            sentence = None
    if sentence and sentence.rows:
        yield sentence


def _head_in(span: Span, parents: Sequence[int], predicate: int) -> int:
    """Return the word of a span whose parent lies outside it. Of several, the one that has the most under it."""
    start, end = span

    def top(word: int) -> int:
        for _ in range(end - start):  # a bound, in case the tree has a loop
            word = parents[word] if start <= parents[word] < end else word
        return word

    tops = list(map(top, range(start, end)))
    return max(tops, key=lambda word: (word == parents[predicate], tops.count(word)))


def _column(frame: Frame, length: int, head_of: dict[Span, int]) -> list[str]:
    cells = [BLANK] * length
    for start, end, label in frame.pieces():
        cells[frame.predicate.index if label == VERB else head_of[start, end]] = to_propbank(label)
        if label == VERB and frame.predicate.index + 1 < end:
            cells[end - 1] = f"C-{VERB}"
    return cells


def _one_line(text: str) -> str:
    return " ".join(text.split())


def from_text(sentence: Sentence, sent_id: int, opens_document: bool) -> HeadSentence:
    """Return the comments and ten columns of a sentence that was not read from CoNLL-U.

    As CoNLL-U requires, the words spell `text`, each with a space after it unless its row says `SpaceAfter=No`.
    """
    leaves = tree_of(sentence).leaves() if sentence.tokens else []
    rows, text = [], ""
    for index, (leaf, token) in enumerate(zip(leaves, sentence.tokens, strict=True)):
        form = _one_line(token) or BLANK
        is_joined = index + 1 < len(leaves) and not _has_space_after(sentence, index)
        misc = "SpaceAfter=No" if is_joined else BLANK
        rows.append([str(index + 1), form, BLANK, BLANK, leaf.label, BLANK, BLANK, BLANK, BLANK, misc])
        text += form if is_joined else f"{form} "
    comments = [f"# sent_id = {sent_id}", f"# text = {_one_line(text) or BLANK}"]
    if opens_document:
        name = _one_line(sentence.document or "")
        comments.insert(0, f"# newdoc id = {name}" if name else "# newdoc")
    return HeadSentence(comments, rows or [["1", *[BLANK] * 9]])


def _has_space_after(sentence: Sentence, index: int) -> bool:
    end, next_start = sentence.offsets[index][1], sentence.offsets[index + 1][0]
    between = sentence.text[end - sentence.start : next_start - sentence.start]
    return any(map(str.isspace, between))


def format_sentence(sentence: Sentence, given: HeadSentence) -> str:
    """Write CoNLL-U: the `given` columns, and then the roles. Its dependency tree, if any, picks the heads."""
    words = [row for row in given.rows if row[0].isdigit()]
    parents = [int(row[_HEAD]) - 1 for row in words if len(row) > _HEAD and row[_HEAD].isdigit()]
    columns = [[BLANK] * len(words)]
    for frame in sentence.frames:
        index, spans = frame.predicate.index, [(start, end) for start, end, _ in frame.pieces()]
        own = {argument.spans[0]: argument.head for argument in frame.arguments if argument.head is not None}
        has_tree = len(parents) == len(words)
        heads = [_head_in(span, parents, index) if has_tree else own.get(span, span[1] - 1) for span in spans]
        columns[0][index] = frame.predicate.roleset or f"{frame.predicate.lemma}.01"
        columns.append(_column(frame, len(words), dict(zip(spans, heads, strict=True))))
    added = iter(zip(*columns, strict=True))
    rows = [[*row[:_COLUMNS], *(next(added) if row[0].isdigit() else [BLANK] * len(columns))] for row in given.rows]
    return "".join(line + "\n" for line in (*given.comments, *map("\t".join, rows))) + "\n"
