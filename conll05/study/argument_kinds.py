"""Recall by construction: how each argument stands to its verb in the gold tree, with one function for each way.

It reads only gold trees and predicted frames, so it can judge any system. Each `Example:` is a tree with a star on the
verb, and then the argument's words. The tests run them.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from conll05.core.frames import Frame, Span
from conll05.core.sentences import AnnotatedSentence
from conll05.core.tree import CLAUSES, Tree
from conll05.features.context import Candidate, targets_in
from conll05.features.lexicon import bundled_lexicon
from conll05.features.pruning import candidate_for
from conll05.parsers.syntax import parse
from conll05.scoring.scorer import Counts, arguments_of

ROLES = ("A0", "A1", "A2")  # the participants that nearly every verb has
OTHER = "other"
_CONJUNCTIONS = ("CC", "CONJP", ",")


def _is_in_clause(argument: Candidate) -> bool:
    return argument.level <= argument.target.clause_level


def _follows_in_verb_phrase(argument: Candidate) -> bool:
    return not argument.before and argument.level < argument.target.clause_level


def _is_subject(argument: Candidate) -> bool:
    """Tell whether the argument comes before the verb phrase, in the verb's own clause."""
    target = argument.target
    is_a_clause = target.spine[target.clause_level].label in CLAUSES
    return argument.before and is_a_clause and argument.level == target.clause_level and argument.phrase.label == "NP"


def _has_no_subject(argument: Candidate) -> bool:
    """Tell whether the argument stands outside a clause that has no subject of its own."""
    target = argument.target
    clause, verb_phrase = target.spine[target.clause_level], target.spine[target.clause_level - 1]
    has_subject = any(sister.label == "NP" for sister in clause.children[: verb_phrase.rank])
    return clause.label == "S" and not has_subject and not _is_in_clause(argument)


def _opening_tag(argument: Candidate) -> str:
    """Return the tag of the first verb, modal or "to" of the verb's clause: TO in "to be paid"."""
    target = argument.target
    return target.parse.tags[target.spine[target.clause_level - 1].head]


def _is_verbal(node: Tree) -> bool:
    return node.label.startswith(("VB", "VP"))


def shared_object(argument: Candidate) -> bool:
    """Tell whether it is the object of a later verb too, which a conjunction joins to this one.

    Example: (S (NP (PRP They)) (VP (VBD *bought*) (CC and) (VBD sold) (NP (NNS cars)))) cars
    """
    if not _follows_in_verb_phrase(argument) or argument.phrase.label not in ("NP", *CLAUSES):
        return False
    spine = argument.target.spine
    later = spine[argument.level].children[spine[argument.level - 1].rank + 1 :]
    between = [sister for sister in later if sister.start < argument.phrase.start]
    return any(map(_is_verbal, between)) and any(sister.label in _CONJUNCTIONS for sister in between)


def second_conjunct_subject(argument: Candidate) -> bool:
    """Tell whether it is the subject of a verb that follows another, in a list that has a conjunction.

    Example: (S (NP (PRP She)) (VP (VP (VBD came)) (CC and) (VP (VBD *left*)))) She
    """
    if not _is_subject(argument):
        return False
    for node in argument.target.spine[: argument.level - 1]:
        earlier = node.parent.children[: node.rank] if node.parent else []
        is_a_list = node.parent and any(sister.label in ("CC", "CONJP") for sister in node.parent.children)
        if is_a_list and any(map(_is_verbal, earlier)):
            return True
    return False


def passive_subject(argument: Candidate) -> bool:
    """Tell whether it is the subject of a passive.

    Example: (S (NP (PRP She)) (VP (VBD was) (VP (VBN *paid*)))) She
    """
    return _is_subject(argument) and argument.target.passive


def subject(argument: Candidate) -> bool:
    """Tell whether it is the subject of an active verb.

    Example: (S (NP (PRP She)) (VP (MD will) (VP (VB *pay*)))) She
    """
    return _is_subject(argument)


def by_agent(argument: Candidate) -> bool:
    """Tell whether it follows a passive, and opens with "by".

    Example: (S (NP (PRP She)) (VP (VBD was) (VP (VBN *paid*) (PP (IN by) (NP (NNP Rex)))))) by Rex
    """
    return argument.target.passive and not argument.before and argument.words[0] == "by"


def one_of_two_objects(argument: Candidate) -> bool:
    """Tell whether it is one of two noun phrases after the verb.

    Example: (S (NP (PRP She)) (VP (VBD *gave*) (NP (NNP Rex)) (NP (NN water)))) water
    """
    verb, parent = argument.target.spine[:2]
    objects = [sister for sister in parent.children[verb.rank + 1 :][:2] if sister.label == "NP"]
    return len(objects) == 2 and any(node.start == argument.phrase.start for node in objects)


def direct_object(argument: Candidate) -> bool:
    """Tell whether it is a noun phrase after the verb, in its verb phrase.

    Example: (S (NP (PRP She)) (VP (VBD *paid*) (NP (DT the) (NN fine)))) the fine
    """
    return _follows_in_verb_phrase(argument) and argument.phrase.label == "NP"


def prepositional_complement(argument: Candidate) -> bool:
    """Tell whether it is a prepositional phrase after the verb, in its verb phrase.

    Example: (S (NP (PRP She)) (VP (VBD *relied*) (PP (IN on) (NP (NNP Rex))))) on Rex
    """
    return _follows_in_verb_phrase(argument) and argument.phrase.label == "PP"


def clausal_complement(argument: Candidate) -> bool:
    """Tell whether it is a clause: after the verb or, as a quotation may be, before it.

    Example: (S (NP (PRP She)) (VP (VBD *said*) (SBAR (S (NP (PRP we)) (VP (VBD won)))))) we won
    """
    return _is_in_clause(argument) and argument.phrase.label in CLAUSES


def relative_clause_head(argument: Candidate) -> bool:
    """Tell whether it is the noun phrase that the verb's relative clause describes.

    Example: (NP (NP (DT the) (NN man)) (SBAR (WHNP (WP who)) (S (VP (VBD *paid*))))) the man
    """
    spine = argument.target.spine
    return argument.before and spine[argument.level].label == "NP" and spine[argument.level - 1].label == "SBAR"


def participle_head(argument: Candidate) -> bool:
    """Tell whether it is the noun that a participle describes, from before it or after.

    Example: (NP (NP (DT the) (NN fine)) (VP (VBN *paid*) (NP (NN today)))) the fine
    """
    return _is_in_clause(argument) and argument.target.spine[argument.level].label == "NP"


def ing_clause_subject(argument: Candidate) -> bool:
    """Tell whether it is the understood subject of an -ing clause.

    Example: (S (NP (PRP She)) (VP (VBD left) (PP (IN without) (S (VP (VBG *paying*)))))) She
    """
    return _has_no_subject(argument) and _opening_tag(argument) == "VBG"


def controlled_subject(argument: Candidate) -> bool:
    """Tell whether it is the understood subject of an infinitive.

    Example: (S (NP (PRP She)) (VP (VBD tried) (S (VP (TO to) (VP (VB *pay*)))))) She
    """
    return _has_no_subject(argument) and _opening_tag(argument) == "TO"


# The first that fits decides.
CONSTRUCTIONS: dict[str, Callable[[Candidate], bool]] = {
    "subject of a second conjunct": second_conjunct_subject,
    "subject of a passive": passive_subject,
    "subject": subject,
    "agent with by": by_agent,
    "shared object": shared_object,
    "one of two objects": one_of_two_objects,
    "object": direct_object,
    "prepositional complement": prepositional_complement,
    "clause as complement": clausal_complement,
    "head of a relative clause": relative_clause_head,
    "noun with a participle": participle_head,
    "subject of an -ing clause": ing_clause_subject,
    "controlled subject": controlled_subject,
}


def construction_of(argument: Candidate) -> str:
    """Return the name of the first construction that fits an argument, or "other"."""
    return next((name for name, fits in CONSTRUCTIONS.items() if fits(argument)), OTHER)


def judged_arguments(
    sentence: AnnotatedSentence, predicted: Sequence[Frame]
) -> Iterator[tuple[str, Frame, str, tuple[Span, ...], bool]]:
    """Yield each gold A0, A1 and A2 of a verb: its construction, frame, role and spans, and whether it was found.

    An argument in several pieces is placed by its first.
    """
    (parsed,) = parse([sentence], "gold")
    given = {frame.predicate.index: arguments_of(frame) for frame in predicted}
    targets = targets_in(parsed, parsed.best_tree, bundled_lexicon())
    for gold, target in zip(sentence.frames, targets, strict=True):
        for role, spans in sorted(arguments_of(gold)):
            if role in ROLES and target.pos == "verb":
                construction = construction_of(candidate_for(target, *spans[0]))
                yield construction, gold, role, spans, (role, spans) in given.get(target.index, ())


def recall_by_construction(
    sentences: Sequence[AnnotatedSentence], predictions: Sequence[Sequence[Frame]]
) -> dict[str, dict[str, Any]]:
    """Return the `count` of gold arguments in each construction, how many were `found`, and that as a `recall`.

    `predictions` has the frames of each sentence. Sentences with no gold tree are left out, so the result may be empty.
    """
    counts = {name: Counts() for name in (*CONSTRUCTIONS, OTHER)}
    for sentence, predicted in zip(sentences, predictions, strict=True):
        if "gold" in sentence.trees:
            for construction, *_, is_found in judged_arguments(sentence, predicted):
                counts[construction] += Counts(correct=1) if is_found else Counts(missed=1)
    return {
        name: {"count": own.correct + own.missed, "found": own.correct, "recall": own.recall}
        for name, own in counts.items()
        if own != Counts()
    }
