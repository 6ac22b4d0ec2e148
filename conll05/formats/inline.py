r"""Frames written inside their sentences, as in a draft of `--format brackets` and in the project's own data:

    # kind: particle
    [A0 He] [pick.04 picked] [A1 the coins] [C-V up].

A line marks one frame. The verb's label is its roleset, or just V; a noun's ends in -n and an adjective's in -j. A
sentence with several frames is repeated on the next lines, and one with none has no brackets. `A2|AM-MNR` means that
either role is right, and the first is better.

The text's own brackets and backslashes are written \[, \] and \\, and a # that begins it \#. If the tokeniser would not
find a sentence's tokens, its lines begin with "tokens:" and are cut at spaces. A space within a token is then %20.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import quote, unquote

import regex

from conll05._support.errors import InputError, located
from conll05._support.files import StrPath, read_lines
from conll05._support.patterns import lazy_regex
from conll05.core.frames import Frame, Predicate, Sentence, Span
from conll05.core.roles import CONTINUATION, CORE, MEANINGS, VERB, respelt, role_of
from conll05.core.schemes import SUFFIXES, split_mark
from conll05.core.sentences import AnnotatedSentence
from conll05.core.spelling import NO_WORD
from conll05.formats.written import Proposition, WrittenSentence
from conll05.text import given_tokens, tokenise

_EXAMPLE = "[A0 Birds] [sing.01 sing]"
_NO_VERB = "# no predicate was found"  # it also tells the format of a draft that has no brackets at all
_NOT_PLAIN = re.compile(r"[\[\]\\]|\|(?=\|\|)")  # these get a backslash; ||| would be BIO
_TOKENS = "tokens: "
_KIND = "# kind:"
_SIGN = re.compile(r"\[(V|A[0-5]|AM-[A-Z]+|[^\s\[\]]+\.\d\d)(-[nj])?\s(\\.|[^\[\]\\])+\]")
_PART = re.compile(r"\\(?P<escaped>[\[\]\\#{|])|\[ ?(?P<label>[^ \[\]]*) ?|(?P<close> ?\])|.")
_ROLESET = re.compile(r"(?:(?P<lemma>[^=]+)=)?(?P<roleset>(?P<stem>[^=]+)\.(?:\d+|[A-Za-z]{2}))")
_ODD_IN_TOKEN = lazy_regex(r"[\p{Z}\p{C}]|%(?=[0-9A-Fa-f]{2})")
_ODD_IN_LABEL = lazy_regex(r"[^\w.'-]")
# A word processor changes these as one types, and so only on the lines that were edited.
_STRAIGHTENED = str.maketrans("‘’“”–‑", "''\"\"--")
# Where a bracket may cut a word: in a contraction with no apostrophe, such as "shoulda" or "lets".
_CONTRACTION = re.compile(r"(?i)(i|you|s?he|it|we|they|who|that|there|let|\w+ould|must|might) (s|m|d|a|re|ve|ll)")
_ALIKE = 0.65  # of their words: enough for one changed word in a sentence of three


class Mark(NamedTuple):
    """A pair of brackets, by its characters in the plain text."""

    start: int
    end: int
    labels: list[str]


class InlineFrame(NamedTuple):
    """One line that has a frame."""

    kind: str
    line: int
    text: str
    lemma: str  # empty if the label is V
    verb: Mark  # its label is the roleset
    arguments: list[Mark]


class _Line(NamedTuple):
    """One line, without its brackets."""

    number: int
    text: str
    frame: InlineFrame | None = None
    is_tokenised: bool = False
    fault: str = ""  # why it could not be read

    def has_text_of(self, other: "_Line") -> bool:
        return self.text.translate(_STRAIGHTENED) == other.text.translate(_STRAIGHTENED)


@dataclass(slots=True)
class Lines:
    """The lines of one sentence, and the one directly above them, if it is another sentence's."""

    lines: list[_Line]
    path: StrPath | None
    above: _Line | None = None

    @property
    def line(self) -> int:
        return self.lines[0].number

    @property
    def frames(self) -> list[InlineFrame]:
        return [line.frame for line in self.lines if line.frame]

    def is_continued_by(self, other: "Lines") -> bool:
        """Tell whether later lines have the same text and other verbs. With the same verb, the sentence is repeated."""
        own, others = ({frame.verb.start for frame in group.frames} for group in (self, other))
        return bool(own and others) and own.isdisjoint(others) and self.lines[0].has_text_of(other.lines[0])


def is_inline(lines: Iterable[str]) -> bool:
    """Tell whether some lines are in this notation."""
    return any(line.strip() == _NO_VERB or _SIGN.search(line) for line in lines)


def _predicate(label: str) -> Predicate | None:
    """Return what a label such as sing.01, invade.01-n or V says of its predicate. A role's label gives None.

    The lemma is the roleset's first word, unless it is given, as in realise=realize.01.
    """
    name, pos = split_mark(label)
    if name.upper() == VERB:
        return Predicate(0, "", pos=pos or "verb")
    if not (match := _ROLESET.fullmatch(name)):
        return None
    lemma = match["lemma"] or match["stem"].lower().partition("_")[0]
    roleset = match["roleset"] if match["lemma"] else match["stem"].lower() + name[len(match["stem"]) :]
    return Predicate(0, unquote(lemma), unquote(roleset), pos=pos or "verb")


def _label(written: str) -> str:
    """Return a label as it was meant: "am–tmp:" gives AM-TMP."""
    label = written.translate(_STRAIGHTENED).removesuffix(":")
    role = role_of(respelt(label.upper()))
    return label.upper() if role in CORE or role in MEANINGS or label.upper() == CONTINUATION + VERB else label


def _text_and_marks(line: str) -> tuple[str, list[Mark]]:
    """Take the brackets out of a line whose spaces are single."""
    text, marks = "", []
    label, start = None, 0  # of the bracket that is open
    for part in _PART.finditer(line):
        if part["label"] is not None:
            if label is not None:
                raise InputError(f"[{label} is not closed before [{part['label']} opens; add its ]")
            label, start = part["label"], len(text)
        elif part["close"]:
            if label is None:
                raise InputError(rf"the ] after {text[-20:]!r} closes nothing; add its [, or write \] if it is text")
            if start == len(text):
                raise InputError(rf"[{label}] needs a label and words, as in [A0 Birds]; write \[ and \] for text")
            marks.append(Mark(start, len(text), list(map(_label, label.split("|")))))
            label = None
            if part["close"].startswith(" ") and line[part.end() : part.end() + 1].isalnum():
                text += " "  # the bracket was typed on the wrong side of the space
        else:
            text += part["escaped"] or part[0]
    if label is not None:
        raise InputError(rf"[{label} is not closed; add its ] on the same line, or write \[ if it is text")
    return text, marks


def _read_line(kind: str, number: int, line: str) -> _Line:
    text, marks = _text_and_marks(line.removeprefix(_TOKENS))
    if not marks:
        return _Line(number, text, None, line.startswith(_TOKENS))
    verbs = [(mark, predicate) for mark in marks if (predicate := _predicate(mark.labels[0]))]
    if len(verbs) != 1:
        remedy = "copy the line for each verb" if verbs else "mark the verb as [V sing], or take out all the brackets"
        raise InputError(f"expected one verb and its arguments, as in {_EXAMPLE}; {remedy}")
    ((verb, predicate),) = verbs
    frame = InlineFrame(kind, number, text, predicate.lemma, verb, [mark for mark in marks if mark is not verb])
    return _Line(number, text, frame, line.startswith(_TOKENS))


def _is_comment(line: str) -> bool:
    """Tell a comment from a marked sentence that begins with a hashtag."""
    return line.startswith("#") and not (line[1:2].isalnum() and _SIGN.search(line))


def _runs(lines: Iterable[str], path: StrPath | None) -> Iterator[Lines]:
    """Yield each run of lines that have the same text. A bad line keeps its fault until its sentence is read."""
    kind, run = "", None
    for number, written in enumerate(lines, 1):
        written = " ".join(written.split())
        if written.startswith(_KIND):
            kind = written.removeprefix(_KIND).strip()
        if not written or _is_comment(written):
            if run and not _SIGN.search(written):  # a frame that is commented out does not end its sentence
                yield run
                run = None
            continue
        try:
            line = _read_line(kind, number, written)
        except InputError as error:
            line = _Line(number, "", fault=error.cause)
        if run and (line.fault or line.has_text_of(run.lines[0])):
            run.lines.append(line)
            continue
        if run:
            yield run
        run = Lines([line], path, run.lines[-1] if run else None)
    if run:
        yield run


def split_sentences(lines: Iterable[str], path: StrPath | None) -> Iterator[Lines]:
    """Yield each sentence's lines. Blank lines may stand among them, as a word processor leaves them."""
    held = None
    for run in _runs(lines, path):
        if held and held.is_continued_by(run):
            held.lines += run.lines
            continue
        if held:
            yield held
        held = run
    if held:
        yield held


def _check_lines(group: Lines) -> None:
    for line in group.lines:
        if line.fault:
            raise InputError(line.fault, group.path, line.number)


def _verb_of(frame: InlineFrame) -> str:
    return frame.text[frame.verb.start : frame.verb.end]


def _is_changed_copy(line: _Line, above: _Line) -> bool:
    """Tell whether two lines with different text look like one sentence, with a frame for each of two verbs."""
    if not (line.frame and above.frame) or line.frame.verb.start == above.frame.verb.start:
        return False
    verb, verb_above = _verb_of(line.frame), _verb_of(above.frame)
    has_both = above.text.count(verb) > (verb == verb_above) or line.text.count(verb_above) > (verb == verb_above)
    return has_both and SequenceMatcher(None, line.text.split(), above.text.split(), autojunk=False).ratio() > _ALIKE


def _slips(group: Lines) -> Iterator[InputError]:
    """Yield the slips of editing that leave every line well formed, but would spoil a sentence."""
    first, above = group.lines[0], group.above
    apart = "if they are two sentences, put a blank line between them"
    if above and _is_changed_copy(first, above):
        cause = f"the text is not quite that of line {above.number}; make the words the same or, {apart}"
        yield InputError(cause, group.path, first.number)
    if above and not (first.frame and above.frame) and not above.text.endswith(tuple('.?!"”')):
        yield InputError(f"this seems to go on from line {above.number}; join them or, {apart}", group.path, group.line)
    seen: dict[int, int] = {}
    for frame in group.frames:
        if (earlier := seen.setdefault(frame.verb.start, frame.line)) != frame.line:
            cause = f"{_verb_of(frame)!r} is also the verb of line {earlier}; keep one of the lines or, {apart}"
            yield InputError(cause, group.path, frame.line)


def _token_spans(text: str, is_tokenised: bool) -> Sequence[Span]:
    return (given_tokens if is_tokenised else tokenise)(text).offsets


def _cut_words(group: Lines, whole: Sequence[Span]) -> Iterator[InputError]:
    """Yield a fault for each bracket that leaves part of a word outside, as in "[A1 the coin]s"."""
    for frame in group.frames:
        marks = [frame.verb, *frame.arguments]
        for edge in {mark.start for mark in marks} ^ {mark.end for mark in marks}:
            for start, end in whole:
                is_inside = start < edge < end and frame.text[edge - 1 : edge + 1].isalpha()
                if is_inside and not _CONTRACTION.fullmatch(f"{frame.text[start:edge]} {frame.text[edge:end]}"):
                    cause = f"a bracket cuts the word {frame.text[start:end]!r}; move it, or add a space there"
                    yield InputError(cause, group.path, frame.line)


def _proposition(frame: InlineFrame, spans: Sequence[Span]) -> Proposition:
    def tokens(mark: Mark) -> Span:
        inside = [index for index, (start, end) in enumerate(spans) if mark.start <= start and end <= mark.end]
        if not inside:
            raise InputError(f"[{mark.labels[0]} holds no word; take it out")
        return inside[0], inside[-1] + 1

    predicate = _predicate(frame.verb.labels[0])
    assert predicate
    index, verb_end = tokens(frame.verb)
    pieces = [(index, verb_end, VERB), *((*tokens(mark), mark.labels[0]) for mark in frame.arguments)]
    return Proposition(index, predicate.lemma, predicate.roleset, sorted(pieces), predicate.pos)


def read_sentence(group: Lines) -> WrittenSentence:
    """Read a sentence, each argument with its better role. Its tokens are also cut wherever a bracket stands."""
    _check_lines(group)
    text, is_tokenised = group.lines[0].text, any(line.is_tokenised for line in group.lines)
    frames = sorted(group.frames, key=lambda frame: frame.verb.start)
    edges = {edge for frame in frames for mark in (frame.verb, *frame.arguments) for edge in (mark.start, mark.end)}
    whole = _token_spans(text, is_tokenised)
    spans: list[Span] = []
    for start, end in whole:
        spans += pairwise([start, *sorted(edge for edge in edges if start < edge < end), end])
    words = tuple(unquote(text[start:end]) if is_tokenised else text[start:end] for start, end in spans) or (NO_WORD,)
    propositions = []
    for frame in frames:
        with located(group.path, frame.line):
            propositions.append(_proposition(frame, spans))
    faults = (*_slips(group), *_cut_words(group, whole))
    return WrittenSentence(
        group.path, group.line, len(words), words, propositions, faults=faults, may_omit_verbless=True, is_typed=True
    )


def read_inline_frames(path: StrPath) -> Iterator[InlineFrame]:
    """Yield each line's frame, with the kind that the latest heading names."""
    for group in split_sentences(read_lines(path), path):
        _check_lines(group)
        yield from group.frames


def read_inline(path: StrPath, name: str) -> Iterator[AnnotatedSentence]:
    """Yield the sentences of one of the project's own files, which may cut words. They are named `name:LINE`."""
    for written in map(read_sentence, split_sentences(read_lines(path), path)):
        assert written.words
        yield AnnotatedSentence(f"{name}:{written.line}", written.words, written.frames())


def _quoted(text: str, odd: "regex.Pattern[str]") -> str:
    return odd.sub(lambda match: quote(match[0], safe=""), text)


def _predicate_label(predicate: Predicate) -> str:
    """Return the label that `_predicate` reads."""
    label = _quoted(predicate.roleset or "", _ODD_IN_LABEL)
    if not (read := _predicate(label)):
        label = VERB
    elif predicate.lemma and (read.lemma, read.roleset) != (predicate.lemma, predicate.roleset):
        label = f"{_quoted(predicate.lemma, _ODD_IN_LABEL)}={label}"
    return label + SUFFIXES.get(predicate.pos, "")


def _joined(tokens: Sequence[str], gaps: Sequence[str]) -> str:
    return "".join(gap + token for gap, token in zip(gaps, tokens, strict=True))


def _reads_back(tokens: Sequence[str], gaps: Sequence[str]) -> bool:
    """Tell whether the tokeniser finds just these tokens in their text."""
    text = _joined(tokens, gaps)
    if text.startswith(_TOKENS) or not all(token.isprintable() and " " not in token for token in tokens):
        return False
    return [text[start:end] for start, end in _token_spans(text, is_tokenised=False)] == list(tokens)


def _marked(tokens: Sequence[str], frame: Frame) -> list[str]:
    """Return the tokens with a frame's brackets on them."""
    marked = list(tokens)
    for start, end, label in frame.pieces():
        if role_of(label) == VERB:
            label = _predicate_label(frame.predicate) if start <= frame.predicate.index < end else CONTINUATION + VERB
        marked[start] = f"[{label} {marked[start]}"
        marked[end - 1] += "]"
    return marked


def format_sentence(sentence: Sentence) -> str:
    """Write a line for each frame, and a blank one. A sentence with no frame gets its text, in which to mark one."""
    tokens = [token or NO_WORD for token in sentence.tokens] or [NO_WORD]
    gaps = ["", *("" if end == start else " " for (_, end), (start, _) in pairwise(sentence.offsets))]
    opening = ""
    if len(gaps) != len(tokens) or not _reads_back(tokens, gaps):
        opening, gaps = _TOKENS, ["", *[" "] * (len(tokens) - 1)]
        tokens = [_quoted(token, _ODD_IN_TOKEN) for token in tokens]
    tokens = [token if token.isalnum() else _NOT_PLAIN.sub(r"\\\g<0>", token) for token in tokens]
    tokens[0] = re.sub("^[#{]", r"\\\g<0>", tokens[0])  # or it would open a comment, or JSON
    lines = [opening + _joined(_marked(tokens, frame), gaps) for frame in sentence.frames]
    return "\n".join(lines or [_NO_VERB, opening + _joined(tokens, gaps)]) + "\n\n"
