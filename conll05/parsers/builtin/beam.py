"""Beam search over shift-reduce actions (Zhu et al. 2013).

A state's score is the sum of its actions' scores. At each step every state of the beam tries every action that it may
take, and the best successors become the next beam. Finished parses idle until all have finished, so that those which
are compared have taken equally many actions. A beam is a stretch of the array of states, from `first` up to `last`.
"""

from typing import NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled_in_place, step
from conll05._support.hashing import look_up, prefetch_key
from conll05.parsers.builtin.features import ATOMS, NO_FEATURE, TEMPLATE_COUNT, feature_key, read_atoms
from conll05.parsers.builtin.sentence import NO_TAG, PADDING, PROPOSALS
from conll05.parsers.builtin.states import EMPTY, STATE, Record, advance, can_reduce, can_shift, is_finished
from conll05.parsers.builtin.transitions import HEAD_LEFT, MOST_UNARIES
from conll05.parsers.builtin.weights import ANY_SHIFT, Model, prefetch_weights, sum_weights

SUCCESSOR = np.dtype([("score", np.int64), ("origin", np.int64), ("action", np.int64)])
_BLOCK = 16  # actions, whose highest score the processor finds at once
_NO_SCORE = -(2**62)  # lower than any state's


class Workspace(NamedTuple):
    """The memory for a search, set aside before it starts. One sentence after another may use it."""

    states: Array
    best: Array  # the best successors so far, in order, and a spare record for the one that falls off the end
    atoms: Array  # of one state
    runs: Array  # for each state of the beam and each template, where its feature's weights are
    scores: Array  # of each action, in one state
    of_rows: Array  # the part of them that the rows give, in narrow integers, which are added more at a time

    @classmethod
    def of(cls, words: Array, width: int) -> "Workspace":
        """Make room for the longest parse that the words can have, with a beam of `width`."""
        length = len(words) - PADDING
        most_steps = (2 * length + 2) * (MOST_UNARIES + 1)  # each shift or join may be followed by unary actions
        states = np.empty(1 + most_steps * (width + 1), STATE)  # training may add the right state to a full beam
        states[EMPTY] = 0
        return cls(
            states=states,
            best=np.empty(width + 1, SUCCESSOR),
            atoms=np.empty(len(ATOMS), np.int64),
            runs=np.empty((width, TEMPLATE_COUNT), np.int64),
            scores=np.empty(ANY_SHIFT + 1, np.int32),
            of_rows=np.empty(ANY_SHIFT + 1, np.int16),
        )


@step
def _find_runs(first: int, last: int, words: Array, model: Model, work: Workspace) -> None:
    """Fill `work.runs`. Each pass asks early for the memory that the next will read, for the whole beam at once."""
    table, entries, rows = model.table, model.entries, model.rows
    states, atoms, runs = work.states, work.atoms, work.runs
    for rank in range(last - first):
        read_atoms(states, first + rank, words, atoms)
        for template in range(TEMPLATE_COUNT):
            key = feature_key(atoms, template)
            runs[rank, template] = key  # until the next pass
            prefetch_key(table, key)
    for rank in range(last - first):
        for template in range(TEMPLATE_COUNT):
            key = runs[rank, template]
            if key != NO_FEATURE:
                runs[rank, template] = look_up(table, key)
                prefetch_weights(runs[rank, template], entries, rows)


@step
def _offer(best: Array, count: int, score: int, origin: int, action: int) -> int:
    """Insert a successor among the `count` best, after those that it ties with. Returns their new count."""
    place = count
    while place > 0 and best[place - 1].score < score:
        best[place] = best[place - 1]
        place -= 1
    successor = best[place]
    successor.score, successor.origin, successor.action = score, origin, action
    return min(count + 1, len(best) - 1)


@step
def has_choice_of_tag(word: Record) -> bool:
    """Tell whether a word has more than one proposed tag.

    A word with one proposal is scored as ANY_SHIFT alone: there is nothing to learn about its tag.
    """
    return word.proposals[1] != NO_TAG


@step
def _offer_shifts(origin: int, word: Record, model: Model, work: Workspace, count: int) -> int:
    """Offer a shift for each proposed tag, worth score(ANY_SHIFT) + score(tag) + weight(the tagger's sureness)."""
    for proposal in range(PROPOSALS):
        if word.proposals[proposal] != NO_TAG:
            tag = word.proposals[proposal] - 1
            score = work.states[origin].score + work.scores[ANY_SHIFT]
            if has_choice_of_tag(word):
                score += work.scores[tag] + model.sureness[word.sureness[proposal]]
            count = _offer(work.best, count, score, origin, tag)
    return count


@step
def _score_to_beat(best: Array, count: int, margin: int) -> int:
    """Return the least score worth offering.

    A successor must be within the `margin` of the best so far and, if the beam is full, better than the worst.
    """
    if count == 0:
        return _NO_SCORE
    hopeless = best[0].score - margin - 1
    return hopeless if count < len(best) - 1 else max(hopeless, best[count - 1].score)


@step
def _highest_in_block(scores: Array, block: int) -> int:
    """Return the highest of `_BLOCK` scores, from the action `block` on or, if there are too few, from the end."""
    first = min(block, len(scores) - _BLOCK)
    highest = scores[np.uint64(first)]
    for offset in range(_BLOCK):
        highest = max(highest, scores[np.uint64(first + offset)])
    return highest


@step
def _offer_reductions(origin: int, at_end: bool, model: Model, work: Workspace, count: int, margin: int) -> int:
    """Offer each unary or binary action that is allowed. Most score too low for the beam, even whole blocks."""
    actions, best, scores = model.actions, work.best, work.scores
    top = work.states[origin]
    below = work.states[top.below]
    third = work.states[below.below]
    to_beat = _score_to_beat(best, count, margin)
    end = len(actions) - 2  # all but the shifts, FINISH and IDLE
    for block in range(model.tag_count, end, _BLOCK):
        if top.score + _highest_in_block(scores, block) <= to_beat:
            continue
        for action in range(block, min(block + _BLOCK, end)):
            score = top.score + scores[action]
            if score > to_beat and can_reduce(top, below, third, actions[action], at_end):
                count = _offer(best, count, score, origin, action)
                to_beat = _score_to_beat(best, count, margin)
    return count


@step
def _forced_action(state: Record, model: Model) -> int:
    """Return the first binary action if there are two nodes to join, and otherwise the first shift."""
    action = 0
    while state.below != EMPTY and model.actions[action].kind < HEAD_LEFT:
        action += 1
    return action


@step
def best_successors(first: int, last: int, words: Array, model: Model, work: Workspace, margin: int) -> int:
    """Leave a beam's best successors in `work.best`, and return how many are within the `margin` of the very best."""
    _find_runs(first, last, words, model, work)
    finish, idle = len(model.actions) - 2, len(model.actions) - 1
    count = np.int64(0)  # a plain 0 would have numba compile `_offer` a second time, for that constant
    for origin in range(first, last):
        state = work.states[origin]
        sum_weights(work.runs[origin - first], model.entries, model.rows, work.of_rows, work.scores)
        if is_finished(state):
            count = _offer(work.best, count, state.score + work.scores[idle], origin, idle)
            continue
        at_end = state.end == len(words) - PADDING
        if at_end and state.below == EMPTY:
            count = _offer(work.best, count, state.score + work.scores[finish], origin, finish)
        elif not at_end and can_shift(state):
            count = _offer_shifts(origin, words[state.end], model, work, count)
        count = _offer_reductions(origin, at_end, model, work, count, margin)
    if count == 0:  # every state is stuck, so the best is forced on: there is always a tree
        state = work.states[first]
        count = _offer(work.best, count, state.score, first, _forced_action(state, model))
    while work.best[count - 1].score < work.best[0].score - margin:
        count -= 1
    return count  # type: ignore[return-value]


@compiled_in_place
def _run_beam(words: Array, model: Model, work: Workspace, margin: int) -> tuple[int, int]:
    """Step until every state has finished. Returns the last beam's `first` and `last`."""
    states, best = work.states, work.best
    first, last = np.int64(EMPTY), np.int64(EMPTY + 1)  # not plain constants, for which numba would compile anew
    all_finished = False
    while not all_finished:
        count = best_successors(first, last, words, model, work, margin)
        first, all_finished = last, True
        for rank in range(count):
            successor = best[rank]
            advance(states, successor.origin, last, model.actions, successor.action, successor.score)
            all_finished &= is_finished(states[last])
            last += 1
    return first, last  # type: ignore[return-value]


def search(words: Array, model: Model, work: Workspace, margin: int, wanted: int) -> list[tuple[int, list[int]]]:
    """Return the score and actions of the `wanted` best parses.

    States more than `margin` below the best are dropped.
    """
    first, last = _run_beam(words, model, work, margin)
    previous, action_at, score_at = (work.states[field].data for field in ("previous", "action", "score"))
    parses = []
    for final in range(first, last)[:wanted]:
        place = final
        backwards = []
        while place != EMPTY:
            backwards.append(action_at[place])
            place = previous[place]
        parses.append((score_at[final], backwards[::-1]))
    return parses
