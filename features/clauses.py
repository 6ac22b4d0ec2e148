"""A predicate's clause: its verb group, subject, negation and modals, and the chain of clauses above it.

`constructions.py` tells how each clause hangs from the next, and `implication.py` what the chain implies.
"""

from collections.abc import Sequence
from typing import NamedTuple

from conll05.core.english import AUXILIARY_LEMMAS, COPULAS, LIGHT_VERBS
from conll05.core.tree import Tree
from conll05.features.constructions import Link, link_of
from conll05.features.context import Target, support_of
from conll05.features.implication import ASSERTED, Setting, with_implication
from conll05.features.intent import denies_only_intent
from conll05.features.negation import before_the_verb, clause_level, modals_of, negation_of
from conll05.features.veridicality import YES, Signature


class Clause(NamedTuple):
    """What the words and the tree say of one verb. The examples are for "paid" in "She will have paid up"."""

    position: int  # of the verb: 3
    group_start: int  # the position of the first verb of its group: 1
    lemma: str  # pay
    tag: str  # VBN
    tense: str  # the tag of the first verb of its group: MD. In "to pay" it is TO.
    auxiliaries: str  # will have
    modals: tuple[str, ...]  # will
    negation: int | None  # the position of a word that negates the event
    subject: str  # its head word, if it has one: she
    adverb: str  # the head word of an adverbial, if it has one
    next_word: str | None  # up. After the sentence's last word comes its first.
    link: Link
    # The rest depend on the clauses above.
    above: "Clause | None" = None
    signature: Signature | None = None  # of its governor
    setting: Setting = ASSERTED
    implied: str = YES  # whether the event happened, by its setting, its modals and its negation: OPEN


def clause_of(target: Target) -> Clause:
    """Return a predicate's clause, with the chain of those above it. The parse keeps them, for its other verbs."""
    target = _support_verb(target) or target
    parse, known = target.parse, target.parse.clauses
    chain: dict[int, Clause] = {}  # from the target upward, as far as a clause that is known
    position: int | None = target.index
    while position is not None and position not in known and position not in chain:
        chain[position] = _read_clause(target if position == target.index else Target(parse, position, ""))
        position = chain[position].link.verb_above
    for clause in reversed(chain.values()):
        known[clause.position] = with_implication(clause, known.get(clause.link.verb_above), parse)
    return known[target.index]


def _support_verb(target: Target) -> Target | None:
    """Return the verb that lends its clause to a noun or an adjective: "did not *take* a walk", "will *be* happy"."""
    support = None if target.pos == "verb" else support_of(target)
    lenders = LIGHT_VERBS if target.pos == "noun" else COPULAS
    if support and target.parse.words[support.start] in lenders:
        return Target(target.parse, support.start, "")
    return None


def _read_clause(target: Target) -> Clause:
    """Return what a predicate's own clause shows, before anything is inherited from above."""
    words, verb = target.parse.words, target.spine[0]
    before = before_the_verb(target)
    sisters = [sister for sister, _ in before]
    auxiliaries = [sister for sister in sisters if _is_auxiliary(sister, words[sister.start])]
    first_verb = auxiliaries[0] if auxiliaries else verb
    subject = _subject(target, sisters)
    negation = negation_of(target, before)
    if negation is not None and denies_only_intent(target, negation):
        negation = None
    return Clause(
        position=target.index,
        group_start=first_verb.start,
        lemma=words[target.index] or "",
        tag=verb.label,
        tense=first_verb.label,
        auxiliaries=" ".join([words[leaf.start] or "" for leaf in auxiliaries]),
        modals=tuple(modals_of(before)),
        negation=negation,
        subject=subject,
        adverb=_adverb(target, sisters),
        next_word=words[(target.index + 1) % len(words)],
        link=link_of(target, target.spine[clause_level(target)], first_verb.label, has_subject=bool(subject)),
    )


def _is_auxiliary(node: Tree, word: str | None) -> bool:
    return node.label in ("MD", "TO") or (word in AUXILIARY_LEMMAS and node.label.startswith("VB"))


def _subject(target: Target, before: Sequence[Tree]) -> str:
    """Return the head word of the last noun phrase or clause before the verb phrase."""
    if target.spine[1].label == "VP":
        for sister in reversed(before):
            if sister.label in ("NP", "S"):
                return target.parse.words[sister.head] or ""
    return ""


def _adverb(target: Target, before: Sequence[Tree]) -> str:
    """Return the head word of the last adverbial before the verb, or else of the first after it: "paid it *today*"."""
    words, adverb = target.parse.words, ""
    for sister in before:
        if sister.label in ("ADVP", "RB", "INTJ"):
            adverb = words[sister.head] or ""
    for sister in target.spine[1].children[target.spine[0].rank + 1 :]:
        if sister.label == "ADVP" or (sister.label == "NP" and sister.rank > 1):
            adverb = adverb or words[sister.head] or ""
    return adverb
