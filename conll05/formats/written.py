"""A sentence as some file has it. Every reader gives one of these.

The scorer takes it as it stands. Training and labelling take its `annotated` form.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from conll05._support.errors import InputError
from conll05._support.files import StrPath
from conll05.core.frames import Frame, Piece, frame_from_pieces
from conll05.core.roles import respelt
from conll05.core.sentences import AnnotatedSentence
from conll05.core.spelling import NO_WORD

PLACEHOLDER = (NO_WORD,)  # the words that keep the place of a sentence that could not be read


class Proposition(NamedTuple):
    """A target and its brackets, which may nest."""

    position: int  # the target's
    lemma: str  # empty if the format has none
    roleset: str | None
    pieces: list[Piece]
    pos: str | None = None  # None if the file does not say; `corpora.predicates` then judges it

    def frame(self) -> Frame:
        """Return the proposition as a frame, with A0 for ARG0."""
        pieces = [(start, end, respelt(label)) for start, end, label in self.pieces]
        return frame_from_pieces(self.position, self.lemma, self.roleset, pieces, self.pos or "verb")


class Layers(NamedTuple):
    """What training and labelling need besides the words. These are `AnnotatedSentence`'s fields."""

    frames: tuple[Frame, ...]
    tree: str | None = None
    entities: tuple[str, ...] | None = None
    domain: str = ""


@dataclass(frozen=True, slots=True)
class WrittenSentence:
    """The words and propositions of one sentence, and where they were found."""

    path: StrPath | None
    line: int
    length: int
    words: tuple[str, ...] | None  # None if the format has none
    propositions: list[Proposition]
    read_layers: Callable[[], Layers] | None = None  # called only when needed: a bad parse does not hinder scoring
    faults: tuple[InputError, ...] = ()  # those that srl-eval.pl passes over. Scoring warns of them; all else stops
    may_omit_verbless: bool = False  # whether the format has no need to list a sentence without propositions
    tags: tuple[str, ...] | None = None  # each word's part-of-speech tag, if the file has them
    lead_in: str | None = None  # as `Sentence` has it
    is_typed: bool = False  # whether the format is one for editing by hand, in which a strange role is likely a slip

    @property
    def is_placeholder(self) -> bool:
        return self.words == PLACEHOLDER and not self.propositions

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.path, self.line)

    def frames(self) -> tuple[Frame, ...]:
        """Return the propositions as frames, whose pieces cannot overlap."""
        for proposition in self.propositions:
            for (_, end, before), (start, _, after) in pairwise(sorted(proposition.pieces)):
                if start < end:
                    raise self.error(f"{after} and {before} overlap at token {start + 1}; keep one of them")
        return tuple(proposition.frame() for proposition in self.propositions)

    def annotated(self) -> AnnotatedSentence:
        """Return the sentence for training or labelling. Its parse, if it has one, is the `given` tree."""
        if self.words is None:
            raise self.error(
                "the file has no words (props and skeleton files have none), so it can only be scored; "
                "give CoNLL-2005 columns, which are the words followed by the props"
            )
        if self.faults:
            raise self.faults[0]
        layers = self.read_layers() if self.read_layers else Layers(self.frames())
        trees = {"given": layers.tree} if layers.tree else {}
        name = f"{self.path}:{self.line}"
        return AnnotatedSentence(name, self.words, layers.frames, trees, layers.entities, domain=layers.domain)
