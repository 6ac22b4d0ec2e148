"""What an explanation holds. These are plain dictionaries, and `conll05 explain --json` prints them as they are."""

from typing import Any, NotRequired, TypedDict

from conll05.core.frames import Span


class Contribution(TypedDict):
    feature: str
    weight: float


class Evidence(TypedDict):
    """One answer's lead over another. A classifier that is not linear has no score, and no contributions."""

    probability: float
    score: float | None
    contributions: list[Contribution]  # the largest first; they sum to the score
    note: str  # why the contributions are not the whole story, if they are not
    label: NotRequired[str]  # in classification, the likeliest role…
    rival: NotRequired[str]  # …and the likeliest other answer, which may be "nothing"


class TextbookRow(TypedDict):
    """One of Gildea and Jurafsky's features or, for a noun or adjective, of those that take their place."""

    name: str
    atom: str  # its name in the glossary
    value: str | None
    meaning: str  # of this value, in plain words
    used: bool  # whether the model reads it


class Candidate(TypedDict):
    """A phrase that pruning kept. Nodes are numbered as in `Explanation.nodes`."""

    span: list[int]
    text: str
    type: str
    node: int
    path: str
    path_nodes: list[int]
    textbook: list[TextbookRow]
    features: dict[str, Any]  # every atom's value
    identification: Evidence | None  # None if the model has one stage
    classification: Evidence | None  # None if identification dropped it


class Pruned(TypedDict):
    node: int
    type: str
    text: str


class Piece(TypedDict):
    """A span with a label."""

    span: Span
    label: str
    probability: float
    text: str


class Change(TypedDict):
    """A span whose label one stage changed. None stands for no role."""

    span: Span
    text: str
    before: str | None
    after: str | None
    stage: str
    constraints: list[str]  # those without which it would not have happened
    reason: str


class StageReport(TypedDict):
    """What one of the papers' stages did to one verb. Applying its changes to the frame before gives its own frame."""

    stage: str
    title: str
    summary: str
    details: list[str]  # what its lesser steps did, such as listing the frames to be re-ranked
    frame: list[Piece] | None  # the answer, had the labeler stopped here; None before any role is given
    changes: list[Change]


class Breach(TypedDict):
    """One way in which a frame breaks a constraint."""

    constraint: str
    fault: str  # in plain words


class RuledOut(TypedDict):
    """A frame that would have been listed for re-ranking, but for the constraints."""

    rank: int  # among the local model's likeliest frames, allowed or not, from 1
    pieces: list[Piece]
    breaches: list[Breach]


class ListedFrame(TypedDict):
    """One of the whole frames that the re-ranker chose among."""

    pieces: list[Piece]
    local_probability: float  # before re-ranking
    probability: float
    score: float
    contributions: list[Contribution]


class Total(Piece):
    """A role, whose probability is the total of the listed frames that have it."""

    frames: list[int]  # their positions in the list
    needed: float  # the threshold
    kept: bool  # whether the total passes it


class Reranking(TypedDict):
    """The answer comes from the `totals`. It is mostly the best frame, but need not be any one frame."""

    frames: list[ListedFrame]  # in the local model's order
    ruled_out: list[RuledOut]
    totals: list[Total]
    winner: int | None  # the best frame's position, if that frame is the answer
    rival: int | None  # then, the local model's favourite or, if that won, the runner-up
    lead: Evidence | None  # the winner's over the rival


class Ballot(TypedDict):
    """What one member found in one parse."""

    voter: str
    share: float  # of the pooled probabilities; 0 if it is only another's feature, or was passed over
    options: list[Piece]


class Standing(TypedDict):
    """A span's likeliest label after one stage."""

    stage: str
    label: str | None
    probability: float
    needed: float  # the stage's threshold
    kept: bool


class Verdict(TypedDict):
    """What became of a phrase, and at which stage."""

    span: Span
    text: str
    label: str | None
    stage: str
    reason: str
    trail: list[Standing]


class EventEvidence(TypedDict):
    """Whether the predicate's event happened, and what decided that."""

    event: dict[str, Any]  # the frame's own fields, as `conll05 label --format jsonl` has them
    summary: str  # one plain sentence, which quotes the text
    reasons: list[str]  # in plain words
    evidence: Evidence  # its probability is that the event did happen


class Outcome(TypedDict):
    """The part of a verb's explanation that depends on which constraints are on."""

    predicate: dict[str, Any]  # these two as `conll05 label --format jsonl` has them
    arguments: list[dict[str, Any]]
    meanings: dict[str, str]  # of the labels, for this sense of this verb
    steps: list[StageReport]
    phrases: list[Verdict]  # every node's span and every candidate's, left to right
    reranking: Reranking | None
    votes: list[Ballot]  # empty if there is one member and one parse
    before: list[Piece]  # each candidate judged by itself
    after: list[Piece]  # the answer
    changes: list[Change]  # from the one to the other
    let_through: list[Breach]  # how the answer breaks the constraints that are off
    happening: EventEvidence


class PropertyEvidence(TypedDict):
    """One proto-role property of one argument."""

    name: str
    probability: float
    threshold: float
    decision: bool
    score: float  # in log-odds
    contributions: list[Contribution]  # the largest features, the bias, and the rest as one; they sum to the score


class ProtoRoles(TypedDict):
    span: Span  # the argument's first
    proto_agent: float | None
    proto_patient: float | None
    properties: list[PropertyEvidence]


class Antecedent(TypedDict):
    """One of a pronoun's candidates. Its score counts against the others' scores, and not by itself."""

    text: str | None  # None for the choice of no phrase at all
    where: str  # in plain words
    stands_for: str | None  # the name that it leads to, if that is not its own text
    passes_on: float  # the share of its probability that goes to that name: 1 for a noun, and less for a pronoun
    evidence: Evidence


class PronounEvidence(TypedDict):
    """What a pronoun stands for, and what decided that."""

    index: int
    word: str
    name: str | None  # None if it is left alone
    reasons: list[str]  # in plain words
    candidates: list[Antecedent]  # the likeliest few; none if a rule decided


class Survey(TypedDict):
    """The part of a verb's explanation that does not depend on which constraints are on."""

    candidates: list[Candidate]
    pruned: list[Pruned]
    baseline: list[dict[str, Any]]  # the six rules' spans and labels; none for a noun or adjective


class Verb(Outcome, Survey):
    """All about one predicate, which may also be a noun or an adjective."""

    proto_roles: list[ProtoRoles]  # of the answer with every constraint on
    why_a_frame: str


class Node(TypedDict):
    label: str
    start: int
    end: int
    parent: int | None
    leaf: bool


class Explanation(TypedDict):
    text: str
    tokens: tuple[str, ...]
    tree: str | None
    nodes: list[Node]  # of the tree in which the candidates were found, parents first
    predicates: list[Verb]
    note: str  # why there are no predicates; or, of several members or parses, whose candidates these are
    pronouns: NotRequired[list[PronounEvidence]]
    document: NotRequired[str]
    error: NotRequired[str]
