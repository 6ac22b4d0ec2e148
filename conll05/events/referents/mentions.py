"""A sentence's *mentions*: its noun phrases and pronouns, each with all that a later pronoun needs to know of it.

They are found while the parse is alive, and hold no part of it, so they are small and can go to another process.
"""

from collections.abc import Sequence
from typing import NamedTuple

from conll05.core.english import PERSONAL_PRONOUNS, SUBJECT_FORM
from conll05.core.frames import Sentence
from conll05.core.tree import Tree
from conll05.events.names import Name, joined, names_of
from conll05.events.referents.places import Place, Quotes, place_of
from conll05.features.context import Parse

Participants = tuple[Sequence[Name], Sequence[Name]]  # a frame's agents and its patients
# Each form of a personal pronoun, and its subject form: "hers" gives "she".
PRONOUNS = SUBJECT_FORM | {"hers": "she", "theirs": "they"}
THIRD_PERSON = frozenset(pronoun.subject for pronoun in PERSONAL_PRONOUNS if pronoun.person == 3)
REFLEXIVES = frozenset(pronoun.reflexive for pronoun in PERSONAL_PRONOUNS)
_NO_ROLE = ("none", "")


class Mention(NamedTuple):
    """A noun phrase or a pronoun. The examples are for "Police questioned the two border guards at the gate"."""

    text: str  # its name: border guards
    start: int  # its tokens, without what follows the head: "the two border guards"
    end: int
    head: int
    kind: str  # name, noun, list ("Kim and Lee"), pronoun, or other ("this", "two")
    word: str  # its head in lower case: guards
    tag: str  # its head's: NNS
    opener: str  # the first word if that is a determiner, and else its tag: the
    noun: str  # the common noun that describes it: guards; "brother" in "her brother, Edmund"
    role: str  # agent, patient or none: patient
    verb: str  # the lemma of the predicate that gives it the role: question
    quoted: bool | None  # whether it is inside quotation marks; None if the sentence has none
    place: Place


class SentenceMentions(NamedTuple):
    """All that a document's reader needs from one sentence's parse."""

    mentions: tuple[Mention, ...] = ()  # in the order of their heads
    participants: tuple[Participants, ...] = ()  # of each frame
    ends_quoted: bool | None = None  # whether a quotation is open at the end; None if the sentence has no marks


def mentions_in(sentence: Sentence, parse: Parse, participants: Sequence[Participants]) -> SentenceMentions:
    """Return a sentence's mentions. `participants` has what `agent_and_patient` gives for each of its frames."""
    roles = _roles(sentence, participants)
    quotes = Quotes(parse)
    mentions: dict[tuple[int, bool], Mention] = {}
    for node in parse.tree.by_level():  # from the top down, so that a word's largest phrase comes first
        if node.label == "PRP$" or (node.label == "NP" and not _heads_its_parent(node)):
            for name, is_list in _names_at(node, parse, sentence.tokens):
                if (name.head, is_list) not in mentions:
                    mentions[name.head, is_list] = _mention(name, is_list, node, parse, roles, quotes)
    in_order = tuple([mentions[key] for key in sorted(mentions)])
    return SentenceMentions(in_order, tuple(participants), quotes.at(len(parse.tags)))


def _roles(sentence: Sentence, participants: Sequence[Participants]) -> dict[int, tuple[str, str]]:
    """Return the role and the predicate of each participant, by its head. Its first predicate counts."""
    roles: dict[int, tuple[str, str]] = {}
    for frame, (agents, patients) in zip(sentence.frames, participants, strict=True):
        for name in agents:
            roles.setdefault(name.head, ("agent", frame.predicate.lemma))
        for name in patients:
            roles.setdefault(name.head, ("patient", frame.predicate.lemma))
    return roles


def _heads_its_parent(phrase: Tree) -> bool:
    """Tell whether a noun phrase is only the core of a larger one, as "the guards" is of "the guards at the gate"."""
    parent = phrase.parent
    if parent is None or parent.label != "NP" or phrase.rank or phrase.children[-1].label == "POS":
        return False
    return "CC" not in [sister.label for sister in parent.children]


def _names_at(node: Tree, parse: Parse, tokens: Sequence[str]) -> list[tuple[Name, bool]]:
    """Return the names that a phrase brings in, and whether each is a list. "Kim and Lee" brings in three."""
    pronoun = PRONOUNS.get(parse.words[node.start] or "")
    if pronoun and node.end == node.start + 1 and parse.tags[node.start] != "NNP":  # but not "US" or "IT"
        return [(Name(pronoun, node.start, (node.start, node.end)), False)]
    names = names_of(node, parse, tokens)
    if len(names) > 1:
        whole = Name(joined(names), names[-1].head, (node.start, names[-1].span[1]))
        return [(whole, True), *[(name, False) for name in names]]
    core = node.children[0] if node.children else node
    if names and names[0].head > core.end and parse.words[core.end] == "of":  # "one of the guards" is not the guards
        return [(Name(names[0].text, core.head, (core.start, core.end)), False)]
    return [(name, False) for name in names]


def _mention(
    name: Name, is_list: bool, node: Tree, parse: Parse, roles: dict[int, tuple[str, str]], quotes: Quotes
) -> Mention:
    words, tags, head = parse.words, parse.tags, name.head
    start, end = name.span
    word, tag = words[head] or "", tags[head]
    kind = "list" if is_list else _kind(word, tag)
    opener = (words[start] or "") if tags[start] == "DT" else tags[start]
    noun = _describing_noun(name, node, parse) if kind == "name" else word
    role, verb = roles.get(head, _NO_ROLE)
    place = place_of(node, parse)
    if not is_list and "CC" in tags[node.start : start] + tags[end : min(end + 1, node.end)]:
        place = place._replace(function="conjunct")
    return Mention(name.text, start, end, head, kind, word, tag, opener, noun, role, verb, quotes.at(head), place)


def _kind(word: str, tag: str) -> str:
    if tag.startswith("NNP"):
        return "name"
    if word in PRONOUNS:
        return "pronoun"
    return "noun" if tag.startswith("NN") else "other"


def _describing_noun(name: Name, node: Tree, parse: Parse) -> str:
    """Return the common noun that goes with a name: "her brother, Edmund", "chairman Lee", "Kim, a nurse"."""
    children = node.children
    if len(children) > 2 and children[1].label == "," and children[2].label == "NP":
        other = children[0] if name.head > children[1].start else children[2]
        if parse.tags[other.head] == "NN":
            return parse.words[other.head] or ""
    before = name.head
    while before > node.start and parse.tags[before] == "NNP":
        before -= 1
    return (parse.words[before] or "") if parse.tags[before] == "NN" else ""
