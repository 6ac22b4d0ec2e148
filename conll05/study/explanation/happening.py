"""Why an event did or did not happen: the chain of clauses above its predicate, and the weights of its features."""

from collections.abc import Iterator

from conll05.core.frames import Frame
from conll05.core.roles import CORE, MODAL, NEGATION
from conll05.events.factuality import CAP, FactualityModel
from conll05.events.governors import lemma_at
from conll05.events.mentions import EventMention, mention_of
from conll05.study.explanation.evidence import largest_first
from conll05.study.explanation.records import EventEvidence, Evidence
from conll05.study.explanation.trace import Trace
from conll05.study.explanation.wording import quoted

_LONGEST_CLAUSE = 80  # characters
_CONTEXT = 3  # tokens that are quoted on each side of the predicate, at the least
# What each status says of an event. `governor` is the word that decides, or else "the text".
_SAYS = {
    "stated": "the text presents {event} as a fact",
    "negated": "the text says that {event} does not happen",
    "reported": "{event} is what {source} says or thinks",
    "implied": "{governor} takes {event} for granted",
    "ruled out": "{governor} implies that {event} did not happen",
    "doubted": "{governor} leaves {event} in doubt",
    "wished for": "{governor} shows that {event} is only wanted, asked for or expected",
    "planned": "{governor} shows that {event} is only planned",
    "attempted": "{governor} shows that {event} is only tried",
    "permitted": "the text only says that {event} is allowed",
    "forbidden": "the text says that {event} is forbidden",
    "purpose": "{event} is what something else is for",
    "question": "the text only asks about {event}",
    "condition": "the text only supposes {event}",
    "command": "the text orders {event}",
    "future": "{event} is yet to come",
    "required": "the text says that {event} is a duty",
    "possible": "the text only says that {event} may or would happen",
    "modifier": "{event} describes a thing, or goes with another event",
}
# Where the predicate is also negated, as in "will not pay".
_SAYS_IF_NEGATED = {
    "negated": _SAYS["negated"],
    "forbidden": _SAYS["forbidden"],
    "reported": "{source} says or thinks that {event} does not happen",
    "implied": "{governor} takes for granted that {event} does not happen",
    "question": "the text only asks whether {event} does not happen",
    "condition": "the text only supposes that {event} does not happen",
    "command": "the text orders that {event} not happen",
    "future": "the text says that {event} will not happen",
    "required": "the text speaks of a duty or need, and negates {event}",
    "possible": "the text says that {event} may, can or would not happen",
}


def _governor_position(trace: Trace, frame: Frame) -> int | None:
    """Return where the sentence has the frame's governor: the nearest before the predicate, or else after it."""
    parse, index = trace.decision.target.parse, frame.predicate.index
    lemma = (frame.governor or "").partition(" ")[0]
    positions = (*reversed(range(index)), *range(index + 1, len(parse.words)))
    return next((at for at in positions if lemma and lemma in (parse.words[at], lemma_at(at, parse))), None)


def _own_words(trace: Trace, frame: Frame, cues: list[int]) -> str:
    """Return a short sentence whole. Of a long one, keep the predicate, these cues and, if they fit, the core roles."""
    if len(trace.sentence.text) <= _LONGEST_CLAUSE:
        return trace.sentence.text.removesuffix(".")
    index = frame.predicate.index
    around = (max(index - _CONTEXT, 0), min(index + 1 + _CONTEXT, len(trace.sentence.tokens)))
    near = [around, *frame.predicate.spans, *((cue, cue + 1) for cue in cues)]
    near += [span for argument in frame.arguments if argument.role in (MODAL, NEGATION) for span in argument.spans]
    core = [span for argument in frame.arguments if argument.role in CORE for span in argument.spans]
    for spans in (near + core, near):
        words = trace.text((min(start for start, _ in spans), max(end for _, end in spans)))
        if len(words) <= _LONGEST_CLAUSE:
            break
    return words.strip(" ,.;")


def _summary(trace: Trace, frame: Frame, mention: EventMention, lead_in: str | None) -> str:
    """Return one sentence on the status: "In “She failed to pay”, “failed” implies that “pay” did not happen."."""
    position = _governor_position(trace, frame)
    cues = [cue for cue in (position, mention.clause.negation) if cue is not None]
    words = f"{lead_in} {trace.sentence.text}" if lead_in else _own_words(trace, frame, cues)
    governor = frame.governor if position is None else trace.sentence.tokens[position]
    status = frame.status or ""
    template = _SAYS_IF_NEGATED.get(status, "the text negates {event}") if frame.negated else _SAYS[status]
    says = template.format(
        event=quoted(trace.word),
        governor=quoted(governor) if governor else "the text",
        source=quoted(frame.source) if frame.source else "someone",
    )
    return f"In {quoted(words, _LONGEST_CLAUSE)}, {says}."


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


def describe_happening(model: FactualityModel, trace: Trace, frame: Frame, lead_in: str | None) -> EventEvidence:
    """Return the reasons for a frame's status, and the weights behind its factuality.

    `lead_in` is given if the frame took its event from the sentence that its list item finishes.
    """
    mention = mention_of(trace.decision.target)
    summary = _summary(trace, frame, mention, lead_in)
    reasons = [f"Its status is “{frame.status}”."]
    if frame.source:
        reasons.append(f"Its source is “{frame.source}”.")
    evidence = Evidence(probability=frame.factuality or 0.0, score=None, contributions=[], note="")
    if lead_in:
        evidence["note"] = f"The item finishes “{lead_in}”, so its event is that of the whole sentence."
        return EventEvidence(event=frame.event(), summary=summary, reasons=reasons, evidence=evidence)
    if mention.rate is not None:
        if frame.governor:
            reasons.insert(0, f"The word that decides is “{frame.governor}”.")
        evidence["note"] = "A noun's factuality is a fixed rate, which follows from what is said of it."
        return EventEvidence(event=frame.event(), summary=summary, reasons=reasons, evidence=evidence)
    if trace.pos == "adjective" and mention.clause.position != frame.predicate.index:
        reasons.append(f"The adjective is judged by its linking verb, “{mention.clause.lemma}”.")
    fired = [feature for feature in model.features([mention])[0].tolist() if feature >= 0]
    weights = [("bias", model.bias), *zip(model.index.names(fired), model.weights[fired].tolist(), strict=True)]
    evidence["contributions"] = largest_first(weights)
    evidence["score"] = sum(weight for _, weight in weights)
    if mention.is_unrealised and model.learned([mention])[0] > CAP:
        evidence["note"] = f"The weights give more, but the text withholds the event, which caps it at {CAP:.0%}."
    return EventEvidence(event=frame.event(), summary=summary, reasons=[*_chain(mention), *reasons], evidence=evidence)
