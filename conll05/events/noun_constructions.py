"""Where a noun stands in its sentence: one function for each construction.

In "They cancelled the sale", the word *above* "sale" is "cancel", and the noun's *frame* is "object". The table of
governors is looked up by those two. Each `Example:` is a tree with a star on the noun, and then the word above it and
the frame. The tests run them.
"""

from typing import NamedTuple

from conll05.core.english import ARTICLES
from conll05.core.tree import CLAUSES, Tree
from conll05.events.governors import lemma_at
from conll05.features.context import Parse
from conll05.features.voice import is_passive

_NOUN_PHRASES = ("NP", "NX", "NML")
_MODIFIERS = ("JJ", "JJR", "JJS", "VBN", "VBD", "VBG", "ADJP")


class Place(NamedTuple):
    """The word that a noun hangs from, and how."""

    above: Tree  # a verb, a noun or an adjective, as a leaf
    frame: str  # subject, object, compound or a preposition
    verb: Tree | None = None  # that of the noun's clause, unless the noun hangs from another noun


def phrase_of(noun: Tree) -> Tree:
    """Return the largest phrase that a noun heads, alone or in a list: "the sale and lease of land" for "lease"."""
    phrase = noun
    while (parent := phrase.parent) and parent.label in _NOUN_PHRASES:
        if parent.head_child is not phrase and not _is_conjunct(phrase, parent):
            break
        phrase = parent
    return phrase


def _is_conjunct(node: Tree, parent: Tree) -> bool:
    """Tell whether a node is one of a list. In "tax rises and cuts", "tax" is not."""
    following = parent.children[node.rank + 1 : node.rank + 2]
    ends_an_item = all(not sister.label.startswith(("NN", "POS")) for sister in following)
    return ends_an_item and any(sister.label == "CC" for sister in parent.children)


def words_before(noun: Tree) -> list[Tree]:
    """Return the determiner and the modifiers that precede a noun in its smallest phrase."""
    return noun.parent.children[: noun.rank] if noun.parent else []


def modifiers_of(noun: Tree, parse: Parse) -> list[Tree]:
    """Return the words that may date or qualify a noun: those of "next year's planned sale" or "the sale next year"."""
    modifiers = []
    for sister in words_before(noun):
        if sister.label in _MODIFIERS:
            modifiers.append(parse.leaves[sister.head])
        elif parse.tags[sister.end - 1] == "POS":
            modifiers += _if_a_time(parse.leaves[sister.start : sister.end - 1], parse)
    for sister in phrase_of(noun).children:
        if sister.label == "NP" and sister.start > noun.start:
            modifiers += _if_a_time(sister.leaves(), parse)
    return modifiers


def _if_a_time(words: list[Tree], parse: Parse) -> list[Tree]:
    """Return the words if they name a time, as "next year" does, and otherwise none."""
    return words if words and parse.lexicon.noun_class(words[-1].word.lower()) == "time" else []


def place_of(phrase: Tree, parse: Parse) -> Place | None:
    """Return where a noun's phrase hangs, or None if it stands alone. The first construction that fits decides."""
    for construction in CONSTRUCTIONS:
        if phrase.parent and (place := construction(phrase, phrase.parent, parse)):
            return place
    return None


def subject_of_verb(phrase: Tree, parent: Tree, parse: Parse) -> Place | None:
    """Place a subject. That of a passive counts as the object, and that of "is likely" hangs from the adjective.

    Example: (S (NP (DT The) (NN *sale)) (VP (MD will) (VP (VB begin)))) → begin, subject
    Example: (S (NP (DT The) (NN *sale)) (VP (VBD was) (VP (VBN cancelled)))) → cancelled, object
    Example: (S (NP (DT A) (NN *sale)) (VP (VBZ is) (ADJP (JJ likely)))) → likely, subject
    Example: (S (NP (DT The) (NN *sale)) (VP (VBD failed) (S (VP (TO to) (VP (VB help)))))) → help, subject
    """
    verb = _main_verb(parent) if parent.label in CLAUSES and _is_subject(phrase, parent) else None
    return None if verb is None else _said_by(verb, parse)


def object_of_verb(phrase: Tree, parent: Tree, parse: Parse) -> Place | None:
    """Place an object. The noun of "There was a sale" is the subject.

    Example: (VP (VBD avoided) (NP (DT a) (NN *strike))) → avoided, object
    Example: (S (NP (EX There)) (VP (VBD was) (NP (DT a) (NN *strike)))) → was, subject
    """
    verb = _main_verb(parent) if parent.label in ("VP", "SQ") else None
    if verb is None or parse.tags[phrase.start - 1] == ",":  # after a comma, it is an afterthought
        return None
    return Place(verb, "subject" if _is_existential(verb, parse) else "object", verb)


def object_of_preposition(phrase: Tree, parent: Tree, parse: Parse) -> Place | None:
    """Place a noun under the word to which its preposition belongs.

    Example: (VP (VBD called) (PP (IN for) (NP (DT a) (NN *strike)))) → called, for
    Example: (NP (NP (DT the) (NN risk)) (PP (IN of) (NP (NN *attack)))) → risk, of
    Example: (VP (VBZ is) (ADJP (JJ subject) (PP (TO to) (NP (NN *approval))))) → subject, to noun
    """
    if parent.label != "PP" or phrase.rank == 0:
        return None
    preposition = parse.words[phrase.start - 1] or ""
    if preposition in ("to", "from"):  # the table's "to" and "from" are those of "agreed to buy" and "kept from buying"
        preposition += " noun"
    holder = next((node for node in parent.ancestors() if node.label != "PP"), None)
    if holder is None:
        return None
    if holder.label in _NOUN_PHRASES:
        return Place(parse.leaves[holder.head], preposition)
    verb = verb_over(parent)
    above = parse.leaves[holder.head] if holder.label in ("ADJP", "ADVP") else verb
    return None if above is None else Place(above, preposition, verb)


def first_in_compound(phrase: Tree, parent: Tree, parse: Parse) -> Place | None:
    """Place a noun under the one that it modifies.

    Example: (NP (DT a) (NN *takeover) (NN attempt)) → attempt, compound
    """
    is_compound = parent.label in _NOUN_PHRASES and parent.head >= phrase.end and parse.tags[parent.head] != "POS"
    return Place(parse.leaves[parent.head], "compound") if is_compound else None


CONSTRUCTIONS = (subject_of_verb, object_of_verb, object_of_preposition, first_in_compound)


def clause_after(phrase: Tree, parse: Parse) -> Place | None:
    """Place a noun under the verb of a clause that describes it, and whose subject it is.

    Example: (NP (NP (DT a) (NN *vote)) (VP (VBN scheduled) (PP (IN for) (NP (NNP May))))) → scheduled, object
    Example: (NP (NP (DT a) (NN *sale)) (SBAR (WHNP (WDT that)) (S (VP (VBD failed))))) → failed, subject
    """
    for child in phrase.children[1:]:
        clause = child.children[-1] if child.label == "SBAR" and child.children[0].label == "WHNP" else child
        has_no_subject = all(node.label != "NP" for node in clause.children)
        is_description = child.label == "VP" or (clause is not child and has_no_subject)
        if is_description and (verb := _main_verb(clause)):
            return _said_by(verb, parse)
    return None


def linking_verb(adjective: Tree) -> Tree | None:
    """Return the verb that says an adjective of something: "will *grow* angry", "*made* her happy"."""
    phrase = adjective
    while phrase.parent and phrase.parent.label in ("ADJP", "UCP", "S") and _main_verb(phrase.parent) is None:
        phrase = phrase.parent
    return verb_over(phrase) if phrase.parent and phrase.parent.label == "VP" else None


def verb_over(node: Tree) -> Tree | None:
    """Return the main verb of the nearest clause that holds a node."""
    for above in node.ancestors():
        verb = _main_verb(above) if above.label == "VP" or above.label in CLAUSES else None
        if verb and not node.start <= verb.start < node.end:
            return verb
    return None


def names_of(place: Place, parse: Parse) -> list[str]:
    """Return the names by which the word above may be listed, the fullest first: "call_off", then "call"."""
    above = place.above
    word = lemma_at(above.start, parse)
    if not above.label.startswith("VB") or above.parent is None:
        return [word]
    if _is_existential(above, parse):
        return ["there_be"]
    sisters = above.parent.children[above.rank + 1 :]
    particles = [sister for sister in sisters if sister.label == "PRT"] or sisters[:1]
    return [*(f"{word}_{parse.words[particle.start]}" for particle in particles), word]


def preposition_of(phrase: Tree, parse: Parse) -> str:
    """Return the preposition before a phrase, if any. One of several words is named as the table has it: "in_case"."""
    if phrase.parent is None or phrase.parent.label != "PP" or phrase.rank == 0:
        return ""
    *earlier, last = [word or "" for word in parse.words[max(phrase.start - 4, 0) : phrase.start]]
    earlier = [word for word in earlier if word not in ARTICLES]
    if last == "of" and earlier[-2:-1] == ["in"]:
        return f"in_{earlier[-1]}"
    return "because" if earlier[-1:] == ["because"] else last


def _said_by(verb: Tree, parse: Parse) -> Place:
    """Return the place of a verb's subject. In "The sale failed to raise cash", it is that of "raise"."""
    while lower := _infinitive_after(verb):
        verb = lower
    if is_passive(verb, parse.words):
        return Place(verb, "object", verb)
    assert verb.parent is not None
    adjectives = [sister for sister in verb.parent.children if sister.label == "ADJP"]
    return Place(parse.leaves[adjectives[0].head] if adjectives else verb, "subject", verb)


def _infinitive_after(verb: Tree) -> Tree | None:
    """Return the verb of an infinitive that shares a verb's subject: "is expected to *close*", "is due to *close*"."""
    assert verb.parent is not None
    for sister in verb.parent.children[verb.rank + 1 :]:
        clause = sister.children[-1] if sister.label == "ADJP" else sister
        if clause.label == "S" and clause.leaves()[0].label == "TO":
            return _main_verb(clause)
        if sister.label not in ("RB", "ADVP", "ADJP"):
            break
    return None


def _is_subject(phrase: Tree, clause: Tree) -> bool:
    """Tell whether no other noun phrase comes between this one and its clause's verb."""
    return all(sister.label != "NP" for sister in clause.children[phrase.rank + 1 :])


def _is_existential(verb: Tree, parse: Parse) -> bool:
    """Tell whether a verb is the "be" of "there is"."""
    clause = next((node for node in verb.ancestors() if node.label != "VP"), verb)
    return parse.words[verb.start] == "be" and any(parse.tags[child.start] == "EX" for child in clause.children)


def _main_verb(phrase: Tree) -> Tree | None:
    """Return the verb of a clause or a verb phrase, past its auxiliaries."""
    for child in phrase.children:
        if child.label == "VP":
            return _main_verb(child)
        if child.label == "CC" and phrase.label == "VP":  # "came and *paid the bill*"
            break
    return next((child for child in phrase.children if child.label.startswith("VB")), None)
