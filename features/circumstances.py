"""What the proto-role model knows of an event, beyond who took part: whether it happened, and whether it was meant.

Dowty (1991) asks only what the verb entails. People who rate properties read the whole sentence (White et al. 2016).
"""

from typing import NamedTuple

from conll05.features.clauses import Clause, clause_of
from conll05.features.context import Target
from conll05.features.implication import is_future
from conll05.features.intent import cues_of
from conll05.features.meanings import INTENDED, NO_CUE, UNAWARE, Meanings, VerbMeaning
from conll05.features.negation import before_the_verb, negation_of
from conll05.features.veridicality import NO, YES


class Event(NamedTuple):
    intent: str | None = None
    factuality: str | None = None  # negated, future or possible; None if it simply happened
    verb: VerbMeaning = VerbMeaning()
    modal: str | None = None


UNDESCRIBED = Event()


def _intent_from_above(clause: Clause, meanings: Meanings) -> str | None:
    """Return the intent that a governor gives, as in "happened to", "decided to" and "did not mean to"."""
    if not clause.above or clause.link.frame not in ("to", "object to", "ing"):
        return None
    says, when_negated = meanings.attitudes.get(clause.link.governor, NO_CUE)
    if when_negated == UNAWARE:  # "is known to" and "was found to" tell of someone else's mind
        return None
    if clause.above.negation is None:
        return says
    return when_negated if says == INTENDED else None


def _intent(target: Target, clause: Clause, meanings: Meanings) -> str | None:
    """Return whether the act was meant. A negation before a word of intent denies it: "did not do it on purpose"."""
    intent = _intent_from_above(clause, meanings)
    for position, cue in cues_of(target, meanings):
        negation = negation_of(target, before_the_verb(target))
        if negation is not None and negation < position:
            intent = cue.when_negated or intent
        elif intent in (None, INTENDED):  # "She carefully, but unknowingly, …" is unaware
            intent = cue.says or intent
    return intent or None


def _factuality(clause: Clause) -> str | None:
    """Return "negated", "future" or "possible", or None if the event simply happened."""
    if clause.implied == NO or clause.negation is not None:
        return "negated"
    if clause.implied == YES:
        return None
    return "future" if is_future(clause) else "possible"


def describe_event(target: Target, meanings: Meanings) -> Event:
    """Return the circumstances of a verb's event."""
    clause = clause_of(target)
    return Event(
        intent=_intent(target, clause, meanings),
        factuality=_factuality(clause),
        verb=VerbMeaning(*meanings.verbs.get(target.lemma, ())),
        modal=" ".join(clause.modals) or None,
    )
