"""What the evaluation asks of a proto-role system. The classic and the neural one both answer it."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from conll05.core.frames import Span
from conll05.core.sentences import AnnotatedSentence
from conll05.models.protoroles.data import Pair

UNITS = ("spans", "heads")


class Found(NamedTuple):
    """An argument that a system found."""

    spans: tuple[Span, ...]
    head: int
    probabilities: Sequence[float]


Frames = dict[int, list[Found]]  # a sentence's arguments, by predicate


class System(Protocol):
    """Predicts the properties `names`, of arguments given as spans, as head words, or either way (`units`)."""

    names: list[str]
    units: tuple[str, ...]
    settings: tuple[str, ...]  # of "arguments" and "predicates": what it can predict
    thresholds: dict[str, list[float]]  # by label recipe: the probability from which each property is true

    def describe(self) -> dict[str, Any]:
        """Describe how it was trained, and which parses each setting uses."""

    def given(self, pairs: Sequence[Pair], unit: str) -> np.ndarray:
        """Return probabilities for gold predicates and arguments. A row of NaN is an argument that it cannot reach."""

    def find(self, sentences: Sequence[AnnotatedSentence], verbs: Sequence[Sequence[int]] | None) -> list[Frames]:
        """Find the arguments from words alone, and from the predicates' positions if they are given."""
