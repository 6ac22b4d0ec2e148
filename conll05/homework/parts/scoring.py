"""Part 6: scoring a real system's frames, and sorting its errors into kinds."""

from collections import Counter
from collections.abc import Sequence
from math import isclose
from random import Random
from typing import Any, NamedTuple

from conll05.homework.marks import Ask, Marking, Marks
from conll05.homework.parts._cases import Checks, mark_cases, shown
from conll05.homework.running import Call
from conll05.homework.toolkit import Option, Result, results
from conll05.scoring.scorer import Counts

_CASES = 12  # frames for each check
_SAMPLE = 250  # frames among which to find the commonest confusion


class ScoringCase(NamedTuple):
    asked: Call
    answer: Any

    def call(self) -> Call:
        return self.asked

    def expected(self) -> str:
        return shown(self.answer)

    def mistake(self, value: Any) -> str:
        is_close = (
            isinstance(value, float) and isinstance(self.answer, float) and isclose(value, self.answer, abs_tol=0.01)
        )
        return "" if is_close or value == self.answer else shown(value)


def _counts(result: Result) -> Counts:
    counts = Counts()
    counts.add_sets(set(result.gold), set(result.predicted))
    return counts


def _kind(wrong: Option, gold: Sequence[Option]) -> str:
    if any(right[:2] == wrong[:2] for right in gold):
        return "role"
    overlapping = [right.label for right in gold if right.start < wrong.end and wrong.start < right.end]
    return "boundary" if wrong.label in overlapping else "extra"


def _confusion(sample: Sequence[Result]) -> ScoringCase:
    pairs = Counter(
        (right.label, given.label)
        for result in sample
        for right in result.gold
        for given in result.predicted
        if right[:2] == given[:2] and right != given
    )
    frames = [result.gold for result in sample], [result.predicted for result in sample]
    commonest = min(pairs, key=lambda pair: (-pairs[pair], pair))
    return ScoringCase(Call("commonest_confusion", sample[0].tree, frames), list(commonest))


def _counting(result: Result) -> ScoringCase:
    counts = _counts(result)
    call = Call("count", result.tree, (result.gold, result.predicted))
    return ScoringCase(call, [counts.correct, counts.excess, counts.missed])


def _f1(result: Result) -> ScoringCase:
    counts = _counts(result)
    call = Call("f1", result.tree, (counts.correct, counts.excess, counts.missed))
    return ScoringCase(call, float(counts.f1))


def _errors(results: Sequence[Result], kind: str) -> list[ScoringCase]:
    """Return a case for each of the first few wrong arguments of one kind."""
    cases = []
    for result in results:
        for wrong in result.predicted:
            if wrong not in result.gold and _kind(wrong, result.gold) == kind:
                cases.append(ScoringCase(Call("error_kind", result.tree, (wrong, result.gold)), kind))
    return cases[:_CASES]


def mark(ask: Ask, marking: Marking) -> Marks:
    chance = Random("public" if marking.seed is None else marking.seed)
    everything = results()
    shuffled = chance.sample(everything, len(everything))
    faulty = [result for result in shuffled if result.gold != result.predicted]
    empty = faulty[0]._replace(gold=[], predicted=[])
    counted = [*faulty[:_CASES], empty]
    role = _errors(faulty, "role")
    boundary = _errors(faulty, "boundary")
    extra = _errors(faulty, "extra")
    checks: Checks = {
        "counting": [_counting(result) for result in counted],
        "F1": [_f1(result) for result in counted],
        "a wrong role, against wrong boundaries": [*role, *boundary],
        "wrong boundaries, against an extra argument": [*boundary, *extra],
        "the commonest confusion": [_confusion(chance.sample(everything, _SAMPLE)) for _ in range(4)],
    }
    return mark_cases(checks, ask)
