"""A linear classifier's score, as the sum of its features' weights."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from conll05._support.errors import Conll05Error, check_choice
from conll05.features.context import Candidate
from conll05.linear import Linear
from conll05.models.role_model import RoleModel
from conll05.models.stage import Stage
from conll05.study.explanation.records import Contribution, Evidence


class Question(NamedTuple):
    """Why does this candidate have one class, and not another?"""

    candidate: Candidate
    label: int
    rival: int
    probability: float  # of the label


def largest_first(weights: Iterable[tuple[str, float]]) -> list[Contribution]:
    """Return each (feature, weight) as a contribution, the largest first, whatever its sign."""
    ordered = sorted(weights, key=lambda named: -abs(named[1]))
    return [Contribution(feature=feature, weight=weight) for feature, weight in ordered]


def weigh(stage: Stage, questions: Sequence[Question], note: str = "") -> list[Evidence]:
    """Return, for each question, the label's lead over its rival, and the contributions that sum to it."""
    if not questions:
        return []
    classifier = stage.classifier
    if not isinstance(classifier, Linear):
        note = "No plain sum of weights gives this learner’s answer, so none is shown."
        return [Evidence(probability=asked.probability, score=None, contributions=[], note=note) for asked in questions]
    features = stage.index.transform(stage.index.vocabulary.encode([question.candidate for question in questions]))
    fired = np.unique(features[features >= 0]).tolist()
    names = dict(zip(fired, stage.index.names(fired), strict=True))
    found = []
    for question, row, scores in zip(questions, features.tolist(), classifier.scores(features), strict=True):
        _, label, rival, probability = question
        weights = [("bias", float(classifier.bias[label] - classifier.bias[rival]))]
        weights += [
            (names[feature], classifier.weight(feature, label) - classifier.weight(feature, rival))
            for feature in row
            if feature >= 0
        ]
        score = float(scores[label] - scores[rival])
        found.append(Evidence(probability=probability, score=score, contributions=largest_first(weights), note=note))
    return found


def strongest_features(model: RoleModel, role: str, count: int = 20, member: int = 0) -> list[Contribution]:
    """Return the features with the largest weights for a role."""
    local = model.members[member]
    check_choice("role", role, local.labels[1:])
    classifier = local.classification.classifier
    if not isinstance(classifier, Linear):
        raise Conll05Error("only a linear model (adagrad, maxent or svm) has weights to show")
    entries = np.flatnonzero(classifier.classes == local.labels.index(role))
    entries = entries[np.argsort(-classifier.weights[entries], kind="stable")[:count]]
    names = local.classification.index.names(np.searchsorted(classifier.starts, entries, side="right") - 1)
    return [
        Contribution(feature=name, weight=weight)
        for name, weight in zip(names, classifier.weights[entries].tolist(), strict=True)
    ]
