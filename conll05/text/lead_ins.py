"""Lists that finish a sentence, as in "The tenant must not: (a) sublet the flat; (b) keep a dog".

Each item is a sentence of its own, which remembers its *lead-in*: "The tenant must not".
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import regex

from conll05.core.english import FINITE_AUXILIARIES, NEGATORS, SUBJECT_PRONOUNS
from conll05.core.frames import Sentence
from conll05.text.sentences import SENTENCE_BREAK
from conll05.text.traced import Edit
from conll05.text.words import may_be_finite, may_be_verb

UNFINISHED_CLAUSE = FINITE_AUXILIARIES | SUBJECT_PRONOUNS | NEGATORS | {"to", "by", "who", "which"}
_LABEL = r"\(?(?:[a-z]|[ivx]{2,4}|\d{1,2})\)|\d{1,2}\."
_FIRST_ITEM = regex.compile(
    rf"(?<=(?P<last>\w+)(?P<colon>:)?)(?P<marker> (?:{_LABEL}) |(?<=:) )(?:not |never |to |\w+ly )*+(?P<word>\w+)"
    r"(?=(?P<object> (?:the|an?|any|all|his|her|its|their|your|our)\b)?)"
)
_LATER_ITEM = regex.compile(rf"(?<=[;,]|\band|\bor)(?P<marker>\s++(?:{_LABEL}) )|(?<=; (?:and|or)|;)(?! (?:and|or) ) ")
_MAY_OPEN = regex.compile(r": | \(?[a1i]\) ")
_FULL_STOP = regex.compile(r"(?<!\d)[.?!](?:\s|$)|" + SENTENCE_BREAK)
_ASIDE = regex.compile(r"(?<=\b(?:shall|will|must|may|should|not|to)) , [^,]*(?: ,)?$")  # "shall, at his own cost"


def items_in_a_line(paragraph: str) -> Iterator[Edit]:
    """Put a sentence break before each item of a list that runs on in one line, if its items begin with verbs."""
    position = 0 if _MAY_OPEN.search(paragraph) else len(paragraph)
    while first := _FIRST_ITEM.search(paragraph, position):
        position, word = first.end(), first["word"].lower()
        is_marked, is_unfinished = bool(first["marker"].strip()), first["last"].lower() in UNFINISHED_CLAUSE
        is_list = is_marked + is_unfinished + bool(first["colon"]) >= 2
        if is_list and (is_unfinished or first["object"]) and (may_be_verb(word) or may_be_finite(word)):
            stop = _FULL_STOP.search(paragraph, position)
            later = list(_LATER_ITEM.finditer(paragraph, position, stop.start() if stop else None))
            if later := [item for item in later if bool(item["marker"]) == is_marked]:
                yield Edit(*first.span("marker"), SENTENCE_BREAK)
                yield from (Edit(*item.span(), SENTENCE_BREAK) for item in later)
                position = later[-1].end()


def _style(gap: str) -> str:
    """Return the kind of marker in the text before a sentence, with its indent: "(b) " gives "(a)", and "3." "1."."""
    marker = gap.rpartition("\n")[2].rstrip()
    return regex.sub(r"\d+", "1", regex.sub(r"\b[a-hj-uwyz]\b", "a", regex.sub(r"\b[ivx]+\b", "i", marker)))


def _opens_a_list(sentence: Sentence, style: str) -> bool:
    """Tell whether a sentence leads in to what follows, whose marker has this style."""
    *_, before, ending = ["", *map(str.lower, sentence.tokens[-2:])]
    if style:
        return ending == ":" or ending in UNFINISHED_CLAUSE
    return ending == ":" and before in UNFINISHED_CLAUSE


def with_lead_ins(sentences: Iterable[tuple[str, Sentence]]) -> Iterator[Sentence]:
    """Give each item of a list its lead-in. Each sentence comes behind the text between it and the one before."""
    lists: dict[str, str] = {}  # the lead-in of each list that is open, by its markers' style, the outermost first
    last: Sentence | None = None
    for gap, sentence in sentences:
        style = _style(gap) if gap != " " else ""
        if last and _opens_a_list(last, style) and not (last.lead_in and style in lists):
            lead_in = " ".join(filter(None, [last.lead_in, *last.tokens])).removesuffix(" :")
            lists = {**(lists if last.lead_in else {}), style: _ASIDE.sub("", lead_in)}
        elif last and not style and (last.tokens[-1] in ".?!" if "" in lists else "\n" in gap):
            lists = {}
        while style in lists and next(reversed(lists)) != style:  # an inner list has ended
            lists.popitem()
        last = replace(sentence, lead_in=lists[style]) if style in lists else sentence
        yield last
