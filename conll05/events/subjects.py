"""A verb's subject and objects, as the tree shows them.

A clause with no subject of its own borrows one: "she" in "She left, *hoping* to rest", and "him" in "She told him to
*leave*". Grammars call this *control*. In 5,000 WSJ sentences the tree gives about 400 verbs a participant that
the labeler missed.
"""

from conll05.core.tree import Tree
from conll05.features.context import Parse, Target
from conll05.features.veridicality import signatures
from conll05.features.voice import is_passive

_SENTENCES = ("S", "SQ", "SINV")
_OF_THE_OBJECT = frozenset({"of", "from", "for", "into"})  # "accused him of stealing", but "beat him by cheating"
_EMPTY_SUBJECTS = frozenset({"it", "there"})  # nobody leaves in "It is hard to leave"


def objects_of(verb: Tree) -> list[Tree]:
    """Return the noun phrases that follow a verb in its phrase, before any comma, preposition or clause."""
    assert verb.parent is not None
    objects = []
    for sister in verb.parent.children[verb.rank + 1 :] if verb.parent.label == "VP" else ():
        if sister.label == "NP":
            objects.append(sister)
        elif sister.label in ("PP", "S", "SBAR", "VP", ",", ":"):
            break
    return objects


def shared_object(verb: Tree) -> Tree | None:
    """Return the object of the next verb, if only a conjunction parts the two: "*stopped* and searched the lorry".

    For verbs that mostly have an object, this finds 11 in 7,000 of FrameNet's sentences, 9 of them rightly.
    """
    phrase = verb.parent
    if phrase is None or phrase.parent is None or phrase.end != verb.end:
        return None
    following = phrase.parent.children[phrase.rank + 1 : phrase.rank + 3]
    if [node.label for node in following] != ["CC", "VP"] or following[1].children[0].label[:2] != "VB":
        return None
    return next(iter(objects_of(following[1].children[0])), None)


def clause_around(verb: Tree) -> Tree:
    """Return the largest verb phrase that a verb heads or is helped in: "will have paid up" for "paid"."""
    phrase = verb
    while phrase.parent is not None and phrase.parent.label == "VP":
        phrase = phrase.parent
    return phrase


def own_subject(phrase: Tree) -> Tree | None:
    """Return the noun phrase that stands as a verb phrase's subject: before it, or after it as in "said the mayor"."""
    clause = phrase.parent
    if clause is None or clause.label not in _SENTENCES:
        return None
    sisters = clause.children[: phrase.rank][::-1]
    if clause.label == "SINV":
        sisters += clause.children[phrase.rank + 1 :]
    return next((sister for sister in sisters if sister.label == "NP"), None)


def subject_of(target: Target) -> Tree | None:
    """Return a verb's own subject, or else the one that the grammar gives it. A command has neither."""
    return _subject(clause_around(target.spine[0]), target.parse)


def _subject(phrase: Tree, parse: Parse) -> Tree | None:
    if subject := own_subject(phrase):
        return subject
    if _is_spoken_command(phrase, parse):
        return None
    node, marker = phrase, ""
    while (parent := node.parent) is not None:
        before = parent.children[: node.rank]
        if parent.label == "SBAR" and before and before[0].label == "WHNP":  # "who left"
            return before[0] if parse.tags[phrase.start] != "TO" else None
        if parent.label == "NP" and before:
            return _in_a_noun_phrase(node, phrase, parse)
        if parent.label == "VP":
            return _under_a_verb(node, marker or parse.words[phrase.start] or "", parse)
        if parent.label in _SENTENCES and node is not phrase:
            if main := next((child for child in parent.children if child.label == "VP"), None):  # "Smiling, she left"
                return _unless_empty(own_subject(main), parse) if node.label != "NP" else None
            if before and before[-1].label == "CC" and before[0].label == "S":  # "She left, and then rang"
                return next((child for child in before[0].children if child.label == "NP"), None)
        if parent.label == "PP":
            marker = marker or parse.words[parent.start] or ""
        node = parent
    return None


def _is_spoken_command(phrase: Tree, parse: Parse) -> bool:
    """Tell whether a bare verb opens a sentence or a quotation. In "*Stop*, she said", it is not she who is to stop.

    In *Alice in Wonderland* this clears the agent of 87 verbs in 5,000, nearly all of which had been given the speaker.
    """
    clause = phrase.parent
    if clause is None or clause.label != "S" or parse.tags[phrase.head] not in ("VB", "VBP"):
        return False
    return clause.start == 0 or "``" in parse.tags[clause.start - 1 : phrase.start]


def _unless_empty(subject: Tree | None, parse: Parse) -> Tree | None:
    return None if subject and parse.words[subject.head] in _EMPTY_SUBJECTS else subject


def _in_a_noun_phrase(clause: Tree, phrase: Tree, parse: Parse) -> Tree | None:
    """Return the noun of "men *living* here", the owner in "Kim's plan to *go*", or the subject of "has a plan"."""
    noun_phrase = clause.parent
    assert noun_phrase is not None
    first = noun_phrase.children[0]
    if clause is phrase and parse.tags[phrase.start] != "TO":
        return first if first.label == "NP" else None
    for leaf in parse.leaves[noun_phrase.start : clause.start]:
        if leaf.label in ("PRP$", "POS"):
            return leaf if leaf.label == "PRP$" else leaf.parent
    above = noun_phrase.parent
    while above is not None and above.label in ("NP", "PP"):
        above = above.parent
    if above is None or above.label != "VP" or parse.words[above.head] == "be":
        return None
    return None if is_passive(above.head_child, parse.words) else _subject(clause_around(above), parse)


def _under_a_verb(clause: Tree, marker: str, parse: Parse) -> Tree | None:
    """Return the object of the verb above, if that verb hands it on as "tell" does, and else its subject."""
    above = clause.parent
    assert above is not None
    verb = parse.leaves[above.head]
    governor = parse.words[verb.start] or ""
    objects = [node for node in objects_of(verb) if node.end <= clause.start]
    hands_on = (governor, "object to") in signatures() or (governor, "passive to") in signatures()
    if objects and (marker in _OF_THE_OBJECT or (marker == "to" and hands_on)):
        return objects[0]
    if marker == "to" and not hands_on and is_passive(verb, parse.words):  # the dam does not "store water" here
        return None
    if governor == "be" and marker == "to" and parse.words[clause.start - 1] == "be":  # "The aim is to win"
        return None
    subject = _subject(clause_around(above), parse)
    return _unless_empty(subject, parse) if governor == "be" else subject
