"""The immutable results of labelling. A span is a half-open range of tokens."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from conll05._support.memo import Memo
from conll05._support.templates import render
from conll05.core.properties import AGENT_PROPERTIES, NO_PROPERTIES, PATIENT_PROPERTIES, Properties
from conll05.core.roles import AGENT, PATIENT, VERB, is_core, role_of

if TYPE_CHECKING:
    import nltk

Span = tuple[int, int]
EVENT_FIELDS = (
    *("negated", "modal", "status", "factuality", "happened", "agent", "patient", "governor", "source"),
    *("agent_referent", "patient_referent"),
)
Piece = tuple[int, int, str]  # start, end and label: one bracket of a props column, such as A1 or C-A1


def _plain(spans: tuple[Any, ...]) -> tuple[Any, ...]:
    """Return spans made of Python's own integers. numpy's equal them, and so could turn up in others' results."""
    return tuple(_plain(part) if isinstance(part, tuple) else int(part) for part in spans)


# `SHARED[spans]` is one object for all equal spans, or tuples of them. The same few recur in every sentence, and copies
# would take a third of a corpus's memory, and give the garbage collector work.
SHARED = Memo(_plain)


class _Record:
    """Pickles as its fields' values. A dataclass's own way is slow, and workers pass on every frame that they make."""

    __slots__: tuple[str, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple([getattr(self, name) for name in self.__slots__])


@dataclass(frozen=True, slots=True)
class Argument(_Record):
    """One role's filler. A discontinuous argument has several spans."""

    role: str
    spans: tuple[Span, ...]
    head: int | None = None
    text: str = ""
    score: float = 1.0
    description: str | None = None
    properties: Properties = NO_PROPERTIES
    verbnet_role: str | None = None  # such as Agent or Recipient, where the frame file links the role to VerbNet

    @property
    def proto_agent(self) -> float | None:
        """From 0 to 1, how far the argument is willing, aware, sentient and a cause. None if it has no properties."""
        return self.properties.share_of(AGENT_PROPERTIES)

    @property
    def proto_patient(self) -> float | None:
        """From 0 to 1, in how many ways the event changes it. None if it has no properties."""
        return self.properties.share_of(PATIENT_PROPERTIES)


@dataclass(frozen=True, slots=True)
class Predicate(_Record):
    """The word that names an event, such as "threw". Its spans take in any particle.

    A noun's lemma is that of its roleset, so "invasion" counts with "invade".
    """

    index: int
    lemma: str
    roleset: str | None = None
    spans: tuple[Span, ...] = ()
    pos: str = "verb"  # or noun or adjective
    frame_files: str | None = None  # the version of PropBank's that has the roleset: 1.0, 3.1 or 3.4
    framenet_frame: str | None = None  # such as Invading, where the frame files link the roleset to one
    verbnet_class: str | None = None  # such as 13.1


@dataclass(frozen=True, slots=True)
class Frame(_Record):
    """A predicate and its arguments, which PropBank calls a proposition; and what the text says of its event.

    The event's fields are None in a frame that the labeler did not make, or that was stored without them.
    """

    predicate: Predicate
    arguments: tuple[Argument, ...] = ()
    negated: bool | None = None
    modal: str | None = None  # such as "will" or "have to"; empty if there is none
    status: str | None = None  # why it did or did not happen: one of `events.status.STATUSES`
    factuality: float | None = None  # the probability that it happened
    happened: bool | None = None
    agent: str | None = None  # a name to count by, such as "border guards"; empty if there is none
    patient: str | None = None
    governor: str | None = None  # the lemma of the word above that decides the status: "agree" in "agreed to buy"
    source: str | None = None  # who says or thinks so, as a name to count by: "police" in "Police said that …"
    agent_referent: str | None = None  # the agent's fullest name so far in the document; if it has none, `agent`
    patient_referent: str | None = None

    def event(self) -> dict[str, Any]:
        """Return the event's fields by name."""
        return {name: getattr(self, name) for name in EVENT_FIELDS}

    def pieces(self) -> list[Piece]:
        """Return the frame as CoNLL brackets it, left to right: each later span of an X is a C-X, and the verb is V."""
        parts = [("V", self.predicate.spans), *((argument.role, argument.spans) for argument in self.arguments)]
        return sorted(
            (start, end, f"C-{role}" if number else role)
            for role, spans in parts
            for number, (start, end) in enumerate(spans)
        )


def join_pieces(pieces: Iterable[Piece]) -> list[tuple[str, tuple[Span, ...]]]:
    """Group pieces as the official scorer does: C-X extends the latest X or, with none before it, is an X."""
    groups: list[tuple[str, list[Span]]] = []
    latest: dict[str, list[Span]] = {}
    for start, end, label in sorted(pieces):
        role = label.removeprefix("C-")
        if role == label or role not in latest:
            latest[role] = []
            groups.append((role, latest[role]))
        latest[role].append((start, end))
    return [(role, SHARED[tuple(spans)]) for role, spans in groups]


def frame_from_pieces(index: int, lemma: str, roleset: str | None, pieces: Iterable[Piece], pos: str = "verb") -> Frame:
    """Return the frame that a props column spells. This undoes `Frame.pieces`."""
    groups = join_pieces(pieces)
    verb = tuple(span for role, spans in groups if role == "V" for span in spans)
    arguments = tuple(Argument(role, spans) for role, spans in groups if role != "V")
    return Frame(Predicate(index, lemma, roleset, verb, pos), arguments)


@dataclass(frozen=True, slots=True)
class PronounLink:
    """A pronoun, and the noun phrase that it stands for, which is often in an earlier sentence."""

    index: int  # the pronoun's token
    name: str
    start: int  # the noun phrase's characters, up to its head, counted as `Sentence.offsets` are
    end: int
    score: float  # the probability that the link is right


class Stretch(NamedTuple):
    """Some of a sentence's text, and its label in one frame. Between arguments, the label is empty."""

    text: str
    label: str

    @property
    def colour(self) -> str:
        """The style sheet's class for the label."""
        own_colour = {VERB: "verb", AGENT: "a0", PATIENT: "a1"}.get(role_of(self.label))
        return own_colour or ("core" if is_core(self.label) else "adjunct")


@dataclass(frozen=True, slots=True)
class Sentence(_Record):
    """A labelled sentence. `offsets` index the input, in which `text` begins at `start`.

    A sentence that could not be labelled has no frames, and `error` says why. `document` names the input, if
    `conll05 label` read it. If the sentence is an item of a list, `lead_in` has the tokens that it may finish, such as
    "The tenant must not". `pronouns` has an entry for each pronoun that is linked to a noun phrase.
    """

    text: str
    tokens: tuple[str, ...] = ()
    offsets: tuple[Span, ...] = ()
    tree: str | None = None
    frames: tuple[Frame, ...] = ()
    start: int = 0
    error: str | None = None
    document: str | None = None
    lead_in: str | None = None
    pronouns: tuple[PronounLink, ...] = ()

    def text_of(self, spans: Iterable[Span]) -> str:
        """Return the text that token spans cover, exactly as it was written; a space joins separate spans."""
        offsets, shift = self.offsets, self.start
        return " ".join([self.text[offsets[start][0] - shift : offsets[end - 1][1] - shift] for start, end in spans])

    def stretches(self, frame: Frame) -> Iterator[Stretch]:
        """Yield the whole text in order, cut at the edges of a frame's pieces."""
        position = 0
        for first, last, label in frame.pieces():
            start, end = self.offsets[first][0] - self.start, self.offsets[last - 1][1] - self.start
            yield Stretch(self.text[position:start], "")
            yield Stretch(self.text[start:end], label)
            position = end
        yield Stretch(self.text[position:], "")

    def to_nltk(self) -> nltk.Tree | None:
        """Return the parse as NLTK's tree, which draws itself in a notebook."""
        import nltk

        # Without the space, NLTK would take a word's last backslash as escaping the bracket after it.
        return nltk.Tree.fromstring(self.tree.replace(")", " )")) if self.tree else None

    def _repr_html_(self) -> str:
        return render("sentence.html", sentence=self)


def sentence_from_tokens(tokens: Iterable[str], tree: str | None = None, frames: Iterable[Frame] = ()) -> Sentence:
    """Return a sentence whose text is its tokens, one space apart."""
    tokens = tuple(tokens)
    offsets, position = [], 0
    for token in tokens:
        offsets.append(SHARED[position, position + len(token)])
        position += len(token) + 1
    return Sentence(" ".join(tokens), tokens, tuple(offsets), tree, tuple(frames))
