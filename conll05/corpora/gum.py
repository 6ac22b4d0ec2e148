"""GUM (Zeldes 2017): every entity's mentions in 15 genres, as brackets in the last column of CoNLL-U."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from conll05.corpora.archives import Members
from conll05.corpora.coreference import GoldDocument, GoldMention

_PUBLISHERS_DEVELOPMENT = "en_gum-ud-dev"
_HELD_OUT = 6  # every sixth training document is kept to choose on, which takes in every genre
# "(3-person-new" opens a mention of entity 3, "3)" closes it, and "(3-person-new)" does both.
_BRACKET = re.compile(r"\((?P<opens>\d+)-(?P<type>[a-z]+)[^()]*(?P<at_once>\))?|(?P<closes>\d+)\)")
_FORMS = {"PRON": "pronoun", "DET": "pronoun", "PROPN": "name", "VERB": "clause", "AUX": "clause"}


class _Word(NamedTuple):
    start: int
    end: int
    tag: str
    parent: int  # counted from 0 within the sentence; the root's is -1
    relation: str
    brackets: str


def _with_sentence(text: str, block: str) -> tuple[str, list[_Word]]:
    """Return the text with one more sentence, and that sentence's words."""
    if text and re.search(r"^# newpar\b", block, re.MULTILINE):
        text = text.rstrip() + "\n\n"
    words = []
    last_part, space_after_parts = "", True  # of a token such as "don't", whose row comes before those of its parts
    for number, form, _, tag, _, _, parent, relation, _, notes in (
        line.split("\t") for line in block.split("\n") if line[:1].isdigit()
    ):
        has_space = "SpaceAfter=No" not in notes
        if "-" in number:
            last_part, space_after_parts = number.partition("-")[2], has_space
        elif "." not in number:  # a row such as 8.1 is a word that the sentence leaves out
            brackets = re.search(r"Entity=([^|]*)", notes)
            start, text = len(text), text + form
            words.append(_Word(start, len(text), tag, int(parent) - 1, relation, brackets[1] if brackets else ""))
            if number == last_part:
                has_space, last_part = space_after_parts, ""
            if has_space and not last_part:
                text += " "
    return text, words


def _mention(words: list[_Word], first: int, last: int, entity: str, entity_type: str) -> GoldMention:
    inside = range(first, last + 1)
    roots = [index for index in inside if words[index].parent not in inside]
    head = next((index for index in roots if words[index].tag != "PUNCT"), roots[0])
    rest_of_name = [index for index in inside if words[index].parent == head and words[index].relation == "flat"]
    head_end = words[max([head, *rest_of_name])].end
    form = _FORMS.get(words[head].tag, "noun")
    return GoldMention(words[first].start, words[last].end, words[head].start, head_end, entity, entity_type, form)


def _mentions(words: list[_Word]) -> Iterator[GoldMention]:
    still_open = defaultdict(list)
    for index, word in enumerate(words):
        for bracket in _BRACKET.finditer(word.brackets):
            entity = bracket["opens"] or bracket["closes"]
            if bracket["opens"]:
                still_open[entity].append((index, bracket["type"]))
            if (bracket["closes"] or bracket["at_once"]) and still_open[entity]:
                first, entity_type = still_open[entity].pop()
                yield _mention(words, first, index, entity, entity_type)


def read_documents(conllu: str) -> Iterator[GoldDocument]:
    """Yield a file's documents, each as running text with a blank line between paragraphs."""
    for document in conllu.split("# newdoc id = ")[1:]:
        name = document.partition("\n")[0]
        text, mentions = "", list[GoldMention]()
        for block in document.split("\n\n"):
            text, words = _with_sentence(text, block)
            mentions += _mentions(words)
        yield GoldDocument(name, "gum", name.split("_")[1], text.rstrip(), sorted(mentions))


def read_splits(members: Members) -> dict[str, list[GoldDocument]]:
    """Return the documents to train on, to choose on and to report on. The last are the publisher's development set."""
    by_file = {name: list(read_documents(content.decode())) for name, content in sorted(members.items())}
    splits = {"train": [], "dev": [], "test": by_file.pop(_PUBLISHERS_DEVELOPMENT)}
    for number, documents in enumerate(by_file.values()):
        splits["train" if number % _HELD_OUT else "dev"] += documents
    return splits
