"""Atoms that the systems of 2005 had, and that the bundled model does without. Their recipes say who had which.

In the examples, the verb is *starred* and the phrase [bracketed].
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from conll05.core.english import NEGATORS
from conll05.core.roles import MODAL, NEGATION
from conll05.core.tree import CLAUSES, Tree
from conll05.features.atoms import Value, atom, bucket
from conll05.features.atoms.verb import clause
from conll05.features.context import Candidate, Phrase, Target

_CHAIN_OF_VERBS = re.compile(r"^V((↑S)?↑VP)*")  # through auxiliaries and infinitives
_NOT_A_CLAUSE = re.compile(r"(?<=[↑↓])(?!S)[^↑↓]+")
_AFTER_INITIAL = re.compile(r"(?<=[↑↓].)[^↑↓]+")
_LONGEST_SEQUENCE = 5  # a longer one would be seen too seldom to learn from
_STEMS_KEPT = 50_000  # more than the training sections have words


def _shortened(sequence: Sequence[str]) -> str:
    """Spell a sequence, keeping only the two ends of a long one."""
    return " ".join(sequence if len(sequence) <= _LONGEST_SEQUENCE else [*sequence[:2], "…", *sequence[-2:]])


@atom("target", "predicate")
def verb_form(target: Target) -> Value:
    """The verb as it is written.

    Source: Carreras and Màrquez 2005.
    Example: "The house was *sold* to a teacher" gives "sold".
    """
    return None if target.parse.wordless else target.spine[0].word.lower()


@atom("phrase", "named_entities")
def entities_inside(phrase: Phrase) -> Value:
    """The kinds of name that occur anywhere in the phrase, where the corpus marks names.

    Source: our own, after Surdeanu et al. 2003.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "PER".
    """
    entities = phrase.parse.entities or []
    return " ".join(sorted(set(entities[phrase.start : phrase.end]) - {"O"})) or None


@atom("phrase", "relatives")
def parent_tag(phrase: Phrase) -> str:
    """The part of speech of the parent's head word.

    Source: Pradhan et al. 2005.
    Example: "The owner of Rex will *pay* [the fine] in March" gives "VB".
    """
    return phrase.parse.tags[phrase.parent.head]


@atom("phrase", "relatives")
def left_tag(phrase: Phrase) -> Value:
    """The part of speech of the left sister's head word.

    Source: Pradhan et al. 2005.
    Example: "The owner of Rex will *pay* the fine [in March]" gives "NN".
    """
    return phrase.parse.tags[phrase.left.head] if phrase.left else None


@atom("phrase", "relatives")
def right_tag(phrase: Phrase) -> Value:
    """The part of speech of the right sister's head word.

    Source: Pradhan et al. 2005.
    Example: "The owner of Rex will *pay* [the fine] in March" gives "IN".
    """
    return phrase.parse.tags[phrase.right.head] if phrase.right else None


@atom("phrase", "first_last")
def tag_sequence(phrase: Phrase) -> str:
    """The phrase's parts of speech, in order.

    Source: our own, after Carreras and Màrquez 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "DT NN IN NNP".
    """
    return _shortened(phrase.parse.tags[phrase.start : phrase.end])


@atom("phrase", "boundaries")
def chunk_sequence(phrase: Phrase) -> str:
    """The chunks that begin inside the phrase, in order.

    Source: our own, after Punyakanok, Roth and Yih 2008.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "NP PP NP".
    """
    return _shortened(phrase.parse.chunks_between(phrase.start, phrase.end))


def _object_of_preposition(phrase: Phrase) -> Tree | None:
    children = phrase.node.children if phrase.label == "PP" else []
    return next((child for child in children if child.label == "NP"), None)


@atom("phrase", "content_word", "words")
def object_word(phrase: Phrase) -> Value:
    """For a prepositional phrase, the head of its noun phrase: "in March" and "in Paris" differ only there.

    Source: Pradhan et al. 2005.
    Example: "The owner of Rex will *pay* the fine [in March]" gives "march".
    """
    noun = _object_of_preposition(phrase)
    return phrase.parse.words[noun.head] if noun else None


@atom("phrase", "content_word")
def object_tag(phrase: Phrase) -> Value:
    """That word's part of speech.

    Source: our own, after Pradhan et al. 2005.
    Example: "The owner of Rex will *pay* the fine [in March]" gives "NNP".
    """
    noun = _object_of_preposition(phrase)
    return phrase.parse.tags[noun.head] if noun else None


@atom("candidate", "distance")
def chunk_distance(candidate: Candidate) -> int:
    """How many chunks begin between the phrase and the verb.

    Source: Punyakanok, Roth and Yih 2008.
    Example: "The owner of Rex will *pay* the fine [in March]" gives 1.
    """
    return bucket(len(candidate.target.parse.chunks_between(*candidate.gap)))


@atom("candidate", "distance")
def chunk_pattern(candidate: Candidate) -> str:
    """Those chunks, in order, with the side of the verb that they are on: a path that needs no parse.

    Source: Punyakanok, Roth and Yih 2008.
    Example: "The owner of Rex will *pay* the fine [in March]" gives "→NP".
    """
    return ("←" if candidate.before else "→") + _shortened(candidate.target.parse.chunks_between(*candidate.gap))


@atom("candidate", "distance")
def tree_distance(candidate: Candidate) -> int:
    """The number of steps in the path.

    Source: Pradhan et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives 4.
    """
    return bucket(candidate.level + candidate.down.count("↓"))


@atom("candidate", "path", "clause")
def clauses_crossed(candidate: Candidate) -> str:
    """How many clauses the path leaves on its way up, and how many it enters on its way down.

    Source: our own, after Punyakanok, Roth and Yih 2008.
    Example: "[She] plans to *turn* the offer down" gives "1 left, 0 entered".
    """
    left = sum(node.label in CLAUSES for node in candidate.target.spine[1 : candidate.level])
    entered = sum(label in CLAUSES for label in candidate.down.split("↓")[1:-1])
    return f"{left} left, {entered} entered"


@atom("candidate", "path")
def meeting_type(candidate: Candidate) -> str:
    """The category at the top of the path, and how many steps the phrase lies below it.

    Source: our own, after Carreras and Màrquez 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "S 1".
    """
    return f"{candidate.target.spine[candidate.level].label} {candidate.down.count('↓')}"


@atom("phrase", "head_word", "words")
def preposition(phrase: Phrase) -> Value:
    """The preposition of a prepositional phrase, or "none".

    Source: Bharati, Venkatapathy and Reddy 2005.
    Example: "The owner of Rex will *pay* the fine [in March]" gives "in".
    """
    return phrase.parse.words[phrase.head] if phrase.label == "PP" else "none"


@atom("phrase", "distance")
def depth(phrase: Phrase) -> int:
    """How many nodes stand above the phrase.

    Source: Tsai et al. 2005.
    Example: "The owner of Rex will *pay* [the fine] in March" gives 3.
    """
    return bucket(len(list(phrase.node.ancestors())))


@atom("target", "clause")
def missing_subject(target: Target) -> str:
    """Whether the verb has no subject in the usual place, and so may share one with a higher verb.

    Source: Haghighi, Toutanova and Manning 2005.
    Example: "She plans to *turn* the offer down" gives "yes".
    """
    return "no" if clause(target).endswith("subject") else "yes"


@atom("candidate", "path", "partial_path")
def projected_path(candidate: Candidate) -> Value:
    """The path from the highest verb phrase in the verb's chain of them, for a phrase that is outside that.

    Source: Haghighi, Toutanova and Manning 2005.
    Example: "[She] plans to *turn* the offer down" gives "VP↑S↓NP".
    """
    above = _CHAIN_OF_VERBS.sub("VP", candidate.up, count=1)
    return above + candidate.down if "↑" in above else None


@atom("candidate", "path", "partial_path")
def short_path(candidate: Candidate) -> str:
    """The path from the verb's parent to the phrase's parent.

    Source: Ozgencil and McCracken 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "VP↑VP↑S".
    """
    return (candidate.up + candidate.down)[2:].rpartition("↓")[0]


@atom("candidate", "path", "partial_path")
def dependency_path(candidate: Candidate) -> str:
    """The steps of the path at which the head word changes, each as a child's category and its parent's.

    Source: Johansson and Nugues 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "VP↑VP S↓NP".
    """
    spine = candidate.target.spine[: candidate.level + 1]
    arcs = [f"{below.label}↑{parent.label}" for below, parent in pairwise(spine) if parent.head_child is not below]
    return " ".join([*arcs, spine[-1].label + candidate.down])


@atom("candidate", "boundaries", "clause")
def clause_coverage(candidate: Candidate) -> int:
    """How many quarters of the verb's own clause the phrase covers.

    Source: Koomen et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives 2.
    """
    target, phrase = candidate.target, candidate.phrase
    own_clause = target.spine[target.clause_level]
    overlap = min(own_clause.end, phrase.end) - max(own_clause.start, phrase.start)
    return round(4 * max(overlap, 0) / (own_clause.end - own_clause.start))


@atom("candidate", "path")
def undirected_path(candidate: Candidate) -> str:
    """The categories along the path, without the arrows that tell up from down.

    Source: Moschitti et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "V VP VP S NP".
    """
    return (candidate.up + candidate.down).replace("↑", " ").replace("↓", " ")


@atom("candidate", "path", "partial_path")
def starred_path(candidate: Candidate) -> str:
    """The path from the verb, with a star for each node that is no clause.

    Source: Pradhan et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "V↑*↑*↑S↓*".
    """
    return _NOT_A_CLAUSE.sub("*", candidate.up + candidate.down)


@atom("candidate", "path", "partial_path")
def path_of_initials(candidate: Candidate) -> str:
    """The path from the verb, with only the first letter of each category, so that S and SBAR are alike.

    Source: Pradhan et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "V↑V↑V↑S↓N".
    """
    return _AFTER_INITIAL.sub("", candidate.up + candidate.down)


def modal_and_negation(target: Target) -> dict[int, str]:
    """Return the roles in the verb's group, by position. Walk left over auxiliaries and adverbs; a modal ends it."""
    parse = target.parse
    roles = {}
    for position in reversed(range(target.index)):
        tag, word = parse.tags[position], parse.words[position]
        if tag == "MD":
            roles[position] = MODAL
            break
        if word in NEGATORS:
            roles[position] = NEGATION
        elif tag != "RB" and word not in ("be", "have"):
            break
    return roles


@atom("candidate", "clause", "words")
def role_by_rule(candidate: Candidate) -> Value:
    """AM-MOD or AM-NEG, if the phrase is a word that the baseline's rules for modals and negation would give it to.

    Source: Koomen et al. 2005.
    Example: "The owner of Rex [will] *pay* the fine in March" gives "AM-MOD".
    """
    phrase = candidate.phrase
    return modal_and_negation(candidate.target).get(phrase.start) if phrase.end - phrase.start == 1 else None


@atom("target", "predicate")
def verb_ending(target: Target) -> Value:
    """The last three letters of the verb as it is written.

    Source: Liu et al. 2005.
    Example: "The house was *sold* to a teacher" gives "old".
    """
    return None if target.parse.wordless else target.spine[0].word.lower()[-3:]


@lru_cache(_STEMS_KEPT)
def _stem(word: str | None) -> Value:
    from nltk.stem.porter import PorterStemmer

    return word and PorterStemmer().stem(word)


@atom("phrase", "head_word", "words")
def head_stem(phrase: Phrase) -> Value:
    """The head word's stem: what is left once Porter's (1980) rules have taken off its endings.

    Source: Ozgencil and McCracken 2005.
    Example: "[The house] was *sold* to a teacher" gives "hous".
    """
    return _stem(phrase.parse.words[phrase.head])


@atom("phrase", "content_word", "words")
def content_stem(phrase: Phrase) -> Value:
    """The content word's stem.

    Source: Liu et al. 2005.
    Example: "[The house] was *sold* to a teacher" gives "hous".
    """
    return _stem(phrase.parse.words[phrase.content])


@atom("phrase", "first_last", "words")
def last_stem(phrase: Phrase) -> Value:
    """The last word's stem.

    Source: Liu et al. 2005.
    Example: "[The house] was *sold* to a teacher" gives "hous".
    """
    return _stem(phrase.parse.words[phrase.end - 1])
