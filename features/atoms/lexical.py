"""Atoms of what the frame files and VerbNet say of the verb. They reach the verbs that the corpora seldom or never use.

In the examples, the verb is *starred* and the phrase [bracketed].
"""

import re
from functools import lru_cache

from conll05.core.tree import Tree
from conll05.features.atoms import Value, atom
from conll05.features.atoms.verb import particle
from conll05.features.context import Candidate, Target
from conll05.features.lexicon import Roleset

_SHORT = 12  # tokens
# What a role's description says if these prepositions mark it.
_MEANINGS = {
    "to into onto toward towards": r"destination|goal|end(ing)?[ -]?(point|state|location)|recipient|hearer|where",
    "in on under over behind inside beside at near across around against": r"locat|place|destination|surface|where",
    "from off out": r"source|start|origin|old location",
    "with": r"instrument|material|substance|co-|second|other",
    "for": r"benef|price|in exchange",
    "about of": r"topic|subject",
    "through along across around down up past": r"path|course|route|direction",
}


@lru_cache(maxsize=1000)
def _meanings_of(preposition: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern) for prepositions, pattern in _MEANINGS.items() if preposition in prepositions.split()]


@lru_cache(maxsize=20_000)
def _describes(description: str, preposition: str) -> bool:
    """Tell whether a role's description has the preposition itself, as in "entity given to", or names its meaning."""
    description = description.lower()
    for meaning in _meanings_of(preposition):
        if meaning.search(description):
            return True
    return preposition in description and bool(re.search(rf"\b{re.escape(preposition)}\W*$", description))


def _likeliest_roleset(target: Target) -> Roleset | None:
    """Return the verb's first roleset that fits its particle, or its lack of one; else its first."""
    wanted = particle(target) or ""
    rolesets = target.parse.lexicon.rolesets.get(target.entry, {}).values()
    return next((roleset for roleset in rolesets if roleset["particle"] == wanted), next(iter(rolesets), None))


@atom("target", "lexical_knowledge")
def sense_roles(target: Target) -> Value:
    """The numbered roles of the verb's likeliest roleset, going by its particle.

    Source: our own, after Punyakanok, Roth and Yih 2008.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "A0 A1 A2 A3".
    """
    roleset = _likeliest_roleset(target)
    return roleset and " ".join(roleset["roles"])


@atom("candidate", "lexical_knowledge", "words")
def described_role(candidate: Candidate) -> Value:
    """The numbered role whose description in the frame file suits the phrase's preposition: "with" an instrument.

    Source: our own, after Palmer, Gildea and Kingsbury 2005.
    Example: "She *gave* the book [to Rex]" gives "A2".
    """
    phrase = candidate.phrase
    preposition = phrase.parse.words[phrase.head] if phrase.label == "PP" else None
    if not preposition:
        return None
    target = candidate.target
    for roleset in target.parse.lexicon.rolesets.get(target.entry, {}).values():
        for role, description in roleset["roles"].items():
            if not roleset["particle"] and _describes(description, preposition):
                return role
    return "none"


def _objects_of(target: Target) -> list[Tree]:
    """Return the noun phrases that are the verb's later sisters."""
    verb, parent = target.spine[:2]
    return [sister for sister in parent.children[verb.rank + 1 :] if sister.label == "NP"]


def _noun_slots(target: Target, objects: int) -> tuple[str, str, str]:
    """Return the places in the active clause of a noun phrase before the verb, its first object, and any other."""
    if target.passive:
        return "first object" if objects else "object", "second object", "second object"
    if objects > 1:
        return "subject", "first object", "second object"
    return "subject" if objects else "lone subject", "object", "object"


def roles_in_slot(target: Target, slot: str | None) -> str | None:
    """Return the roles that VerbNet's frames give a place, such as "first object", if VerbNet has the verb."""
    slots = target.parse.lexicon.slots_of(target.lemma)
    return slots.get(slot, "none") if slots and slot else None


def _slot(candidate: Candidate) -> str | None:
    """Return the phrase's place in the active clause, named as `Lexicon.slots` names it."""
    phrase, target = candidate.phrase, candidate.target
    if phrase.label == "PP":
        return phrase.parse.words[phrase.head]
    if phrase.label != "NP" or (not candidate.before and candidate.level > 1):
        return None
    objects = _objects_of(target)
    before, first, other = _noun_slots(target, len(objects))
    if candidate.before:
        return before
    return first if objects and phrase.start == objects[0].start else other


@atom("candidate", "lexical_knowledge", "words")
def verbnet_role(candidate: Candidate) -> Value:
    """The roles that VerbNet's frames for the verb give this place: its lone subject, its first object, its "with".

    Source: our own, after Swier and Stevenson 2004.
    Example: "She *gave* [Rex] the book" gives "A1 A2".
    """
    return roles_in_slot(candidate.target, _slot(candidate))


@atom("candidate", "lexical_knowledge", "words")
def listed_particle(candidate: Candidate) -> Value:
    """Whether the frame file lists the phrase's first word as a particle of this verb, and whether it stands alone.

    Source: our own, after Palmer, Gildea and Kingsbury 2005.
    Example: "She *gave* [up] the book" gives "listed, alone".
    """
    phrase = candidate.phrase
    if candidate.level > 1 or phrase.parse.wordless or phrase.parse.tags[phrase.start] not in ("RP", "IN", "RB"):
        return None
    is_listed = phrase.parse.words[phrase.start] in phrase.parse.lexicon.particles_of(candidate.target.lemma)
    is_alone = phrase.end - phrase.start == 1
    return f"{'listed' if is_listed else 'unlisted'}, {'alone' if is_alone else 'opening'}"


@atom("target", "lexical_knowledge")
def short_sentence(target: Target) -> Value:
    """Features joined with this can learn what is usual in everyday sentences, and leave newswire's habits as they are.

    Source: our own, after Daumé 2007.
    Example: "[She] *gave* Rex the book" gives "yes".
    """
    return "yes" if len(target.parse.tags) <= _SHORT and not target.parse.wordless else None
