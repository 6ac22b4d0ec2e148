"""The examples in PropBank's frame files 3.4: one annotated predicate each, of thousands of different verbs."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from conll05.core.frames import Piece, frame_from_pieces
from conll05.core.roles import ADJUNCTS, CORE, VERB, from_propbank, role_of
from conll05.core.sentences import AnnotatedSentence
from conll05.corpora.archives import Members
from conll05.corpora.leaks import HeldOutText, split_of
from conll05.formats.conll2012 import AUXILIARY_ROLESETS

SPLITS = ("train", "dev", "test")
_HELD_OUT_SOURCE = re.compile(r"wsj[_/]2[34]|masc|oanc", re.IGNORECASE)
_TRACE = re.compile(r"\[?\*\S*|\[-?\d+\]|\[?-NONE-\]?")
_BEFORE_VERBS = "to not n't will would can could may might must should shall i we you he she they who please ca wo 'll"


def _aliases(roleset: Element, is_verb: bool) -> list[str]:
    """The first word of each of the roleset's verbs, or of each of its nouns and adjectives."""
    aliases = [alias for alias in roleset.iterfind("aliases/alias") if (alias.get("pos") == "v") == is_verb]
    return [re.split(r"[_ ]", (alias.text or "").strip().lower())[0] for alias in aliases]


def _is_verb(roleset: Element, example: Element, words: list[str], index: int) -> bool:
    """The file does not say. The example's name may, or else the word's form or the word before it."""
    if part := re.match(r"\S+-([vnjl])\b", example.get("name", "")):
        return part[1] == "v"
    word, others = words[index].lower(), _aliases(roleset, is_verb=False)
    could_be_noun = any(word in (other, other + "s", other + "es", other[:-1] + "ies") for other in others)
    return not could_be_noun or (index > 0 and words[index - 1].lower() in _BEFORE_VERBS.split())


def _lemma(roleset: Element, word: str) -> str:
    """Of the roleset's verbs, the one that begins most like the word."""

    def shared_letters(verb: str) -> int:
        return next((n for n, (a, b) in enumerate(zip(verb, word, strict=False)) if a != b), len(verb))

    return max(_aliases(roleset, is_verb=True), key=shared_letters)


def _pieces(example: Element, verb_tokens: list[int]) -> list[Piece]:
    """Those that have offsets. Links between arguments, which 2005 did not have, are passed over."""
    first, *particles = verb_tokens
    pieces = [(first, first + 1, VERB), *((token, token + 1, "C-V") for token in particles)]
    for argument in example.iterfind("propbank/arg"):
        start, end, label = argument.get("start", ""), argument.get("end", ""), from_propbank(argument.get("type", ""))
        if start.isdigit() and end.isdigit() and role_of(label) in (*CORE, *ADJUNCTS):
            pieces.append((int(start), int(end) + 1, label))
    return sorted(pieces)


def _sentence(name: str, roleset: Element, example: Element) -> AnnotatedSentence | None:
    """None unless the example is of a main verb, with offsets that can be used. Traces are taken out."""
    words, relation = example.findtext("text", "").split(), example.find("propbank/rel")
    places = relation.get("relloc", "").split() if relation is not None else []
    if not places or not all(place.isdigit() and int(place) < len(words) for place in places):
        return None
    index = int(places[0])
    is_word = [not _TRACE.fullmatch(word) for word in words]
    if not (is_word[index] and _aliases(roleset, is_verb=True) and _is_verb(roleset, example, words, index)):
        return None
    pieces = _pieces(example, list(map(int, places)))
    if any(not start < end <= len(words) for start, end, _ in pieces):
        return None
    before = [0, *accumulate(map(int, is_word))]
    pieces = [(before[start], before[end], label) for start, end, label in pieces if before[start] < before[end]]
    if len(pieces) < 2 or any(start < end for (_, end, _), (start, _, _) in pairwise(pieces)):
        return None
    # The roleset is left out, since 3.4 numbers some senses otherwise than the frames that we name them by.
    frame = frame_from_pieces(before[index], _lemma(roleset, words[index].lower()), None, pieces)
    return AnnotatedSentence(name, tuple(word for word in words if not _TRACE.fullmatch(word)), (frame,))


def _rolesets(members: Members) -> Iterator[Element]:
    for _, content in sorted(members.items()):
        yield from ElementTree.fromstring(content).iter("roleset")


def read_examples(members: Members, held_out: HeldOutText) -> dict[str, list[AnnotatedSentence]]:
    """The verbs' examples by split, less those that quote held-out text or come from a held-out source."""
    splits: dict[str, list[AnnotatedSentence]] = {split: [] for split in SPLITS}
    for roleset in _rolesets(members):
        for number, example in enumerate(roleset.iter("example")):
            text, name = example.findtext("text", ""), roleset.get("id", "")
            if name in AUXILIARY_ROLESETS or _HELD_OUT_SOURCE.search(example.get("src", "")):
                continue
            sentence = _sentence(f"{name}:{number}", roleset, example)
            if sentence and not held_out.is_quoted_in(text) and not held_out.is_quoted_in(" ".join(sentence.words)):
                splits[split_of(text)].append(sentence)
    return splits


def read_verbnet_links(members: Members) -> dict[str, dict[str, list[str]]]:
    """For each roleset's linked roles: the description, and VerbNet's name for it."""
    links: dict[str, dict[str, list[str]]] = {}
    for roleset in _rolesets(members):
        for role in roleset.iterfind("roles/role"):
            if name := role.findtext("rolelinks/rolelink[@resource='VerbNet']"):
                description = " ".join(role.get("descr", "").split())
                links.setdefault(roleset.get("id", ""), {})["A" + role.get("n", "")] = [description, name.lower()]
    return links
