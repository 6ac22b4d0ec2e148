"""Where a noun phrase stands: in its tree, and inside or outside quotation marks."""

from bisect import bisect_left
from typing import NamedTuple

from conll05.core.tree import Tree
from conll05.events.subjects import subject_of
from conll05.features.context import Parse, Target

_SAYING = frozenset({"say", "ask", "reply", "cry", "answer", "tell", "add", "exclaim", "continue"})
_SENTENCES = ("S", "SQ", "SINV")


class Place(NamedTuple):
    """A phrase's place in its tree. The examples are for "the guards" in "He said that she paid the guards well"."""

    function: str  # subject, object, owner, preposition, apposition, conjunct, whole or other: object
    governor: str  # the word that it depends on: pay
    depth: int  # how many clauses hold it: 2
    nesting: int  # how many noun phrases hold it within its own clause: 0
    clause: int  # the first token of the nearest clause with a subject: that of "she"
    end: int  # of the whole phrase, with all its modifiers
    reach: int  # the end of its parent. It *commands* the tokens up to there (Reinhart 1976).
    previous: str  # the word before it, which is a lemma if it is a verb: pay
    following: str  # the word after it: well
    predicate: str  # what else follows its verb: "ADJP SBAR" in "it is hard to say"

    @property
    def is_speaking(self) -> bool:
        """Whether its governor is a verb of saying."""
        return self.governor in _SAYING


def place_of(node: Tree, parse: Parse) -> Place:
    """Return the place of a noun phrase, or of a word such as "her" in "her dog"."""
    words = parse.words
    parent = node.parent or node
    function, governor, predicate = _function(node, parent, parse)
    depth, nesting, clause = 0, 0, -1
    above = node.parent
    while above is not None:
        if above.label in _SENTENCES:
            depth += 1
            if clause < 0 and above.children[0].label != "VP":
                clause = above.start
        elif above.label == "NP" and not depth:
            nesting += 1
        above = above.parent
    previous = (words[node.start - 1] or "") if node.start else "^"
    following = (words[node.end] or "") if node.end < len(words) else "$"
    return Place(function, governor, depth, nesting, clause, node.end, parent.end, previous, following, predicate)


def _function(node: Tree, parent: Tree, parse: Parse) -> tuple[str, str, str]:
    """Return a phrase's grammatical function, the word that governs it, and the shape of that word's verb phrase."""
    governor = parse.words[parent.head] or ""
    if not node.children or node.children[-1].label == "POS":
        return "owner", governor, ""
    if parent.label == "PP":
        return "preposition", governor, ""
    if parent.label == "VP":
        is_inverted = parse.tags[parent.start - 1] == "''" and governor in _SAYING
        return "subject" if is_inverted else "object", governor, _shape(parent, node)
    if parent.label in _SENTENCES:
        phrase = parent.head_child
        if phrase.rank > node.rank + 1 and _has_a_later_subject(node, phrase):
            return "other", "", ""
        while (inner := next((child for child in phrase.children if child.label == "VP"), None)) is not None:
            phrase = inner
        return "subject", parse.words[phrase.head] or "", _shape(phrase, node)
    if parent.label == "NP":
        is_listed = "CC" in [sister.label for sister in parent.children]
        return "conjunct" if is_listed else "apposition", "", ""
    return "other", "", ""


def _has_a_later_subject(node: Tree, phrase: Tree) -> bool:
    """Tell whether another noun phrase stands between this one and the verb phrase, as in "*Last week* she left"."""
    assert node.parent is not None
    return any(sister.label == "NP" for sister in node.parent.children[node.rank + 1 : phrase.rank])


def _shape(phrase: Tree, node: Tree) -> str:
    """Return what follows a verb in its phrase, up to two parts: "ADJP SBAR" for the "it" of "it is hard to say"."""
    parts = [child for child in phrase.children[1:4] if child is not node and child.label not in ("RB", "ADVP")]
    labels = [part.label for part in parts[:2]]
    if parts and parts[0].children and parts[0].children[-1].label in ("S", "SBAR") and labels[0] in ("ADJP", "NP"):
        labels[1:] = [parts[0].children[-1].label]  # the parser hung the clause lower
    return " ".join(labels)


def clause_subject(token: int, parse: Parse) -> Tree | None:
    """Return the subject of the nearest verb above a token: "Lee" for "himself" in "Kim told Lee to wash himself"."""
    phrase = next((above for above in parse.leaves[token].ancestors() if above.label == "VP"), None)
    return subject_of(Target(parse, phrase.head, "")) if phrase else None


class Quotes:
    """A sentence's quotation marks."""

    def __init__(self, parse: Parse) -> None:
        self._tags = tags = parse.tags
        self._marks = [token for token, tag in enumerate(tags) if tag in ("``", "''")] if parse.has_quotes else []

    def at(self, token: int) -> bool | None:
        """Tell whether a token is quoted. Without any mark, only the sentences before can tell, so return None."""
        if not self._marks:
            return None
        if before := bisect_left(self._marks, token):
            return self._tags[self._marks[before - 1]] == "``"
        return self._tags[self._marks[0]] == "''"
