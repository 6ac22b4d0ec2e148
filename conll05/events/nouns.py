"""A noun's event, which follows from what is said of it: "no sale", "the planned sale", "called off the sale".

`noun_constructions.py` finds the word above a noun, and the table of governors tells what that word makes of it. Each
rule here returns None if it has nothing to say, and the first that speaks decides. Each `Example:` is a tree with a
star on the noun, and then its status and governor. The tests run them.
"""

from typing import NamedTuple

from conll05.core.english import DEMONSTRATIVES, INDEFINITE_ARTICLES, NEGATIVE_QUANTIFIERS
from conll05.core.tree import Tree
from conll05.events.governors import class_of
from conll05.events.noun_constructions import (
    Place,
    clause_after,
    modifiers_of,
    names_of,
    phrase_of,
    place_of,
    preposition_of,
    verb_over,
    words_before,
)
from conll05.events.status import verdict_of
from conll05.events.verdicts import Verdict
from conll05.features.clauses import Clause, clause_of
from conll05.features.context import Parse, Target
from conll05.features.veridicality import NO, OPEN, YES

# A noun's factuality, by its verdict: about the share that had happened, of the model-labelled nouns in docs/nouns.md.
RATES = {YES: 0.9, OPEN: 0.25, NO: 0.1}
_TAKEN_FOR_GRANTED = Verdict(YES, "implied")
# What may befall a proposal once it is made.
_ANSWERS = frozenset({"ruled out", "attempted", "doubted", "permitted", "forbidden"})
_SAID_BY_A_CLAUSE = frozenset({"planned", "future", "wished for", "ruled out", "negated"})
_PROPOSING = frozenset({"planned", "attempted", "wished for", "doubted"})


class NounEvent(NamedTuple):
    """What is said of a noun's event."""

    verdict: Verdict
    clause: Clause | None = None  # that of a verb whose negation and modals are the noun's too: "will not take place"


class Noun(NamedTuple):
    """A noun in its sentence."""

    leaf: Tree
    phrase: Tree  # the largest that it heads
    place: Place | None
    parse: Parse


def event_of_noun(target: Target) -> tuple[Verdict, Clause]:
    """Return the verdict on a noun's event, and a clause that has the event's negation and modals."""
    verdict, clause = _event(target.spine[0], target.parse)
    if clause is None:
        negation = target.index if verdict.status == "negated" else None
        clause = clause_of(target)._replace(negation=negation, modals=())
    return verdict, clause


def noun_at(leaf: Tree, parse: Parse) -> Noun:
    """Return a noun with its phrase and its place."""
    phrase = phrase_of(leaf)
    return Noun(leaf, phrase, place_of(phrase, parse), parse)


def _event(leaf: Tree, parse: Parse) -> NounEvent:
    """Apply the rules in order. A noun of which nothing is said is taken for granted: "The sale angered them"."""
    noun = noun_at(leaf, parse)
    for rule in RULES:
        if event := rule(noun):
            return event
    return NounEvent(_TAKEN_FOR_GRANTED)


def denied_by_determiner(noun: Noun) -> NounEvent | None:
    """Negate the event of "no sale", but not of "no fewer than ten sales".

    Example: (NP (DT no) (NN *sale)) → negated
    """
    words = [noun.parse.words[sister.start] for sister in words_before(noun.leaf)]
    if _determiner(noun) in NEGATIVE_QUANTIFIERS and "than" not in words:
        return NounEvent(Verdict(NO, "negated"))
    return None


def ruled_out_by_word_above(noun: Noun) -> NounEvent | None:
    """Put "cancelled" and its like before any modifier: "The planned merger collapsed" is more than planned.

    Example: (S (NP (DT The) (VBN planned) (NN *merger)) (VP (VBD collapsed))) → ruled out, collapse
    """
    event = governed_by_word_above(noun)
    return event if event and event.verdict.implied == NO else None


def qualified_by_modifier(noun: Noun) -> NounEvent | None:
    """Read "the proposed sale", "next week's sale" and "the cancelled sale". "Completed the proposed sale" happened.

    Example: (NP (DT the) (VBN proposed) (NN *sale)) → planned, propose
    Example: (NP (NP (JJ next) (NN week) (POS 's)) (NN *sale)) → future, next
    Example: (NP (NP (DT the) (NN *sale)) (NP (NN tomorrow))) → future, tomorrow
    Example: (NP (DT the) (VBN cancelled) (NN *sale)) → ruled out, cancel
    """
    for modifier in modifiers_of(noun.leaf, noun.parse):
        word = noun.parse.words[modifier.start] or ""
        status = class_of(modifier.word.lower(), "modifier")
        if status is None and modifier.label in ("VBN", "VBD"):
            status = class_of(word, "object")
        if status not in (None, "stated", "implied") and not _outlives(noun, status) and not _is_carried_out(noun):
            return NounEvent(_verdict(status, word))
    return None


def dated_in_the_past(noun: Noun) -> NounEvent | None:
    """Take "last year's sale" for granted, whatever is said of it.

    Example: (VP (VBD approved) (NP (NP (JJ last) (NN year) (POS 's)) (NN *sale))) → implied
    """
    for modifier in modifiers_of(noun.leaf, noun.parse):
        if class_of(modifier.word.lower(), "modifier") == "implied":
            return NounEvent(_TAKEN_FOR_GRANTED)
    return None


def described_by_clause(noun: Noun) -> NounEvent | None:
    """Read "a vote scheduled for May" and "the sale, which will close in May".

    Example: (NP (NP (DT a) (NN *vote)) (VP (VBN scheduled) (PP (IN for) (NP (NNP May))))) → planned, schedule
    """
    place = clause_after(noun.phrase, noun.parse)
    event = _governed(noun, place) if place else None
    return event if event and event.verdict.status in _SAID_BY_A_CLAUSE else None


def governed_by_word_above(noun: Noun) -> NounEvent | None:
    """Read "the sale took place", "called for a sale" and "the risk of a sale".

    Example: (S (NP (DT The) (NN *sale)) (VP (VBD took) (NP (NN place)))) → stated, take place
    Example: (S (NP (DT A) (NN *loss)) (VP (VBZ is) (VP (VBN expected)))) → wished for, expect
    Example: (NP (NP (NNS plans)) (PP (IN for) (NP (DT a) (NN *merger)))) → planned, plan
    """
    return _governed(noun, noun.place) if noun.place else None


def governed_by_preposition(noun: Noun) -> NounEvent | None:
    """Read "without a vote", "in case of a vote" and "after the vote", which lies ahead if its clause does.

    Example: (S (NP (PRP I)) (VP (VBD left) (PP (IN without) (NP (NN *permission))))) → ruled out, without
    """
    preposition = preposition_of(noun.phrase, noun.parse)
    status = class_of(preposition, "preposition")
    if status is None:
        return None
    verb = verb_over(noun.phrase)
    above = _event_of_verb(verb, noun.parse).verdict if verb else _TAKEN_FOR_GRANTED
    if status == "stated":
        status = "future" if above.status in ("future", "planned") else "implied"
    elif status == "ruled out" and above.implied == NO:  # "did not pass without a fight"
        status = "implied"
    return NounEvent(_verdict(status, preposition.removeprefix("in_")))


def supposed_with_any(noun: Noun) -> NounEvent | None:
    """Read "any sale", which is only supposed; or, under a negation, denied.

    Example: (S (NP (DT Any) (NN *delay)) (VP (VBZ hurts))) → possible
    """
    if _determiner(noun) != "any":
        return None
    verb = verb_over(noun.phrase)
    is_denied = verb is not None and _event_of_verb(verb, noun.parse).verdict.implied == NO
    return NounEvent(Verdict(NO, "negated") if is_denied else Verdict(OPEN, "possible"))


def new_in_its_clause(noun: Noun) -> NounEvent | None:
    """Let a noun that is not yet known share its clause's verdict: "A sale would help", "will post a loss".

    A *definite* noun, such as "the sale" or "its sale", is known already. So is a bare one, unless it is the object.

    Example: (S (NP (PRP It)) (VP (MD will) (VP (VB post) (NP (DT a) (NN *loss))))) → future
    """
    place = noun.place
    if place is None or place.verb is None or _is_definite(noun):
        return None
    is_object = place.frame == "object"
    if not is_object and _determiner(noun) not in INDEFINITE_ARTICLES:
        return None
    event = _event_of_verb(place.verb, noun.parse)
    return event if is_object or event.verdict.implied != NO else None


def subject_of_would(noun: Noun) -> NounEvent | None:
    """Leave open the subject of "The merger would create a giant". "The plan would" has been made, all the same.

    Example: (S (NP (DT The) (NN *merger)) (VP (MD would) (VP (VB help)))) → possible
    """
    place = noun.place
    if place is None or place.verb is None or noun.phrase.end > place.verb.start or _names_a_proposal(noun):
        return None
    event = _event_of_verb(place.verb, noun.parse)
    is_subject = place.frame in ("subject", "object")
    return event if is_subject and event.clause and "would" in event.clause.modals else None


# Of 13,000 nouns in news and web text, the word above decides 2,300, the clause 2,100, a preposition 360, a
# modifier 350, and each other rule 20 to 100. The rest are taken for granted.
RULES = (
    denied_by_determiner,
    ruled_out_by_word_above,
    qualified_by_modifier,
    dated_in_the_past,
    described_by_clause,
    governed_by_word_above,
    governed_by_preposition,
    supposed_with_any,
    new_in_its_clause,
    subject_of_would,
)


def _governed(noun: Noun, place: Place) -> NounEvent | None:
    """Return what a listed word makes of the noun in this place, given what is said of that word itself."""
    listed = _listed(place, noun.parse)
    if listed is None:
        return None
    governor, status = listed
    is_a_decline = (place.frame, status, noun.leaf.label) == ("subject", "ruled out", "NNS")  # "Sales collapsed"
    if is_a_decline or _outlives(noun, status):
        return NounEvent(_TAKEN_FOR_GRANTED)
    if place.verb:
        above = _event_of_verb(place.verb, noun.parse)
    elif status == "stated" and place.above.start < noun.leaf.start:
        above = _event(place.above, noun.parse)
    else:
        above = NounEvent(_TAKEN_FOR_GRANTED)
    if status == "stated":
        return above._replace(verdict=above.verdict._replace(governor=above.verdict.governor or governor))
    verdict = _verdict(_given(status, above.verdict), governor)
    return NounEvent(verdict._replace(speaker=above.verdict.speaker))


def _listed(place: Place, parse: Parse) -> tuple[str, str] | None:
    """Return the word above and its class, if the table has it. "call_off" is given as "call off"."""
    for name in names_of(place, parse):
        if status := class_of(name, place.frame):
            return name.removeprefix("there_").replace("_", " "), status
    return None


def _given(status: str, above: Verdict) -> str:
    """Return the status that a governor gives once its own is counted: "failed to prevent", "did not allow"."""
    if status == "ruled out":
        return {YES: status, NO: "implied", OPEN: "possible"}[above.implied]
    if above.implied == NO:
        return {"permitted": "forbidden", "forbidden": "permitted", "possible": "doubted"}.get(status, status)
    return status


def _verdict(status: str, governor: str) -> Verdict:
    return Verdict({"implied": YES, "ruled out": NO}.get(status, OPEN), status, governor)


def _event_of_verb(verb: Tree, parse: Parse) -> NounEvent:
    """Return a verb's event, for a noun to share. A participle states it: "left, causing a delay"."""
    clause = clause_of(Target(parse, verb.start, ""))
    verdict = verdict_of(clause, parse)
    return NounEvent(verdict._replace(status="stated") if verdict.status == "modifier" else verdict, clause)


def _is_carried_out(noun: Noun) -> bool:
    """Tell whether a verb says in the past tense that the event came about: "The planned strike began"."""
    event = governed_by_word_above(noun)
    if event is None or event.clause is None or noun.place is None or noun.place.verb is None:
        return False
    return event.verdict.implied == YES and event.clause.tag in ("VBD", "VBN")


def _outlives(noun: Noun, status: str) -> bool:
    """Tell whether a noun's event stands whatever the answer: a rejected offer was made, and a failed attempt too."""
    return status in _ANSWERS and _names_a_proposal(noun)


def _names_a_proposal(noun: Noun) -> bool:
    """Tell whether a noun itself plans, tries, asks for or alleges something, as "offer" and "request" do."""
    names = names_of(Place(noun.leaf, ""), noun.parse)
    return any(class_of(name, frame) in _PROPOSING for name in names for frame in ("for", "of", "at"))


def _determiner(noun: Noun) -> str | None:
    """Return a noun's determiner in lower case, if it has one."""
    determiners = [sister for sister in words_before(noun.leaf) if sister.label == "DT"]
    return noun.parse.words[determiners[0].start] if determiners else None


def _is_definite(noun: Noun) -> bool:
    has_owner = any(noun.parse.tags[sister.end - 1] in ("POS", "PRP$") for sister in words_before(noun.leaf))
    return has_owner or _determiner(noun) in DEMONSTRATIVES | {"the"}
