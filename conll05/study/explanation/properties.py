"""Why each argument has its proto-role properties: the features whose weights sum to each one's log-odds."""

from collections.abc import Iterator

from conll05.core.frames import Frame
from conll05.models.decision import Decision
from conll05.models.protoroles.classic.model import PropertyModel
from conll05.study.explanation.evidence import largest_first
from conll05.study.explanation.records import Contribution, PropertyEvidence, ProtoRoles

_LISTED = 5  # features for each property: all of them, for every property of every argument, would swamp the rest


def _evidence(
    model: PropertyModel, column: int, fired: list[int], names: list[str]
) -> tuple[float, list[Contribution]]:
    """Return one property's score, and its largest contributions, then the bias, then all the others as one."""
    ranked = largest_first(zip(names, model.weights[fired, column].tolist(), strict=True))
    listed = [*ranked[:_LISTED], Contribution(feature="bias", weight=float(model.bias[column]))]
    if rest := ranked[_LISTED:]:
        listed.append(Contribution(feature=f"({len(rest)} more)", weight=sum(item["weight"] for item in rest)))
    return sum(item["weight"] for item in listed), listed


def describe_properties(model: PropertyModel, decision: Decision, frame: Frame) -> Iterator[ProtoRoles]:
    """Yield the evidence for each argument of the frame that has properties."""
    fillers = model.fillers_in(decision)
    features = dict(zip(fillers, model.features(list(fillers.values())), strict=True))
    for argument in frame.arguments:
        properties = argument.properties
        if not properties:
            continue
        row = features[argument.spans[0]]
        fired = row[row >= 0].tolist()
        names = model.index.names(fired)
        explained = []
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
