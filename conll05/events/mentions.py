"""An event as one sentence mentions it: all that the factuality model sees."""

from itertools import chain
from typing import NamedTuple

from conll05.events.noun_constructions import linking_verb
from conll05.events.nouns import RATES, event_of_noun
from conll05.events.status import is_unrealised, verdicts_down_to
from conll05.events.verdicts import Verdict
from conll05.features.clauses import Clause, clause_of
from conll05.features.constructions import FINITE_TAGS
from conll05.features.context import Parse, Target


class EventMention(NamedTuple):
    """A predicate's clause, its status, and the words around it. The examples are for "She did not forget to *pay*"."""

    clause: Clause
    verdict: Verdict  # YES, implied, forget
    above: tuple[tuple[Clause, Verdict], ...]  # the clauses above it, from the main one down: forget, negated
    is_unrealised: bool  # whether the text plainly withholds the event
    verb_class: str | None  # in VerbNet or WordNet: 68
    first_word: str | None  # of the sentence: she
    previous_word: str | None  # to. Before the sentence's first word comes its last.
    last_word: str | None  # usually a full stop
    is_lower_case: bool  # whether the sentence's first word is
    tense_nearby: str  # VBD
    rate: float | None  # a noun's factuality, which its verdict fixes, since the model has learned only from verbs


def mention_of(target: Target) -> EventMention:
    """Return what a predicate's sentence says of its event."""
    parse = target.parse
    if target.pos == "adjective" and (verb := linking_verb(target.spine[0])):
        target = Target(parse, verb.start, "")
    *above, (clause, verdict) = verdicts_down_to(clause_of(target), parse)
    if target.pos == "noun":
        verdict, clause = event_of_noun(target)
    return EventMention(
        clause=clause,
        verdict=verdict,
        above=tuple(above),
        is_unrealised=is_unrealised(clause, verdict),
        verb_class=parse.lexicon.verb_classes.get(clause.lemma),
        first_word=parse.words[0],
        previous_word=parse.words[clause.position - 1],
        last_word=parse.words[-1],
        is_lower_case=parse.leaves[0].word.islower(),
        tense_nearby=_tense_nearby(clause, parse),
        rate=RATES[verdict.implied] if target.pos == "noun" else None,
    )


def _tense_nearby(clause: Clause, parse: Parse) -> str:
    """Return the tag, or the word if it is a modal, of the nearest finite verb before the verb group, or else after."""
    before, after = reversed(range(clause.group_start)), range(clause.position + 1, len(parse.tags))
    for position in chain(before, after):
        tag = parse.tags[position]
        if tag == "MD":
            return parse.words[position] or ""
        if tag in FINITE_TAGS:
            return tag
    return "none"
