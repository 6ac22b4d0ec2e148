"""Atoms of a verb's clause, from which it is learned whether its event happened (Rudinger et al. 2018).

Most are facts that `features/clauses.py` has already worked out, of this clause or of the one above.
"""

from collections.abc import Callable
from typing import NamedTuple

from conll05.features.atoms import Atom, Value
from conll05.features.clauses import Clause


class Fact(NamedTuple):
    group: str
    meaning: str  # with an example
    read: Callable[[Clause], Value]


def _above(read: Callable[[Clause], Value]) -> Callable[[Clause], Value]:
    return lambda clause: read(clause.above) if clause.above else "none"


def _top(clause: Clause) -> Clause:
    while clause.above:
        clause = clause.above
    return clause


def _form(clause: Clause) -> str:
    return f"{clause.tense} {clause.auxiliaries} {clause.tag}" if clause.auxiliaries else clause.tag


def _polarity(clause: Clause) -> str:
    return "affirmed" if clause.negation is None else "negated"


def _modal(clause: Clause) -> str:
    return " ".join(clause.modals) or "none"


def _person(clause: Clause) -> str:
    return clause.subject if clause.subject in ("i", "we", "you", "it", "there", "they", "") else "other"


# The examples are for "pay" in "She did not forget to pay."
FACTS = {
    "verb": Fact("verb", "The verb's lemma: pay.", lambda clause: clause.lemma),
    "class_of_verb": Fact("verb", "Its class in VerbNet or WordNet: 68.", lambda clause: clause.verb_class),
    "tense": Fact("verb_group", "The tag of the first verb of its group: TO.", lambda clause: clause.tense),
    "form": Fact("verb_group", "Its tense, auxiliaries and tag: TO to VB.", _form),
    "modals": Fact("verb_group", "Its whole modals: none.", _modal),
    "polarity": Fact("negation", "Whether its own clause negates it: affirmed.", _polarity),
    "subject": Fact("neighbours", "Its subject's head word, if it has one.", lambda clause: clause.subject),
    "person": Fact("neighbours", "Its subject, if that is a pronoun such as I or you.", _person),
    "adverb": Fact("neighbours", "An adverb of its clause, such as maybe or already.", lambda clause: clause.adverb),
    "opener": Fact("neighbours", "The sentence's first word: she.", lambda clause: clause.around[0]),
    "previous": Fact("neighbours", "The word before the verb: to.", lambda clause: clause.around[1]),
    "following": Fact("neighbours", "The word after the verb: the full stop.", lambda clause: clause.around[2]),
    "closer": Fact("neighbours", "The sentence's last token: the full stop.", lambda clause: clause.around[3]),
    "tense_nearby": Fact("neighbours", "The nearest other finite verb's tense: VBD.", lambda clause: clause.neighbour),
    "place": Fact("neighbours", "The verb's position, up to 3, and the sentence's case.", lambda clause: clause.place),
    "link": Fact("link", "How its clause hangs from the one above: complement.", lambda clause: clause.link.kind),
    "link_word": Fact("link", "The word that opens its clause, such as if or that.", lambda clause: clause.link.marker),
    "link_frame": Fact("link", "The kind of complement that it is: to.", lambda clause: clause.link.frame),
    "link_head": Fact("chain", "The word whose complement it is: forget.", lambda clause: clause.link.governor),
    "tense_above": Fact("chain", "The tense of the clause above: VBD.", _above(lambda clause: clause.tense)),
    "modals_above": Fact("chain", "The modals of the clause above: none.", _above(_modal)),
    "polarity_above": Fact("chain", "Whether the clause above is negated: negated.", _above(_polarity)),
    "link_above": Fact("chain", "How the clause above hangs: main.", _above(lambda clause: clause.link.kind)),
    "status_above": Fact("composition", "The status of the clause above: negated.", _above(lambda it: it.status)),
    "implied_above": Fact("composition", "What is implied of the clause above: no.", _above(lambda it: it.implied)),
    "tense_on_top": Fact("chain", "The tense of the main clause: VBD.", lambda clause: _top(clause).tense),
    "status_on_top": Fact("composition", "The status of the main clause: negated.", lambda clause: _top(clause).status),
    "signature": Fact(
        "composition",
        "What the word above implies when it is affirmed, and when negated: no yes.",
        lambda clause: " ".join(clause.signature or ["none"]),
    ),
    "implied": Fact("composition", "What the whole chain implies: yes.", lambda clause: clause.implied),
    "status": Fact("composition", "Its status: implied.", lambda clause: clause.status),
}
FACTUALITY_GROUPS = [*dict.fromkeys(fact.group for fact in FACTS.values()), "conjunctions"]
FACTUALITY_ATOMS = {name: Atom(name, frozenset([fact.group]), "candidate", fact.read) for name, fact in FACTS.items()}
