"""Finding the words of a clause that tell whether its act was meant: adverbs, phrases, and "without meaning to"."""

from collections.abc import Iterator
from itertools import pairwise

from conll05.core.english import OBJECT_PRONOUNS, SUBJECT_PRONOUNS
from conll05.core.tree import Tree
from conll05.features.context import Target
from conll05.features.meanings import INTENDED, NO_CUE, UNAWARE, Cue, Meanings, bundled_meanings
from conll05.features.negation import NOT

GERUND_REACH = 4  # the most words from "without" to its gerund, as in "without so much as noticing"
# What may stand before a noun of mishap: a preposition, and then an article, a possessive or nothing. In 187,000
# sentences of NLTK's prose these shapes fire about 60 times, nine in ten of them rightly. "In an accident" does not.
_BEFORE_A_MISHAP = {("by", "a"), ("by", "an"), ("through",), ("through", "an"), ("out", "of"), ("in",), ("in", "PRP$")}
_NOT_IN_THE_MIND = ("act", "communication")  # classes of nouns, as in "without effort" and "without notice"
_AFTERWARDS = frozenset({("and", "then"), (",", "then"), ("and", "later")})
_OPENS_AN_OBJECT = ("DT", "PRP$", "JJ", "NN", "NNS", "NNP")
_ONLY_OBJECTS = OBJECT_PRONOUNS - SUBJECT_PRONOUNS  # "it" and "you" may open a clause: "not knowing it was there"


def _tag_at(target: Target, position: int) -> str:
    return target.parse.tags[position] if position < len(target.parse.tags) else ""


def _modifies(target: Target, node: Tree) -> bool:
    """Tell whether a node is in the target's own clause. After the verb, a parser may have hung it under the object."""
    position = node.start
    while (parent := node.parent) is not None and parent not in target.spine:
        is_another_verbs = parent.label == "VP" or any(child.label == "VP" for child in parent.children)
        is_in_subject = parent.label == "NP" and position + 1 < parent.end <= target.index
        if is_another_verbs or is_in_subject:
            return False
        node = parent
    return not _is_a_later_act(target, position)


def _is_a_later_act(target: Target, position: int) -> bool:
    """Tell whether the target comes after the act that the word at a position is about.

    In "He accidentally broke it, but paid for it", only the breaking was an accident. So too after "and then".
    """
    words, tags = target.parse.words, target.parse.tags
    first_verb = next((at for at in range(position, target.index) if tags[at][:2] == "VB"), target.index)
    between = words[first_verb : target.index]
    return "but" in between or not _AFTERWARDS.isdisjoint(pairwise(between))


def _adverb(target: Target, position: int, cue: Cue) -> Iterator[tuple[int, Cue]]:
    """Yield an adverb's cue, unless it describes a thing: "unintentionally funny", "an accidentally damaged book"."""
    parse = target.parse
    tag_before = parse.tags[position - 1] if position else ""
    tag_after = _tag_at(target, position + 1)
    is_before_a_participle = tag_before in ("DT", "PRP$") and tag_after in ("VBN", "VBG")
    describes_a_thing = tag_after == "JJ" or (is_before_a_participle and position + 1 != target.index)
    if not describes_a_thing and _modifies(target, parse.leaves[position]):
        is_denied = position > target.index and parse.words[position - 1] in NOT  # "…, though not intentionally"
        yield position, cue.denied() if is_denied else cue


def _read_phrase(target: Target, noun: int, cue: Cue) -> tuple[int, Cue] | None:
    """Return where a phrase of manner starts, and what it says. `cue` is its noun's.

    Most of the nouns have everyday senses too: "a rail accident" and "on his break" tell nothing of intent. So only a
    few shapes count, in which the noun has no modifier: "by mistake", "in her sleep", "without thought".
    """
    words, tags = target.parse.words, target.parse.tags
    word = words[noun] or ""
    is_compounded = _tag_at(target, noun + 1).startswith(("NN", "POS", "HYPH"))  # "by accident rates"
    if tags[noun] != "NN" or (is_compounded and target.parse.lexicon.noun_class(words[noun + 1] or "") != "time"):
        return None
    before = tuple(tags[at] if tags[at] == "PRP$" else words[at] for at in range(max(noun - 3, 0), noun))
    if (before[-1:] == ("by",) and not word.endswith("ing")) or (*before[-1:], word) == ("on", "purpose"):
        return noun - 1, cue
    if cue.when_negated and cue.says != INTENDED:  # only the clearest nouns say something when negated too
        for size in (1, 2):
            if before[-size:] in _BEFORE_A_MISHAP:
                return noun - size, cue
    if before[-1:] == ("without",) and cue.says == INTENDED and cue.when_negated:
        return None if target.parse.lexicon.noun_class(word) in _NOT_IN_THE_MIND else (noun - 1, cue.denied())
    if before[::2] == ("of", "own") and cue.says == INTENDED:  # of her own volition
        return noun - 3, cue
    return None


def _phrase(target: Target, noun: int, cue: Cue) -> Iterator[tuple[int, Cue]]:
    """Yield the cue of a phrase of manner, such as "by mistake" or "not on purpose"."""
    if found := _read_phrase(target, noun, cue):
        start, cue = found
        if _modifies(target, target.parse.leaves[start]):
            # "…, but not on purpose", "Not on purpose, …"
            is_denied = (start > target.index or start == 1) and target.parse.words[start - 1] in NOT
            yield start, cue.denied() if is_denied else cue


def _attitude(target: Target, gerund: Tree, meanings: Meanings) -> Cue:
    """Return what "meaning to" or "being aware" says. "Knowing his name" and "informing me" are not about the act."""
    lemma = target.parse.lexicon.predicate_lemma(gerund.word.lower(), "VBG")
    next_tag = _tag_at(target, gerund.end)
    next_word = target.parse.words[gerund.end] if next_tag else None
    if lemma == "be":
        return meanings.of_modifier(next_word or "") or NO_CUE
    has_an_object = next_word != "that" and (next_tag in _OPENS_AN_OBJECT or next_word in _ONLY_OBJECTS)
    return NO_CUE if has_an_object else Cue(*meanings.attitudes.get(lemma, NO_CUE))


def _unmet_attitude(target: Target, position: int, meanings: Meanings) -> Iterator[tuple[int, Cue]]:
    """Yield the cue of a denied attitude: "without meaning to", "without being aware", "…, not knowing that …"."""
    leaves = target.parse.leaves
    opener = leaves[position]
    following = leaves[position + 1 : position + 1 + GERUND_REACH]
    if opener.parent and opener.rank == 0 and opener.parent not in target.spine:
        opener = opener.parent  # the whole phrase, whose own verb is the gerund
    gerund = next((leaf for leaf in following if leaf.label != "RB" and leaf.word.lower() not in ("much", "as")), None)
    if gerund and gerund.word.lower().endswith("ing") and gerund.start != target.index and _modifies(target, opener):
        cue = _attitude(target, gerund, meanings)
        if cue.says == INTENDED:
            yield position, cue.denied()


def cues_of(target: Target, meanings: Meanings) -> Iterator[tuple[int, Cue]]:
    """Yield the position and the cue of each word or phrase in the target's clause that tells of intent."""
    clause = target.spine[target.clause_level]
    words, tags = target.parse.words, target.parse.tags
    for position, word in enumerate(words[clause.start : clause.end], clause.start):
        if word in ("without", "not"):
            yield from _unmet_attitude(target, position, meanings)
        elif word and position != target.index and (cue := meanings.of_modifier(word)):
            is_set_off = position == 0 or words[position - 1] in (None, ",")
            if tags[position][:2] == "RB" or word.endswith("ly"):
                yield from _adverb(target, position, cue)
            elif cue.says == UNAWARE and tags[position] == "JJ" and is_set_off:  # "Unaware of the danger, …"
                if _modifies(target, target.parse.leaves[position]):
                    yield position, cue
            else:
                yield from _phrase(target, position, cue)


def denies_only_intent(target: Target, negation: int) -> bool:
    """Tell whether the negation at a position leaves the act done, as in "She did not break it on purpose"."""
    return any(negation < position and cue.when_negated for position, cue in cues_of(target, bundled_meanings()))
