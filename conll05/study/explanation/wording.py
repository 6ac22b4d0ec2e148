"""How an explanation writes numbers, phrases and broken constraints."""

from collections.abc import Collection, Sequence

from conll05.core.roles import role_of
from conll05.formats.pretty import one_line
from conll05.inference.constraints import CONSTRAINTS, violations
from conll05.inference.problem import Option
from conll05.study.explanation.records import Breach
from conll05.study.explanation.trace import Trace

_LONGEST_QUOTE = 48  # characters
_MOST_DECIMALS = 8


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def decimals_apart(one: float, other: float, least: int) -> int:
    """Return how many decimals it takes to print two numbers differently; `least`, if they are the same."""
    tries = range(least, _MOST_DECIMALS)
    return next((decimals for decimals in tries if round(one, decimals) != round(other, decimals)), least)


def percent(probability: float, mark: float | None = None) -> str:
    """Return a percentage that is on the right side of a `mark`: beside a mark of 1%, 0.0098 is 0.98%, and not 1.0%."""
    if 0 < probability < 0.001:
        return "under 0.1%"
    decimals = 1 if mark is None else decimals_apart(100 * probability, 100 * mark, 1)
    return f"{probability:.{decimals}%}"


def exact_percent(mark: float) -> str:
    """Return a threshold unrounded: 43%, or 42.5%."""
    return f"{100 * mark:g}%"


def quoted(text: str, longest: int = _LONGEST_QUOTE) -> str:
    """Return a phrase in quotation marks. A long one loses its middle, since its ends tell it from its neighbours."""
    text, half = one_line(text), longest // 2
    return f"“{text}”" if len(text) <= longest else f"“{text[:half]}…{text[-half:]}”"


def _fault(trace: Trace, constraint: str, options: Sequence[Option]) -> str:
    """Say what is wrong with the options that break one constraint."""
    words = " and ".join(quoted(trace.text(option.span)) for option in options)
    label = options[0].label
    faults = {
        "no_overlap": f"{words} overlap",
        "not_over_verb": f"{words} holds the {trace.pos} itself",
        "unique_core": f"{words} are {'both' if len(options) == 2 else 'all'} {label}",
        "reference": f"{words} is {label}, with no {label[2:]} to refer to",
        "continuation": f"{words} is {label}, with no {label[2:]} before it",
        "frame_roles": f"{words} is {label}, though the frame file of {quoted(trace.word)} has no {role_of(label)}",
    }
    return faults.get(constraint, f"the rule {constraint} forbids {words}")


def breaches(trace: Trace, frame: Sequence[Option], constraints: Collection[str]) -> list[Breach]:
    """Return each way in which a frame breaks these constraints, such as "“She” and “him” are both A0"."""
    broken = violations(trace.decision.problem, sorted(frame), constraints)
    distinct = dict.fromkeys((name, _fault(trace, name, options)) for name, options in broken)
    return [Breach(constraint=name, fault=fault) for name, fault in distinct]


def let_through(trace: Trace) -> list[Breach]:
    """Return how the answer breaks the constraints that are off."""
    off = [name for name in CONSTRAINTS if name not in trace.model.recipe.constraints]
    return breaches(trace, trace.decision.chosen, off)


def in_a_line(found: Sequence[Breach]) -> str:
    return "; ".join(f"{breach['fault']} ({breach['constraint']})" for breach in found)
