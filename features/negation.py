"""Finding the word that denies a verb's event. Not every "no" does: "No doubt she broke it"."""

from collections.abc import Iterator, Sequence

from conll05.core.tree import Tree
from conll05.features.context import Target

NOT = frozenset({"not", "n't", "never", "nt"})
NOT_QUITE = frozenset({"almost", "nearly"})
NOBODY = frozenset({"no", "nobody", "none", "neither", "nothing"})
AFFIRMING = frozenset({"only", "just", "doubt", "fewer", "less", "more"})  # not only, no doubt, no fewer than
STATES = frozenset({"be", "have"})  # "has no idea" and "there is no bus" tell of a state that holds
_ONE = frozenset({"one", "a", "an"})  # not one, not a single

Words = Sequence[str | None]


def before_the_verb(target: Target) -> Iterator[tuple[Tree, Tree]]:
    """Each earlier sister of the verb or of a verb phrase above it, with that node. The innermost come first."""
    for below in target.spine[: target.group]:
        assert below.parent is not None
        for sister in below.parent.children[: below.rank]:
            yield sister, below


def _names_nothing(phrase: Tree, words: Words) -> bool:
    """As "no window" and "not one of them" do, and "nobody but Ann" does not."""
    first, *rest = words[phrase.start : phrase.end]
    second = rest[0] if rest else None
    is_negative = first in NOBODY or (first == "not" and second in _ONE)
    return is_negative and second not in AFFIRMING and {"but", "except"}.isdisjoint(rest)


def _is_a_comment(phrase: Tree, verb_phrase: Tree) -> bool:
    """A negation before the subject inverts the clause, as in "Never did she …". "Not long ago she …" has none."""
    clause = verb_phrase.parent
    assert clause is not None
    between = clause.children[phrase.rank + 1 : verb_phrase.rank]
    return clause.label == "S" and any(sister.label == "NP" for sister in between)


def _negates(sister: Tree, verb_phrase: Tree, words: Words) -> bool:
    """Whether a node negates the verb, or the verb phrase, that follows it."""
    word = words[sister.start]
    if word in ("neither", "nor") and not sister.children:
        return "but" not in words[sister.start : verb_phrase.start]
    if sister.label == "NP":
        return _names_nothing(sister, words) and not _is_a_comment(sister, verb_phrase)
    if sister.label not in ("RB", "ADVP"):
        return False
    if word in NOT or word == "no":
        following = words[sister.start + 1]
        return following in _ONE or not (following in AFFIRMING or _is_a_comment(sister, verb_phrase))
    return words[sister.end - 1] in NOT_QUITE and sister.end == verb_phrase.start


def negation_of(target: Target) -> int | None:
    """Where the negation is, in the target's own clause. That of an object counts too: "She broke nothing"."""
    words, verb, found = target.parse.words, target.spine[0], None
    for sister in target.spine[1].children[verb.rank + 1 : verb.rank + 2]:
        if sister.label == "NP" and words[target.index] not in STATES and _names_nothing(sister, words):
            found = sister.start
    for sister, verb_phrase in before_the_verb(target):
        if _negates(sister, verb_phrase, words):
            found = sister.start
    return found
