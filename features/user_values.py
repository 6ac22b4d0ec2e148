"""What a user's feature, or a built-in bag of values, may return, and the values that fire for it.

    "red", True, ("NP", 2)   that one value
    ["a", "b"], or a set     each item, whatever their order
    3 or 0.25                each threshold that it reaches, as in ≥2, and a whole number also itself
    None, NaN, []            nothing

The thresholds are spread over the numbers that training saw. They let a linear model weigh a number's size, whatever
its scale, and reach the numbers that training never saw.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from math import isnan
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

_MOST_THRESHOLDS = 16  # each adds a column to the matrix of features
_AT_LEAST = "≥"


class Observation(NamedTuple):
    """A feature's result, taken apart."""

    whole: str  # the result as one value, as an explanation shows it; it fires too, if the model knows it
    items: tuple[str, ...]
    number: float | None = None

    def __str__(self) -> str:
        return self.whole


def observe(result: Any) -> Observation | None:
    """Take apart what a user's function returned."""
    if result is None:
        return None
    if isinstance(result, np.ndarray):
        result = result.tolist()
    if isinstance(result, list | Set | Iterator):
        items = list(result)
        return Observation(str(items), tuple(sorted({str(item) for item in items if item is not None})))
    if isinstance(result, Real) and not isinstance(result, bool):
        number = float(result)
        itself = (str(result),) if isinstance(result, Integral) else ()
        return None if isnan(number) else Observation(str(result), itself, number)
    return Observation(str(result), (str(result),))


def learn(observations: Sequence[Observation | None]) -> list[str]:
    """Return the values that a feature has, given its distinct results in training."""
    found = [observation for observation in observations if observation]
    values = dict.fromkeys(item for observation in found for item in observation.items)
    numbers = sorted({observation.number for observation in found if observation.number is not None})
    shares = np.arange(_MOST_THRESHOLDS) / _MOST_THRESHOLDS
    positions = (shares * len(numbers)).astype(int) if numbers else ()
    for position in positions:
        values[_AT_LEAST + repr(numbers[position]).removesuffix(".0")] = None
    return list(values)


def _thresholds(known: Iterable[Hashable]) -> dict[str, float]:
    thresholds = {}
    for value in known:
        if isinstance(value, str) and value.startswith(_AT_LEAST):
            try:
                thresholds[value] = float(value.removeprefix(_AT_LEAST))
            except ValueError:  # the user's own text
                continue
    return thresholds


def look_up(observations: Iterable[Observation | None], numbers: Mapping[Any, int]) -> list[list[int]]:
    """Return, for each observation, the numbers of the known values that fire."""
    thresholds = None
    fired: list[list[int]] = []
    for observation in observations:
        values = {observation.whole, *observation.items} if observation else set()
        if observation and observation.number is not None:
            thresholds = _thresholds(numbers) if thresholds is None else thresholds
            values.update(name for name, threshold in thresholds.items() if observation.number >= threshold)
        fired.append(sorted(numbers[value] for value in values if value in numbers))
    return fired
