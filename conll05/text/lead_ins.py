"""Lists that finish a sentence, as in "The tenant must not: (a) sublet the flat; (b) keep a dog".

Each item is a sentence of its own, which remembers its *lead-in*: "The tenant must not".
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from conll05._support.patterns import lazy_regex
from conll05.core.english import FINITE_AUXILIARIES, NEGATORS, SUBJECT_PRONOUNS
from conll05.core.frames import Sentence, Span
from conll05.text.sentences import SENTENCE_BREAK
from conll05.text.traced import TracedBlock
from conll05.text.words import may_be_finite, may_be_verb

UNFINISHED_CLAUSE = FINITE_AUXILIARIES | SUBJECT_PRONOUNS | NEGATORS | {"to", "by", "who", "which"}
_LABEL = r"\(?(?:[a-z]|[ivx]{2,4}|\d{1,2})\)|\d{1,2}\."
_FIRST_ITEM = lazy_regex(
    rf"(?<=(?P<last>\w+)(?: either)?(?P<colon>:)?)(?P<marker> (?:{_LABEL}) |(?<=:) )"
    r"(?:not |never |to |\w+ly )*+(?P<word>\w+)"
    r"(?=(?P<object> (?:the|an?|any|all|his|her|its|their|your|our)\b)?)"
)
_LATER_ITEM = lazy_regex(rf"(?<=[;,]|\band|\bor)(?P<marker>\s++(?:{_LABEL}) )|(?<=; (?:and|or)|;)(?! (?:and|or) ) ")
_MAY_OPEN = lazy_regex(r": | \(?[a1i]\) ")
_FULL_STOP = lazy_regex(r"(?<!\d)[.?!](?:\s|$)|" + SENTENCE_BREAK)
_WORD_AND_COLON = lazy_regex(r"(?r)(?P<word>\w++)\s*+:\s*+")
_ASIDE = lazy_regex(r"(?<=\b(?:shall|will|must|may|should|not|to)) , [^,]*(?: ,)?$")  # "shall, at his own cost"


def _lists_in_a_line(paragraph: str) -> Iterator[list[Span]]:
    """Yield the markers of each list that runs on in one line, if its items begin with verbs."""
    position = 0 if _MAY_OPEN.search(paragraph) else len(paragraph)
    while first := _FIRST_ITEM.search(paragraph, position):
        position, word = first.end(), first["word"].lower()
        is_marked, is_unfinished = bool(first["marker"].strip()), first["last"].lower() in UNFINISHED_CLAUSE
        is_list = (is_marked or is_unfinished) if first["colon"] else (is_marked and is_unfinished)
        if is_list and (is_unfinished or first["object"]) and (may_be_verb(word) or may_be_finite(word)):
            stop = _FULL_STOP.search(paragraph, position)
            later = list(_LATER_ITEM.finditer(paragraph, position, stop.start() if stop else None))
            if later := [item for item in later if bool(item["marker"]) == is_marked]:
                yield [first.span("marker"), *(item.span() for item in later)]
                position = later[-1].end()


def with_items_in_a_line(block: TracedBlock) -> Iterator[TracedBlock]:
    """Cut a block at the items of each list that runs on inside one of its sentences."""
    lists = list(_lists_in_a_line(block.content.text))
    if not lists:
        yield block
        return
    markers, firsts = [marker for items in lists for marker in items], {items[0] for items in lists}
    yield block._replace(content=block.content.part(0, markers[0][0]))
    for marker, following in pairwise([*markers, (len(block.content.text), 0)]):
        yield block.item(block.content.part(marker[1], following[0]), 1, opens_list=marker in firsts)


def with_unmarked_items(blocks: Iterable[TracedBlock]) -> Iterator[TracedBlock]:
    """Make items of the paragraphs that finish a clause such as "The tenant must not:", up to the first full stop."""
    is_due, is_first = False, False
    for block in blocks:
        is_item = is_due and block.kind == "paragraph"
        yield block.item(block.content, 1, is_first) if is_item else block
        text = block.content.text
        ending = _WORD_AND_COLON.match(text)  # (?r) matches backwards
        is_first = ending is not None and ending["word"].lower() in UNFINISHED_CLAUSE
        is_due = is_first or (is_item and not _FULL_STOP.search(text))


def as_lead_in(sentence: Sentence) -> str | None:
    """Return the words that the items of a list under this sentence would finish, if it leads in to one."""
    words = " ".join(filter(None, [sentence.lead_in, *sentence.tokens]))
    words = words.removesuffix(" either")  # "must either (a) pay" leads in as "must" does
    last = words.rpartition(" ")[2].lower()
    if last != ":" and last not in UNFINISHED_CLAUSE:
        return None
    return _ASIDE.sub("", words.removesuffix(" :"))


def with_lead_ins(blocks: Iterable[tuple[TracedBlock, Iterable[Sentence]]]) -> Iterator[Sentence]:
    """Yield the sentences of some blocks. The first of each item has the lead-in of its own list."""
    lead_ins: dict[int, str | None] = {}  # of the open lists, by their depth
    last: Sentence | None = None
    last_depth = 0  # that of the item which `last` begins, or else 0
    for block, sentences in blocks:
        lead_ins = {depth: lead_in for depth, lead_in in lead_ins.items() if depth <= block.depth}
        depth = block.depth if block.kind == "item" else 0
        if block.opens_list:
            lead_ins[depth] = as_lead_in(last) if last and last_depth < depth else None
        for sentence in sentences:
            last = replace(sentence, lead_in=lead_ins[depth]) if lead_ins.get(depth) else sentence
            last_depth, depth = depth, 0
            yield last
