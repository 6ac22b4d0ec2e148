"""Rules that correct a decoded frame. Each takes a `Draft`, and returns the arguments as they should be."""

from typing import NamedTuple

from conll05.core.roles import AGENT, CONTINUATION, CORE, PATIENT, REFERENCE, role_of
from conll05.core.tree import PUNCTUATION, Tree
from conll05.features.atoms.shared_task import modal_and_negation
from conll05.features.context import Target
from conll05.inference.problem import Option
from conll05.models.frame_patterns import FramePatterns


class Draft(NamedTuple):
    """A decoded frame, and what a step may consult in correcting it."""

    target: Target
    chosen: list[Option]  # left to right
    options: list[Option]  # all that the decoder chose among
    patterns: FramePatterns  # empty unless a step needs them

    def is_free(self, start: int, end: int) -> bool:
        """Tell whether neither the verb nor an argument has any of these tokens."""
        is_taken = any(option.start < end and start < option.end for option in self.chosen)
        return not is_taken and not start <= self.target.index < end

    def with_replaced(self, old: Option, *new: Option) -> "Draft":
        return self._replace(chosen=sorted([*(option for option in self.chosen if option != old), *new]))


_BY_RULE = 1.0  # the probability that is shown for an argument that no classifier scored


def add_modals(draft: Draft) -> list[Option]:
    """Label the verb group's modal and negation, where the classifier left them out.

    Modals and negation by rule, as in the shared task's baseline (Carreras and Màrquez 2005).
    """
    tags = draft.target.parse.tags
    return draft.chosen + [
        Option(position, position + 1, role, _BY_RULE, position, tags[position])
        for position, role in modal_and_negation(draft.target).items()
        if draft.is_free(position, position + 1)
    ]


def drop_duplicates(draft: Draft) -> list[Option]:
    """Keep the likeliest argument of each numbered role or, of equals, the nearest to the verb."""

    def merit(option: Option) -> tuple[float, int]:
        return option.probability, -abs(option.start - draft.target.index)

    best = {option.label: option for option in sorted(draft.chosen, key=merit)}
    return [option for option in draft.chosen if option.label not in CORE or option == best[option.label]]


def settle_orphans(draft: Draft) -> list[Option]:
    """Settle the orphans. A C-X with no X before it is the X. An R-X with no X is dropped."""
    settled: list[Option] = []
    for option in draft.chosen:
        label = option.label.removeprefix(CONTINUATION)
        is_continued = option.label == "C-V" or any(earlier.label == label for earlier in settled)
        settled.append(option if is_continued else option._replace(label=label))
    labels = {option.label for option in settled}
    return [option for option in settled if _referent(option.label) in (None, *labels)]


def _referent(label: str) -> str | None:
    """Return the role that is referred to: A0, for R-A0 and for its continuation C-R-A0."""
    label = label.removeprefix(CONTINUATION)
    return label.removeprefix(REFERENCE) if label.startswith(REFERENCE) else None


_OPENING, _CLOSING = "``", "''"


def _mended(draft: Draft, option: Option) -> Option:
    tags, (start, end) = draft.target.parse.tags, option.span
    inside = tags[start:end]

    def is_spare(position: int, tag: str) -> bool:
        return 0 <= position < len(tags) and tags[position] == tag and draft.is_free(position, position + 1)

    unclosed = inside.count(_OPENING) - inside.count(_CLOSING)
    if unclosed < 0 and is_spare(start - 1, _OPENING):
        return option._replace(start=start - 1)
    if unclosed > 0 and is_spare(end, _CLOSING):
        return option._replace(end=end + 1)
    # A subject keeps both the commas around its apposition: "Rex, the dog, barked".
    is_subject = option.kind.startswith("NP") and end <= draft.target.index
    if is_subject and inside.count(",") % 2 == 1 and inside[-1] != "," and is_spare(end, ","):
        return option._replace(end=end + 1)
    return option


def mend_punctuation(draft: Draft) -> list[Option]:
    """Take in the mark that pairs with one inside the argument.

    Arguments that are no constituent because the parser put a comma or a quotation mark on the wrong side.

    The rule for quotation marks is Surdeanu and Turmo's (2005). That for commas is from counting errors on section 24.
    """
    for option in draft.chosen:
        draft = draft.with_replaced(option, _mended(draft, option))
    return draft.chosen


_MODIFIERS = frozenset({"PP", "SBAR", "S", "VP", "NP", "ADJP"})
_DOUBT = 0.4  # a phrase that is likelier than this to be an argument itself is left alone; chosen on section 24


def expand(draft: Draft) -> list[Option]:
    """Expand arguments over unlabelled sisters.

    A sister of the verb nearly always belongs to some argument. One with no role joins the numbered one before.

    Arguments that the parser cut short, by attaching their last phrase to the verb.
    """
    verb = draft.target.spine[0]
    for sister in draft.target.spine[1].children[verb.rank + 1 :]:
        span = (sister.start, sister.end)
        as_argument = sum(option.probability for option in draft.options if option.span == span)
        if sister.label in _MODIFIERS and as_argument < _DOUBT and draft.is_free(*span):
            for option in draft.chosen:
                if option.end == sister.start and option.label in CORE:
                    draft = draft.with_replaced(option, option._replace(end=sister.end))
    return draft.chosen


def _aside(draft: Draft) -> Tree | None:
    """Return the parenthesis whose main verb is the target, if it stands inside a clause."""
    for node in draft.target.spine[draft.target.clause_level : draft.target.clause_level + 2]:
        if node.label == "PRN" and node.parent and node.parent.label == "S":
            return node
    return None


def _stretch(nodes: list[Tree], label: str) -> list[Option]:
    """Return the nodes as one piece, less any punctuation at its ends; or nothing, if they are all punctuation."""
    phrases = [node for node in nodes if node.label not in PUNCTUATION]
    if not phrases:
        return []
    return [Option(phrases[0].start, phrases[-1].end, label, _BY_RULE, phrases[-1].head, phrases[-1].label)]


def join_interrupted(draft: Draft) -> list[Option]:
    """Join a clause that an aside interrupts.

    What comes before the aside is its verb's A1, and what comes after is the C-A1.

    An argument that its own verb interrupts, and that is therefore no constituent: "Prices, he said, will rise".
    """
    aside = _aside(draft)
    if aside is None or aside.parent is None:
        return draft.chosen
    inside = [option for option in draft.chosen if aside.start <= option.start and option.end <= aside.end]
    before = _stretch(aside.parent.children[: aside.rank], PATIENT)
    after = _stretch(aside.parent.children[aside.rank + 1 :], CONTINUATION + PATIENT)
    if not (before and after) or any(role_of(option.label) == PATIENT for option in inside):
        return draft.chosen
    return before + inside + after


def tell_twins_apart(draft: Draft) -> list[Option]:
    """Tell repeated roles apart.

    Of two A0s or two A1s, the first is the A0 and the second the A1, or in a passive the other way round.

    The rule of Ponzetto and Strube (2005).
    """
    for role in (AGENT, PATIENT):
        if len(twins := [option for option in draft.chosen if option.label == role]) > 1:
            agent, patient = twins[1::-1] if draft.target.passive else twins[:2]
            draft = draft.with_replaced(agent, agent._replace(label=AGENT))
            draft = draft.with_replaced(patient, patient._replace(label=PATIENT))
    return draft.chosen
