"""What the labeler decided for one predicate, and the frame that users get of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from conll05.core.frames import SHARED, Argument, Frame, Predicate, Sentence, Span, join_pieces
from conll05.core.properties import NO_PROPERTIES, Properties
from conll05.core.roles import MEANINGS, role_of
from conll05.features.context import Target
from conll05.features.lexicon import FRAME_FILES, lemma_of_roleset
from conll05.inference.pooling import Vote
from conll05.inference.problem import Option, Problem
from conll05.models.local import LocalModel


class LocalScores(NamedTuple):
    """What one local model made of one predicate in one parse. Explanations are read off these."""

    member: LocalModel
    target: Target
    local: list[Option]  # before any re-ranking
    vote: Vote  # after it


class Decision(NamedTuple):
    """One predicate's chosen options, and the problem that they solve."""

    target: Target  # in the best parse
    problem: Problem
    chosen: list[Option]
    roleset: str
    votes: Sequence[Vote] = ()  # those that were pooled into the problem
    scores: Sequence[LocalScores] = ()  # of every member in every parse, whether or not its vote counted

    def arguments(self) -> list[tuple[str, tuple[Span, ...]]]:
        """Return each argument's role and spans. A particle, labelled C-V, is no argument."""
        return join_pieces([option.piece for option in self.chosen if option.label != "C-V"])

    def predicate(self) -> Predicate:
        """Return the predicate. A particle, such as "up" in "give up", joins its span."""
        index = self.target.index
        spans = [(index, index + 1)]
        for option in self.chosen:
            if option.label == "C-V":
                last_start, last_end = spans[-1]
                if option.start == last_end:
                    spans[-1] = (last_start, option.end)
                else:
                    spans.append(option.span)
        target = self.target
        sense = target.parse.lexicon.roleset(target.entry, self.roleset)
        lemma = target.lemma if target.pos == "verb" or not self.roleset else lemma_of_roleset(self.roleset)
        frame_file = FRAME_FILES.get(sense["version"])
        framenet, verbnet = sense["framenet"] or None, sense["verbnet"] or None
        return Predicate(index, lemma, self.roleset, SHARED[tuple(spans)], target.pos, frame_file, framenet, verbnet)

    def frame(self, sentence: Sentence | None = None, properties: Mapping[Span, Properties] | None = None) -> Frame:
        """Return the frame. `sentence` gives the arguments their text, and `properties` has each one's by its span."""
        sense = self.target.parse.lexicon.roleset(self.target.entry, self.roleset)
        option_at = {option.span: option for option in self.chosen}
        arguments = []
        for label, spans in self.arguments():
            first = option_at[spans[0]]
            role = role_of(label)
            argument = Argument(
                role=label,
                spans=spans,
                head=first.head,
                text=sentence.text_of(spans) if sentence else "",
                score=round(first.probability, 3),
                description=sense["roles"].get(role) or MEANINGS.get(role),
                properties=properties.get(spans[0], NO_PROPERTIES) if properties else NO_PROPERTIES,
                verbnet_role=sense["themes"].get(role, "").title() or None,
            )
            arguments.append(argument)
        return Frame(self.predicate(), tuple(arguments))
