"""The candidates of a noun or an adjective, after Jiang and Ng (2006).

Most of a noun's arguments lie inside its own phrase, as in "[Russia's] invasion [of Ukraine]". The rest are arguments
of a *support* verb, as "She" is in "She took a walk". An adjective's subject is that of its "be".
"""

from collections.abc import Iterator
from itertools import combinations, islice

from conll05.core.frames import Span
from conll05.core.tree import CLAUSES, Tree
from conll05.features.context import Candidate, Target
from conll05.features.pruning.climbing import Level, climb
from conll05.features.pruning.repaired import repaired

_CLAUSES_UP = 2  # "She wanted to take a walk" finds its subject in the second
_LONGEST_MODIFIER = 3  # words


def _words_before(level: Level) -> list[Tree]:
    """Return the sisters that are single words, and come before the predicate."""
    return [sister for sister in level.sisters if sister.end <= level.target.index and not sister.children]


def _determiners_and_verbs(level: Level) -> Iterator[Candidate]:
    """Yield the words that are no verb's arguments, but may be a noun's: the "took" and the "no" of "took no part"."""
    for word in _words_before(level):
        if word.label == "DT" or word.label.startswith("VB"):
            yield level.candidate(word)


def _runs_of_modifiers(level: Level) -> Iterator[Candidate]:
    """Yield the spans that a flat noun phrase has no node for, such as the "stock market" of "stock market crash"."""
    for first, last in combinations(_words_before(level), 2):
        if last.start - first.start < _LONGEST_MODIFIER and first.label != "DT":
            phrase = level.target.phrase(last, "+run", first.start, last.end)
            yield Candidate(level.target, phrase, level.number, level.up, f"↓{last.label}+run")


def nominal(target: Target) -> list[Candidate]:
    """Return a verb's kinds of candidate, if they are near; and support verbs, determiners and runs of modifiers."""
    clause_levels = [level for level, node in enumerate(target.spine) if node.label in CLAUSES - {"SBAR"}]
    if clause_levels:
        own_clause = clause_levels[0]
        highest = clause_levels[:_CLAUSES_UP][-1] + 1
    else:
        own_clause = highest = len(target.spine)

    candidates = [candidate for candidate in repaired(target) if candidate.level <= highest]
    for level in islice(climb(target), own_clause):
        candidates += _determiners_and_verbs(level)
        if level.number == 1:
            candidates += _runs_of_modifiers(level)

    first_of_span: dict[Span, Candidate] = {}
    for candidate in candidates:
        first_of_span.setdefault((candidate.phrase.start, candidate.phrase.end), candidate)
    return list(first_of_span.values())
