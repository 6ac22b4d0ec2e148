"""How a clause hangs from the rest of its sentence: one function for each construction.

In "She forgot to pay", the clause "to pay" is a *complement* of "forgot", which is its *governor*. The word that opens
a clause, such as "that", "if" or "without", is its *marker*. Each `Example:` is a tree with a star on the predicate,
and then the kind, marker, governor and frame of its link. The tests run them.
"""

from typing import NamedTuple

from conll05.core.english import QUESTION_WORDS, RELATIVE_ADVERBS, TEMPORAL_CONJUNCTIONS
from conll05.core.tree import Tree
from conll05.features.context import Target
from conll05.features.negation import Words
from conll05.features.veridicality import signatures

FINITE_TAGS = ("VBD", "VBZ", "VBP", "MD")
OMISSION_MARKERS = frozenset({"without", "instead", "rather"})
TIME_MARKERS = TEMPORAL_CONJUNCTIONS | {"so"}  # a result shares the time of its cause
_ADVERBIAL_PREPOSITIONS = OMISSION_MARKERS | TIME_MARKERS | {"by"}
_WH_MARKERS = QUESTION_WORDS - RELATIVE_ADVERBS | {"whether"}  # "when" and "where" open adverbials
_ASKING_VERBS = frozenset({"know", "ask", "wonder", "see"})  # after these, "if" means "whether"

_SENTENCES = ("S", "SQ", "SINV", "SBARQ")
_WITH_A_VERB = ("VP", *_SENTENCES)
_WITH_A_MARKER = ("SBAR", "SBARQ", "PP")
_AROUND_A_CLAUSE = ("SBAR", "FRAG", "UCP", "PRN", "X", *_SENTENCES)
_WITH_A_MODIFIER = ("NP", "ADJP", "NX", "RRC", "PP", "UCP")
_HEADED_BY_NO_VERB = ("NP", "ADJP", "ADVP")


class Link(NamedTuple):
    """How a clause hangs from the rest of its sentence."""

    kind: str = "main"  # or complement, adverbial, relative, subject, modifier
    marker: str = ""  # the word that opens it, such as "that", "if", "who" or "without"
    governor: str = ""  # the verb, adjective or noun whose complement or modifier it is
    frame: str = ""  # of a complement: that, to, object to, for to, ing, from, bare or wh
    verb_above: int | None = None  # the position of the main verb of the clause above


class Embedded(NamedTuple):
    """A clause inside a larger phrase, before its construction is known."""

    node: Tree  # with its marker, and with any clauses that are listed beside it
    parent: Tree
    marker: str
    governor: str  # the head of the noun, adjective or adverb phrase that holds it; or else the verb above
    frame: str  # the kind of complement that it would be, or "" if its marker makes it an adverbial
    verb_above: int | None
    words: Words

    @property
    def left_sister(self) -> Tree:
        return self.parent.children[self.node.rank - 1]


def link_of(target: Target, clause: Tree, tense: str, has_subject: bool) -> Link:
    """Return how a predicate's clause hangs. The first construction that fits decides."""
    words = target.parse.words
    if link := event_noun_as_object(target, clause) or modifier(target, clause):
        return link
    node, marker = _with_its_marker(clause, words)
    parent = node.parent
    if parent is None:
        return main_clause(clause, node, marker)
    verb_above = _verb_above(node)
    head = parent.head if parent.label in _HEADED_BY_NO_VERB else verb_above
    governor = "" if head is None else words[head] or ""
    frame = _frame(node, parent, marker, tense, has_subject)
    embedded = Embedded(node, parent, marker, governor, frame, verb_above, words)
    if parent.label in _HEADED_BY_NO_VERB:
        link = relative_clause(embedded) or complement_of_noun_or_adjective(embedded)
    elif parent.label == "VP":
        link = extraposed_clause(embedded) or complement_of_verb(embedded)
    else:
        link = quotation(embedded) or subject_clause(embedded)
    return link or adverbial_clause(embedded)


def event_noun_as_object(target: Target, phrase: Tree) -> Link | None:
    """Link a noun to a verb that takes a gerund, since "avoided an attack" is like "avoided attacking".

    In 10,948 WSJ sentences this changes `happened` for 124 nouns, and 28 of a sample of 40 rightly.

    Example: (S (NP (PRP We)) (VP (VBD avoided) (NP (DT an) (NN *attack)))) → complement, , avoid, ing
    """
    if target.pos != "noun" or phrase.head != target.index:
        return None
    verb = _verb_above(phrase)
    if verb is None or phrase.start != verb + 1:
        return None
    governor = target.parse.words[verb] or ""
    for frame in ("ing", "from"):
        if (governor, frame) in signatures():
            return Link("complement", "", governor, frame, verb)
    return None


def modifier(target: Target, phrase: Tree) -> Link | None:
    """Link a predicate that has no clause of its own. Its marker tells on which side of the phrase's head it stands.

    Example: (NP (DT the) (VBG *paying) (NNS guests)) → modifier, before, ,
    Example: (NP (NP (DT the) (NN bill)) (VP (VBN *paid) (PP (IN in) (NP (NNP May))))) → modifier, after, ,
    """
    if phrase.label not in _WITH_A_MODIFIER:
        return None
    side = "before" if phrase.head >= target.index else "after"
    return Link("modifier", side, verb_above=_verb_above(phrase))


def main_clause(clause: Tree, root: Tree, marker: str) -> Link:
    """Link a clause that has nothing above it. One like "If she pays." is an adverbial, though it stands alone.

    Example: (S (NP (PRP She)) (VP (VBD *paid))) → main, , ,
    Example: (SQ (VBD Did) (NP (PRP she)) (VP (VB *pay))) → main, inverted, ,
    Example: (SBAR (IN If) (S (NP (PRP she)) (VP (VBZ *pays)))) → adverbial, if, ,
    """
    kind = "adverbial" if root.label in ("SBAR", "PP") else "main"
    is_inverted = not marker and clause.label in ("SQ", "SINV")
    return Link(kind, "inverted" if is_inverted else marker)


def relative_clause(clause: Embedded) -> Link | None:
    """Link a clause that describes a noun. With no marker, it is a complement if the noun takes one, as "fact" does.

    Example: (NP (NP (NNS guests)) (SBAR (WHNP (WP who)) (S (VP (VBD *paid))))) → relative, who, guests,
    Example: (NP (NP (DT the) (NN bill)) (SBAR (S (NP (PRP she)) (VP (VBD *paid))))) → relative, , bill,
    """
    if clause.parent.label != "NP" or clause.node.label != "SBAR" or clause.node.children[0].label == "IN":
        return None
    if not clause.marker and (clause.governor, "that") in signatures():
        return None
    return Link("relative", clause.marker, clause.governor, "", clause.verb_above)


def complement_of_noun_or_adjective(clause: Embedded) -> Link | None:
    """Link a clause that completes the head of its phrase.

    Example: (NP (DT a) (NN plan) (S (VP (TO to) (VP (VB *pay))))) → complement, , plan, to
    Example: (ADJP (JJ unable) (S (VP (TO to) (VP (VB *pay))))) → complement, , unable, to
    """
    if not clause.frame:
        return None
    return Link("complement", clause.marker, clause.governor, clause.frame, clause.verb_above)


def extraposed_clause(clause: Embedded) -> Link | None:
    """Link a clause that follows "be" and an adjective to the adjective, as in "It is unlikely that she paid".

    Example: (VP (VBZ is) (ADJP (JJ odd)) (SBAR (S (NP (PRP I)) (VP (VBD *paid))))) → complement, , odd, that
    """
    if clause.governor != "be" or clause.left_sister.label != "ADJP" or not clause.frame:
        return None
    adjective = clause.words[clause.left_sister.head] or ""
    return Link("complement", clause.marker, adjective, clause.frame, clause.verb_above)


def complement_of_verb(clause: Embedded) -> Link | None:
    """Link a clause that completes a verb. After a comma only a finite one does: "She left, hoping to pay" has none.

    Example: (VP (VBD forgot) (S (VP (TO to) (VP (VB *pay))))) → complement, , forget, to
    Example: (VP (VBD asked) (SBAR (IN if) (S (NP (PRP I)) (VP (VBD *paid))))) → complement, if, ask, wh
    """
    frame = "wh" if clause.marker == "if" and clause.governor in _ASKING_VERBS else clause.frame
    if not frame or (frame != "that" and clause.left_sister.label == ","):
        return None
    return Link("complement", clause.marker, clause.governor, frame, clause.verb_above)


def quotation(clause: Embedded) -> Link | None:
    """Link a finite clause to the verb of saying beside it.

    Example: (S (S (NP (PRP I)) (VP (VBD *paid))) (, ,) (NP (PRP he)) (VP (VBD said))) → complement, , say, that
    """
    if clause.frame != "that" or clause.marker:
        return None
    return Link("complement", "", clause.governor, "that", clause.verb_above)


def subject_clause(clause: Embedded) -> Link | None:
    """Link a clause that stands where a sentence has no noun phrase for its subject.

    Example: (S (S (VP (VBG *Paying))) (VP (VBZ hurts))) → subject, , hurt,
    """
    if not clause.frame or any(sister.label == "NP" for sister in clause.parent.children):
        return None
    return Link("subject", clause.marker, clause.governor, "", clause.verb_above)


def adverbial_clause(clause: Embedded) -> Link:
    """Link a clause that fits no other construction: it tells when, why, how or on what condition.

    Example: (VP (VBD left) (PP (IN without) (S (VP (VBG *paying))))) → adverbial, without, leave,
    Example: (VP (VB go) (SBAR (RB even) (IN if) (S (NP (PRP I)) (VP (VBP *pay))))) → adverbial, if, go,
    """
    return Link("adverbial", clause.marker, clause.governor, "", clause.verb_above)


def _main_verb(phrase: Tree) -> int | None:
    """Return the position of the verb of a clause or verb phrase, passing over auxiliaries."""
    while inner := _verb_phrase_under(phrase):
        phrase = inner
    for child in phrase.children:
        if child.label.startswith("VB"):
            return child.start
    return None


def _verb_phrase_under(phrase: Tree) -> Tree | None:
    """Return a phrase's first verb phrase, unless that is a later conjunct, as in "came and *paid the bill*"."""
    for child in phrase.children:
        if child.label in ("VP", "SQ"):
            follows_a_conjunction = child.rank > 0 and phrase.children[child.rank - 1].label in ("CC", ",")
            return None if phrase.label == "VP" and follows_a_conjunction else child
    return None


def _verb_above(node: Tree) -> int | None:
    """Return the position of the main verb of the nearest clause that holds a node and has its verb outside it."""
    for above in node.ancestors():
        verb = _main_verb(above) if above.label in _WITH_A_VERB else None
        if verb is not None and not node.start <= verb < node.end:
            return verb
    return None


def _with_its_marker(clause: Tree, words: Words) -> tuple[Tree, str]:
    """Return the largest node that is this clause or a list of such, and the word that opens it, if any."""
    node, marker = clause, ""
    while (parent := node.parent) is not None:
        if not marker and parent.label in _WITH_A_MARKER and parent.children[0].label not in _SENTENCES:
            marker = _marker(parent, node, words)
        elif parent.label not in _AROUND_A_CLAUSE or _main_verb(parent) is not None:
            break
        node = parent
    return node, marker


def _marker(phrase: Tree, clause: Tree, words: Words) -> str:
    """Return the word of a phrase that opens the clause in it: "if" in "even if …", but "rather" in "rather than …"."""
    first = phrase.children[0]
    if first.label in ("``", "CC") and clause.rank > 0:
        first = phrase.children[1]
    if first.label == "SBAR":  # a list of clauses, each with its own marker
        return ""
    if first.label in ("RB", "ADVP") and clause.rank > 1 and words[first.start] not in OMISSION_MARKERS:
        second = phrase.children[1]
        if second.label != "SBAR":
            return words[second.start] or ""
    return words[first.start] or ""


def _frame(node: Tree, parent: Tree, marker: str, tense: str, has_subject: bool) -> str:
    """Return the kind of complement that a clause would be, or "" if its marker makes it an adverbial."""
    if node.label == "PP":
        return _frame_of_gerund(marker)
    if marker not in ("", "that", "for"):
        return "wh" if marker in _WH_MARKERS else ""
    if tense == "TO":
        if marker:
            return "for to"
        follows_an_object = any(sister.label == "NP" for sister in parent.children[: node.rank])
        return "object to" if has_subject or follows_an_object else "to"
    if tense in FINITE_TAGS or marker or node.label == "SBAR":
        return "that"
    return "ing" if tense == "VBG" else "bare"


def _frame_of_gerund(preposition: str) -> str:
    """Return "from" for "kept from paying", "ing" for "insisted on paying", and "" for "left after paying"."""
    if preposition in _ADVERBIAL_PREPOSITIONS:
        return ""
    return "from" if preposition == "from" else "ing"
