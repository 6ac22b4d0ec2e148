"""The repaired candidates, and the arguments that a parser hides in another conjunct, or inside a noun phrase.

To pay for them, it leaves out the far words that are almost never arguments.
Of 23,000 training verbs, the repairs here find 75 more arguments with 2,100 candidates; 14,700 dropped lose 39.
"""

from collections.abc import Iterator
from itertools import chain

from conll05.core.frames import Span
from conll05.core.tree import CLAUSES, PUNCTUATION, Tree
from conll05.features.context import Candidate, Target
from conll05.features.coordination import earlier_conjunct, joined_verb, subject_of
from conll05.features.lexicon import class_of
from conll05.features.pruning.repaired import NEAR, Repair, repaired

# Outside the verb's clause, these are a tenth of the candidates, and one in a thousand of the arguments.
NEVER_FAR = frozenset({"IN", "VBN", "VBG", "MD", "RB", "JJ", "PRT", "ADJP"})
SHAREABLE = frozenset({"NP", "S", "SBAR", "PP", "ADVP"})
_RECIPIENTS = ("person", "animal", "name person")
_MODIFYING_CLAUSES = ("SBAR", "VP")


def _candidate(target: Target, level: int, repair: Repair) -> Candidate:
    """Make a candidate of a span that meets the verb at a level of its spine."""
    return repair.candidate(target, level, target.path_up_to(level))


def _shared_complements(target: Target) -> Iterator[Candidate]:
    """Yield what follows a later verb, if this one's phrase closes with nothing in it: "(bought) and (sold [cars])".

    Each gets the path that it has in the right tree, where it is the verb's sister, and so gains from all such trees.
    """
    if joined_verb(target) is None:
        return
    for level in range(1, target.clause_level):
        below = target.spine[level - 1]
        if below.end > target.index + 2:
            return
        for conjunct in target.spine[level].children[below.rank + 1 :]:
            node = conjunct
            while node.label == "VP":  # down through any auxiliaries
                for child in node.children:
                    if child.label in SHAREABLE and child.start > node.head:
                        yield _candidate(target, 1, Repair(child, "", "", child.start, child.end))
                node = node.children[-1]


def _right_edge(node: Tree) -> Iterator[tuple[Tree, str]]:
    """Yield a phrase, its last phrase, that one's last, and so on, each with the path down to it."""
    path = ""
    while node.children:
        path += "↓" + node.label
        yield node, path
        last = node.children[-1]
        node = node.children[-2] if last.label in PUNCTUATION and last.rank else last


def _subjects_of_earlier_conjunct(target: Target) -> Iterator[Candidate]:
    """Yield the subjects inside an earlier conjunct, in case the verb was joined too high.

    In "It (forces [banks] to value bonds) and (sell them)", the banks sell.
    """
    spine, clause_level = target.spine, target.clause_level
    has_subject = subject_of(spine[clause_level], spine[clause_level - 1]) is not None
    highest = clause_level - 1 if has_subject else min(clause_level + 1, len(spine) - 1)
    for level in range(2, highest + 1):
        if conjunct := earlier_conjunct(spine[level - 1]):
            for node, path in _right_edge(conjunct):
                if node.label == "S" and (subject := subject_of(node, node.head_child)):
                    yield _candidate(target, level, Repair(subject, path, "", subject.start, subject.end))


def _may_end_first_object(target: Target, position: int) -> bool:
    """Tell whether a noun could be the first of two objects.

    Any could, if VerbNet gives the verb two. It misses many, such as "tell", so a likely recipient needs only an A2.
    """
    lexicon, word, tag = target.parse.lexicon, target.parse.words[position], target.parse.tags[position]
    if not tag.startswith("NN") and word != "her":
        return False
    if "second object" in lexicon.slots_of(target.lemma):
        return True
    is_recipient = tag == "NNS" or word == "her" or class_of(lexicon, word, tag) in _RECIPIENTS
    return is_recipient and "A2" in lexicon.roles(target.entry)


def _two_objects(target: Target) -> Iterator[Candidate]:
    """Yield the halves of a noun phrase that may be two objects: "granted ([the suspect] [bail])"."""
    verb, parent = target.spine[:2]
    later = parent.children[verb.rank + 1 : verb.rank + 2]
    if not later or later[0].label != "NP":
        return
    whole = base = later[0]
    by_way_of, tags = "", target.parse.tags
    while base.children[0].label == "NP" and base.children[-1].children:
        base, by_way_of = base.children[0], by_way_of + "↓NP"
    for cut in range(base.start + 1, base.end):
        if tags[cut] in ("NN", "NNS", "JJ", "CD") and cut <= base.head and _may_end_first_object(target, cut - 1):
            yield _candidate(target, 1, Repair(base, by_way_of, "−second", base.start, cut))
            yield _candidate(target, 1, Repair(base, by_way_of, "−first", cut, base.end))
            yield _candidate(target, 1, Repair(whole, "", "−first", cut, whole.end))


def _other_antecedents(target: Target) -> Iterator[Candidate]:
    """Yield the other noun phrases that a relative clause or a participle might describe.

    It may be attached too high, as in "(the level of [the lakes]) that feed it", or too low, as in
    "[sales of (cars], which rose)".
    """
    spine = target.spine
    for level in range(target.clause_level, min(target.clause_level + NEAR + 1, len(spine))):
        parent, noun = spine[level], spine[level].children[0]
        if parent.label != "NP" or spine[level - 1].label not in _MODIFYING_CLAUSES or noun.label != "NP":
            continue
        for node, path in _right_edge(noun):
            if node.label in CLAUSES or node.label == "VP":
                break
            if node.label == "NP":
                yield _candidate(target, level, Repair(node, path.removesuffix("↓NP"), "", node.start, node.end))
        if [node.label for node in spine[level + 1 : level + 3]] == ["PP", "NP"]:
            outer = spine[level + 2].children[0]
            if outer.children and outer.end == spine[level + 1].start:
                yield _candidate(target, level + 2, Repair(outer, "", "+noun", outer.start, noun.end))
        return


def extended(target: Target) -> list[Candidate]:
    """Return the likelier of the repaired candidates, and those of four more repairs. Each span comes once."""
    near_enough = [
        candidate
        for candidate in repaired(target)
        if candidate.level <= target.clause_level or candidate.phrase.label not in NEVER_FAR
    ]
    hidden = chain(_subjects_of_earlier_conjunct(target), _two_objects(target), _other_antecedents(target))
    first_of_span: dict[Span, Candidate] = {}
    for candidate in chain(_shared_complements(target), near_enough, hidden):
        first_of_span.setdefault((candidate.phrase.start, candidate.phrase.end), candidate)
    return list(first_of_span.values())
