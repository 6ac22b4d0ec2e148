"""An event's status: why it did or did not happen, as a user is told.

It is read off the clause that `features/clauses.py` finds. The labeler and the proto-role model never see a status, so
one can be changed or added here alone. The factuality model does see it, and must then be trained again.
"""

from conll05.events.verdicts import Verdict
from conll05.features.clauses import Clause
from conll05.features.context import Parse
from conll05.features.implication import FUTURE_MODALS, Ground, deciding_modal
from conll05.features.veridicality import NO, OPEN, YES

STATUSES = {
    "stated": "the text says so: She paid.",
    "negated": "the text says that it is not so: Nobody paid.",
    "reported": "someone says or thinks so: Police said that she paid.",
    "implied": "the verb above takes it for granted: She managed to pay.",
    "ruled out": "the word above implies that it is not so: She failed to pay.",
    "doubted": "someone denies it, or does not affirm it: He denied that she paid.",
    "wished for": "someone wants, asks for or expects it: I urge her to pay.",
    "planned": "someone means or has agreed to do it: She agreed to pay.",
    "attempted": "someone tries it: She tried to pay.",
    "permitted": "someone may do it: She is allowed to pay.",
    "forbidden": "someone must not do it: She must not pay.",
    "purpose": "it is what something else is for: She came to pay.",
    "question": "it is asked about: Did she pay?",
    "condition": "it is supposed: If she pays, we will go.",
    "command": "it is ordered: Pay now.",
    "future": "it is yet to come: She will pay.",
    "required": "it is a duty: She must pay.",
    "possible": "it may or would be so: She might pay.",
    "modifier": "it describes a thing, or goes with another event: the paying guests.",
}
_STATUS_OF_GROUND = {
    Ground.ASSERTION: "stated",
    Ground.PARTICIPLE: "modifier",
    Ground.FACTIVE: "implied",
    Ground.ATTITUDE: "wished for",
    Ground.INFINITIVE: "purpose",
    Ground.QUESTION: "question",
    Ground.CONDITION: "condition",
    Ground.IMPERATIVE: "command",
}
_MODALS_OF_DUTY = frozenset({"must", "should", "have to", "ought to", "need"})
_NOT_CLAIMED = frozenset(
    {"doubted", "wished for", "condition", "future", "required", "planned", "attempted", "permitted", "forbidden"}
)


def verdict_of(clause: Clause, parse: Parse) -> Verdict:
    """Return what the text says of a clause's event."""
    return Verdict(clause.implied, status_of(clause), clause.link.governor if clause.link.kind == "complement" else "")


def status_of(clause: Clause) -> str:
    """Return one of the `STATUSES`. A clause may inherit it: in "She must manage to pay", the paying is required."""
    heirs = []
    while clause.above and clause.setting.ground is Ground.INHERITED:
        heirs.append(clause)
        clause = clause.above
    status = _after_modal_and_negation(clause, _status_by_place(clause))
    for heir in reversed(heirs):
        status = _after_modal_and_negation(heir, status)
    return status


def is_unrealised(clause: Clause, verdict: Verdict) -> bool:
    """Tell whether the text plainly says that the event did not happen, has not yet, or only asks whether it did."""
    implied, status, _ = verdict
    if implied != OPEN:
        return implied == NO
    is_asked = status == "question" and clause.link.marker in ("inverted", "if", "whether")
    return clause.negation is not None or is_asked or status in _NOT_CLAIMED


def _status_by_place(clause: Clause) -> str:
    """Return the status that a clause has from its place in the sentence."""
    implied, ground = clause.setting
    if status := _STATUS_OF_GROUND.get(ground):
        return status
    if ground is Ground.REPORT:
        return "reported" if implied == YES else "doubted"
    if implied == YES:  # "managed to pay", "never left without paying"
        return "implied"
    is_denied = ground is Ground.IMPLICATIVE and clause.link.frame == "that"
    return "doubted" if is_denied else "ruled out"


def _after_modal_and_negation(clause: Clause, status: str) -> str:
    """Return the status once the clause's own words are counted. "If she will pay" is still a condition."""
    if modal := deciding_modal(clause):
        return status if status in ("condition", "question") else _status_of_modal(modal)
    if clause.negation is not None and clause.setting.implied == YES:
        return "negated"
    return status


def _status_of_modal(modal: str) -> str:
    if modal in FUTURE_MODALS:
        return "future"
    return "required" if modal in _MODALS_OF_DUTY else "possible"
