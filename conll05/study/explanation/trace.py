"""What labelling one verb left behind. Every part of an explanation is read off this."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05.core.frames import Sentence, Span
from conll05.features.context import Candidate
from conll05.inference.problem import Option
from conll05.models.bio import bio_tag
from conll05.models.candidates import INSIDE, PrunedCandidates, parents_among
from conll05.models.decision import Decision, LocalScores
from conll05.models.ensembles import combine
from conll05.models.local import PASS_MARK
from conll05.models.role_model import RoleModel
from conll05.study.explanation.records import Piece


class Judgement(NamedTuple):
    """What the two local classifiers said of one candidate."""

    candidate: Candidate
    identified: float | None  # None if the model has one stage
    classified: Array | None  # each label's probability; None if identification dropped it

    @property
    def span(self) -> Span:
        return self.candidate.phrase.start, self.candidate.phrase.end


def _set_histories(units: Sequence[Candidate], arguments: Sequence[Option]) -> None:
    """Give each unit the tags of the units before it.

    A tagger may read its own earlier tags. Those on the way that it took can be read off its arguments.
    """
    pieces = [option.piece for option in arguments]
    tags = tuple(bio_tag(unit.phrase.start, unit.phrase.end, pieces) for unit in units)
    for number, unit in enumerate(units):
        unit.history = tags[:number]


def judge(scores: LocalScores) -> list[Judgement]:
    """Return what identification and classification each said of every candidate.

    The labeler keeps only the blend of its two classifiers, so each is asked again for its own part.
    """
    member = scores.member
    table = PrunedCandidates([scores.target], member.settings.pruner)
    if not (candidates := table.candidates):
        return []
    if member.settings.labelling == "bio":
        _set_histories(candidates, scores.local)
    is_tree = member.settings.labelling == "tree"
    encoded = member.vocabulary.encode(candidates)
    parents = parents_among(table, np.arange(len(candidates))) if is_tree else None
    classified = member.classification.probabilities(encoded, parents)
    if is_tree:
        is_inside = [label.startswith(INSIDE) for label in member.labels]
        classified = np.where(is_inside, 0.0, classified)
    if member.identification is None:
        return [Judgement(candidate, None, row) for candidate, row in zip(candidates, classified, strict=True)]
    identified = member.identification.probabilities(encoded)[:, 1]
    return [
        Judgement(candidate, float(chance), row if chance > PASS_MARK else None)
        for candidate, chance, row in zip(candidates, identified, classified, strict=True)
    ]


@dataclass(frozen=True)
class Trace:
    """One verb's way through the labeler."""

    model: RoleModel
    sentence: Sentence
    followed: LocalScores  # the one whose candidates are shown
    judgements: Sequence[Judgement]  # of those candidates
    decision: Decision

    def share(self, scores: LocalScores) -> float:
        """Return one opinion's part in the pooled probabilities: 0 if it was stacked as a feature, or passed over."""
        votes = self.decision.votes
        weight = sum(vote.weight for vote in votes if vote.options is scores.vote.options)
        return weight / sum(vote.weight for vote in votes)

    def voter(self, scores: LocalScores) -> str:
        """Return the name of an opinion, as in "model 2 (svm) in parse 1"."""
        settings = scores.member.settings
        number = next(number for number, member in enumerate(self.model.members, 1) if member is scores.member)
        targets = [other.target for other in self.decision.scores if other.member is scores.member]
        place = "the chunks" if settings.pruner.is_shallow else f"parse {targets.index(scores.target) + 1}"
        learner = settings.learner if isinstance(settings.learner, str) else type(settings.learner).__name__
        return f"model {number} ({learner}) in {place}"

    @property
    def pos(self) -> str:
        """What the predicate is called: a verb, noun or adjective."""
        return self.decision.target.pos

    @property
    def word(self) -> str:
        """The predicate, as the sentence spells it."""
        return self.sentence.tokens[self.decision.target.index]

    @property
    def threshold(self) -> float:
        return self.decision.problem.threshold

    def over_threshold(self, options: list[Option]) -> list[Option]:
        """Return each span's likeliest label, if it passes the threshold. No constraint or other rule applies."""
        return self.decision.problem._replace(options=options, clear=frozenset()).unconstrained_best()

    def decoded(self, constraints: tuple[str, ...], cleanup: tuple[str, ...] = ()) -> list[Option]:
        """Return the frame that the same votes give under these constraints, after these steps of cleaning up."""
        recipe, decision = self.model.recipe, self.decision
        if (constraints, cleanup) == (recipe.constraints, recipe.cleanup):
            return decision.chosen
        model = replace(self.model, recipe=replace(recipe, constraints=constraints, cleanup=cleanup))
        _, chosen = combine(model, decision.target, decision.votes)
        return chosen

    def text(self, span: Span) -> str:
        return self.sentence.text_of([span])

    def pieces(self, options: Iterable[Option]) -> list[Piece]:
        return [
            Piece(span=option.span, label=option.label, probability=option.probability, text=self.text(option.span))
            for option in options
        ]


def relaxed(model: RoleModel, off: Collection[str]) -> RoleModel:
    """Return the same model with some constraints switched off."""
    constraints = tuple(name for name in model.recipe.constraints if name not in off)
    return replace(model, recipe=replace(model.recipe, constraints=constraints))
