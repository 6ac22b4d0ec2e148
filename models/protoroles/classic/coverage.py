"""The classic joint system: which verbs and arguments a proto-role corpus covers, and what properties they have.

It does the three jobs of Spaulding, Kazantsev and Dredze (2023). The labeler's roles are features of each phrase's
properties, and both are features of whether the corpus would rate it. Users' own text needs none of this.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from conll05._support.arrays import Array
from conll05._support.batching import batches
from conll05._support.files import StrPath
from conll05.core.frames import Span
from conll05.core.properties import AGENT_PROPERTIES, PATIENT_PROPERTIES
from conll05.core.sentences import AnnotatedSentence, ParsedSentence, WeightedTree
from conll05.core.spelling import treebank_words
from conll05.core.tree import Tree
from conll05.features.circumstances import describe_event
from conll05.features.dependency_heads import dependency_head
from conll05.features.lexicon import Lexicon
from conll05.features.vocabulary import Vocabulary
from conll05.migrations import open_model
from conll05.models.learners import LEARNERS
from conll05.models.predicates import with_lemmas
from conll05.models.protoroles.classic.fillers import filler_at
from conll05.models.protoroles.classic.model import PropertyModel
from conll05.models.protoroles.classic.proposals import COVERAGE_ATOMS, Proposal, possible_predicates, proposals_for
from conll05.models.protoroles.interface import Found, Frames
from conll05.models.role_model import BATCH, RoleModel
from conll05.models.stage import Stage
from conll05.parsers.base import Words
from conll05.parsers.builtin.parser import BuiltinParser

_PARSES = 4  # of each sentence, whose votes are pooled; more gained nothing on the development set
_TEMPERATURE = 30.0  # of the parser's scores
_MAY_BE_A_VERB = 0.05  # the tagger's probability

Given = Sequence[Sequence[int]] | None  # each sentence's predicates, if they are given


class Proposed(NamedTuple):
    """A phrase in one parse."""

    sentence: int  # its position among those that were given
    weight: float  # of the parse
    proposal: Proposal
    properties: Array


class Ranked(NamedTuple):
    """An argument, and how likely it is to be one that the corpus rates."""

    probability: float
    sentence: int
    verb: int
    found: Found


class _Reading(NamedTuple):
    """One parse of a sentence, and the verbs to find arguments of."""

    sentence: int
    weight: float
    tree: Tree
    verbs: Collection[int]


def _doubtful_verbs(parser: BuiltinParser, texts: Mapping[int, Words], readings: list[_Reading]) -> Iterator[_Reading]:
    """Yield a parse for each word that may be a verb but is none in any reading, as in "watch it *grow*"."""
    is_verb = [tag.startswith("VB") for tag in parser.grammar.tags]
    tagged = {
        (reading.sentence, leaf.start)
        for reading in readings
        for leaf in reading.tree.leaves()
        if leaf.label.startswith("VB")
    }
    for number, words in texts.items():
        chances = parser.tagger.probabilities([parser.facts.rows(words)])[:, is_verb].sum(axis=1)
        for index, chance in enumerate(chances.tolist()):
            if chance >= _MAY_BE_A_VERB and (number, index) not in tagged:
                (((_, tree), *_),) = parser.parse([words], [[index]])
                yield _Reading(number, chance, tree, [index])


def _readings(
    sentences: Sequence[AnnotatedSentence], verbs: Given, lexicon: Lexicon, best_only: bool
) -> Iterator[list[_Reading]]:
    """Yield the readings of a batch of sentences at a time."""
    parser = BuiltinParser.load()
    parser.pooled = 1 if best_only else _PARSES
    parser.temperature = _TEMPERATURE
    for numbers in batches(range(len(sentences)), BATCH):
        texts = {number: treebank_words(sentences[number].words) for number in numbers}
        ranked = parser.parse(list(texts.values()), [verbs[number] for number in numbers] if verbs else ())
        readings = [
            _Reading(number, weight, tree, verbs[number] if verbs else [*possible_predicates(tree, lexicon)])
            for number, parses in zip(numbers, ranked, strict=True)
            for weight, tree in parser.weighted(parses)
        ]
        yield readings if verbs or best_only else [*readings, *_doubtful_verbs(parser, texts, readings)]


def _parsed(reading: _Reading, lexicon: Lexicon) -> ParsedSentence:
    alone = ParsedSentence([WeightedTree(1.0, reading.tree)], dict.fromkeys(reading.verbs, ""))
    return with_lemmas(alone, lexicon)


def propose(
    roles: RoleModel, properties: PropertyModel, sentences: Sequence[AnnotatedSentence], verbs: Given, best_only: bool
) -> Iterator[list[Proposed]]:
    """Yield, a batch at a time, every phrase that might be rated, with the role and properties that it would have."""
    agent, patient = (
        [column for column, name in enumerate(properties.names) if name in names]
        for names in (AGENT_PROPERTIES, PATIENT_PROPERTIES)
    )
    for readings in _readings(sentences, verbs, roles.lexicon, best_only):
        found = []
        decided = roles.decide([_parsed(reading, roles.lexicon) for reading in readings])
        for reading, decisions in zip(readings, decided, strict=True):
            for decision in decisions:
                event = describe_event(decision.target, properties.meanings)
                for proposal in proposals_for(decision):
                    proposal.filler = filler_at(proposal.span, decision, event, properties.meanings)
                    found.append((reading.sentence, reading.weight, proposal))
        rows = properties.probabilities([proposal.filler for *_, proposal in found])
        scores = zip(rows[:, agent].mean(axis=1).tolist(), rows[:, patient].mean(axis=1).tolist(), strict=True)
        for (*_, proposal), (as_agent, as_patient) in zip(found, scores, strict=True):
            proposal.proto_agent, proposal.proto_patient = as_agent, as_patient
        yield [Proposed(*place, row) for place, row in zip(found, rows, strict=True)]


def _as_rated(proposed: Proposed, corpus: str) -> Found:
    """Return an argument as its corpus would rate it.

    SPR2 has the heads of Universal Dependencies. SPR1 has PropBank's arguments, which may be in several pieces.
    """
    proposal = proposed.proposal
    probabilities = proposed.properties.tolist()
    phrase = proposal.phrase
    if corpus == "spr2":
        return Found((proposal.span,), dependency_head(phrase.node, phrase.end), probabilities)
    labelled = (spans for _, spans in proposal.decision.arguments() if spans[0] == proposal.span)
    return Found(next(labelled, (proposal.span,)), phrase.content, probabilities)


def _without_overlaps(of_one_verb: list[Ranked]) -> list[Ranked]:
    """Take the likeliest first, each unless it overlaps one that is already taken."""
    taken: list[Ranked] = []
    for ranked in sorted(of_one_verb, key=lambda ranked: -ranked.probability):
        start, end = ranked.found.spans[0]
        spans = (other.found.spans[0] for other in taken)
        if not any(start < other_end and other_start < end for other_start, other_end in spans):
            taken.append(ranked)
    return taken


@dataclass
class Coverage:
    """P(the corpus rates this phrase as this verb's argument), and the probability from which it is taken to."""

    corpus: str
    stage: Stage
    threshold: float = 0.0

    def ranked(
        self, roles: RoleModel, properties: PropertyModel, sentences: Sequence[AnnotatedSentence], verbs: Given
    ) -> Iterator[Ranked]:
        """Yield every argument, however unlikely.

        Its probability is its mean over the parses, and the rest is its best's.
        """
        for batch in propose(roles, properties, sentences, verbs, best_only=False):
            encoded = self.stage.index.vocabulary.encode([proposed.proposal for proposed in batch])
            by_verb: dict[tuple[int, int], dict[Span, Ranked]] = defaultdict(dict)
            for proposed, probability in zip(batch, self.stage.probabilities(encoded)[:, 1].tolist(), strict=True):
                place = (proposed.sentence, proposed.proposal.target.index)
                span = proposed.proposal.span
                so_far = by_verb[place].get(span) or Ranked(0.0, *place, _as_rated(proposed, self.corpus))
                by_verb[place][span] = so_far._replace(probability=so_far.probability + proposed.weight * probability)
            for by_span in by_verb.values():
                yield from _without_overlaps(list(by_span.values()))

    def find(
        self, roles: RoleModel, properties: PropertyModel, sentences: Sequence[AnnotatedSentence], verbs: Given
    ) -> list[Frames]:
        """Find each sentence's arguments. A verb is a predicate if it is given, or if any argument of it is found."""
        frames: list[Frames] = [{verb: [] for verb in verbs[n]} if verbs else {} for n in range(len(sentences))]
        for ranked in self.ranked(roles, properties, sentences, verbs):
            if ranked.probability >= self.threshold:
                frames[ranked.sentence].setdefault(ranked.verb, []).append(ranked.found)
        return frames

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "stage": self.stage.to_json(), **self.stage.index.vocabulary.to_json()}

    @classmethod
    def load(cls, path: StrPath) -> "Coverage | None":
        """Read it from a property model's file, if that has one."""
        with open_model(path, "proto-roles") as content:
            if not (stored := content["coverage"]):
                return None
            vocabulary = Vocabulary.from_json(stored).connect(COVERAGE_ATOMS)
            stage = Stage.from_json(stored["stage"], vocabulary, LEARNERS["adagrad"], classes=2)
            return cls(str(stored["corpus"]), stage, float(stored["threshold"]))
