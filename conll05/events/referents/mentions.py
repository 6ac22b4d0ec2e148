"""A sentence's *mentions*: its noun phrases and pronouns, each with all that a later pronoun needs to know of it.

They are found while the parse is alive, and hold no part of it, so they are small and can go to another process.
"""

from collections.abc import Sequence
from typing import NamedTuple

from conll05.core.english import PERSONAL_PRONOUNS, SUBJECT_FORM
from conll05.core.frames import Sentence, Span
from conll05.core.tree import Tree
from conll05.events.names import Name, joined, names_of
from conll05.events.referents.namings import Naming, naming_of
from conll05.events.referents.places import Place, Quotes, clause_subject, place_of
from conll05.events.referents.speakers import speakers_in
from conll05.features.atoms.phrase import class_of
from conll05.features.context import Parse

Participants = tuple[Sequence[Name], Sequence[Name]]  # a frame's agents and its patients
# Each form of a personal pronoun, and its subject form: "hers" gives "she".
PRONOUNS = SUBJECT_FORM | {"hers": "she", "theirs": "they"}
THIRD_PERSON = frozenset(pronoun.subject for pronoun in PERSONAL_PRONOUNS if pronoun.person == 3)
REFLEXIVES = frozenset(pronoun.reflexive for pronoun in PERSONAL_PRONOUNS)
_Roles = dict[int, tuple[str, str]]
_SINGULAR_PARTS = frozenset({"one", "each", "another", "either", "neither"})
_NO_ROLE = ("none", "")


class Mention(NamedTuple):
    """A noun phrase or a pronoun. The examples are for "Police questioned the two border guards at the gate"."""

    text: str  # its name: border guards
    start: int  # its tokens, without what follows the head: "the two border guards"
    end: int
    head: int
    characters: Span  # the same stretch, counted as the sentence's offsets are
    kind: str  # name, noun, pronoun, list ("Kim and Lee"), part ("one of the guards") or other ("this", "two")
    word: str  # its head in lower case: guards
    tag: str  # its head's: NNS
    opener: str  # the first word if that is a determiner, and else its tag: the
    noun: str  # the common noun that describes it: guards; "brother" in "her brother, Edmund"
    noun_class: str  # WordNet's, for that noun or else for the name: person
    role: str  # agent, patient or none: patient
    verb: str  # the lemma of the predicate that gives it the role: question
    quoted: bool | None  # whether it is inside quotation marks; None if the sentence has none
    place: Place
    naming: Naming | None  # what the document's cast needs, if this is a name or a description
    # For a pronoun, the heads of the participants of the verbs above it, each with how it takes part.
    neighbours: tuple[tuple[int, str], ...] = ()


class SentenceMentions(NamedTuple):
    """All that a document's reader needs from one sentence's parse."""

    mentions: tuple[Mention, ...] = ()  # in the order of their heads
    participants: tuple[Participants, ...] = ()  # of each frame
    ends_quoted: bool | None = None  # whether a quotation is open at the end; None if the sentence has no marks
    # The pronouns that the sentence's grammar settles, each with the head of what it stands for.
    reflexives: tuple[tuple[int, int], ...] = ()  # "*Kim* hurt *herself*"
    speakers: tuple[tuple[int, int], ...] = ()  # '"*I* will," said *Kim*'


def mentions_in(sentence: Sentence, parse: Parse, participants: Sequence[Participants]) -> SentenceMentions:
    """Return a sentence's mentions. `participants` has what `agent_and_patient` gives for each of its frames."""
    roles = _roles(sentence, participants)
    quotes = Quotes(parse)
    mentions: dict[tuple[int, bool], Mention] = {}
    for node in parse.tree.by_level():  # from the top down, so that a word's largest phrase comes first
        if node.label == "PRP$" or (node.label == "NP" and not _heads_its_parent(node)):
            for name, is_list in _names_at(node, parse, sentence.tokens):
                if (name.head, is_list) in mentions:
                    continue
                mention = _mention(name, is_list, node, sentence, parse, roles, quotes)
                if not is_list and _is_a_part(node, name, parse):
                    part = _part_of(mention, node, sentence, parse)
                    if mention.kind != "pronoun":  # "one of them" has no name to give
                        mentions[part.head, False] = part
                    mention = mention._replace(place=mention.place._replace(function="whole"))
                elif mention.kind == "pronoun" and mention.text in THIRD_PERSON:
                    mention = mention._replace(neighbours=_neighbours(node, sentence, participants))
                mentions[name.head, is_list] = mention
    in_order = tuple([mentions[key] for key in sorted(mentions)])
    reflexives = () if REFLEXIVES.isdisjoint(parse.words) else _reflexives(in_order, parse, sentence.tokens)
    speakers = tuple(speakers_in(parse, sentence.tokens).items())
    return SentenceMentions(in_order, tuple(participants), quotes.at(len(parse.tags)), reflexives, speakers)


def _reflexives(mentions: Sequence[Mention], parse: Parse, tokens: Sequence[str]) -> tuple[tuple[int, int], ...]:
    """Pair each reflexive with its clause's subject. One that only stresses a noun ("the king himself") has none."""
    pairs = []
    for mention in mentions:
        if mention.word in REFLEXIVES and mention.place.function != "apposition":
            subject = clause_subject(mention.head, parse)
            if subject and (names := names_of(subject, parse, tokens)):
                pairs.append((mention.head, names[-1].head))
    return tuple(pairs)


def _roles(sentence: Sentence, participants: Sequence[Participants]) -> _Roles:
    """Return the role and the predicate of each participant, by its head. Its first predicate counts."""
    roles: _Roles = {}
    for frame, (agents, patients) in zip(sentence.frames, participants, strict=True):
        for name in agents:
            roles.setdefault(name.head, ("agent", frame.predicate.lemma))
        for name in patients:
            roles.setdefault(name.head, ("patient", frame.predicate.lemma))
    return roles


def _neighbours(pronoun: Tree, sentence: Sentence, participants: Sequence[Participants]) -> tuple[tuple[int, str], ...]:
    """Return who takes part in the two nearest events above a pronoun.

    For "its" in "Norvik told Halden to sell *its* mill", Halden is the "near agent" and Norvik the "far agent".
    """
    of_verb = {frame.predicate.index: pair for frame, pair in zip(sentence.frames, participants, strict=True)}
    verbs = []
    for above in pronoun.ancestors():
        phrase = above.head_child if above.label == "S" else above
        while phrase.label == "VP" and phrase.head not in of_verb and phrase.children[-1].label == "VP":
            phrase = phrase.children[-1]  # pass an auxiliary
        if phrase.head in of_verb and phrase.head not in verbs:
            verbs.append(phrase.head)
    return tuple(
        (name.head, f"{nearness} {role}")
        for nearness, verb in zip(("near", "far"), verbs, strict=False)
        for role, names in zip(("agent", "patient"), of_verb[verb], strict=True)
        for name in names
    )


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
    return [(name, False) for name in names]


def _is_a_part(node: Tree, name: Name, parse: Parse) -> bool:
    """Tell whether a phrase only takes its name from a whole that follows "of", as "one of the guards" does."""
    if not node.children:
        return False
    core = node.children[0]
    return name.span[0] > core.end and parse.words[core.end] == "of"


def _part_of(whole: Mention, node: Tree, sentence: Sentence, parse: Parse) -> Mention:
    """Return the mention "one" of "one of the guards". It is of the guards' class, but has a number of its own."""
    core = node.children[0]
    word = parse.words[core.head] or ""
    return whole._replace(
        start=core.start,
        end=core.end,
        head=core.head,
        characters=(sentence.offsets[core.start][0], sentence.offsets[core.end - 1][1]),
        kind="part",
        word=word,
        tag="NN" if word in _SINGULAR_PARTS else whole.tag,
        naming=None,
    )


def _mention(
    name: Name, is_list: bool, node: Tree, sentence: Sentence, parse: Parse, roles: _Roles, quotes: Quotes
) -> Mention:
    words, tags, head = parse.words, parse.tags, name.head
    start, end = name.span
    characters = (sentence.offsets[start][0], sentence.offsets[end - 1][1])
    word, tag = words[head] or "", tags[head]
    kind = "list" if is_list else _kind(word, tag)
    opener = (words[start] or "") if tags[start] == "DT" else tags[start]
    noun = _describing_noun(name, node, parse) if kind == "name" else word
    noun_class = (parse.lexicon.noun_class(noun) if noun else class_of(parse.lexicon, word, tag)) or ""
    role, verb = roles.get(head, _NO_ROLE)
    place = place_of(node, parse)
    is_conjunct = (end < node.end and tags[end] == "CC") or (start > node.start and tags[start - 1] == "CC")
    if is_conjunct and not is_list:
        place = place._replace(function="conjunct")
    naming = naming_of(name, parse, sentence.tokens) if kind in ("name", "noun") else None
    of_words = (kind, word, tag, opener, noun, noun_class)
    return Mention(name.text, start, end, head, characters, *of_words, role, verb, quotes.at(head), place, naming)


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
