"""`features/events.py`. The few verbs that may have an intent, or a rarer kind of negation, are given to that."""

from typing import NamedTuple

import numpy as np

from conll05._support.compiling import Array
from conll05._support.memo import Memo
from conll05._support.ragged import any_of_each, ranges
from conll05.features import events
from conll05.features.arrays.bare import TaggedTrees
from conll05.features.arrays.brackets import NO_NODE
from conll05.features.arrays.forest import Forest, Steps
from conll05.features.arrays.voice import auxiliary_of
from conll05.features.context import Target
from conll05.features.events import Event
from conll05.features.intent import GERUND_REACH
from conll05.features.manner import opening_of
from conll05.features.meanings import FUTURE, NEGATED, POSSIBLE, UNAWARE, Meanings, VerbMeaning
from conll05.features.negation import AFFIRMING, NOBODY, NOT, NOT_QUITE, STATES
from conll05.features.remarks import DENYING, OF_A_MISHAP, OF_A_PURPOSE

_SHARED = Memo(lambda event: event)  # the first of equal events stands for them all


class _Marks(NamedTuple):
    """Of each verb."""

    is_negated: list[bool]  # by a plain "not" or "never" in its verb phrase, or just before it
    mood: list[str | None]
    may_be_negated: Array  # in some other way


def _marks(forest: Forest, steps: Steps) -> _Marks:
    nodes, words, size = forest.nodes, forest.tokens.word, len(steps.spine)
    step, sister = ranges(nodes.first_child[steps.parent], steps.below)
    is_in_clause = (steps.level <= steps.group)[step]
    step, sister = step[is_in_clause], sister[is_in_clause]
    word, verb = words[nodes.start[sister]], steps.verb[step]

    is_close = nodes.is_a(steps.parent[step], "VP") | (sister + 1 == steps.below[step])
    is_plain = nodes.is_a(sister, "RB", "ADVP") & word.is_one_of(*NOT) & is_close
    is_plain &= ~words[nodes.start[sister] + 1].is_one_of(*AFFIRMING)
    is_negative = word.is_one_of(*NOT, *NOBODY, "nor") | words[nodes.end[sister] - 1].is_one_of(*NOT_QUITE)
    position = nodes.start[steps.spine[:, 0]]
    has_a_negative_object = words[position + 1].is_one_of(*NOBODY, "not") & ~words[position].is_one_of(*STATES)

    modal, moods = np.flatnonzero(nodes.is_a(sister, "MD")), np.full(size, None)
    last_modal = modal[np.diff(verb[modal], append=size) > 0]
    moods[verb[last_modal]] = np.where(word[last_modal].is_one_of(*events.WILL), FUTURE, POSSIBLE).tolist()
    may_be_negated = has_a_negative_object | any_of_each(is_negative & ~is_plain, verb, size)
    return _Marks(any_of_each(is_plain, verb, size).tolist(), moods.tolist(), may_be_negated)


def _may_be_ruled_out(forest: Forest, meanings: Meanings) -> Array:
    nodes, words, clause = forest.nodes, forest.tokens.word, forest.steps.clause
    start, verb_above = nodes.start[clause], nodes.head[nodes.parent[nodes.parent[clause]]]
    is_in_doubt = words[start - 1].is_one_of("able", "unable") | words[start - 2].is_one_of("instead", "rather")
    for verb in np.flatnonzero(words[start - 1].is_one_of("from")).tolist():
        is_in_doubt[verb] |= forest.tokens.spelling[verb_above[verb]] in meanings.governors
    return is_in_doubt


def _governors(forest: Forest) -> Array:
    nodes, clause = forest.nodes, forest.steps.clause
    above = nodes.parent[clause]
    is_finite = ~nodes.is_a(auxiliary_of(nodes, forest.leaf), "TO") & ~nodes.is_a(forest.leaf, "VBG")
    governs = nodes.is_a(clause, "S") & (nodes.is_a(above, "SBAR", "PP") | (nodes.is_a(above, "VP") & ~is_finite))
    governs &= ~nodes.is_phrase[nodes.head_child[above]] & (nodes.head[above] < nodes.start[clause])
    return np.where(governs, nodes.head_child[above], NO_NODE)


def _cue_words(trees: TaggedTrees, forest: Forest, meanings: Meanings) -> Array:
    """Whether each token is a word that may tell of intent, or a "without" or "not" before a gerund."""
    tokens = forest.tokens
    words, tags = tokens.spelling.tolist(), tokens.tag_spelling.tolist()
    cues = {word: cue for word in set(words) if word and (cue := meanings.of_modifier(word))}
    is_cue = np.fromiter(map(cues.__contains__, words), bool, len(words))
    for position in np.flatnonzero(is_cue).tolist():
        is_adverb = tags[position][:2] == "RB" or words[position].endswith("ly")
        is_unaware = tags[position] == "JJ" and cues[words[position]].says == UNAWARE
        is_cue[position] = is_adverb or is_unaware or opening_of(words, tags, position) is not None
    for position in np.flatnonzero(tokens.word.is_one_of("without", "not")).tolist():
        following = trees.written[position + 1 : position + 1 + GERUND_REACH]
        is_cue[position] |= any(word.lower().endswith("ing") for word in following)
    return is_cue


def _may_have_intent(trees: TaggedTrees, forest: Forest, meanings: Meanings) -> Array:
    """Whether each verb's sentence has a cue, or the words of a remark. "Intends to" needs a "not" to be one."""
    nodes, tokens, root = forest.nodes, forest.tokens, forest.nodes.bounds[forest.parse]

    def is_in_sentence(is_sought: Array) -> Array:
        return tokens.count(is_sought, nodes.start[root], nodes.end[root]) > 0

    is_cue = _cue_words(trees, forest, meanings) | tokens.word.is_one_of(*OF_A_MISHAP)
    has_a_denial = is_in_sentence(tokens.word.is_one_of(*DENYING))
    return is_in_sentence(is_cue) | (has_a_denial & is_in_sentence(tokens.word.is_one_of(*OF_A_PURPOSE)))


def describe_events(trees: TaggedTrees, forest: Forest, meanings: Meanings) -> list[Event]:
    """`describe_event` for each verb."""
    nodes, governors, described = forest.nodes, _governors(forest), []
    governed = np.flatnonzero(governors != NO_NODE)
    position = nodes.start[governors[governed]]
    own, above = _marks(forest, forest.steps), _marks(forest, Steps(position, nodes))
    of_governors = zip(forest.tokens.spelling[position], zip(above.is_negated, above.mood, strict=True), strict=True)
    of_verbs = zip(forest.targets, own.is_negated, own.mood, governors.tolist(), strict=True)
    for target, is_negated, mood, governor in of_verbs:
        intent = None
        if governor != NO_NODE:
            word, its_marks = next(of_governors)
            is_verb = nodes.spelling[governor].startswith("VB")
            intent, outcome = events.governed_by(word, its_marks if is_verb else None, meanings)
            mood = outcome or mood
        meaning = VerbMeaning(*meanings.verbs.get(target.lemma, ()))
        described.append(_SHARED[Event(intent, NEGATED if is_negated else mood, meaning)])

    is_in_doubt = _may_have_intent(trees, forest, meanings) | own.may_be_negated | _may_be_ruled_out(forest, meanings)
    is_denied_gerund = np.array(above.is_negated, bool) & nodes.is_a(forest.leaf[governed], "VBG")
    is_in_doubt[governed] |= above.may_be_negated | is_denied_gerund
    in_doubt = np.flatnonzero(is_in_doubt)
    for number in np.unique(forest.parse[in_doubt]).tolist():
        parse = trees.as_parse(number, forest)
        for verb in in_doubt[forest.parse[in_doubt] == number].tolist():
            target = forest.targets[verb]
            described[verb] = events.describe_event(Target(parse, target.index, target.lemma), meanings)
        parse.tree.discard()
    return described
