"""Part 4: constraints as the rows of an ILP (Punyakanok, Roth and Yih 2008).

Many sets of rows say the same thing. So every choice of options is tried, and the student's rows must allow just
those that the rule does.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

from conll05.core.roles import NUMBERED
from conll05.homework.marks import Ask, Marking, Marks
from conll05.homework.parts._cases import mark_cases, public_cases, shown
from conll05.homework.running import Call
from conll05.homework.toolkit import Option, Row, read_options, tree

Choice = tuple[int, ...]  # the numbers of the chosen options


def unique_core(chosen: Sequence[Option]) -> bool:
    """no numbered role twice"""
    return not any(one.label == other.label in NUMBERED for one, other in combinations(chosen, 2))


def no_overlap(chosen: Sequence[Option]) -> bool:
    """no word in two arguments"""
    words = [word for option in chosen for word in range(option.start, option.end)]
    return len(words) == len(set(words))


def continuation(chosen: Sequence[Option]) -> bool:
    """an X before each C-X"""
    return all(
        any(f"C-{earlier.label}" == option.label and earlier.end <= option.start for earlier in chosen)
        for option in chosen
        if option.label.startswith("C-")
    )


def few_adjuncts(chosen: Sequence[Option]) -> bool:
    """at most two AM-TMP, and one of each other adjunct"""
    counts = Counter(option.label for option in chosen if option.label.startswith("AM-"))
    return all(count <= (2 if label == "AM-TMP" else 1) for label, count in counts.items())


def no_crossing(chosen: Sequence[Option]) -> bool:
    """no two spans that cross"""
    spans = [set(range(option.start, option.end)) for option in chosen]
    return all(one & other in (set(), one, other) for one, other in combinations(spans, 2))


def matched_references(chosen: Sequence[Option]) -> bool:
    """no more R-X than X, for each role X"""
    counts = Counter(option.label for option in chosen)
    return all(count <= counts[label.removeprefix("R-")] for label, count in counts.items())


# A rule judges one choice. It makes no rows, and so solves nothing. An edition's cases name the rules that it sets.
RULES = {
    rule.__name__: rule
    for rule in (unique_core, no_overlap, continuation, few_adjuncts, no_crossing, matched_references)
}


def _is_row(value: Any, count: int) -> bool:
    match value:
        case [list(members), int(), list(supporters)]:
            return all(isinstance(number, int) and 0 <= number < count for number in members + supporters)
    return False


def _obeys(choice: Choice, row: Row) -> bool:
    members, supporters = (sum(number in choice for number in side) for side in (row.members, row.supporters))
    return members <= row.limit + supporters


def _inequality(row: Row) -> str:
    left = " + ".join(f"x{number}" for number in row.members) or "0"
    return f"{left} <= {row.limit}" + "".join(f" + x{number}" for number in row.supporters)


class ConstraintCase(NamedTuple):
    brackets: str
    name: str  # of the rule, and of the student's function
    spelled: str  # as in "0-2 A0, 3-5 A1"

    def options(self) -> list[Option]:
        return read_options(self.spelled)

    def call(self) -> Call:
        return Call(self.name, tree(self.brackets), (self.options(),))

    def _verdicts(self) -> Iterator[tuple[Choice, bool]]:
        """Yield every choice, the smallest first, and whether the rule allows it."""
        options = self.options()
        for size in range(len(options) + 1):
            for choice in combinations(range(len(options)), size):
                yield choice, RULES[self.name]([options[number] for number in choice])

    def expected(self) -> str:
        forbidden = next((choice for choice, is_allowed in self._verdicts() if not is_allowed), None)
        example = f"so choosing just {list(forbidden)} is forbidden" if forbidden else "here, that is every choice"
        return f"rows that allow exactly the choices with {RULES[self.name].__doc__}; {example}"

    def mistake(self, value: Any) -> str:
        count = len(self.options())
        if not isinstance(value, list) or not all(_is_row(row, count) for row in value):
            return f"{shown(value)}, which is not a list of Rows over the numbers 0 to {count - 1}"
        rows = [Row(*row) for row in value]
        for choice, is_allowed in self._verdicts():
            broken = [row for row in rows if not _obeys(choice, row)]
            if is_allowed and broken:
                return f"the row {_inequality(broken[0])} forbids choosing just {list(choice)}, which is allowed"
            if not is_allowed and not broken:
                return f"none of your {len(rows)} rows forbids choosing just {list(choice)}, which breaks the rule"
        return ""


def _fresh(case: ConstraintCase, chance: Random) -> ConstraintCase:
    """Return a case with the same rule and labels, on spans and in an order that chance picks."""
    words, options = len(tree(case.brackets).words()), case.options()
    edges = sorted(chance.sample(range(2 * words), words + 1))  # stretching keeps how the spans stand to each other
    spelled = [f"{edges[start]}-{edges[end]} {label}" for start, end, label in chance.sample(options, len(options))]
    return case._replace(brackets=f"(S {case.brackets} {case.brackets})", spelled=", ".join(spelled))


def mark(ask: Ask, marking: Marking) -> Marks:
    checks = public_cases("constraints", ConstraintCase, marking)
    if marking.seed is not None:
        chance = Random(marking.seed)
        for cases in checks.values():
            cases += [_fresh(case, chance) for case in cases * 3 if isinstance(case, ConstraintCase)]
    return mark_cases(checks, ask)
