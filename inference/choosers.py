"""Ways to choose among a sentence's parses by the roles that each one leads to, in place of pooling them.

A chooser is given a score for each parse, and each predicate's `role_score` in each parse. It returns the number of
each predicate's parse.
"""

from collections.abc import Sequence
from math import log

from conll05.core.frames import Span
from conll05.inference.problem import Option

_LEAST_PROBABILITY = 1e-3  # of being no argument, so that its logarithm stays finite


def role_score(options: Sequence[Option], frame: Sequence[Option]) -> float:
    """Return log P(frame | parse): the sum over the spans of log P(its label in the frame, or its having none)."""
    probabilities: dict[Span, float] = {}
    for option in options:
        probabilities[option.span] = probabilities.get(option.span, 1.0) - option.probability
    probabilities.update((option.span, option.probability) for option in frame)
    return sum(log(max(probability, _LEAST_PROBABILITY)) for probability in probabilities.values())


def for_each_predicate(parse_scores: Sequence[float], role_scores: Sequence[Sequence[float]]) -> list[int]:
    """Maximise the parse's score plus one predicate's role score in it (Haghighi, Toutanova and Manning 2005)."""
    chosen = []
    for of_predicate in role_scores:
        totals = [parse + roles for parse, roles in zip(parse_scores, of_predicate, strict=True)]
        chosen.append(totals.index(max(totals)))
    return chosen


def for_whole_sentence(parse_scores: Sequence[float], role_scores: Sequence[Sequence[float]]) -> list[int]:
    """Maximise the parse's score plus the role scores of all its predicates (Sutton and McCallum 2005)."""
    totals = [parse + sum(roles) for parse, *roles in zip(parse_scores, *role_scores, strict=True)]
    return [totals.index(max(totals))] * len(role_scores)


# With "trained", a role score is that of a re-ranker which training fits to lists of parses.
CHOOSERS = {"each-verb": for_each_predicate, "whole-sentence": for_whole_sentence, "trained": for_each_predicate}
