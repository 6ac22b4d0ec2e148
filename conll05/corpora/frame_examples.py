"""The examples in PropBank's frame files 3.4: one annotated predicate each, of thousands of different verbs."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, compress, pairwise
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from conll05.core.frames import Piece, frame_from_pieces
from conll05.core.roles import CORE, MEANINGS, VERB, respelt, role_of
from conll05.core.schemes import LATER_CONVENTIONS, in_scheme
from conll05.core.sentences import AnnotatedSentence
from conll05.corpora.archives import Members
from conll05.corpora.leaks import HeldOutText, split_of
from conll05.formats.conll2012 import AUXILIARY_ROLESETS

SPLITS = ("train", "dev", "test")
_HELD_OUT_SOURCE = re.compile(r"wsj[_/]2[34]|masc|oanc", re.IGNORECASE)
_TRACE = re.compile(r"\[?\*\S*|\[-?\d+\]|\[?-NONE-\]?")
_BEFORE_VERBS = "to not n't will would can could may might must should shall i we you he she they who please ca wo 'll"


def _aliases(roleset: Element, kinds: str) -> list[str]:
    """Return the first word of each of the roleset's verbs (v), nouns (n) or adjectives (j)."""
    aliases = [alias for alias in roleset.iterfind("aliases/alias") if alias.get("pos", "?") in kinds]
    return [re.split(r"[_ ]", (alias.text or "").strip().lower())[0] for alias in aliases]


def _pos(roleset: Element, example: Element, words: list[str], index: int) -> str | None:
    """Guess the part of speech, by the example's name, or else by the word's form or the word before it."""
    if part := re.match(r"\S+-([vnjl])\b", example.get("name", "")):
        letter = part[1]
    else:
        word, follows = words[index].lower(), index > 0 and words[index - 1].lower() in _BEFORE_VERBS.split()
        forms = {kind: _aliases(roleset, kind) for kind in "jnlmpxfr"}
        is_form = [
            kind for kind in forms for form in forms[kind] if word in (form, form + "s", form + "es", form[:-1] + "ies")
        ]
        letter = is_form[0] if is_form and not follows else "v"
    return {"v": "verb", "n": "noun", "j": "adjective"}.get(letter) if _aliases(roleset, letter) else None


def _lemma(roleset: Element, word: str) -> str:
    """Return the roleset's verb that begins most like the word."""

    def shared_letters(verb: str) -> int:
        return next((n for n, (a, b) in enumerate(zip(verb, word, strict=False)) if a != b), len(verb))

    return max(_aliases(roleset, "v"), key=shared_letters)


def _pieces(example: Element, verb_tokens: list[int]) -> list[Piece]:
    """Return the arguments that have offsets, but for links between them, which 2005 did not have."""
    first, *particles = verb_tokens
    pieces = [(first, first + 1, VERB), *((token, token + 1, "C-V") for token in particles)]
    for argument in example.iterfind("propbank/arg"):
        start, end, label = argument.get("start", ""), argument.get("end", ""), respelt(argument.get("type", ""))
        if start.isdigit() and end.isdigit() and role_of(label).removesuffix("-DSP") in (*CORE, *MEANINGS):
            pieces.append((int(start), int(end) + 1, label))
    return sorted(pieces)


def _sentence(name: str, roleset: Element, example: Element) -> AnnotatedSentence | None:
    """None unless the example is of a main verb, a noun or an adjective, with usable offsets. Traces are taken out."""
    words, relation = example.findtext("text", "").split(), example.find("propbank/rel")
    places = relation.get("relloc", "").split() if relation is not None else []
    if not places or not all(place.isdigit() and int(place) < len(words) for place in places):
        return None
    index = int(places[0])
    is_word = [not _TRACE.fullmatch(word) for word in words]
    if not (is_word[index] and (pos := _pos(roleset, example, words, index))):
        return None
    pieces = _pieces(example, list(map(int, places)))
    if any(not start < end <= len(words) for start, end, _ in pieces):
        return None
    before = [0, *accumulate(map(int, is_word))]
    pieces = [(before[start], before[end], label) for start, end, label in pieces if before[start] < before[end]]
    if len(pieces) < 2 or any(start < end for (_, end, _), (start, _, _) in pairwise(pieces)):
        return None
    lemma = _lemma(roleset, words[index].lower()) if pos == "verb" else ""
    frame = frame_from_pieces(before[index], lemma, roleset.get("id"), pieces, pos)
    return AnnotatedSentence(name, tuple(compress(words, is_word)), (frame,), domain=LATER_CONVENTIONS)


def as_of_2005(sentence: AnnotatedSentence) -> AnnotatedSentence:
    """Return an example without its roleset, since 3.4 numbers some senses otherwise than the earlier frames."""
    frames = [replace(frame, predicate=replace(frame.predicate, roleset=None)) for frame in in_scheme(sentence).frames]
    return replace(sentence, frames=tuple(frames), domain="")


def _rolesets(members: Members) -> Iterator[Element]:
    for _, content in sorted(members.items()):
        yield from ElementTree.fromstring(content).iter("roleset")


def read_examples(members: Members, held_out: HeldOutText) -> dict[str, list[AnnotatedSentence]]:
    """Return the examples by split, less those that quote held-out text or come from a held-out source."""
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
