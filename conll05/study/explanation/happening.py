"""Why an event did or did not happen: the chain of clauses above its verb, and the weights of its features."""

from collections.abc import Iterator

from conll05.core.frames import Frame
from conll05.events.factuality import CAP, FactualityModel
from conll05.events.mentions import EventMention, mention_of
from conll05.events.status import STATUSES
from conll05.features.context import Target
from conll05.study.explanation.evidence import largest_first
from conll05.study.explanation.records import EventEvidence, Evidence


def _chain(mention: EventMention) -> Iterator[str]:
    """Yield what each clause adds, from the highest that bears on the event down."""
    chain = [*mention.above, (mention.clause, mention.verdict)]
    first = len(chain) - 1
    while first and (chain[first][0].link.kind == "complement" or chain[first][1] == chain[first - 1][1]):
        first -= 1
    for clause, verdict in chain[first:]:
        if verdict.governor:
            yield f"Under “{verdict.governor}”, “{clause.lemma}” is “{verdict.status}”."
        if clause.modals:
            yield f"“{clause.lemma}” has the modal “{' '.join(clause.modals)}”."
        if clause.negation is not None:
            yield f"“{clause.lemma}” is negated."


def describe_happening(model: FactualityModel, target: Target, frame: Frame, lead_in: str | None) -> EventEvidence:
    """Return the reasons for a frame's status, and the weights behind its factuality.

    `lead_in` is given if the frame took its event from the sentence that its list item finishes.
    """
    reasons = [f"Its status is “{frame.status}”: {STATUSES[frame.status or '']}"]
    if frame.source:
        reasons.append(f"Its source is “{frame.source}”.")
    evidence = Evidence(probability=frame.factuality or 0.0, score=None, contributions=[], note="")
    if lead_in:
        evidence["note"] = f"The verb finishes “{lead_in}”, so its event is that of the whole sentence."
        return EventEvidence(event=frame.event(), reasons=reasons, evidence=evidence)
    mention = mention_of(target)
    if mention.rate is not None:
        if frame.governor:
            reasons.insert(0, f"The word that decides is “{frame.governor}”.")
        evidence["note"] = "A noun's factuality is a fixed rate, which follows from what is said of it."
        return EventEvidence(event=frame.event(), reasons=reasons, evidence=evidence)
    fired = [feature for feature in model.features([mention])[0].tolist() if feature >= 0]
    weights = [("bias", model.bias), *zip(model.index.names(fired), model.weights[fired].tolist(), strict=True)]
    evidence["contributions"] = largest_first(weights)
    evidence["score"] = sum(weight for _, weight in weights)
    if mention.is_unrealised and model.learned([mention])[0] > CAP:
        evidence["note"] = f"The weights give more, but the text withholds the event, which caps it at {CAP:.0%}."
    return EventEvidence(event=frame.event(), reasons=[*_chain(mention), *reasons], evidence=evidence)
