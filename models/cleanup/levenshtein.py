"""Correcting a frame as a spelling checker corrects a word (Tjong Kim Sang et al. 2005).

A frame's pattern, such as A0 V A1 A0, is the word, and the patterns of the training frames are the dictionary. A
pattern that is not in it becomes the nearest that is, by Levenshtein's (1966) distance. A label may be deleted or
replaced. None is inserted, since it would have no span.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations
from math import prod
from typing import NamedTuple

from conll05.core.roles import CORE, VERB
from conll05.inference.problem import Option
from conll05.models.cleanup.rules import Draft
from conll05.models.frame_patterns import Pattern, pattern_of

_MOST_EDITS = 2  # a frame that is farther than this from every pattern is left alone
_UNLISTED = 0.005  # the probability of a label that was too unlikely to be an option
_WELL_KNOWN = 500  # frames; a rarer verb has not shown all its patterns. Chosen on section 24.


class Correction(NamedTuple):
    """One way to make a frame's numbered arguments spell a known pattern."""

    edits: int
    plausibility: float  # settles ties: the pattern's count, times the probability of each label or deletion
    arguments: list[Option]


def _corrections(draft: Draft, core: list[Option], pattern: Pattern, count: int) -> Iterator[Correction]:
    """Yield each choice of arguments to keep that leaves as many on each side of the verb as the pattern has."""
    labels = [label for label in pattern if label != VERB]
    if not 0 <= len(core) - len(labels) <= _MOST_EDITS:
        return
    probability = {option.piece: option.probability for option in draft.options}
    for kept in combinations(core, len(labels)):
        if sum(option.start < draft.target.index for option in kept) != pattern.index(VERB):
            continue
        deleted = [option for option in core if option not in kept]
        arguments = []
        replaced = 0
        for option, label in zip(kept, labels, strict=True):
            if label != option.label:
                replaced += 1
                option = option._replace(label=label, probability=probability.get((*option.span, label), _UNLISTED))
            arguments.append(option)
        chances = [option.probability for option in arguments] + [1 - option.probability for option in deleted]
        yield Correction(len(deleted) + replaced, count * prod(chances), arguments)


def _dictionary(draft: Draft) -> Mapping[Pattern, int]:
    """Return the verb's own patterns. A rare verb may also use any other's, if its frame file has the roles."""
    target = draft.target
    own = draft.patterns.of_verb(target.lemma)
    if own.total() >= _WELL_KNOWN:
        return own
    roles = target.parse.lexicon.roles(target.entry) | {VERB}
    borrowed = {pattern: count for pattern, count in draft.patterns.of_any_verb.items() if roles.issuperset(pattern)}
    return {**own, **borrowed}


def correct_spelling(draft: Draft) -> list[Option]:
    """Correct a frame to the nearest known pattern.

    Adjuncts come and go freely, so a pattern has only the numbered roles.
    """
    known = _dictionary(draft)
    if pattern_of(draft.target.index, [option.piece for option in draft.chosen]) in known:
        return draft.chosen
    core = [option for option in draft.chosen if option.label in CORE]
    corrections = (found for pattern, count in known.items() for found in _corrections(draft, core, pattern, count))
    best = min(corrections, key=lambda found: (found.edits, -found.plausibility), default=None)
    if best is None or best.edits > _MOST_EDITS:
        return draft.chosen
    return best.arguments + [option for option in draft.chosen if option.label not in CORE]
