"""What a clause says of its event, beyond who took part: whether it happened, and whether it was meant.

Dowty (1991) asks only what the verb entails. People who rate properties read the whole sentence (White et al. 2016).
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conll05.core.tree import Tree
from conll05.features.context import Target
from conll05.features.meanings import FUTURE, INTENDED, NEGATED, POSSIBLE, UNAWARE, Meanings, VerbMeaning

NOT = frozenset({"not", "n't", "never", "nt"})
NOT_QUITE = frozenset({"almost", "nearly"})
NOBODY = frozenset({"no", "nobody", "none", "neither", "nothing"})
WILL = frozenset({"will", "'ll", "wo", "shall"})
_BY_CONJUNCTION = {"if": POSSIBLE, "unless": POSSIBLE, "whether": POSSIBLE, "without": NEGATED}
# A noun tells of intent only after one of these: "by mistake", but not "about the mistake".
_HOW_OR_WHY = frozenset({"by", "through", "out", "from", "due", "owing", "because", "in", "on", "under", "as", "with"})
_LACKING = frozenset({"without", "against"})
_NO_CUE = ("", "")
_REACH = 5  # the most words from a preposition to its noun, as in "in a moment of sheer carelessness"


class Event(NamedTuple):
    intent: str | None = None
    factuality: str | None = None  # None if it simply happened
    verb: VerbMeaning = VerbMeaning()


UNDESCRIBED = Event()


class _Cue(NamedTuple):
    """A word that tells of intent."""

    position: int
    says: str
    when_negated: str  # empty if it is then no evidence either way


def _marks(target: Target, verb_group: list[Tree]) -> tuple[int | None, str | None]:
    """Where the word is that negates a verb, and what its modal says. `verb_group` runs from it up to its clause."""
    words, negation, mood = target.parse.words, None, None
    for below in verb_group[:-1]:
        assert below.parent is not None
        for sister in below.parent.children[: below.rank]:
            word = words[sister.start]
            if sister.label == "MD":
                mood = FUTURE if word in WILL else POSSIBLE
            elif sister.label in ("RB", "ADVP"):
                is_negative = word in NOT or word == "no" or (word in NOT_QUITE and sister.end == below.start)
                if is_negative and words[sister.start + 1] not in ("only", "just", "doubt"):
                    negation = sister.start
            elif sister.label == "NP" and word in NOBODY:
                negation = sister.start
    return negation, mood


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


def _modifies(target: Target, position: int) -> bool:
    """Whether a word belongs to the target's own clause. After the verb, a parser may have hung it under the object."""
    node = target.parse.leaves[position]
    while (parent := node.parent) is not None and parent not in target.spine:
        is_another_verbs = parent.label == "VP" or any(child.label == "VP" for child in parent.children)
        is_in_subject = parent.label == "NP" and position + 1 < parent.end <= target.index
        if is_another_verbs or is_in_subject:
            return False
        node = parent
    return True


def how_or_why(words: Sequence[str | None], tags: Sequence[str], noun: int) -> int | None:
    """Where the preposition is that lets a noun tell of intent. "The mistake" is only something spoken of."""
    for start in range(noun - 1, max(noun - _REACH, 0) - 1, -1):
        word = words[start]
        if word == "the" or tags[start][:2] in ("VB", ",", "CC"):
            return None
        if word in _LACKING or word in _HOW_OR_WHY or (word == "of" and "own" in words[start:noun]):
            return start
    return None


def _noun_cue(target: Target, position: int, says: str, when_negated: str) -> _Cue | None:
    """As in "by mistake", "of her own volition", "with no intention"."""
    words = target.parse.words
    if (start := how_or_why(words, target.parse.tags, position)) is None:
        return None
    is_lacking = words[start] in _LACKING or not {"no", "lack", "little"}.isdisjoint(words[start:position])
    if not _modifies(target, start) or (is_lacking and (says != INTENDED or not when_negated)):
        return None
    is_denied = is_lacking or (start > target.index and words[start - 1] in NOT)  # "…, but not on purpose"
    return _Cue(start, when_negated, says) if is_denied else _Cue(start, says, when_negated)


def _cues(target: Target, meanings: Meanings) -> Iterator[_Cue]:
    """The words of the target's clause that tell of intent."""
    clause, words, tags = target.spine[target.group], target.parse.words, target.parse.tags
    for position, word in enumerate(words[clause.start : clause.end], clause.start):
        if word in ("without", "not") and position != target.index - 1 and _modifies(target, position):
            yield from _unmet_attitude(target, position, meanings)
        elif word and position != target.index and (cue := meanings.modifiers.get(word)):
            before = words[position - 1] if position else None
            if tags[position][:2] == "RB" or word.endswith("ly"):
                if tags[position + 1 : position + 2] != ["JJ"] and _modifies(target, position):
                    yield _Cue(position, *(reversed(cue) if before in NOT and position > target.index else cue))
            elif found := _noun_cue(target, position, *cue):
                yield found
            elif cue[0] == UNAWARE and tags[position] == "JJ" and before in (None, ",") and _modifies(target, position):
                yield _Cue(position, *cue)  # "Unaware of the danger, …"


def _unmet_attitude(target: Target, position: int, meanings: Meanings) -> Iterator[_Cue]:
    """As in "without meaning to", "without being aware", "not knowing that …"."""
    words, leaves = target.parse.words, target.parse.leaves
    for leaf in leaves[position + 1 : position + 3]:
        is_gerund = leaf.word.endswith("ing") and leaf.start != target.index
        lemma = target.parse.lexicon.predicate_lemma(leaf.word.lower(), "VBG") if is_gerund else ""
        says, when_negated = meanings.attitudes.get(lemma, _NO_CUE)
        if lemma == "be" and leaf.end < len(words):
            says, when_negated = meanings.modifiers.get(words[leaf.end] or "", _NO_CUE)
        if says == INTENDED:
            yield _Cue(position, when_negated, says)


def describe_event(target: Target, meanings: Meanings) -> Event:
    """A negation before a word of intent denies the intent, and not the event: "She did not break it on purpose"."""
    negation, mood = _marks(target, target.spine[: target.group + 1])
    words, clause, intent = target.parse.words, target.spine[target.group], None
    if governor := _governor(target):
        intent, outcome = _governed(target, governor, meanings)
        mood = outcome or mood
    within = words[clause.start : clause.end]
    if "without" in within or "not" in within or not meanings.modifiers.keys().isdisjoint(within):
        for cue in _cues(target, meanings):
            if negation is not None and negation < cue.position:
                if cue.when_negated:
                    intent, negation = cue.when_negated, None
            elif intent in (None, INTENDED):  # "She carefully, but unknowingly, …" is unaware
                intent = cue.says or intent
    verb = VerbMeaning(*meanings.verbs.get(target.lemma, ()))
    return Event(intent, mood if negation is None else NEGATED, verb)


def _governed(target: Target, governor: Tree, meanings: Meanings) -> tuple[str | None, str | None]:
    """The intent and the factuality that a governor gives: "happened to", "did not mean to", "failed to"."""
    word = target.parse.words[governor.start] or ""
    if not governor.label.startswith("VB"):
        return governed_by(word, None, meanings)
    above = Target(target.parse, governor.start, word)
    negation, mood = _marks(above, above.spine[: above.group + 1])
    return governed_by(word, (negation is not None, mood), meanings)


def governed_by(word: str, marks: tuple[bool, str | None] | None, meanings: Meanings) -> tuple[str | None, str | None]:
    """A governor that is a verb has `marks`: whether it is negated, and what its modal says."""
    if marks is None:
        return None, _BY_CONJUNCTION.get(word)
    is_negated, mood = marks
    says, when_negated = meanings.attitudes.get(word, _NO_CUE)
    if when_negated == UNAWARE:  # "is known to", "was found to" tell of someone else's mind
        says = when_negated = ""
    if not is_negated:
        return says or None, FUTURE if word == "go" else meanings.governors.get(word, mood)
    return (when_negated, None) if says == INTENDED else (None, None if word in meanings.governors else NEGATED)
