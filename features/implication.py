"""What a chain of clauses implies of each event in it: YES, it happened; NO, it did not; or it is left OPEN.

As in Nairn, Condoravdi and Karttunen (2006), this is worked out from the top down. In "She did not forget to pay" the
main clause is negated, so the forgetting is NO; and when "forget to" is NO, its complement is YES.

Stored proto-role models were trained on these values, so they must not change. What a user is told of an event is
decided from them in `conll05/events/status.py`, which may.
"""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from conll05.core.english import CONDITIONAL_CONJUNCTIONS, QUESTION_WORDS
from conll05.features.constructions import FINITE_TAGS, OMISSION_MARKERS, TIME_MARKERS, Link
from conll05.features.context import Parse
from conll05.features.veridicality import FACTIVE, NO, OPEN, SILENT, YES, Signature, signatures

if TYPE_CHECKING:
    from conll05.features.clauses import Clause

FUTURE_MODALS = frozenset({"will", "shall", "going to"})
_MODALS_OF_ABILITY = frozenset({"can", "could", "would"})
_CONDITION_MARKERS = CONDITIONAL_CONJUNCTIONS | {"case"}  # "in case"
_OPPOSITE = {YES: NO, NO: YES, OPEN: OPEN}


class Ground(StrEnum):
    """The rule that tells what a clause's place implies. Each value is an example, for the verb "pay"."""

    ASSERTION = "She paid."
    PARTICIPLE = "The paying guests left."
    FACTIVE = "He knew that she paid."
    IMPLICATIVE = "She failed to pay."
    REPORT = "He said that she paid."
    ATTITUDE = "She hoped to pay."
    INFINITIVE = "She came to pay."
    OMISSION = "She left without paying."
    QUESTION = "Did she pay?"
    CONDITION = "If she pays, we will go."
    IMPERATIVE = "Pay now."
    INHERITED = "She will manage to pay."  # it is open for the same reason as the clause above


class Setting(NamedTuple):
    """What a clause's place in its sentence implies, but for its own modals and negation, and on what ground."""

    implied: str
    ground: Ground


ASSERTED = Setting(YES, Ground.ASSERTION)


def with_implication(clause: Clause, above: Clause | None, parse: Parse) -> Clause:
    """Return a clause joined to the one above it, whose own implication is known."""
    signature = _signature(clause.link, above, parse) if above and clause.link.frame else None
    if above and clause.link.kind == "complement":
        setting = _setting_of_complement(clause, above, signature)
    else:
        setting = _setting_of_other_clause(clause, above, ends_in_question_mark=parse.words[-1] == "?")
    return clause._replace(above=above, signature=signature, setting=setting, implied=_implied(clause, setting))


def deciding_modal(clause: Clause) -> str | None:
    """Return the first modal that leaves the event open. "Used to pay" and "had to pay" say that it happened."""
    for modal in clause.modals:
        if modal != "used to" and not (modal == "have to" and clause.tense == "VBD"):
            return modal
    return None


def is_future(clause: Clause) -> bool:
    """Tell whether an open event is said to be yet to come: "She will pay" and "will try to pay", not "if she will"."""
    modal = deciding_modal(clause)
    while clause.above and clause.setting.ground is Ground.INHERITED:
        clause = clause.above
        modal = modal or deciding_modal(clause)
    return modal in FUTURE_MODALS and clause.setting.ground not in (Ground.CONDITION, Ground.QUESTION)


def _implied(clause: Clause, setting: Setting) -> str:
    """Apply a clause's own modal and negation. "She could not pay" says that she did not; "may not" leaves it open."""
    is_negated = clause.negation is not None
    if modal := deciding_modal(clause):
        return NO if is_negated and setting.implied == YES and modal in _MODALS_OF_ABILITY else OPEN
    return _OPPOSITE[setting.implied] if is_negated else setting.implied


def _signature(link: Link, above: Clause, parse: Parse) -> Signature | None:
    """Look a complement's governor up."""
    table = signatures()
    if link.governor != above.lemma:  # an adjective or a noun, or a participle such as "surprised"
        verb = parse.lexicon.lemma(link.governor, "VBN") if link.governor.endswith("ed") else ""
        return table.get((link.governor, link.frame)) or table.get((verb, f"passive {link.frame}"))
    verb = f"{link.governor}_out" if above.next_word == "out" else link.governor  # "turned out to", "found out that"
    return next((table[verb, frame] for frame in _frames_to_try(link.frame, above) if (verb, frame) in table), None)


def _frames_to_try(frame: str, above: Clause) -> tuple[str, ...]:
    """Return the frames to look a verb up by, the best first. "Was forced to" can stand in for "forced her to"."""
    is_passive = above.tag == "VBN" and not above.auxiliaries.endswith("have")
    if frame == "that":
        return "that", "passive that"
    if is_passive and frame in ("to", "object to"):
        return "passive to", "object to"
    if frame == "object to":
        return "object to", "passive to"
    return (frame,)


def _setting_of_complement(clause: Clause, above: Clause, signature: Signature | None) -> Setting:
    """Return what a governor implies of its complement, given what is implied of the governor."""
    frame = clause.link.frame
    if signature == FACTIVE and (frame == "that" or above.implied != OPEN):
        return Setting(YES, Ground.FACTIVE)
    if frame == "wh":  # "asked whether she paid" and "knew how to pay", but not "saw how she paid"
        is_asked = clause.link.marker in ("if", "whether") or clause.tense == "TO"
        return Setting(OPEN, Ground.QUESTION) if is_asked else ASSERTED
    if above.implied == OPEN:
        return Setting(OPEN, Ground.INHERITED)
    if signature:
        implied = signature.negated if above.implied == NO else signature.affirmed
        if implied != OPEN:
            return Setting(implied, Ground.IMPLICATIVE)
    if frame == "that" and signature != SILENT and clause.tense != "VB":  # VB is the subjunctive: "asked that she pay"
        return Setting(YES if above.implied == YES else OPEN, Ground.REPORT)
    if signature:
        return Setting(OPEN, Ground.ATTITUDE)
    if frame in ("to", "object to", "for to", "that"):
        return Setting(OPEN, Ground.INFINITIVE)
    return Setting(YES, Ground.PARTICIPLE)


def _setting_of_other_clause(clause: Clause, above: Clause | None, ends_in_question_mark: bool) -> Setting:
    """Return what is implied of a clause that is no complement, by its marker and its form."""
    kind, marker = clause.link.kind, clause.link.marker
    if marker in _CONDITION_MARKERS:
        return Setting(OPEN, Ground.CONDITION)
    if kind == "main" and ends_in_question_mark:  # "Why did she pay?" takes it for granted that she did
        return Setting(YES if marker in QUESTION_WORDS else OPEN, Ground.QUESTION)
    if kind == "main" and clause.tense == "VB" and not clause.subject:
        return Setting(OPEN, Ground.IMPERATIVE)
    if marker in OMISSION_MARKERS:
        is_denied_twice = marker == "without" and above is not None and above.implied == NO  # "never left without …"
        return Setting(YES if is_denied_twice else NO, Ground.OMISSION)
    if clause.tense == "TO":
        return Setting(OPEN, Ground.INFINITIVE)
    if above and above.implied == OPEN and _shares_the_time_above(clause):
        return Setting(OPEN, Ground.INHERITED)
    return ASSERTED if clause.tense in FINITE_TAGS else Setting(YES, Ground.PARTICIPLE)


def _shares_the_time_above(clause: Clause) -> bool:
    """Tell whether a clause takes its time from the one above, as in "We will go when she pays" or "… after paying"."""
    is_tenseless = clause.link.kind != "modifier" and clause.tense not in FINITE_TAGS
    return clause.tense != "VBD" and (is_tenseless or clause.link.marker in TIME_MARKERS)
