"""The constraints on a frame (Punyakanok, Roth and Yih 2008).

Each is written once, as linear inequalities over the options. The ILP takes them as its rows, the other decoders
check them, and explanations report the ones that are broken. Choosing nothing satisfies them all.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from conll05.core.frames import Span
from conll05.core.roles import CORE, role_of
from conll05.inference.problem import Option, Problem


class Row(NamedTuple):
    """One inequality: the `members` that are chosen number at most `limit`, plus one for each supporter chosen.

    Both are positions among the problem's options. `Row([0, 3], 1)` forbids taking both option 0 and option 3.
    `Row([2], 0, [5])` allows option 2 only together with option 5.
    """

    members: Sequence[int]
    limit: int
    supporters: Sequence[int] = ()

    def is_broken_by_all(self) -> bool:
        """Tell whether choosing every member and every supporter would break it."""
        return len(self.members) > self.limit + len(self.supporters)


def _at_most_one(groups: Iterable[list[int]]) -> Iterator[Row]:
    for members in groups:
        if len(members) > 1:
            yield Row(members, 1)


def one_label(problem: Problem) -> Iterator[Row]:
    """A span has one label. This follows from `no_overlap`, and holds even when that is switched off."""
    by_span: dict[Span, list[int]] = {}
    for number, option in enumerate(problem.options):
        by_span.setdefault(option.span, []).append(number)
    return _at_most_one(by_span.values())


def no_overlap(problem: Problem) -> Iterator[Row]:
    """Arguments do not overlap."""
    # Two spans overlap only if one holds the other's first token.
    by_token: dict[int, list[int]] = {option.start: [] for option in problem.options}
    for number, option in enumerate(problem.options):
        start, end = option.start, option.end
        for token in by_token:
            if start <= token < end:
                by_token[token].append(number)
    return _at_most_one(by_token.values())


def not_over_verb(problem: Problem) -> Iterator[Row]:
    """No argument holds the predicate."""
    for number, option in enumerate(problem.options):
        if option.start <= problem.verb < option.end:
            yield Row((number,), 0)


def unique_core(problem: Problem) -> Iterator[Row]:
    """No numbered role is repeated: a frame has only one A0."""
    by_role: dict[str, list[int]] = {}
    for number, option in enumerate(problem.options):
        if option.label in CORE:
            by_role.setdefault(option.label, []).append(number)
    return _at_most_one(by_role.values())


def reference(problem: Problem) -> Iterator[Row]:
    """A reference needs its role: "who" can be R-A0 only if some phrase is A0."""
    for number, option in enumerate(problem.options):
        if option.label.startswith("R-"):
            role = option.label.removeprefix("R-")
            yield Row((number,), 0, [n for n, other in enumerate(problem.options) if other.label == role])


def continuation(problem: Problem) -> Iterator[Row]:
    """A continuation follows its role: C-A1 must come after an A1."""
    for number, option in enumerate(problem.options):
        if option.label == "C-V":
            if option.start < problem.verb:
                yield Row((number,), 0)
        elif option.label.startswith("C-"):
            role = option.label.removeprefix("C-")
            earlier = [
                n for n, other in enumerate(problem.options) if other.label == role and other.end <= option.start
            ]
            yield Row((number,), 0, earlier)


def frame_roles(problem: Problem) -> Iterator[Row]:
    """A numbered role is one that the predicate's frame file has: "sleep" has no A4."""
    forbidden = CORE - problem.allowed
    for number, option in enumerate(problem.options):
        if role_of(option.label) in forbidden:
            yield Row((number,), 0)


CONSTRAINTS: dict[str, Callable[[Problem], Iterator[Row]]] = {
    constraint.__name__: constraint
    for constraint in (no_overlap, not_over_verb, unique_core, reference, continuation, frame_roles)
}


def rows_of(problem: Problem, constraints: Collection[str]) -> list[Row]:
    """Return all the inequalities of the named constraints."""
    rows = [] if "no_overlap" in constraints else list(one_label(problem))
    for name in constraints:
        rows += CONSTRAINTS[name](problem)
    return rows


def is_valid(problem: Problem, chosen: list[Option], constraints: Collection[str]) -> bool:
    """Tell whether a choice of options obeys the named constraints."""
    return not any(map(Row.is_broken_by_all, rows_of(problem.with_options(chosen), constraints)))


def violations(problem: Problem, chosen: list[Option], constraints: Collection[str]) -> list[tuple[str, list[Option]]]:
    """Return each constraint that a choice breaks, with the options at fault."""
    return [
        (name, [chosen[number] for number in row.members])
        for name in constraints
        for row in CONSTRAINTS[name](problem.with_options(chosen))
        if row.is_broken_by_all()
    ]
