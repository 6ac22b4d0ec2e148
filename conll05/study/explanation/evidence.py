"""A linear classifier's score, as the sum of its features' weights.

Why each argument has its proto-role properties: the features whose weights sum to each one's log-odds.

Why an event did or did not happen: the chain of clauses above its verb, and the weights of its features.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from conll05._support.errors import Conll05Error, check_choice
from conll05.core.frames import Frame
from conll05.events.factuality import CAP, FactualityModel
from conll05.features.clauses import STATUSES, Clause, clause_of
from conll05.features.context import Candidate, Target
from conll05.features.veridicality import NO, OPEN, YES
from conll05.linear import Linear
from conll05.models.decision import Decision
from conll05.models.local import Stage
from conll05.models.protoroles.classic.model import PropertyModel
from conll05.models.role_model import RoleModel
from conll05.study.explanation.records import Contribution, EventEvidence, Evidence, PropertyEvidence, ProtoRoles


class Question(NamedTuple):
    """Why does this candidate have one class, and not another?"""

    candidate: Candidate
    label: int
    rival: int
    probability: float  # of the label


def largest_first(weights: Iterable[tuple[str, float]]) -> list[Contribution]:
    ordered = sorted(weights, key=lambda named: -abs(named[1]))
    return [Contribution(feature=feature, weight=weight) for feature, weight in ordered]


def weigh(stage: Stage, questions: Sequence[Question], note: str = "") -> list[Evidence]:
    """For each question, the label's lead over its rival, and the contributions that sum to it."""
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
    """The features with the largest weights for a role."""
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


_LISTED = 5  # features for each property: all of them, for every property of every argument, would swamp the rest


def _evidence(
    model: PropertyModel, column: int, fired: list[int], names: list[str]
) -> tuple[float, list[Contribution]]:
    """One property's score, and its largest contributions, then the bias, then all the others as one."""
    ranked = largest_first(zip(names, model.weights[fired, column].tolist(), strict=True))
    listed = [*ranked[:_LISTED], Contribution(feature="bias", weight=float(model.bias[column]))]
    if rest := ranked[_LISTED:]:
        listed.append(Contribution(feature=f"({len(rest)} more)", weight=sum(item["weight"] for item in rest)))
    return sum(item["weight"] for item in listed), listed


def describe_properties(model: PropertyModel, decision: Decision, frame: Frame) -> Iterator[ProtoRoles]:
    """For each argument of the frame that has properties."""
    fillers = model.fillers_in(decision)
    features = dict(zip(fillers, model.features(list(fillers.values())), strict=True))
    for argument in (argument for argument in frame.arguments if argument.properties):
        row, properties = features[argument.spans[0]], argument.properties
        fired = row[row >= 0].tolist()
        names, explained = model.index.names(fired), []
        for column, name in enumerate(model.names):
            score, contributions = _evidence(model, column, fired, names)
            explained.append(
                PropertyEvidence(
                    name=name,
                    probability=properties[name],
                    threshold=properties.thresholds[name],
                    decision=properties.decisions[name],
                    score=score,
                    contributions=contributions,
                )
            )
        yield ProtoRoles(
            span=argument.spans[0],
            proto_agent=argument.proto_agent,
            proto_patient=argument.proto_patient,
            properties=explained,
        )


_IMPLIED = {YES: "that it happened", NO: "that it did not happen", OPEN: "nothing"}


def _chain(clause: Clause) -> Iterator[str]:
    """Yield what each clause adds, from the main one down."""
    if clause.above and clause.link.kind == "complement":
        yield from _chain(clause.above)
    if clause.signature:
        affirmed, negated = map(_IMPLIED.get, clause.signature)
        yield f"Of “{clause.lemma}”, “{clause.link.governor}” implies {affirmed}; when negated, it implies {negated}."
    if clause.modals:
        yield f"“{clause.lemma}” has the modal “{' '.join(clause.modals)}”."
    if clause.negation is not None:
        yield f"“{clause.lemma}” is negated."


def describe_happening(model: FactualityModel, target: Target, frame: Frame, lead_in: str | None) -> EventEvidence:
    """`lead_in` is given if the frame took its event from the sentence that its list item finishes."""
    reasons = [f"Its status is “{frame.status}”: {STATUSES[frame.status or '']}"]
    evidence = Evidence(probability=frame.factuality or 0.0, score=None, contributions=[], note="")
    if lead_in:
        evidence["note"] = f"The verb finishes “{lead_in}”, so its event is that of the whole sentence."
        return EventEvidence(event=frame.event(), reasons=reasons, evidence=evidence)
    clause = clause_of(target)
    fired = [feature for feature in model.features([clause])[0].tolist() if feature >= 0]
    weights = [("bias", model.bias), *zip(model.index.names(fired), model.weights[fired].tolist(), strict=True)]
    evidence["contributions"], evidence["score"] = largest_first(weights), sum(weight for _, weight in weights)
    if clause.is_unrealised and model.learned([clause])[0] > CAP:
        evidence["note"] = f"The weights give more, but the text withholds the event, which caps it at {CAP:.0%}."
    return EventEvidence(event=frame.event(), reasons=[*_chain(clause), *reasons], evidence=evidence)
