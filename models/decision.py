"""What the labeler decided for one verb, and the frame that users get of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from conll05.core.frames import SHARED, Argument, Frame, Predicate, Sentence, Span, join_pieces
from conll05.core.properties import NO_PROPERTIES, Properties
from conll05.core.roles import ADJUNCTS, role_of
from conll05.features.context import Target
from conll05.inference.pooling import Vote
from conll05.inference.problem import Option, Problem


class Decision(NamedTuple):
    """One verb's chosen options, and the problem that they solve."""

    target: Target  # in the best tree
    problem: Problem
    chosen: list[Option]
    roleset: str
    votes: Sequence[Vote] = ()  # those that were pooled

    def arguments(self) -> list[tuple[str, tuple[Span, ...]]]:
        """Each argument's role and spans."""
        return _arguments(self.chosen)

    def frame(self, sentence: Sentence | None = None, properties: Mapping[Span, Properties] | None = None) -> Frame:
        """The decision as users get it."""
        return frame_of(self.target, self.chosen, self.roleset, sentence, properties)


def _arguments(chosen: Sequence[Option]) -> list[tuple[str, tuple[Span, ...]]]:
    """Particles are the verb's."""
    return join_pieces([option.piece for option in chosen if option.label != "C-V"])


def _verb_spans(verb: int, chosen: Sequence[Option]) -> tuple[Span, ...]:
    """The verb with its particles. One that touches it is part of its first span."""
    spans = [(verb, verb + 1)]
    for option in chosen:
        if option.label == "C-V":
            last_start, last_end = spans[-1]
            if option.start == last_end:
                spans[-1] = (last_start, option.end)
            else:
                spans.append(option.span)
    return SHARED[tuple(spans)]


def frame_of(
    target: Target,
    chosen: Sequence[Option],
    roleset: str,
    sentence: Sentence | None,
    properties: Mapping[Span, Properties] | None,
) -> Frame:
    """The `sentence` gives the arguments their text. `properties` has an argument's under its first span."""
    sense, option_at = target.parse.lexicon.roleset(target.lemma, roleset), {option.span: option for option in chosen}
    descriptions, themes, arguments = sense["roles"], sense["themes"], []
    for label, spans in _arguments(chosen):
        first, role = option_at[spans[0]], role_of(label)
        text, score = sentence.text_of(spans) if sentence else "", round(first.probability, 3)
        description, theme = descriptions.get(role) or ADJUNCTS.get(role), themes.get(role, "").title() or None
        its_properties = properties.get(spans[0], NO_PROPERTIES) if properties else NO_PROPERTIES
        arguments.append(Argument(label, spans, first.head, text, score, description, its_properties, theme))
    return Frame(Predicate(target.index, target.lemma, roleset, _verb_spans(target.index, chosen)), tuple(arguments))
