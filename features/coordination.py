"""Verbs that a conjunction joins. Each is a *conjunct*: in "bought and sold cars" they share an object."""

from conll05.core.tree import Tree
from conll05.features.context import Target

_JOINERS = ("CC", "CONJP", ",")
_STRANDED = ("RP", "IN", "TO")  # as in "set up and run it", or "applied for and won it"
_FARTHEST_VERB = 4  # tokens after the conjunction: "bought, and will then sell"


def joined_verb(target: Target) -> int | None:
    """Return the position of the next verb, if a conjunction joins it to this one before any object has come."""
    tags, after = target.parse.tags, target.index + 1
    if after < len(tags) and tags[after] in _STRANDED:
        after += 1
    if after < len(tags) and tags[after] in _JOINERS:
        for position in range(after + 1, min(after + 1 + _FARTHEST_VERB, len(tags))):
            if tags[position].startswith("VB"):
                return position
            if tags[position] not in ("CC", "RB", "MD", "TO"):
                break
    return None


def earlier_conjunct(node: Tree) -> Tree | None:
    """Return the nearest verb, verb phrase or clause before a node, if a conjunction or a comma joins the two."""
    is_joined = False
    for sister in reversed(node.parent.children[: node.rank] if node.parent else ()):
        if sister.label in _JOINERS:
            is_joined = True
        elif is_joined and (sister.label in ("VP", "S") or sister.label.startswith("VB")):
            return sister
    return None


def subject_of(clause: Tree, verb_phrase: Tree) -> Tree | None:
    """Return the last noun phrase of a clause before one of its children, if any."""
    for sister in reversed(clause.children[: verb_phrase.rank]):
        if sister.label == "NP":
            return sister
    return None
