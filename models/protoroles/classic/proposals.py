"""The phrases that a proto-role corpus might have rated, and the atoms by which the coverage model tells which it did.

The corpora rate only some verbs, and SPR2 draws their arguments as Universal Dependencies does, not as PropBank does.
"""

from collections.abc import Iterator

from conll05.core.frames import Span
from conll05.core.roles import CORE, REFERENCE, is_core
from conll05.core.tree import Tree
from conll05.features.atoms import Atom, Value
from conll05.features.context import Candidate
from conll05.features.fillers import Filler
from conll05.features.lexicon import Lexicon
from conll05.features.pruning import PRUNERS
from conll05.features.templates import ATOMS, parse_templates
from conll05.models.decision import Decision
from conll05.models.predicates import is_auxiliary

_NOMINAL = ("NP", "WHNP", "NN", "PRP", "QP", "CD", "WP", "WDT")
_TRUST_LEVELS = (0.02, 0.1, 0.3, 0.6, 0.9)
_FAR = 3  # levels above the verb's clause; a phrase from farther off needs the labeler's support


class Proposal(Candidate):
    """A candidate, with what the labeler made of its verb and what the property model would make of it."""

    __slots__ = ("decision", "span", "filler", "proto_agent", "proto_patient")
    filler: Filler
    proto_agent: float
    proto_patient: float

    def __init__(self, candidate: Candidate, decision: Decision) -> None:
        super().__init__(candidate.target, candidate.phrase, candidate.level, candidate.up, candidate.down)
        self.decision = decision
        self.span = (candidate.phrase.start, candidate.phrase.end)


def possible_predicates(tree: Tree, lexicon: Lexicon) -> Iterator[int]:
    """Yield the main verbs, and also the "have" of "have to" and its like, which SPR2 rates."""
    leaves = tree.leaves()
    for leaf in (leaf for leaf in leaves if leaf.label[:2] == "VB" and leaf.parent):
        is_before_to = any(after.label == "TO" for after in leaves[leaf.end : leaf.end + 1])
        if is_before_to or not is_auxiliary(leaf, lexicon.lemma(leaf.word.lower(), leaf.label)):
            yield leaf.start


def proposals_for(decision: Decision) -> Iterator[Proposal]:
    """Propose the labeler's candidates that are noun phrases nearby, or that it thinks might have a core role."""
    supported = {option.span for option in decision.problem.options if is_core(option.label)}
    for candidate in PRUNERS["repaired"](decision.target):
        is_near = candidate.level <= decision.target.clause_level + _FAR
        phrase = candidate.phrase
        if (phrase.start, phrase.end) in supported or (is_near and phrase.label.startswith(_NOMINAL)):
            yield Proposal(candidate, decision)


def _how_it_overlaps(span: Span, other: Span) -> str:
    (start, end), (other_start, other_end) = span, other
    left = _compared(start, other_start)
    right = _compared(end, other_end)
    return f"{left} start, {right} end"


def labelled_as(proposal: Proposal) -> Value:
    """Return the labels of the labeler's arguments that the phrase overlaps."""
    start, end = proposal.span
    return " ".join([option.label for option in proposal.decision.chosen if option.start < end and start < option.end])


def _compared(position: int, other: int) -> str:
    """Return whether a position is the same as another, or later, or earlier."""
    if position == other:
        return "same"
    return "later" if position > other else "earlier"


def overlap(proposal: Proposal) -> Value:
    """Return how the phrase lies to the first of those."""
    start, end = proposal.span
    for option in proposal.decision.chosen:
        if option.start < end and start < option.end:
            return _how_it_overlaps(proposal.span, option.span)
    return "none"


def trust(proposal: Proposal) -> Value:
    """Return how likely the labeler thinks it that just this span has a core role, in six steps."""
    options = proposal.decision.problem.options
    total = sum(option.probability for option in options if option.span == proposal.span and is_core(option.label))
    return sum(total > level for level in _TRUST_LEVELS)


def has_pronoun(proposal: Proposal) -> Value:
    """Tell whether a relative pronoun elsewhere has the phrase's role. SPR2 rates the pronoun."""
    label = REFERENCE + proposal.filler.role
    elsewhere = [option for option in proposal.decision.chosen if option.span != proposal.span]
    return "yes" if any(option.label == label for option in elsewhere) else "no"


def frame_shape(proposal: Proposal) -> Value:
    """Return the verb's core roles, from left to right."""
    chosen, verb = proposal.decision.chosen, proposal.target.index
    pieces = [(option.start, option.label) for option in chosen if option.label.removeprefix(REFERENCE) in CORE]
    return " ".join(label for _, label in sorted([*pieces, (verb, "V")]))


def proto_role(proposal: Proposal) -> Value:
    """Return the phrase's Proto-Agent and Proto-Patient scores, coarsely. So properties help to find arguments."""
    return f"{int(4 * proposal.proto_agent)} {int(10 * proposal.proto_patient)}"


_OWN = (labelled_as, overlap, trust, has_pronoun, frame_shape, proto_role)
COVERAGE_ATOMS = ATOMS | {own.__name__: Atom(own.__name__, frozenset(), "candidate", own) for own in _OWN}
COVERAGE_TEMPLATES = parse_templates("""
lemma compressed_path partial_path phrase_type content_tag clause governor auxiliary rule trust overlap labelled_as
trust+partial_path trust+phrase_type trust+overlap trust+clause labelled_as+overlap+position overlap+partial_path
has_pronoun+phrase_type+position frame_shape+position frame_shape+clause frame_shape+labelled_as
proto_role+position+voice proto_role+trust
compressed_path+clause compressed_path+auxiliary compressed_path+head_tag compressed_path+voice
partial_path+nearer_phrases partial_path+left_type+right_type partial_path+tag_before+tag_after partial_path+between
lemma+position lemma+partial_path lemma+complement+position position+complement+clause
position+content_word position+first_word position+last_tag+tag_after overlap+word_after position+length
overlap+last_tag+tag_after overlap+first_tag+tag_before overlap+partial_path+word_after syntactic_frame
""")
