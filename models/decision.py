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
        """Each argument's role and spans. Particles are the verb's."""
        return join_pieces([option.piece for option in self.chosen if option.label != "C-V"])

    def verb_spans(self) -> tuple[Span, ...]:
        """The verb with its particles. One that touches it is part of its first span."""
        spans = [(self.target.index, self.target.index + 1)]
        for option in self.chosen:
            if option.label == "C-V":
                last_start, last_end = spans[-1]
                if option.start == last_end:
                    spans[-1] = (last_start, option.end)
                else:
                    spans.append(option.span)
        return SHARED[tuple(spans)]

    def frame(self, sentence: Sentence | None = None, properties: Mapping[Span, Properties] | None = None) -> Frame:
        """The `sentence` gives the arguments their text. `properties` has an argument's under its first span."""
        target, option_at = self.target, {option.span: option for option in self.chosen}
        roleset = target.parse.lexicon.roleset(target.lemma, self.roleset)
        arguments = []
        for label, spans in self.arguments():
            first, role = option_at[spans[0]], role_of(label)
            argument = Argument(
                role=label,
                spans=spans,
                head=first.head,
                text=sentence.text_of(spans) if sentence else "",
                score=round(first.probability, 3),
                description=roleset["roles"].get(role) or ADJUNCTS.get(role),
                properties=properties.get(spans[0], NO_PROPERTIES) if properties else NO_PROPERTIES,
                verbnet_role=roleset["themes"].get(role, "").title() or None,
            )
            arguments.append(argument)
        return Frame(Predicate(target.index, target.lemma, self.roleset, self.verb_spans()), tuple(arguments))
