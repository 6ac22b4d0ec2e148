"""Atoms of the arguments that a verb has to borrow: a subject from another clause, or an object from another verb.

A path says all this too, but there are too many long paths to learn each. In the examples, the verb is *starred* and
the phrase [bracketed].
"""

from conll05.core.tree import Tree
from conll05.features.atoms import Value, atom
from conll05.features.context import Candidate, Target
from conll05.features.coordination import earlier_conjunct, joined_verb, subject_of

_SENTENCES = ("S", "SINV", "SQ")
_FUNCTIONS = {"S": "subject", "SINV": "subject", "SQ": "subject", "VP": "object", "NP": "head"}  # by the parent


def _how_it_hangs(target: Target, level: int) -> str:
    """Name what holds a node of the spine, and what comes just before the node there: "PP in VP after NP"."""
    spine = target.spine
    place = ""
    if level + 2 < len(spine) and spine[level + 1].label in ("PP", "SBAR"):
        level += 1
        place = f"{spine[level].label} "
    node = spine[level]
    if node.parent is None:
        return "alone"
    left = node.parent.children[node.rank - 1].label[:2] if node.rank else "nothing"
    return f"{place}in {node.parent.label} after {left}"


@atom("target", "clause")
def subject_gap(target: Target) -> Value:
    """Why no subject stands just before the verb: its clause has none, and hangs so; or it is a later conjunct.

    The paper has a feature for whether the subject is missing.

    Source: our own, after Toutanova, Haghighi and Manning 2008.
    Example: "She plans to *turn* the offer down" gives "TO in VP after VB".
    """
    spine, level, tags = target.spine, target.clause_level, target.parse.tags
    clause, verb_phrase = spine[level], spine[level - 1]
    if clause.label not in _SENTENCES:
        return f"{tags[verb_phrase.head]} phrase {_how_it_hangs(target, level - 1)}"
    if subject_of(clause, verb_phrase) is None:
        return f"{tags[verb_phrase.head]} {_how_it_hangs(target, level)}"
    for node in spine[: level - 1]:
        if earlier := earlier_conjunct(node):
            comma = "," if tags[earlier.end] == "," else ""
            return f"{tags[earlier.head]}{comma} and {tags[node.head]}"
    return None


def _has_noun_before(parent: Tree, below: Tree) -> bool:
    return below.rank > 0 and subject_of(parent, below) is not None


@atom("candidate", "clause")
def controller(candidate: Candidate) -> Value:
    """What a noun phrase is where it stands, and which rivals for the verb's subject the path passes on its way there.

    The nearest subject, or else an object before it, is mostly the one that is understood.

    Source: our own, after Toutanova, Haghighi and Manning 2008.
    Example: "[She] plans to *turn* the offer down" gives "subject past 0 subjects".
    """
    phrase, target = candidate.phrase, candidate.target
    if phrase.label != "NP" or candidate.level < target.clause_level - candidate.before:
        return None
    spine, subjects, rival = target.spine, 0, ""
    for level in range(target.clause_level, candidate.level):
        if _has_noun_before(spine[level], spine[level - 1]):
            if spine[level].label in _SENTENCES:
                subjects += 1
            elif spine[level].label == "VP":
                rival = ", an object"
            elif spine[level - 1].label in ("SBAR", "VP") and not rival:
                rival = ", a head"
    function = _FUNCTIONS.get(phrase.parent.label, "other")
    inner = "" if phrase.parent is spine[candidate.level] else "inner "
    return f"{inner}{function}{phrase.repair} past {min(subjects, 2)} subjects{rival}"


@atom("candidate", "clause")
def same_tense(candidate: Candidate) -> Value:
    """For the subject of some clause, whether that clause opens with the same tag as the verb's own verb group.

    Conjuncts tend to be alike, so this tells which clause a later conjunct continues.

    Source: our own, after Charniak and Johnson 2005.
    Example: "[She] plans to *turn* the offer down" gives "no".
    """
    phrase, target = candidate.phrase, candidate.target
    if not candidate.before or phrase.label != "NP" or phrase.parent.label != "S":
        return None
    tags = target.parse.tags
    own = target.auxiliary.label if target.auxiliary else tags[target.index]
    return "yes" if tags[phrase.parent.head] == own else "no"


@atom("target", "clause", "words")
def governing_pair(target: Target) -> Value:
    """For a clause after a preposition, that preposition and the word it depends on: "accuse of", "role in".

    Source: our own, after Hindle and Rooth 1993.
    Example: "She left without *paying*" gives "leave without".
    """
    above, words = target.spine[target.clause_level + 1 : target.clause_level + 3], target.parse.words
    if len(above) < 2 or above[0].label != "PP" or not words[above[1].head]:
        return None
    return f"{words[above[1].head]} {words[above[0].head]}"


@atom("candidate", "subcategorisation")
def sharing(candidate: Candidate) -> Value:
    """For a phrase after two joined verbs, the first with no object: if their tags agree, and how near the phrase is.

    Source: our own, after Xue and Palmer 2004.
    Example: "They *bought* and sold [cars]" gives "like verbs, next".
    """
    target = candidate.target
    other = None if candidate.before else joined_verb(target)
    if other is None or other >= candidate.phrase.start:
        return None
    tags = target.parse.tags
    verbs = "like" if tags[other] == tags[target.index] else "unlike"
    is_next = tags[candidate.phrase.start - 1][:2] in ("VB", "RP")
    return f"{verbs} verbs, {'next' if is_next else 'later'}"


@atom("target", "lexical_knowledge")
def valency(target: Target) -> Value:
    """Whether VerbNet's frames for the verb have no object, one, or two. A transitive verb with none may share one.

    Source: our own, after Swier and Stevenson 2004.
    Example: "They *bought* and sold cars" gives "1 2".
    """
    slots = target.parse.lexicon.slots_of(target.lemma)
    counts = [str(count) for count, slot in enumerate(("lone subject", "object", "second object")) if slot in slots]
    return " ".join(counts) or "unknown"
