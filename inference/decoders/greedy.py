"""Greedy decoding: take the options one at a time, each if it fits beside those already taken."""

from collections.abc import Collection, Iterable

from conll05.inference.constraints import is_valid
from conll05.inference.problem import Option, Problem


def likeliest_first(options: Iterable[Option]) -> list[Option]:
    return sorted(options, key=lambda option: -option.probability)


def _prefixes(option: Option) -> int:
    """Count the R- and C- of a label: none in A0, and two in C-R-A0."""
    return option.label.count("R-") + option.label.count("C-")


def take_in_order(problem: Problem, options: Iterable[Option], constraints: Collection[str]) -> list[Option]:
    """Take each option that the constraints allow beside those already taken. R- and C- wait for their X."""
    chosen: list[Option] = []
    for option in sorted(options, key=_prefixes):
        if is_valid(problem, [*chosen, option], constraints):
            chosen.append(option)
    return sorted(chosen)


def by_score(problem: Problem, constraints: Collection[str]) -> list[Option]:
    """Take the likeliest option first (Che et al. 2005)."""
    passing = [option for option in problem.options if problem.gain(option) > 0]
    return take_in_order(problem, likeliest_first(passing), constraints)


def top_down(problem: Problem, constraints: Collection[str]) -> list[Option]:
    """Take the widest option first, so that an argument hides whatever lies inside it.

    Greedy decoding from the root down (Surdeanu and Turmo 2005).
    """
    widest_first = sorted(problem.unconstrained_best(), key=lambda option: option.start - option.end)
    return take_in_order(problem, widest_first, constraints)
