"""Files that mark each argument by its *head* word: Universal PropBank's CoNLL-U, and CoNLL-2009.

In "The farmer sold a goat", they put ARG0 on "farmer" and ARG1 on "goat". Each predicate has a column of its own.

A CoNLL-U Plus file names its columns in a comment, `global.columns`, so every sentence must have the same number. There
the roles go in the predicate's own row, in the three columns of Universal PropBank 2.0: `sell.01`, `A0:2|A1:5` for the
heads, and `A0:1-2|A1:4-5` for the spans.

Other tools put the same cells elsewhere, so `HeadSentence.frames` tells the layout from what the columns hold.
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
_USUAL_NAMES = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_COLUMNS = len(_USUAL_NAMES)
_ROLE_NAMES = _ROLESET, _HEADS, _SPANS = ("UP:PRED", "UP:ARGHEADS", "UP:ARGSPANS")
_DECLARATION = re.compile(r"#\s*global\.columns\s*=(.*)")
_ROLE_AND_HEAD = re.compile(r"(.+):([0-9]+)")
_NUMBERED_ROLESET = re.compile(r".+\.([0-9]+|LV|XX)")
# The columns that have Y for a predicate, and the roleset after it. PriMeSRL's two take the place of DEPS and MISC.
_IS_PREDICATE_2009, _IS_PREDICATE_PRIMESRL = 12, 8
_HEAD_COLUMNS_2009 = (8, 9)  # of the gold tree and of the predicted one


class HeadFrame(NamedTuple):
    roleset: str
    roles: dict[int, str]  # by the position of each argument's head


class HeadSentence(NamedTuple):
    """One sentence's lines, cut at their tabs."""

    comments: list[str]
    rows: list[list[str]]
    path: StrPath | None = None
    line: int = 0
    declared: tuple[str, ...] = ()  # the names of the columns, in a CoNLL-U Plus file
    appended: Sequence[list[str]] = ()  # each word's roleset and roles, if they are in columns that are not declared

    def words(self) -> list[list[str]]:
        """Return the rows of the words, without those of contractions and unspoken words."""
        for line, row in enumerate(self.rows, self.line + len(self.comments)):
            if cause := self.fault_in(row):
                raise InputError(cause, self.path, line)
        return [row for row in self.rows if row[0].isdigit()]

    def fault_in(self, row: Sequence[str]) -> str | None:
        """Return what is wrong with one of the rows, if anything."""
        width = len(self.declared)
        if not width:
            is_sound = len(row) >= _COLUMNS and _WORD_NUMBER.fullmatch(row[0])
            return (
                None if is_sound else "a row of CoNLL-U is a word's number and nine more cells, with tabs between them"
            )
        if self.declared[0] != "ID" or "FORM" not in self.declared:
            return "global.columns must begin with ID, and have FORM; add those columns"
        if len(row) < width or any(row[width:]):
            return f"global.columns names {width} columns, and this row has {len(row)}; mend the row or that comment"
        return None if _WORD_NUMBER.fullmatch(row[0]) else "a row of CoNLL-U begins with a word's number"

    def column(self, name: str) -> list[str]:
        """Return each word's cell in the named column. They are blank if the file has no such column."""
        names = self.declared or _USUAL_NAMES
        return [row[names.index(name)] if name in names else BLANK for row in self.words()]

    def tokens(self) -> list[str]:
        return self.column("FORM")

    @property
    def is_annotated(self) -> bool:
        return "# propbank = no-up" not in self.comments

    def frames(self) -> dict[int, HeadFrame]:
        """Return the frames by their predicates' positions, whichever columns hold them."""
        words = self.words()
        if self.appended:
            return self._frames_in_columns(self.appended)
        if _ROLESET in self.declared:
            return self._frames_in_rows(self.column(_ROLESET), self.column(_HEADS))
        if self.declared or not any(any(row[_COLUMNS:]) or _is_marked([row], _IS_PREDICATE_PRIMESRL) for row in words):
            return self._frames_in_columns([_roles_in_misc(cell) for cell in self.column("MISC")])
        if _is_2009(words):
            return self._frames_in_columns([row[_IS_PREDICATE_2009 + 1 :] for row in words])
        if _is_primesrl(words):
            return self._frames_in_columns([row[_IS_PREDICATE_PRIMESRL + 1 :] for row in words])
        if any(map(_ROLE_AND_HEAD.fullmatch, _cells(words, _COLUMNS + 1))):  # CoNLL-U Plus, cut from its comment
            return self._frames_in_rows(_cells(words, _COLUMNS), _cells(words, _COLUMNS + 1))
        return self._frames_in_columns([row[_COLUMNS:] for row in words])

    def _frames_in_columns(self, of_words: Sequence[list[str]]) -> dict[int, HeadFrame]:
        """Return the frames, given each word's roleset and then its role for each predicate. Cells may be missing."""
        rows = [[cell or BLANK for cell in row] or [BLANK] for row in of_words]
        predicates = [index for index, row in enumerate(rows) if row[0] != BLANK]
        if any(cell != BLANK for row in rows for cell in row[len(predicates) + 1 :]):
            raise InputError(f"the sentence has {len(predicates)} roleset(s), but more columns", self.path, self.line)
        frames = {}
        for column, index in enumerate(predicates, 1):
            cells = {head: row[column] for head, row in enumerate(rows) if column < len(row)}
            roles = {head: respelt(cell) for head, cell in cells.items() if role_of(cell) not in (BLANK, VERB)}
            frames[index] = HeadFrame(rows[index][0], roles)
        return frames

    def _frames_in_rows(self, rolesets: Sequence[str], heads: Sequence[str]) -> dict[int, HeadFrame]:
        """Return the frames of CoNLL-U Plus, each of which is in its predicate's row."""
        frames = {}
        for index, (roleset, arguments) in enumerate(zip(rolesets, heads, strict=True)):
            if roleset in (BLANK, ""):
                continue
            roles = {}
            for argument in arguments.split("|") if arguments not in (BLANK, "") else ():
                if not (found := _ROLE_AND_HEAD.fullmatch(argument)):
                    cause = f"{_HEADS} has {argument!r}; write a role and its head's number, as in A0:2"
                    raise InputError(cause, self.path, self.line)
                if not 1 <= int(found[2]) <= len(rolesets):
                    cause = f"{_HEADS} has {argument!r}, but the words are numbered 1 to {len(rolesets)}"
                    raise InputError(cause, self.path, self.line)
                if role_of(found[1]) != VERB:
                    roles[int(found[2]) - 1] = respelt(found[1])
            frames[index] = HeadFrame(roleset, roles)
        return frames


def _cells(rows: Sequence[Sequence[str]], column: int) -> list[str]:
    """Return a column's cells. One that is missing or empty is blank."""
    return [row[column] if column < len(row) and row[column] else BLANK for row in rows]


def _is_marked(rows: Sequence[Sequence[str]], column: int) -> bool:
    """Tell whether a column marks some predicates with Y, and holds nothing else."""
    return set(_cells(rows, column)) - {BLANK} == {"Y"}


def _has_rolesets(rows: Sequence[Sequence[str]], column: int) -> bool:
    return any(map(_NUMBERED_ROLESET.fullmatch, _cells(rows, column)))


def _is_2009(rows: Sequence[Sequence[str]]) -> bool:
    """Tell CoNLL-2009 by its marks on predicates or, in a sentence that has none, by where its tree is."""
    if _is_marked(rows, _IS_PREDICATE_2009):
        return True
    has_tree = any(all(map(str.isdigit, _cells(rows, column))) for column in _HEAD_COLUMNS_2009)
    return has_tree and all(len(row) >= _IS_PREDICATE_2009 for row in rows) and not _has_rolesets(rows, _COLUMNS)


def _is_primesrl(rows: Sequence[Sequence[str]]) -> bool:
    return _is_marked(rows, _IS_PREDICATE_PRIMESRL) and not _has_rolesets(rows, _COLUMNS)


def _roles_in_misc(cell: str) -> list[str]:
    """Return a word's roleset and its role for each predicate: `Roleset=sell.01|Args=V/ARG1` has sell.01, V, ARG1."""
    values = {name: value for name, _, value in (pair.partition("=") for pair in cell.split("|"))}
    cells = [values.get("Roleset", BLANK), *re.split("[/,;]", values.get("Args", BLANK))]
    return [BLANK if cell == "-" else cell for cell in cells]


def _with_appended_roles_apart(sentence: HeadSentence) -> HeadSentence:
    """Set apart the roles that a labeler wrote after the tenth column, if it left `global.columns` as it was."""
    width = len(sentence.declared)
    if width < _COLUMNS:
        return sentence
    of_words = [row[_COLUMNS:] for row in sentence.rows if row[0].isdigit()]
    of_predicates = [cells for cells in of_words if cells and cells[0] != BLANK]
    has_a_column_each = all(len(cells) == 1 + len(of_predicates) for cells in of_words)
    if not has_a_column_each or any(cells[column] != VERB for column, cells in enumerate(of_predicates, 1)):
        return sentence
    rows = [row if len(row) == width else row[:_COLUMNS] + [BLANK] * (width - _COLUMNS) for row in sentence.rows]
    return sentence._replace(rows=rows, appended=of_words)


def format_name(rows: Sequence[Sequence[str]]) -> str | None:
    """Return which of the two formats some rows are in, if either. Both number the words, and have no spans."""
    words = [row for row in rows if not row[0].startswith("#")]
    if not words or not all(len(row) >= _COLUMNS - 2 and _WORD_NUMBER.fullmatch(row[0]) for row in words):
        return None
    if any(cell == "|||" or (cell.startswith("(") and "*" in cell) for row in words for cell in row):
        return None
    return "CoNLL-2009" if _is_2009(words) else "CoNLL-U"


def read_sentences(lines: Iterable[str], path: StrPath | None = None) -> Iterator[HeadSentence]:
    """Yield a file's sentences, each with the columns that the file has declared, if any."""
    sentence = None
    declared: tuple[str, ...] = ()
    for number, line in enumerate(lines, 1):
        if line.strip():
            sentence = sentence or HeadSentence([], [], path, number)
            if line.startswith("#"):
                sentence.comments.append(line.rstrip())
                if declaration := _DECLARATION.match(line):
                    declared = tuple(declaration[1].split())
            else:
                sentence.rows.append(line.rstrip(" \r\n").split("\t") if "\t" in line else line.split())
        elif sentence and sentence.rows:
            yield _with_appended_roles_apart(sentence._replace(declared=declared))
            sentence = None
    if sentence and sentence.rows:
        yield _with_appended_roles_apart(sentence._replace(declared=declared))


def _head_in(span: Span, parents: Sequence[int], predicate: int) -> int:
    """Return the word of a span whose parent lies outside it. Of several, the one that has the most under it."""
    start, end = span

    def top(word: int) -> int:
        for _ in range(end - start):  # a bound, in case the tree has a loop
            word = parents[word] if start <= parents[word] < end else word
        return word

    tops = list(map(top, range(start, end)))
    return max(tops, key=lambda word: (word == parents[predicate], tops.count(word)))


def _heads_of(frame: Frame, given: HeadSentence) -> dict[Span, int]:
    """Return the head of each piece of a frame. The given dependency tree picks it, if there is one."""
    spans = [(start, end) for start, end, _ in frame.pieces()]
    numbers = given.column("HEAD")
    if all(map(str.isdigit, numbers)):
        parents = [int(number) - 1 for number in numbers]
        return {span: _head_in(span, parents, frame.predicate.index) for span in spans}
    own = {argument.spans[0]: argument.head for argument in frame.arguments if argument.head is not None}
    return {(start, end): own.get((start, end), end - 1) for start, end in spans}


def _roleset(frame: Frame) -> str:
    return frame.predicate.roleset or f"{frame.predicate.lemma}.01"


def _column(frame: Frame, length: int, head_of: dict[Span, int]) -> list[str]:
    """Return a predicate's own column, which has each role in the row of its head."""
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


def _with_a_column_each(frames: Sequence[Frame], given: HeadSentence) -> list[list[str]]:
    """Return the rows with their first ten cells, then the roleset, and then a cell for each predicate."""
    length = len(given.words())
    rolesets = {frame.predicate.index: _roleset(frame) for frame in frames}
    columns = [[rolesets.get(index, BLANK) for index in range(length)]]
    columns += [_column(frame, length, _heads_of(frame, given)) for frame in frames]
    of_words = zip(*columns, strict=True)
    kept = _IS_PREDICATE_PRIMESRL if _is_primesrl(given.words()) else _COLUMNS  # the given rolesets are replaced
    rows = []
    for row in given.rows:
        added = next(of_words) if row[0].isdigit() else [BLANK] * len(columns)
        rows.append([*row[:kept], *[BLANK] * (_COLUMNS - kept), *added])
    return rows


def _role_cells(frame: Frame, head_of: dict[Span, int]) -> dict[str, str]:
    """Return the three cells of a predicate's row in CoNLL-U Plus, by their columns' names."""
    pieces = [(start, end, label) for start, end, label in frame.pieces() if role_of(label) != VERB]
    heads = "|".join(f"{label}:{head_of[start, end] + 1}" for start, end, label in pieces)
    spans = "|".join(f"{label}:{start + 1}-{end}" for start, end, label in pieces)
    return {_ROLESET: _roleset(frame), _HEADS: heads or BLANK, _SPANS: spans or BLANK}


def _with_roles_in_rows(frames: Sequence[Frame], given: HeadSentence, names: Sequence[str]) -> list[list[str]]:
    """Return the rows of CoNLL-U Plus, with a cell for each of `names`. Any roles that they had are replaced."""
    by_number = {str(frame.predicate.index + 1): _role_cells(frame, _heads_of(frame, given)) for frame in frames}
    no_roles = dict.fromkeys(_ROLE_NAMES, BLANK)
    rows = []
    for row in given.rows:
        cells = dict(zip(given.declared, row, strict=False)) | by_number.get(row[0], no_roles)
        rows.append([cells.get(name, BLANK) for name in names])
    return rows


def format_sentence(sentence: Sentence, given: HeadSentence, opens_file: bool = False) -> str:
    """Write CoNLL-U: the `given` comments and columns, and then the roles. A faulty sentence is written as it came."""
    comments = given.comments
    names = [*given.declared, *(name for name in _ROLE_NAMES if name not in given.declared)]
    if given.declared and (opens_file or any(map(_DECLARATION.match, comments))):
        others = [comment for comment in comments if not _DECLARATION.match(comment)]
        comments = [f"# global.columns = {' '.join(names)}", *others]
    if any(map(given.fault_in, given.rows)):
        rows = given.rows
    elif given.declared:
        rows = _with_roles_in_rows(sentence.frames, given, names)
    else:
        rows = _with_a_column_each(sentence.frames, given)
    lines = [*comments, *map("\t".join, rows)]
    return "\n".join(lines) + "\n\n"
