"""Atoms of a noun or an adjective that is a predicate. They have no value for a verb.

In the examples, the predicate is *starred* and the phrase [bracketed].
"""

from conll05.features.atoms import Value, atom
from conll05.features.atoms.lexical import roles_in_slot
from conll05.features.context import Candidate, Target, support_of

GROUP = "nominal_predicates"
_VERBS_SLOT = {"possessor": "subject", "by": "subject", "subject": "lone subject", "of": "object", "noun": "object"}


@atom("target", GROUP)
def predicate_pos(target: Target) -> Value:
    """The predicate's part of speech. Features joined with it learn where nouns and adjectives differ from verbs.

    Source: our own, after Daumé III 2007.
    Example: "Russia 's *invasion* of Ukraine caused alarm" gives "noun".
    """
    return None if target.pos == "verb" else target.pos


@atom("target", GROUP, "predicate")
def nominal_entry(target: Target) -> Value:
    """The noun or adjective itself, where `lemma` is the verb that it goes with.

    Source: Jiang and Ng 2006.
    Example: "Russia 's *invasion* of Ukraine caused alarm" gives "invasion-n".
    """
    return None if target.pos == "verb" else target.entry


@atom("target", GROUP, "words")
def support_verb(target: Target) -> Value:
    """The verb whose object or complement the predicate is, such as the "take" of "took a walk", or "none".

    Source: Jiang and Ng 2006.
    Example: "Russia 's invasion of Ukraine caused *alarm*" gives "cause".
    """
    if target.pos == "verb":
        return None
    return target.parse.words[verb.start] if (verb := support_of(target)) else "none"


def _place(candidate: Candidate) -> str:
    """Name the phrase's place. It is inside if it lies in the predicate's own noun or adjective phrase."""
    phrase, target = candidate.phrase, candidate.target
    spine = target.spine
    is_inside = all(node.label in ("NP", "ADJP", "NX") for node in spine[1 : candidate.level + 1])
    if phrase.label == "PP" and candidate.down.count("↓") == 1:
        return (phrase.parse.words[phrase.head] or "PP") + ("" if is_inside else " outside")
    if is_inside and candidate.before:
        last_tag = phrase.parse.tags[phrase.end - 1]
        if last_tag in ("POS", "PRP$"):
            return "possessor"
        return "noun" if last_tag.startswith("NN") else last_tag[:2]
    if candidate.before and phrase.label == "NP" and spine[candidate.level].label in ("S", "SQ"):
        return "subject" if support_of(target) else "far subject"
    return f"{phrase.label[:4]} {'inside' if is_inside else 'outside'}"


@atom("candidate", GROUP, "words")
def nominal_place(candidate: Candidate) -> Value:
    """The phrase's place: the predicate's possessor, a noun before it, its "of", its support verb's subject…

    Source: our own, after Jiang and Ng 2006.
    Example: "[Russia 's] *invasion* of Ukraine caused alarm" gives "possessor".
    """
    return None if candidate.target.pos == "verb" else _place(candidate)


@atom("candidate", GROUP, "lexical_knowledge", "words")
def role_as_verb(candidate: Candidate) -> Value:
    """The roles that the place would have with the verb: "of" is like its object, and a possessor like its subject.

    Source: our own, after Jiang and Ng 2006.
    Example: "Their *destruction* [of the bridge] caused alarm" gives "A1".
    """
    if candidate.target.pos == "verb":
        return None
    place = _place(candidate).removesuffix(" outside")
    return roles_in_slot(candidate.target, _VERBS_SLOT.get(place, place))


@atom("target", GROUP, "words")
def nominal_frame(target: Target) -> Value:
    """Which places around the predicate are filled. Beside an "of", a possessor is the doer; alone, it may not be.

    Source: our own, after Xue and Palmer 2004.
    Example: "Russia 's *invasion* of Ukraine caused alarm" gives "possessor of".
    """
    if target.pos == "verb":
        return None
    words, tags, index = target.parse.words, target.parse.tags, target.index
    before = tags[target.spine[1].start : index]
    filled = []
    if "POS" in before or "PRP$" in before:
        filled.append("possessor")
    if before and before[-1] in ("NN", "NNP"):
        filled.append("noun")
    if index + 1 < len(tags) and tags[index + 1] in ("IN", "TO"):
        filled.append(words[index + 1] or "")
    return " ".join(filled) or "none"


@atom("target", GROUP, "lexical_knowledge")
def first_roles(target: Target) -> Value:
    """The lowest two roles of the predicate's first roleset, each with the end of its description's first word.

    A subject takes the lowest role, and a description in "-er" names a doer.

    Source: our own, after Palmer, Gildea and Kingsbury 2005.
    Example: "Russia 's *invasion* of Ukraine caused alarm" gives "A0 er A1 ce".
    """
    if target.pos == "verb":
        return None
    senses = target.parse.lexicon.rolesets.get(target.entry, {}).values()
    roles = next((list(sense["roles"].items())[:2] for sense in senses), [])
    return " ".join(f"{role} {description.partition(' ')[0].strip(',')[-2:]}" for role, description in roles)
