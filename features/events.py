"""What a clause says of its event, beyond who took part: whether it happened, and whether it was meant.

Dowty (1991) asks only what the verb entails. People who rate properties read the whole sentence (White et al. 2016).
"""

from typing import NamedTuple

from conll05.core.tree import Tree
from conll05.features.context import Target
from conll05.features.intent import cues_of
from conll05.features.meanings import FUTURE, INTENDED, NEGATED, NO_CUE, POSSIBLE, UNAWARE, Meanings, VerbMeaning
from conll05.features.negation import NOT, before_the_verb, negation_of
from conll05.features.remarks import EXCUSING, remarked_intent

WILL = frozenset({"will", "'ll", "wo", "shall"})
_BY_FUNCTION_WORD = {"if": POSSIBLE, "unless": POSSIBLE, "whether": POSSIBLE, "without": NEGATED, "ought": POSSIBLE}
# These name no act of their own, so in "He accidentally started recording" the recording is the accident.
_ONE_ACT = frozenset({"start", "begin", "keep", "continue", "end", "wind", "manage"})


class Event(NamedTuple):
    intent: str | None = None
    factuality: str | None = None  # None if it simply happened
    verb: VerbMeaning = VerbMeaning()


UNDESCRIBED = Event()


def _mood(target: Target) -> str | None:
    """What the verb's modal says."""
    mood = None
    for sister, _ in before_the_verb(target):
        if sister.label == "MD":
            mood = FUTURE if target.parse.words[sister.start] in WILL else POSSIBLE
    return mood


def _governor(target: Target) -> Tree | None:
    """The verb or conjunction whose complement the target's clause is: "hoped to …", "if she …", "without …"."""
    clause = target.spine[target.group]
    above = clause.parent
    if above is None or clause.label != "S" or not above.head_child or above.head_child.children:
        return None
    is_finite = target.auxiliary is None or target.auxiliary.label != "TO"
    if above.label == "VP" and is_finite and target.spine[0].label != "VBG":
        return None
    return above.head_child if above.label in ("VP", "SBAR", "PP") and above.head < clause.start else None


def _is_ruled_out(target: Target, meanings: Meanings) -> bool:
    """As in "unable to …", "was not able to …", "instead of …" and "kept him from …"."""
    clause, words = target.spine[target.group], target.parse.words
    phrase = clause.parent
    if clause.label != "S" or phrase is None or phrase.parent is None or phrase.start == clause.start:
        return False
    opener = words[clause.start - 1]
    if opener == "unable" or words[phrase.start : clause.start] in (["instead", "of"], ["rather", "than"]):
        return True
    verb = phrase.parent.head
    if opener == "able":
        return not NOT.isdisjoint(words[max(verb - 1, 0) : clause.start])  # wasn't able, won't be able
    is_hindered = opener == "from" and meanings.governors.get(words[verb] or "") == NEGATED
    return is_hindered and negation_of(Target(target.parse, verb, "")) is None


def describe_event(target: Target, meanings: Meanings) -> Event:
    """A negation before a word of intent denies the intent, and not the event: "She did not break it on purpose"."""
    negation, mood = negation_of(target), _mood(target)
    intent = None
    if governor := _governor(target):
        intent, outcome = _governed(target, governor, meanings)
        mood = outcome or mood
    if _is_ruled_out(target, meanings):
        mood = NEGATED
    for position, cue in cues_of(target, meanings):
        if negation is not None and negation < position:
            if cue.when_negated:
                intent, negation = cue.when_negated, None
        elif intent in (None, INTENDED):  # "She carefully, but unknowingly, …" is unaware
            intent = cue.says or intent
    if intent is None and negation is None and mood is None:  # only what was done can be excused
        intent = remarked_intent(target, meanings)
    verb = VerbMeaning(*meanings.verbs.get(target.lemma, ()))
    return Event(intent, mood if negation is None else NEGATED, verb)


def _governed(target: Target, governor: Tree, meanings: Meanings) -> tuple[str | None, str | None]:
    """The intent and the factuality that a governor gives: "happened to", "did not mean to", "failed to"."""
    word = target.parse.words[governor.start] or ""
    if not governor.label.startswith("VB"):
        return governed_by(word, None, meanings)
    above = Target(target.parse, governor.start, word)
    negation, mood = negation_of(above), _mood(above)
    is_gerund = target.spine[0].label == "VBG" and target.auxiliary is None
    if negation is not None and is_gerund and word not in _ONE_ACT:  # "could not help …", "does not regret …"
        return None, None
    intent, outcome = governed_by(word, (negation is not None, mood), meanings)
    if word in _ONE_ACT and negation is None and not target.passive:
        intent = next((cue.says for _, cue in cues_of(above, meanings)), intent) or None
    return intent, outcome


def governed_by(word: str, marks: tuple[bool, str | None] | None, meanings: Meanings) -> tuple[str | None, str | None]:
    """A governor that is a verb has `marks`: whether it is negated, and what its modal says."""
    if marks is None:
        return None, _BY_FUNCTION_WORD.get(word)
    is_negated, mood = marks
    says, when_negated = meanings.attitudes.get(word, NO_CUE)
    if when_negated == UNAWARE:  # "is known to", "was found to" tell of someone else's mind
        says = when_negated = ""
    if not is_negated:
        return says or None, FUTURE if word == "go" else meanings.governors.get(word, mood)
    if says == INTENDED:
        return when_negated, None if word in EXCUSING else POSSIBLE
    return None, None if word in meanings.governors else NEGATED
