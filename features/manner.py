"""Phrases in which a noun tells how an act was done: "by mistake", "in her sleep", "without any intention".

The nouns come from WordNet, and most have everyday senses too: a "break" is a piece of luck. So it is the shape of the
phrase that decides. "By chance" and "through an oversight" tell of intent, but "on her break" and "in bad weather"
do not.
"""

from collections.abc import Sequence
from typing import NamedTuple

from conll05.features.context import Target
from conll05.features.meanings import INTENDED, Cue

BARE, ARTICLE, POSSESSIVE = "bare", "article", "possessive"  # what stands before the noun
_SHAPES_OF_ANY_MISHAP = {"by": (BARE, ARTICLE), "through": (BARE, ARTICLE, POSSESSIVE), "under": (BARE, ARTICLE)}
# A noun is clear if WordNet puts it so near to a seed that it says something even when negated.
_SHAPES_OF_A_CLEAR_MISHAP = {"in": (BARE, ARTICLE, POSSESSIVE), "on": (BARE,), "out": (BARE,), "from": (BARE,)}
_CAUSES = frozenset({"due", "owing", "because", "as"})  # as a result of
_LACKING = frozenset({"without", "against"})
_OPENERS = frozenset({*_SHAPES_OF_ANY_MISHAP, *_SHAPES_OF_A_CLEAR_MISHAP, *_CAUSES, *_LACKING, "with"})
_BEFORE_OF = frozenset({"out", "because", "result", "lack", "moment", "fit", "act", "stroke"})  # by a stroke of luck
_REACH = 5  # the most words from a preposition to its noun, as in "in a moment of sheer carelessness"

# WordNet's classes. One does not choose a mistake, but may well choose to stay at home "because of an accident".
_BEFALLS = frozenset({"event", "phenomenon", "state"})
_NOT_IN_THE_MIND = frozenset({"act", "communication"})  # "without effort", "without notice"

OWNERS = {"i": "my", "you": "your", "he": "his", "she": "her", "it": "its", "we": "our", "they": "their"}
OBJECTS = {"me": "my", "you": "your", "him": "his", "her": "her", "us": "our", "them": "their"}


class Opening(NamedTuple):
    """The words of a prepositional phrase that come before its noun."""

    start: int
    preposition: str
    determiner: str  # BARE, ARTICLE or POSSESSIVE


def opening_of(words: Sequence[str | None], tags: Sequence[str], noun: int) -> Opening | None:
    """None unless its preposition is one that can tell of manner. "The mistake" is only something spoken of."""
    determiner, is_after_of = BARE, False
    for start in range(noun - 1, max(noun - _REACH, 0) - 1, -1):
        word, tag = words[start], tags[start]
        if word == "the" or tag[:2] in ("VB", ",", "CC"):
            return None
        if word and (word in _OPENERS or (word == "of" and "own" in words[start:noun])):
            return Opening(start, word, determiner)
        if word == "of" and start and words[start - 1] in _BEFORE_OF:
            is_after_of = True
        elif tag == "IN" and word != "to":
            return None
        elif tag in ("PRP$", "POS") and not is_after_of:
            determiner = POSSESSIVE
        elif tag == "DT" and word != "no" and not is_after_of:
            determiner = ARTICLE
    return None


def _heads_its_phrase(target: Target, noun: int) -> bool:
    """As "accident" does in "by accident last night", and does not in "on accident rates"."""
    parse, after = target.parse, noun + 1
    if after == len(parse.tags) or parse.leaves[after].parent is not parse.leaves[noun].parent:
        return parse.tags[noun] in ("NN", "NNS", "NNP")  # and not the "sleeping" of "in sleeping bags"
    return parse.tags[after][:2] not in ("NN", "JJ") or parse.lexicon.noun_class(parse.words[after] or "") == "time"


def _is_someone_elses(target: Target, start: int, noun: int) -> bool:
    """Whose will is it? Compare "She signed against her will" with "They held her against her will"."""
    words, tags = target.parse.words, target.parse.tags
    if target.passive or "POS" in tags[start:noun]:
        return True
    owner, clause = words[start + 1], target.spine[target.group]
    subject = words[clause.start]
    objects = [words[position] for position in range(target.index + 1, start) if tags[position] == "PRP"]
    return OWNERS.get(subject or "", owner) != owner or any(OBJECTS.get(word or "") == owner for word in objects)


def _of_a_mishap(opening: Opening, cue: Cue, noun_class: str | None) -> Cue | None:
    if opening.preposition in _CAUSES:
        return None if noun_class in _BEFALLS else cue
    shapes = _SHAPES_OF_ANY_MISHAP | (_SHAPES_OF_A_CLEAR_MISHAP if cue.when_negated else {})
    return cue if opening.determiner in shapes.get(opening.preposition, ()) else None


def _of_a_purpose(opening: Opening, cue: Cue) -> Cue | None:
    """In "not on purpose" the purpose is denied, but in "We do not hire people with experience" the hiring is."""
    if opening.preposition == "of" or (opening.preposition in ("on", "by") and opening.determiner == BARE):
        return cue
    return Cue(cue.says, "") if opening.preposition in ("with", "out", "through") else None


def read_phrase(target: Target, noun: int, cue: Cue) -> tuple[int, Cue] | None:
    """Where the noun's phrase starts and what it says of whoever acts, if it says anything. `cue` is the noun's."""
    parse = target.parse
    opening = opening_of(parse.words, parse.tags, noun)
    if opening is None or not _heads_its_phrase(target, noun):
        return None
    before_the_noun = parse.words[opening.start : noun]
    noun_class = parse.lexicon.noun_class(parse.words[noun] or "")
    if opening.preposition == "as" and "result" not in before_the_noun:
        return None
    if opening.preposition in _LACKING or not {"no", "lack", "little"}.isdisjoint(before_the_noun):
        is_theirs = opening.determiner != POSSESSIVE or not _is_someone_elses(target, opening.start, noun)
        is_lack_of_intent = cue.says == INTENDED and cue.when_negated and noun_class not in _NOT_IN_THE_MIND
        found = cue.denied() if is_lack_of_intent and is_theirs else None
    else:
        found = _of_a_purpose(opening, cue) if cue.says == INTENDED else _of_a_mishap(opening, cue, noun_class)
    return (opening.start, found) if found else None
