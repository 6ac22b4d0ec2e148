"""The feature-based system: the labeler, the property model and the coverage model, as the evaluation sees them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from conll05._support.files import StrPath
from conll05.core.frames import Argument, Frame, Span, sentence_from_tokens
from conll05.core.roles import CORE, REFERENCE
from conll05.core.sentences import AnnotatedSentence
from conll05.core.tree import read_tree
from conll05.models.protoroles.classic.coverage import Coverage
from conll05.models.protoroles.classic.fillers import fillers_of
from conll05.models.protoroles.classic.model import PropertyModel
from conll05.models.protoroles.data import Pair
from conll05.models.protoroles.interface import UNITS, Found, Frames
from conll05.models.role_model import RoleModel
from conll05.pipeline import Labeler

# After one of these, the "preposition" is the argument's own: "about 20", "over $ 5", "to win", "at least".
_KEEPS_PREPOSITION = ("CD", "$", "VB", "JJS")


def _trimmed(span: Span, tags: Sequence[str]) -> Span:
    """Return the span without an opening preposition or a closing comma, so long as a word is left."""
    start, end = span
    if end - start > 1 and tags[start] in ("IN", "TO") and tags[start + 1] not in _KEEPS_PREPOSITION:
        start += 1
    if end - start > 1 and tags[end - 1] in (",", ":"):
        end -= 1
    return start, end


def _found(argument: Argument, spans: tuple[Span, ...]) -> Found:
    return Found(spans, argument.head or 0, list(argument.properties.values()))


def as_dependents(frame: Frame, tags: Sequence[str]) -> list[Found]:
    """Return our numbered arguments as SPR2 draws them, after Universal Dependencies.

    A relative pronoun stands in place of what it refers to, an opening preposition and a closing comma are left
    out, and a discontinuous argument is its first piece. A copula needs no rule: its subject is our A1.
    """
    labels = {argument.role for argument in frame.arguments}
    return [
        _found(argument, (_trimmed(argument.spans[0], tags),))
        for argument in frame.arguments
        if argument.properties and REFERENCE + argument.role not in labels
    ]


def as_propbank_arguments(frame: Frame) -> list[Found]:
    """Return our numbered arguments as SPR1 draws them, which is as they are."""
    return [_found(argument, argument.spans) for argument in frame.arguments if argument.role in CORE]


class ClassicSystem:
    """The labeler and the models of properties and coverage, as one `System`.

    With no model of coverage, its arguments are all those that the labeler finds.
    """

    units: tuple[str, ...] = UNITS
    settings: tuple[str, ...] = ("arguments", "predicates")

    def __init__(
        self,
        roles: RoleModel,
        properties: PropertyModel,
        corpus: str,
        coverage: Coverage | None = None,
        files: Sequence[StrPath] = (),
    ) -> None:
        self.roles = roles
        self.properties = properties
        self.corpus = corpus
        self.coverage = coverage
        self.names = properties.names
        self.thresholds = properties.thresholds
        self.files = files  # of its models, the parser and the labeler among them

    def describe(self) -> dict[str, Any]:
        """Say how it was trained, which parses each setting uses, and the size of its files."""
        given = "gold trees" if self.corpus == "spr2" else "gold trees where there are any, else Charniak's parses"
        size = sum(Path(file).stat().st_size for file in self.files)
        parses = {"gold": given, "gold_builtin": "built-in parser", "predicted": "built-in parser"}
        return {"system": "classic", **self.properties.training, "bytes": size, "parses": parses}

    def given(self, pairs: Sequence[Pair], unit: str, syntax: str = "best") -> np.ndarray:
        """Return probabilities for gold arguments, whose roles are predicted. `syntax` is as for `fillers_of`."""
        return self.properties.probabilities(fillers_of(self.roles, self.properties.meanings, pairs, unit, syntax))

    def find(self, sentences: Sequence[AnnotatedSentence], verbs: Sequence[Sequence[int]] | None) -> list[Frames]:
        """Return the arguments that the corpus is likely to have rated."""
        if self.coverage:
            return self.coverage.find(self.roles, self.properties, sentences, verbs)
        return self._labelled(sentences, verbs)

    def _labelled(self, sentences: Sequence[AnnotatedSentence], verbs: Sequence[Sequence[int]] | None) -> list[Frames]:
        """Return exactly what `conll05 label --input tokens` prints."""
        labeler = Labeler(self.roles, properties=self.properties)
        tokenised = [sentence_from_tokens(sentence.words) for sentence in sentences]
        targets = None if verbs is None else [dict.fromkeys(indices, "") for indices in verbs]  # with no lemmas given
        results = []
        for sentence in labeler.label(tokenised, targets):
            tags = [leaf.label for leaf in read_tree(sentence.tree or "").leaves()]
            results.append({frame.predicate.index: self._arguments(frame, tags) for frame in sentence.frames})
        return results

    def _arguments(self, frame: Frame, tags: Sequence[str]) -> list[Found]:
        return as_dependents(frame, tags) if self.corpus == "spr2" else as_propbank_arguments(frame)
