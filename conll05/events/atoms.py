"""Atoms of an event's mention, from which it is learned whether the event happened (Rudinger et al. 2018).

Most are facts that `features/clauses.py` has already worked out, of this clause or of one above.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from conll05.core.english import SUBJECT_PRONOUNS
from conll05.events.mentions import EventMention
from conll05.features.atoms import Atom, Value
from conll05.features.clauses import Clause

# "He" and "she" count as any other third person does. The empty string is a clause with no subject.
_TELLING_SUBJECTS = SUBJECT_PRONOUNS - {"he", "she"} | {"there", ""}
_LATEST_PLACE = 3  # verbs at this position or later are not told apart

ClauseReader = Callable[[Clause], Value]
MentionReader = Callable[[EventMention], Value]


class Fact(NamedTuple):
    group: str
    meaning: str  # with an example
    read: MentionReader


def _of_clause(read: ClauseReader) -> MentionReader:
    """Return a function that reads the mention's own clause."""
    return lambda mention: read(mention.clause)


def _above(read: ClauseReader) -> MentionReader:
    """Return a function that reads the clause above the mention's, if there is one."""
    return lambda mention: read(mention.clause.above) if mention.clause.above else "none"


def _on_top(read: ClauseReader) -> MentionReader:
    """Return a function that reads the main clause."""
    return lambda mention: read(_main_clause(mention.clause))


def _main_clause(clause: Clause) -> Clause:
    while clause.above:
        clause = clause.above
    return clause


def _status_above(mention: EventMention) -> str:
    return mention.above[-1][1].status if mention.above else "none"


def _implied_above(mention: EventMention) -> str:
    return mention.above[-1][1].implied if mention.above else "none"


def _status_on_top(mention: EventMention) -> str:
    return (mention.above[0][1] if mention.above else mention.verdict).status


def _polarity(clause: Clause) -> str:
    return "affirmed" if clause.negation is None else "negated"


def _modals(clause: Clause) -> str:
    return " ".join(clause.modals) or "none"


def _form(mention: EventMention) -> str:
    clause = mention.clause
    return f"{clause.tense} {clause.auxiliaries} {clause.tag}" if clause.auxiliaries else clause.tag


def _person(mention: EventMention) -> str:
    subject = mention.clause.subject
    return subject if subject in _TELLING_SUBJECTS else "other"


def _place(mention: EventMention) -> str:
    case = "lower case" if mention.is_lower_case else "capitalised"
    return f"{min(mention.clause.position, _LATEST_PLACE)} {case}"


def _signature(mention: EventMention) -> str:
    signature = mention.clause.signature
    return " ".join(signature) if signature else "none"


# The examples are for "pay" in "She did not forget to pay."
FACTS = {
    "verb": Fact("verb", "The verb's lemma: pay.", attrgetter("clause.lemma")),
    "class_of_verb": Fact("verb", "Its class in VerbNet or WordNet: 68.", attrgetter("verb_class")),
    "tense": Fact("verb_group", "The tag of the first verb of its group: TO.", attrgetter("clause.tense")),
    "form": Fact("verb_group", "Its tense, auxiliaries and tag: TO to VB.", _form),
    "modals": Fact("verb_group", "Its whole modals: none.", _of_clause(_modals)),
    "polarity": Fact("negation", "Whether its own clause negates it: affirmed.", _of_clause(_polarity)),
    "subject": Fact("neighbours", "Its subject's head word, if it has one.", attrgetter("clause.subject")),
    "person": Fact("neighbours", "Its subject, if that is a pronoun such as I or you.", _person),
    "adverb": Fact("neighbours", "An adverb of its clause, such as maybe or already.", attrgetter("clause.adverb")),
    "opener": Fact("neighbours", "The sentence's first word: she.", attrgetter("first_word")),
    "previous": Fact("neighbours", "The word before the verb: to.", attrgetter("previous_word")),
    "following": Fact("neighbours", "The word after the verb: the full stop.", attrgetter("clause.next_word")),
    "closer": Fact("neighbours", "The sentence's last token: the full stop.", attrgetter("last_word")),
    "tense_nearby": Fact("neighbours", "The nearest other finite verb's tense: VBD.", attrgetter("tense_nearby")),
    "place": Fact("neighbours", "The verb's position, up to 3, and the sentence's case.", _place),
    "link": Fact("link", "How its clause hangs from the one above: complement.", attrgetter("clause.link.kind")),
    "link_word": Fact("link", "The word that opens its clause, such as if or that.", attrgetter("clause.link.marker")),
    "link_frame": Fact("link", "The kind of complement that it is: to.", attrgetter("clause.link.frame")),
    "link_head": Fact("chain", "The word whose complement it is: forget.", attrgetter("clause.link.governor")),
    "tense_above": Fact("chain", "The tense of the clause above: VBD.", _above(attrgetter("tense"))),
    "modals_above": Fact("chain", "The modals of the clause above: none.", _above(_modals)),
    "polarity_above": Fact("chain", "Whether the clause above is negated: negated.", _above(_polarity)),
    "link_above": Fact("chain", "How the clause above hangs: main.", _above(attrgetter("link.kind"))),
    "status_above": Fact("composition", "The status of the clause above: negated.", _status_above),
    "implied_above": Fact("composition", "What is implied of the clause above: no.", _implied_above),
    "tense_on_top": Fact("chain", "The tense of the main clause: VBD.", _on_top(attrgetter("tense"))),
    "status_on_top": Fact("composition", "The status of the main clause: negated.", _status_on_top),
    "signature": Fact(
        "composition", "What the word above implies when it is affirmed, and when negated: no yes.", _signature
    ),
    "implied": Fact("composition", "What the whole chain implies: yes.", attrgetter("verdict.implied")),
    "status": Fact("composition", "Its status: implied.", attrgetter("verdict.status")),
}
FACTUALITY_GROUPS = [*dict.fromkeys(fact.group for fact in FACTS.values()), "conjunctions"]
FACTUALITY_ATOMS = {name: Atom(name, frozenset([fact.group]), "candidate", fact.read) for name, fact in FACTS.items()}
