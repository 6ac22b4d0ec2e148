"""Why an event did or did not happen: the chain of clauses above its verb, and the weights of its features."""

from collections.abc import Iterator

from conll05.core.frames import Frame
from conll05.events.factuality import CAP, FactualityModel
from conll05.events.mentions import mention_of
from conll05.events.status import STATUSES
from conll05.features.clauses import Clause
from conll05.features.context import Target
from conll05.features.veridicality import NO, OPEN, YES
from conll05.study.explanation.evidence import largest_first
from conll05.study.explanation.records import EventEvidence, Evidence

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
    """Return the reasons for a frame's status, and the weights behind its factuality.

    `lead_in` is given if the frame took its event from the sentence that its list item finishes.
    """
    reasons = [f"Its status is “{frame.status}”: {STATUSES[frame.status or '']}"]
    evidence = Evidence(probability=frame.factuality or 0.0, score=None, contributions=[], note="")
    if lead_in:
        evidence["note"] = f"The verb finishes “{lead_in}”, so its event is that of the whole sentence."
        return EventEvidence(event=frame.event(), reasons=reasons, evidence=evidence)
    mention = mention_of(target)
    fired = [feature for feature in model.features([mention])[0].tolist() if feature >= 0]
    weights = [("bias", model.bias), *zip(model.index.names(fired), model.weights[fired].tolist(), strict=True)]
    evidence["contributions"] = largest_first(weights)
    evidence["score"] = sum(weight for _, weight in weights)
    if mention.is_unrealised and model.learned([mention])[0] > CAP:
        evidence["note"] = f"The weights give more, but the text withholds the event, which caps it at {CAP:.0%}."
    return EventEvidence(event=frame.event(), reasons=[*_chain(mention.clause), *reasons], evidence=evidence)
