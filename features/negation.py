"""A verb's negation and its modals. The events table, the factuality model and the proto-roles all read these."""

from collections.abc import Iterator, Sequence

from conll05.core.english import (
    AUXILIARY_LEMMAS,
    FORMS_OF_HAVE,
    INDEFINITE_ARTICLES,
    NEGATIVE_QUANTIFIERS,
    NEGATORS,
    WHOLE_MODALS,
)
from conll05.core.tree import Tree
from conll05.features.context import Target

NOT = NEGATORS | {"nt"}  # as typed with no apostrophe
NOT_QUITE = frozenset({"almost", "nearly"})
AFFIRMING = frozenset({"only", "just", "doubt", "fewer", "less", "more"})  # not only, no doubt, no fewer than
_ONE = INDEFINITE_ARTICLES | {"one"}  # not one, not a single
_BEFORE_NOT = AUXILIARY_LEMMAS - {"get"}  # main verbs that "not" can follow: "is not here", but never "gets not"
_BEFORE_TO = {"going": "going to", "gon": "going to", "ought": "ought to", "used": "used to"}
_BEFORE_TO |= dict.fromkeys(FORMS_OF_HAVE | {"got"}, "have to")

Words = Sequence[str | None]


def _modal_before(clause: Tree) -> str | None:
    """Return the modal that a clause such as "to pay" completes, as in "has to pay" or "is going to pay"."""
    phrase = clause.parent
    if clause.label != "S" or phrase is None or phrase.label != "VP" or clause.children[0].label != "VP":
        return None
    verb, *between = phrase.children[: clause.rank] or [clause]
    if clause.children[0].children[0].label != "TO" or any(sister.label not in ("RB", "ADVP") for sister in between):
        return None
    word = verb.word.lower()
    is_got_to = clause.words()[0] == "ta" or (phrase.parent is not None and phrase.parent.label == "VP")  # "has got to"
    is_another_sense = (word == "used" and verb.label != "VBD") or (word == "got" and not is_got_to)
    return None if is_another_sense else _BEFORE_TO.get(word)


def clause_level(target: Target) -> int:
    """Return the level of the verb's clause in its spine. A modal such as "have to" makes no clause of its own."""
    spine, level = target.spine, target.clause_level
    while level + 2 < len(spine) and _modal_before(spine[level]):
        level += 1
        while level + 1 < len(spine) and spine[level].label == "VP":
            level += 1
    return level


def before_the_verb(target: Target) -> list[tuple[Tree, Tree]]:
    """Return each earlier sister of the verb or of a phrase above it in its clause, with that node, from the left."""
    return [
        (sister, below)
        for below in target.spine[clause_level(target) - 1 :: -1]
        for sister in below.parent.children[: below.rank]  # type: ignore[union-attr]
    ]


def modals_of(before: Sequence[tuple[Tree, Tree]]) -> Iterator[str]:
    """Yield the whole modals among what is `before_the_verb`: "won't have to" gives "will", then "have to"."""
    for sister, below in before:
        if sister.rank == 0 and (modal := _modal_before(below)):
            yield modal
        elif sister.label == "MD":
            word = sister.word.lower()
            yield _BEFORE_TO.get(word) or WHOLE_MODALS.get(word, word)


def _names_nothing(phrase: Tree, words: Words) -> bool:
    """Tell whether a phrase is like "no window" or "not one of them". "Nobody but Ann" is not."""
    if words[phrase.start] not in NEGATIVE_QUANTIFIERS and words[phrase.start] != "not":
        return False
    first, *rest = words[phrase.start : phrase.end]
    second = rest[0] if rest else None
    return (first != "not" or second in _ONE) and second not in AFFIRMING and {"but", "except"}.isdisjoint(rest)


def _is_a_comment(phrase: Tree, verb_phrase: Tree) -> bool:
    """Tell whether a phrase precedes the subject, as in "Not long ago she …". A negation inverts: "Never did she"."""
    clause = verb_phrase.parent
    assert clause is not None
    between = clause.children[phrase.rank + 1 : verb_phrase.rank]
    return clause.label == "S" and any(sister.label == "NP" for sister in between)


def _affirms(word: str | None, following: str | None) -> bool:
    """Tell whether a negative word and the next affirm, as "not only" and "no doubt" do. "Didn't just" denies."""
    if following == "just":
        return word == "not"
    return following in AFFIRMING and word != "never"


def _negates(sister: Tree, verb_phrase: Tree, words: Words) -> bool:
    """Tell whether a node negates the verb, or the verb phrase, that follows it."""
    word = words[sister.start]
    if word == "no" and sister.label == "DT":  # of a noun: "no invasion"
        return True
    if word in ("neither", "nor") and sister.end == sister.start + 1:
        return "but" not in words[sister.start : verb_phrase.start]
    if sister.label == "NP":
        return _names_nothing(sister, words) and not _is_a_comment(sister, verb_phrase)
    if sister.label not in ("RB", "ADVP"):
        return False
    if word in NOT or word == "no" or words[sister.end - 1] in NOT:
        following = words[sister.start + 1]
        return following in _ONE or not (_affirms(word, following) or _is_a_comment(sister, verb_phrase))
    return words[sister.end - 1] in NOT_QUITE and sister.end == verb_phrase.start


def negation_of(target: Target, before: Sequence[tuple[Tree, Tree]]) -> int | None:
    """Return the position of the word that negates a verb, given what is `before_the_verb`.

    It may also follow the verb: "She is not here", "She broke nothing". Not every "no" counts: "No doubt she broke it".
    """
    words = target.parse.words
    for sister, verb_phrase in before:
        if _negates(sister, verb_phrase, words):
            return sister.start
    return _negation_after(target)


def _negation_after(target: Target) -> int | None:
    """Return the position of a negation that follows the verb, with at most adverbs and particles between."""
    words = target.parse.words
    for sister in target.spine[1].children[target.spine[0].rank + 1 :]:
        word = words[sister.start]
        following = words[sister.start + 1] if sister.start + 1 < len(words) else None
        if words[target.index] in _BEFORE_NOT and (word in NOT or (word, following) == ("no", "longer")):
            return None if following == "only" else sister.start
        if sister.label not in ("RB", "ADVP", "PRT"):
            return sister.start if sister.label == "NP" and _names_nothing(sister, words) else None
    return None
