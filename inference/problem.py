"""What decoding sees of one predicate: spans, labels and probabilities."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from conll05.core.frames import SHARED, Piece, Span
from conll05.core.roles import CORE

RoleOrder = tuple[str, ...]  # the predicate and its core roles from left to right, as in A0 V A1
A_LITTLE = 0.01  # too little to push out an option that passes the threshold by any margin


class Option(NamedTuple):
    """A label that a span might take: one of the ILP's variables."""

    start: int
    end: int
    label: str
    probability: float
    head: int = -1  # carried through to the result
    kind: str = ""  # the phrase in a word, as in PP-in, for the re-ranker

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def piece(self) -> Piece:
        return self.start, self.end, self.label

    def with_probability(self, probability: float) -> "Option":
        return Option(self.start, self.end, self.label, probability, self.head, self.kind)


class Problem(NamedTuple):
    """One predicate's options, among which a decoder chooses a frame."""

    verb: int
    options: list[Option]
    allowed: frozenset[str] = CORE  # the numbered roles in the predicate's frames
    threshold: float = 0.5
    clear: frozenset[Span] = frozenset()  # the spans that are surely arguments, whatever their roles
    frames: Mapping[RoleOrder, float] = MappingProxyType({})  # those that the predicate takes, and how likely each is

    def gain(self, option: Option) -> float:
        """Return what choosing an option earns: its probability less the threshold. The best frame earns the most.

        Any role for a clear argument earns a little, so that doubt about its role never deletes it.
        """
        gain = option.probability - self.threshold
        if self.clear and option.span in self.clear:
            return max(gain, A_LITTLE * option.probability)
        return gain

    def with_clear_arguments(self, threshold: float) -> "Problem":
        """Mark the spans that are *clear* arguments: those whose roles' probabilities together pass the threshold.

        A phrase that is 40% A1, 30% A2 and 28% A3 is surely an argument, though no one role is likely.
        """
        if threshold >= 1:  # which no sum passes
            return self
        totals: dict[Span, float] = {}
        for start, end, _, probability, _, _ in self.options:
            totals[start, end] = totals.get((start, end), 0.0) + probability
        clear = frozenset([SHARED[span] for span, total in totals.items() if total > threshold])
        return Problem(self.verb, self.options, self.allowed, self.threshold, clear, self.frames)

    def with_options(self, options: list[Option]) -> "Problem":
        return Problem(self.verb, options, self.allowed, self.threshold, self.clear, self.frames)

    def unconstrained_best(self) -> list[Option]:
        """Return each span's likeliest option, if choosing it earns anything, from left to right."""
        best: dict[Span, Option] = {}
        for option in self.options:
            if self.gain(option) > 0:
                rival = best.get(span := option.span)
                if rival is None or option.probability > rival.probability:
                    best[span] = option
        return sorted(best.values())
