"""An event's status: why it did or did not happen, as a user is told.

It is worked out from the main clause down. A clause's *place* gives a first verdict: by its wording (`cues.py`), or
else by its governor (`governors.py`), or else by what `features/implication.py` makes of it. Its own modal and
negation then have their say. The labeler and the proto-role model never see a status, so one can be changed or added
here alone. The factuality model does see it, and must then be trained again.
"""

from conll05.core.english import LIGHT_VERBS
from conll05.events.cues import numbered_alternative, plan_in_the_present, report_in_passing, verdict_by_wording
from conll05.events.governors import class_of, governor_position, lemma_at, listed_governor
from conll05.events.verdicts import Verdict
from conll05.features.clauses import Clause
from conll05.features.constructions import FINITE_TAGS
from conll05.features.context import Parse
from conll05.features.implication import FUTURE_MODALS, Ground, deciding_modal, with_implication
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
_GROUNDS_IN_A_GOVERNOR = (Ground.FACTIVE, Ground.IMPLICATIVE, Ground.REPORT, Ground.ATTITUDE, Ground.INFINITIVE)
_MODALS_OF_DUTY = frozenset({"must", "shall", "should", "ought to"})  # with "not", they forbid
_MODALS_OF_NEED = frozenset({"have to", "need"})  # with "not", they only lift a duty
_MODALS_OF_ABILITY = frozenset({"can", "could", "would"})
# What a rule becomes when its governor is negated: "is not allowed to", "is not required to".
_RULE_WHEN_NEGATED = {"permitted": "forbidden", "forbidden": "permitted", "required": "possible"}
_LEFT_TO_THE_MODEL = frozenset(
    {"modifier", "possible", "purpose", "question"}
)  # "can see" and "went, to see" may be so


def verdict_of(clause: Clause, parse: Parse) -> Verdict:
    """Return what the text says of a clause's event."""
    return verdicts_down_to(clause, parse)[-1][1]


def verdicts_down_to(clause: Clause, parse: Parse) -> list[tuple[Clause, Verdict]]:
    """Return each clause with its verdict, from the main clause down to this one."""
    unjudged: list[Clause] = []
    chain: list[tuple[Clause, Verdict]] = []
    step: Clause | None = clause
    while step:
        step = numbered_alternative(step, parse) or step
        unjudged.append(step)
        step = step.above
    above = None
    for step in reversed(unjudged):
        above = _verdict(step, above, parse)
        chain.append((step, above))
    return chain


def is_unrealised(clause: Clause, verdict: Verdict) -> bool:
    """Tell whether the text plainly says that the event did not happen, has not yet, or only asks whether it did."""
    if verdict.implied != OPEN:
        return verdict.implied == NO
    if clause.negation is not None or verdict.governor or verdict.status not in _LEFT_TO_THE_MODEL:
        return True
    return verdict.status == "question" and clause.link.marker in ("inverted", "if", "whether")


def _verdict(clause: Clause, above: Verdict | None, parse: Parse) -> Verdict:
    """Return a clause's verdict, given that of the clause above. A speaker is passed down to all that is said."""
    if above and clause.above and above.implied != clause.above.implied:
        clause = with_implication(clause, clause.above._replace(implied=above.implied), parse)
    place = verdict_by_wording(clause, above, parse) or _by_governor(clause, above, parse)
    place = place or _by_ground(clause, above, parse)
    if place.status == "stated":
        place = report_in_passing(clause, parse) or place
    verdict = _after_modal_and_negation(clause, place, parse)
    if verdict.speaker is None and above and above.speaker not in (None, clause.position):
        return verdict._replace(speaker=above.speaker)
    return verdict


def _by_governor(clause: Clause, above: Verdict | None, parse: Parse) -> Verdict | None:
    """Return the verdict that the table of governors gives, if it has the clause's."""
    listed = listed_governor(clause, parse)
    if listed is None:
        return None
    governor, status, position = listed
    above = _verdict_on_governor(position, clause, above, parse)
    if status == "reported":
        if clause.tense == "TO" and parse.tags[position].startswith("NN"):  # "a claim to use the land" reports nothing
            return Verdict(OPEN, "purpose", governor)
        return _report(clause, Verdict(YES, status, governor, position), above)
    is_negated = above.implied == NO or (above.implied == OPEN and _is_negated(clause.above))
    if status in _RULE_WHEN_NEGATED:
        return Verdict(OPEN, _RULE_WHEN_NEGATED[status] if is_negated else status, governor)
    if above.implied == OPEN and status not in ("wished for", "possible", "purpose"):
        return above  # "must not try to", "if she agrees to"
    if status in ("implied", "ruled out"):
        return None if is_negated else Verdict(YES if status == "implied" else NO, status, governor)
    return Verdict(OPEN, "doubted" if is_negated and status != "purpose" else status, governor)


def _is_negated(clause: Clause | None) -> bool:
    return clause is not None and clause.negation is not None


def _verdict_on_governor(position: int, clause: Clause, above: Verdict | None, parse: Parse) -> Verdict:
    """Return whether a governor holds. "Has no plan" denies the noun, but "did not reveal its plan" does not."""
    if not parse.tags[position].startswith("NN"):
        return above or Verdict(YES, "stated")
    noun_phrase = parse.leaves[position].parent
    if noun_phrase and parse.words[noun_phrase.start] == "no":
        return Verdict(NO, "negated")
    verb = clause.above
    if above and verb and verb.position < position and (verb.lemma in LIGHT_VERBS or verb.lemma == "be"):
        return above
    return Verdict(YES, "stated")


def _report(clause: Clause, report: Verdict, above: Verdict) -> Verdict | None:
    """Return the verdict on what is said or thought. "Did not say that" doubts it, and "will say that" is to come."""
    if clause.tense == "VB":  # an order: "insisted that she pay"
        return None
    if clause.setting.ground is Ground.FACTIVE and clause.link.frame == "that" and above.implied != YES:
        return report._replace(status="implied")  # "did not reveal that"
    if above.implied == OPEN:
        return above._replace(speaker=report.speaker)
    if above.implied == NO:
        return report._replace(implied=OPEN, status="doubted")
    return report


def _by_ground(clause: Clause, above: Verdict | None, parse: Parse) -> Verdict:
    """Return the verdict that a clause has from its place in the sentence."""
    implied, ground = clause.setting
    if ground is Ground.INHERITED and above:
        is_a_time = clause.link.kind == "adverbial" and clause.tense in FINITE_TAGS
        tells_when_a_rule_holds = is_a_time and above.status in _RULE_WHEN_NEGATED  # "When you leave, you must pay"
        return Verdict(OPEN, "condition") if tells_when_a_rule_holds else above
    position = governor_position(clause, parse) if ground in _GROUNDS_IN_A_GOVERNOR else None
    governor = "" if position is None else lemma_at(position, parse)
    if status := _STATUS_OF_GROUND.get(ground):
        return Verdict(implied, status, governor)
    if ground is Ground.REPORT:
        if not clause.link.marker and implied == YES:  # it only stands beside another clause
            return Verdict(YES, "stated")
        return Verdict(implied, "reported" if implied == YES else "doubted", governor)
    if implied == YES:  # "managed to pay", "never left without paying"
        return Verdict(YES, "implied", governor)
    if ground is Ground.IMPLICATIVE and clause.link.frame == "that":  # "denied that she paid"
        return Verdict(implied, "doubted", governor, position)
    return Verdict(implied, "ruled out", governor)


def _after_modal_and_negation(clause: Clause, place: Verdict, parse: Parse) -> Verdict:
    """Return the verdict once the clause's own words are counted. "If she will pay" is still a condition."""
    is_negated = clause.negation is not None
    if modal := deciding_modal(clause):
        if place.status in ("condition", "question"):
            return place._replace(implied=OPEN)
        is_unable = is_negated and place.implied == YES and modal in _MODALS_OF_ABILITY
        return Verdict(NO if is_unable else OPEN, _status_of_modal(modal, clause), speaker=place.speaker)
    if not is_negated:
        plan = plan_in_the_present(clause, parse) if place.implied == YES else None
        return plan._replace(speaker=place.speaker) if plan else place
    if place.implied == YES:
        return Verdict(NO, "negated", speaker=place.speaker)
    if place.status == "required" and clause.tense == "TO":  # "is required not to"
        return place._replace(status="forbidden")
    return place._replace(implied=YES) if place.implied == NO else place


def _status_of_modal(modal: str, clause: Clause) -> str:
    """Return a modal's status. "Shall" is a duty except after "I" or "we", and "you may" gives leave to act."""
    is_negated = clause.negation is not None
    if modal in FUTURE_MODALS and (modal != "shall" or clause.subject in ("i", "we")):
        return "future"
    if modal in _MODALS_OF_DUTY:
        return "forbidden" if is_negated else "required"
    if modal in _MODALS_OF_NEED and not is_negated:
        return "required"
    is_an_act = not clause.auxiliaries.endswith(("have", "be")) and not class_of(clause.lemma, "state")
    if modal == "may" and clause.subject == "you" and is_an_act:
        return "forbidden" if is_negated else "permitted"
    return "possible"
