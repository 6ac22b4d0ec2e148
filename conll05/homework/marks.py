"""What marking finds, and the report of it that a student reads."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from conll05.homework.edition import Edition
from conll05.homework.running import Answer, Call

Ask = Callable[[Sequence[Call]], list[Answer]]  # puts calls to one of the student's files


class Failure(NamedTuple):
    """One case that the student's code got wrong. It has what they returned, or else an `error`."""

    tree: str
    given: str
    expected: str
    yours: str = ""
    error: str = ""


class Check(NamedTuple):
    """One mark."""

    name: str
    passed: bool
    failure: Failure | None = None


class Marks(NamedTuple):
    """One part's checks, and what was measured, if anything was."""

    checks: list[Check]
    notes: Sequence[str] = ()

    @property
    def earned(self) -> int:
        return sum(check.passed for check in self.checks)

    @property
    def possible(self) -> int:
        return len(self.checks)

    def to_json(self) -> dict[str, Any]:
        checks = [{**check._asdict(), "failure": check.failure and check.failure._asdict()} for check in self.checks]
        return {"earned": self.earned, "possible": self.possible, "checks": checks, "notes": list(self.notes)}


class Marking(NamedTuple):
    """What a folder is marked against. A `seed` draws fresh cases, from the lecturer's `key` if the edition has one."""

    edition: Edition
    seed: int | None = None
    key: Path | None = None


class Part(NamedTuple):
    """One file of the homework, and how it is marked."""

    title: str
    file: str
    mark: Callable[[Ask, Marking], Marks]


_MARGIN = " " * 8
_NAME_WIDTH = len("expected  ")


def _field(name: str, text: str) -> str:
    return f"{_MARGIN}{name:{_NAME_WIDTH}}" + text.replace("\n", "\n" + _MARGIN + " " * _NAME_WIDTH)


def _part(part: dict[str, Any]) -> Iterator[str]:
    """Yield the lines of one part's report.

    A mistake that fails several checks is shown under the first.
    """
    yield f"{part['number']}. {part['title']} ({part['file']}): {part['earned']} of {part['possible']}"
    yield from (f"  {note}" for note in part["notes"])
    shown = []
    for check in part["checks"]:
        yield f"  {'ok' if check['passed'] else 'FAIL':6}{check['name']}"
        failure = check["failure"]
        if failure and (mistake := failure["error"] or failure) not in shown:
            shown.append(mistake)
            yield _field("tree", failure["tree"])
            yield _field("call", failure["given"])
            yield _field("expected", failure["expected"])
            yield _field("yours", failure["yours"] or f"no answer: {failure['error']}")
    yield ""


def format_marks(report: dict[str, Any]) -> str:
    """Return what `conll05 homework mark` prints."""
    lines = [line for part in report["parts"] for line in _part(part)]
    return "\n".join([*lines, f"Total: {report['earned']} of {report['possible']}"])
