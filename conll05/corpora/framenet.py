"""FrameNet's example sentences (Baker, Fillmore and Lowe 1998), and their frame elements as PropBank's roles.

An element is particular to its frame: the Donor of Giving, the Body_part of Body_movement. A table, which
`conll05 build framenet` makes, says which role each is for each verb.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from conll05._support.files import read_lines
from conll05.core.english import RELATIVE_ADVERBS, RELATIVE_PRONOUNS
from conll05.core.frames import Argument, Frame, Piece, Predicate, Span, frame_from_pieces
from conll05.core.roles import CONTINUATION, CORE, REFERENCE, UNKNOWN, VERB
from conll05.core.sentences import PARTLY_LABELLED, AnnotatedSentence
from conll05.corpora.archives import Members
from conll05.corpora.leaks import HeldOutText
from conll05.data import FOLDER

ROLE_TABLE = FOLDER / "framenet-roles.tsv"
Key = tuple[str, str, str]  # a verb, a frame and an element

_LONGEST = 30  # tokens; longer sentences are misparsed too often to be worth their time
_QUOTES = {"`": "``", '"': "''"}  # as the British National Corpus has them
_RELATIVES = RELATIVE_PRONOUNS | RELATIVE_ADVERBS


def _labels(annotation: Element, layer: str) -> list[Element]:
    """Return a layer's labels that have a place in the text. An element that is only understood has none."""
    return annotation.findall(f"{{*}}layer[@name='{layer}'][@rank='1']/{{*}}label[@start]")


def _frame(annotation: Element, text: str, lemma: str, frame_name: str) -> Frame | None:
    """Make a frame whose roles are the elements' names. None if a span cuts a token, or overlaps another."""
    tokens = [match.span() for match in re.finditer(r"\S+", text)]
    starts = {start: index for index, (start, _) in enumerate(tokens)}
    ends = {end - 1: index + 1 for index, (_, end) in enumerate(tokens)}
    targets, pieces = _labels(annotation, "Target"), []
    for label in (*targets, *_labels(annotation, "FE")):
        start, end = starts.get(int(label.get("start", -1))), ends.get(int(label.get("end", -1)))
        if start is None or end is None:
            return None
        pieces.append((start, end, label.get("name", "")))
    if len(targets) != 1 or len(pieces) < 2:
        return None
    if any(start < end for (_, end, _), (start, _, _) in pairwise(sorted(pieces))):
        return None
    (index, verb_end, _), *elements = pieces
    arguments = tuple(Argument(name, ((start, end),)) for start, end, name in sorted(elements))
    return Frame(Predicate(index, lemma, frame_name, ((index, verb_end),)), arguments)


def read_elements(members: Members, held_out: HeldOutText) -> Iterator[AnnotatedSentence]:
    """Read the lexicographers' examples of one-word verbs. Full texts, such as WSJ's and MASC's, have a corpID."""
    for _, content in sorted(members.items()):
        unit = ElementTree.fromstring(content)
        lemma = unit.get("name", "").removesuffix(".v")
        for sentence in unit.iterfind("{*}subCorpus/{*}sentence") if lemma.isalpha() else ():
            text = sentence.findtext("{*}text", "")
            words = tuple(_QUOTES.get(word, word) for word in text.split())
            if sentence.get("corpID") or len(words) > _LONGEST or held_out.is_quoted_in(text):
                continue
            annotations = (found for found in sentence.iterfind("{*}annotationSet") if _labels(found, "Target"))
            if (annotation := next(annotations, None)) is None:
                continue
            if frame := _frame(annotation, text, lemma, unit.get("frame", "")):
                yield AnnotatedSentence(f"framenet:{sentence.get('ID')}", words, (frame,), domain=PARTLY_LABELLED)


def key_of(verb: Predicate, element: Argument) -> Key:
    """Return what the table of roles is indexed by."""
    return verb.lemma, verb.roleset or "", element.role


def read_role_table() -> dict[Key, str]:
    """Return a line for each verb in each frame: the verb, the frame, and then Element=ROLE for each element."""
    table = {}
    for line in read_lines(ROLE_TABLE):
        if not line.startswith("#"):
            lemma, frame, *pairs = line.split()
            table.update({(lemma, frame, element): role for element, role in (pair.split("=") for pair in pairs)})
    return table


def _unquoted(span: Span, words: Sequence[str]) -> Span:
    """FrameNet marks what is said together with its quotation marks and its last comma. PropBank leaves those out."""
    start, end = span
    if end - start > 3 and words[end - 1] == "''" and words[end - 2] in (",", ".", "!", "?"):
        return start + (words[start] == "``"), end - 2
    return span


def with_roles(sentence: AnnotatedSentence, table: Mapping[Key, str]) -> AnnotatedSentence:
    """Put a sentence in PropBank's terms. An element that the table lacks is an argument of unknown role."""
    (frame,) = sentence.frames
    verb = frame.predicate
    element_of: dict[str, str] = {}  # each role's first
    pieces: list[Piece] = [(verb.index, verb.index + 1, VERB)]
    for element in frame.arguments:
        role, (start, end) = table.get(key_of(verb, element), UNKNOWN), _unquoted(element.spans[0], sentence.words)
        label = role
        if role in element_of and role != UNKNOWN:
            is_same_element = element_of[role] == element.role
            if is_same_element and end <= verb.index and _RELATIVES.intersection(sentence.words[start:end][:2]):
                label = REFERENCE + role  # a relative pronoun shares its referent's element
            elif role in CORE:
                label = CONTINUATION + role if is_same_element else UNKNOWN
        element_of.setdefault(role, element.role)
        pieces.append((start, end, label))
    return replace(sentence, frames=(frame_from_pieces(verb.index, verb.lemma, None, pieces),))
