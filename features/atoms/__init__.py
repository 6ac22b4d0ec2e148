"""Atoms are the single observations from which features are made. Each is one small function, in a named group."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar

Value = str | int | None  # None: nothing to say, and no feature that uses the atom fires
Scope = Literal["target", "phrase", "candidate", "history"]
Function = TypeVar("Function", bound=Callable[[Any], Value])


class Atom(NamedTuple):
    """A feature extractor. The features of the papers are atoms, and conjunctions of atoms."""

    name: str
    groups: frozenset[str]  # leaving out any of them removes the atom
    scope: Scope  # what the function is given; a target's or a phrase's value is computed once for all its candidates
    function: Callable[[Any], Any]
    is_users: bool = False
    is_bag: bool = False  # whether it may have several values at once, as a user's may
    digest: str = ""  # of a user's definition, by which a model knows if it has been edited

    def value_of(self, candidate: Any) -> Any:
        """Run it on the part of one candidate that it reads."""
        return self.function(candidate if self.scope == "candidate" else getattr(candidate, self.scope))


GILDEA = "Gildea and Jurafsky 2002"
SURDEANU = "Surdeanu et al. 2003"
PRADHAN = "Pradhan et al. 2005"
XUE = "Xue and Palmer 2004"
GROUPS = {
    "predicate": GILDEA,
    "path": GILDEA,
    "phrase_type": GILDEA,
    "head_word": GILDEA,
    "governing_category": GILDEA,
    "position": GILDEA,
    "voice": GILDEA,
    "subcategorisation": GILDEA,
    "head_tag": SURDEANU,
    "content_word": SURDEANU,
    "named_entities": SURDEANU,
    "first_last": PRADHAN,
    "relatives": PRADHAN,
    "partial_path": PRADHAN,
    "distance": PRADHAN,
    "temporal_cues": PRADHAN,
    "verb_class": PRADHAN,
    "syntactic_frame": XUE,
    "conjunctions": XUE,  # every feature of two or more atoms
    "clause": "Toutanova, Haghighi and Manning 2008",
    "boundaries": "Punyakanok, Roth and Yih 2008",
    "nominal_predicates": "Jiang and Ng 2006",
    "word_classes": "Koo, Carreras and Collins 2008 (clusters); WordNet",
    "lexical_knowledge": "the frame files and VerbNet, after Swier and Stevenson 2004",
    "words": "across the groups: every atom that reads a word other than the verb",
}
ATOMS: dict[str, Atom] = {}


def atom(scope: Scope, *groups: str, name: str = "") -> Callable[[Function], Function]:
    """Declare an atom, by default under its function's name. One with no group is never left out."""

    def declare(function: Function) -> Function:
        declared = Atom(name or function.__name__, frozenset(groups), scope, function)
        ATOMS[declared.name] = declared
        return function

    return declare


_BUCKETS = (0, 1, 2, 3, 4, 5, 5, 7, 7, 7, 10, 10, 10, 10, 10, 15, 15, 15, 15, 15)


def bucket(count: int) -> int:
    """Round a count down, more coarsely as it grows."""
    return _BUCKETS[count] if count < 20 else 20
