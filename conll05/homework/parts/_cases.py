"""Marking by cases: a check earns its mark when all its cases are right."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, Protocol

from conll05.features.context import Parse, Target
from conll05.features.lexicon import Lexicon
from conll05.homework.edition import read_rows
from conll05.homework.marks import Ask, Check, Failure, Marking, Marks
from conll05.homework.running import Answer, Call
from conll05.homework.toolkit import Option, Tree, describe, indented, tree

_LONGEST = 400  # characters of a wrong answer that are shown back
_VERBS_DRAWN = 1000  # from the held-out sentences, to find fresh cases among
_FRESH = 10  # the most fresh cases for one check


class Case(Protocol):
    """A question for the student's code, and the right answer."""

    def call(self) -> Call: ...

    def expected(self) -> str:
        """Return the right answer, as the feedback shows it."""

    def mistake(self, value: Any) -> str:
        """Return a wrong answer as the feedback shows it, or "" for a right one."""


Checks = dict[str, list[Case]]


def shown(value: Any) -> str:
    """Return a value as text, with each node as its label and words."""
    if isinstance(value, Tree):
        return f"[{describe(value)}]"
    text = "[" + ", ".join(map(shown, value)) + "]" if isinstance(value, list) else repr(value)
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "…"


def shown_options(options: Sequence[Option], words: Sequence[str]) -> str:
    return "".join(
        f"\n  {number}: {option!r}  {' '.join(words[option.start : option.end])}"
        for number, option in enumerate(options)
    )


def shown_call(call: Call) -> str:
    if len(call.arguments) == 1 and isinstance(call.arguments[0], list):
        return f"{call.function}(options), with these options:{shown_options(call.arguments[0], call.tree.words())}"
    return f"{call.function}({', '.join(map(shown, call.arguments))})"


def _failure(case: Case, call: Call, answer: Answer) -> Failure | None:
    mistake = "" if answer.error else case.mistake(answer.value)
    if answer.error or mistake:
        return Failure(indented(call.tree), shown_call(call), case.expected(), mistake, answer.error)
    return None


def _by_check(rows: list[list[str]], part: str) -> dict[str, list[list[str]]]:
    """Return the fields of a part's cases, under the name of each check."""
    checks = defaultdict(list)
    for its_part, check, *fields in rows:
        if its_part == part:
            checks[check].append(fields)
    return checks


def public_cases(part: str, case: Callable[..., Case], marking: Marking) -> Checks:
    """Return a part's checks, each with the cases that the edition's `cases.tsv` gives it."""
    checks = _by_check(marking.edition.rows("cases"), part)
    return {check: [case(*fields) for fields in cases] for check, cases in checks.items()}


def recorded_cases(part: str, case: Callable[..., Case], marking: Marking) -> Checks:
    """Return a part's checks, each with its public cases and with some that the seed draws from the lecturer's key."""
    checks = public_cases(part, case, marking)
    if marking.key:
        chance = Random(marking.seed)
        for check, cases in _by_check(read_rows(marking.key / "cases.tsv"), part).items():
            checks[check] += [case(*fields) for fields in chance.sample(cases, min(_FRESH, len(cases)))]
    return checks


def with_fresh(checks: Checks, marking: Marking, cases_of: Callable[[Target], Iterable[tuple[int, Case]]]) -> Checks:
    """Where there is no key, add to each check some cases that the seed draws, of the held-out sentences' verbs.

    `cases_of` yields a verb's cases, each with the number of the check that it belongs to.
    """
    if marking.seed is None or marking.key:
        return checks
    drawn = defaultdict(list)
    for brackets, _, verb, *_ in Random(marking.seed).sample(marking.edition.rows("held-out"), _VERBS_DRAWN):
        root = tree(brackets)
        nodes = root.nodes()
        if len(set(map(describe, nodes))) < len(nodes):  # a case names its nodes by their words, so none may repeat
            continue
        target = Target(Parse(root, Lexicon()), nodes[int(verb)].start, "")
        for number, case in cases_of(target):
            drawn[number].append(case)
    for number, cases in enumerate(checks.values(), 1):
        cases += drawn[number][:_FRESH]
    return checks


def mark_cases(checks: Checks, ask: Ask) -> Marks:
    """Ask the student's code every case, and return the marks. A check that fails keeps its first failure."""
    calls = [case.call() for cases in checks.values() for case in cases]
    answered = zip(calls, ask(calls), strict=True)
    results = []
    for name, cases in checks.items():
        failures = []
        for case in cases:
            call, answer = next(answered)
            if failure := _failure(case, call, answer):
                failures.append(failure)
        results.append(Check(name, not failures, failures[0] if failures else None))
    return Marks(results)
