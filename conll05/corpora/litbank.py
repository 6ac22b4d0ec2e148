"""LitBank (Bamman, Lewke and Mansoor 2020): people, places and groups in 100 novels, and who speaks each quotation.

Things are not marked, so an "it" without a mention may still stand for something.
"""

import re

from conll05.core.frames import Span
from conll05.corpora.archives import Members, lines_of
from conll05.corpora.coreference import GoldDocument, GoldMention, Quotation

_TYPES = {"PER": "person", "ORG": "organization", "VEH": "object", "FAC": "place", "GPE": "place", "LOC": "place"}
_FORMS = {"PRON": "pronoun", "PROP": "name", "NOM": "noun"}
_JOINS_LEFT = re.compile(r"[.,;:!?)\]”’]+|n['’]t|['’](?:s|d|m|ll|re|ve)", re.IGNORECASE)
_JOINS_RIGHT = ("(", "[", "“", "‘")
_BEGINS_MODIFIER = re.compile(r"[,(—]|--|of|in|on|at|to|with|from|for|by|about|who|whom|whose|which|that|where")


def running_text(sentences: list[list[str]]) -> tuple[str, list[list[Span]]]:
    """Return tokenised sentences spaced as a book has them, and each token's characters."""
    text, offsets, in_quotation = "", [], False
    for tokens in sentences:
        spans, after_opening = [], False
        for index, token in enumerate(tokens):
            opens, closes = token in _JOINS_RIGHT, bool(_JOINS_LEFT.fullmatch(token))
            if token == '"':
                in_quotation = opens = index == 0 or (not in_quotation and index < len(tokens) - 1)
                closes = not opens
            elif token == "'":
                opens, closes = index == 0, index > 0
            if text and not closes and not after_opening:
                text += " "
            spans.append((len(text), len(text) + len(token)))
            text, after_opening = text + token, opens
        offsets.append(spans)
    return text, offsets


def _head(tokens: list[str], first: int, last: int) -> int:
    """Guess a mention's head, which LitBank does not mark: the last word before any modifier that follows it."""
    head = next((index for index in range(first, last) if _BEGINS_MODIFIER.fullmatch(tokens[index + 1])), last)
    is_participle = first + 1 < head < last and tokens[head].endswith(("ing", "ed"))  # "a boy sleeping in the room"
    return head - is_participle


def read_document(name: str, lines: list[str], annotations: list[str]) -> GoldDocument:
    """Return a novel's excerpt, given its tokenised sentences and the rows of both of its annotation files."""
    sentences = [line.split(" ") for line in lines if line]
    text, offsets = running_text(sentences)
    rows = [line.split("\t") for line in annotations if line]
    entities = {row[1]: row[2] for row in rows if row[0] in ("COREF", "ATTRIB")}
    # "Her father" in "Mr. Woodhouse, her father" has no entity of its own, but is linked to the other mention.
    entities = {row[1]: entities.get(row[2], row[2]) for row in rows if row[0] in ("APPOS", "COP")} | entities
    mentions, quotations = [], []
    for kind, key, *fields in (row for row in rows if row[0] in ("MENTION", "QUOTE")):
        sentence, first, last_sentence, last = map(int, fields[:4])
        start, end = offsets[sentence][first][0], offsets[last_sentence][last][1]
        if kind == "QUOTE":
            quotations.append(Quotation(start, end, entities.get(key, "")))
            continue
        tokens = sentences[sentence]
        head = offsets[sentence][_head(tokens, first, last if sentence == last_sentence else len(tokens) - 1)]
        mentions.append(GoldMention(start, end, *head, entities.get(key, key), _TYPES[fields[5]], _FORMS[fields[6]]))
    return GoldDocument(name, "litbank", "novel", text, sorted(mentions), sorted(quotations))


def read_splits(members: Members) -> dict[str, list[GoldDocument]]:
    """Return the novels by split. In the order of their files, every tenth is test and the next is development."""
    splits: dict[str, list[GoldDocument]] = {"train": [], "dev": [], "test": []}
    files = sorted(name.removeprefix("coref/tsv/") for name in members if name.endswith(".txt"))
    for number, file in enumerate(files):
        stem = file.removesuffix(".txt")
        annotations = [row for layer in ("coref", "quotations") for row in lines_of(members[f"{layer}/tsv/{stem}.ann"])]
        document = read_document(stem.removesuffix("_brat"), lines_of(members[f"coref/tsv/{file}"]), annotations)
        splits[{0: "test", 1: "dev"}.get(number % 10, "train")].append(document)
    return splits
