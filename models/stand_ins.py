"""When to judge verbs as arrays, which gives the same options as judging them one by one, only sooner."""

from collections.abc import Callable, Sequence
from math import isclose
from typing import NamedTuple

from conll05._support.progress import log
from conll05.features.context import Target
from conll05.inference.problem import Option

MANY = 30  # verbs: with fewer, setting up the arrays takes longer than they save
_DISAGREEMENT = (
    "Warning: the quicker stand-ins give other results than the pruner, the features or the re-ranker themselves, "
    "so they are not used. Has one of those been edited?"
)


class Judged(NamedTuple):
    """What one member makes of each of some verbs."""

    local: list[list[Option]]
    reranked: list[list[Option]]  # the same again, if there is no re-ranker


Judge = Callable[[Sequence[Target], bool], Judged]  # is told whether to use the stand-ins


def are_alike(first: Sequence[list[Option]], second: Sequence[list[Option]]) -> bool:
    """Whether each verb has the same options, but for rounding."""
    return list(map(len, first)) == list(map(len, second)) and all(
        one.with_probability(0) == other.with_probability(0) and isclose(one.probability, other.probability)
        for ones, others in zip(first, second, strict=True)
        for one, other in zip(ones, others, strict=True)
    )


class StandIns:
    """Someone who edits a readable definition may well overlook its stand-in. So the two are compared, once."""

    def __init__(self) -> None:
        self._agree: bool | None = None

    def judged(self, judge: Judge, targets: Sequence[Target]) -> Judged:
        if len(targets) >= MANY and self._agree is None:
            sample = targets[:MANY]
            self._agree = all(map(are_alike, judge(sample, False), judge(sample, True)))
            if not self._agree:
                log.warning(_DISAGREEMENT)
        return judge(targets, len(targets) >= MANY and bool(self._agree))
