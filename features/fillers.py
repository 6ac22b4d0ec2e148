"""What a proto-role feature looks at: a *filler*, which is a candidate that has been given its role."""

from collections.abc import Sequence
from typing import Protocol

from conll05.core.frames import Span
from conll05.core.roles import split_label
from conll05.features.circumstances import UNDESCRIBED, Event
from conll05.features.context import Candidate, Target
from conll05.features.meanings import NO_MEANINGS, Meanings
from conll05.features.pruning import candidate_for


class LabelledPiece(Protocol):
    """What is read of each piece of a frame. The decoder's `Option` is one."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def label(self) -> str: ...
    @property
    def head(self) -> int: ...


def first_labelled(frame: Sequence[LabelledPiece], label: str) -> LabelledPiece | None:
    for piece in frame:
        if piece.label == label:
            return piece
    return None


def role_and_span(label: str, span: Span, frame: Sequence[LabelledPiece]) -> tuple[str, Span]:
    """Return a labelled span's role, and the span to judge. A "who" has the properties of what it refers to."""
    prefix, role = split_label(label)
    referent = first_labelled(frame, role) if prefix else None
    if referent:
        return role, (referent.start, referent.end)
    return role, span


class Filler(Candidate):
    """A candidate that has been given its role, with the verb's roleset and the whole frame that it is part of."""

    __slots__ = ("role", "roleset", "frame", "sense", "event", "meanings")

    def __init__(
        self,
        target: Target,
        span: Span,
        label: str,
        roleset: str,
        frame: Sequence[LabelledPiece],
        event: Event = UNDESCRIBED,
        meanings: Meanings = NO_MEANINGS,
    ) -> None:
        self.role, span = role_and_span(label, span, frame)
        found = candidate_for(target, *span)
        super().__init__(target, found.phrase, found.level, found.up, found.down)
        self.roleset = roleset
        self.frame = frame
        self.event = event
        self.meanings = meanings
        self.sense = target.parse.lexicon.roleset(target.entry, roleset)
