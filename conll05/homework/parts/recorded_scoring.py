"""Part 6: scoring by words. The answers are recorded with the cases, so the package holds no solution."""

import json

from conll05.homework.marks import Ask, Marking, Marks
from conll05.homework.messages import decode
from conll05.homework.parts._cases import mark_cases, recorded_cases
from conll05.homework.parts.scoring import ScoringCase
from conll05.homework.running import Call
from conll05.homework.toolkit import tree


def _case(brackets: str, function: str, arguments: str, answer: str) -> ScoringCase:
    """Read a case whose arguments and answer are in JSON."""
    return ScoringCase(Call(function, tree(brackets), tuple(decode(json.loads(arguments), []))), json.loads(answer))


def mark(ask: Ask, marking: Marking) -> Marks:
    return mark_cases(recorded_cases("scoring", _case, marking), ask)
