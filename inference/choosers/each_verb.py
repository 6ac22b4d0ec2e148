"""The best parse for each predicate, so that two of a sentence may differ; or one parse for them all."""

from collections.abc import Sequence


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
