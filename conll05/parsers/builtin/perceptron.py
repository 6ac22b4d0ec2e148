"""Learning the parser's weights: an averaged perceptron (Collins 2002) with early update (Collins and Roark 2004).

As soon as the right derivation falls out of the beam, the weights of its actions go up and those of the best wrong
derivation go down. The search then goes on from the right state, so that the rest of the sentence teaches too.
"""

from typing import NamedTuple

import numba
import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled, step
from conll05._support.hashing import look_up, put, replace_by_values
from conll05.parsers.builtin.beam import Workspace, best_successors, has_choice_of_tag
from conll05.parsers.builtin.features import NO_FEATURE, TEMPLATE_COUNT, feature_key, read_atoms
from conll05.parsers.builtin.sentence import PROPOSALS
from conll05.parsers.builtin.states import EMPTY, advance, is_finished
from conll05.parsers.builtin.transitions import SHIFT
from conll05.parsers.builtin.weights import ANY_SHIFT, BYTE, LONG_RUN, SCALE, Model, pack, unpack

COUNTERS = CLOCK, ENTRIES_USED, ROWS_USED, FEATURES = range(4)  # the clock counts sentences
_NO_ROOM = -1
_LOST = -1  # the place of the right state, when it is not in the beam
_HOPELESS = 220  # as in parsing, states this far behind the best are dropped
_SURENESS_STEP = 8  # one feature must hold its own against a hundred, so it takes longer steps


class History(NamedTuple):
    """What training keeps beside the weights. A weight's mean over time is weight − Σ (change × clock) / clock."""

    keys: Array  # of the features so far, and room for as many as the hash table may hold
    sums: Array  # Σ (change × clock), for each entry
    row_sums: Array  # the same for each cell of the rows
    sureness_sums: Array  # and for each level of sureness
    counters: Array  # see COUNTERS


class Averaged(NamedTuple):
    """The weights that training ends with."""

    keys: Array  # of the features, ascending
    counts: Array  # how many of the actions and weights belong to each feature
    actions: Array
    weights: Array


@numba.njit(inline="always")
def _move_run(start: int, count: int, entries: Array, history: History) -> int:
    """Copy a run to unused entries, with room to double, and return its new start."""
    new_start = history.counters[ENTRIES_USED]
    history.counters[ENTRIES_USED] += max(2 * count, 1)
    for offset in range(count):
        entries[new_start + offset] = entries[start + offset]
        history.sums[new_start + offset] = history.sums[start + offset]
    return new_start


@numba.njit(inline="always")
def _move_to_row(start: int, count: int, entries: Array, rows: Array, history: History) -> int:
    """Copy a run to an unused row, and return its number."""
    row = history.counters[ROWS_USED]
    history.counters[ROWS_USED] += 1
    for entry in range(start, start + count):
        weight, action = unpack(entries[entry])
        column = min(action, rows.shape[1] - 1)
        rows[row, column], history.row_sums[row, column] = weight, history.sums[entry]
    return row


@numba.njit(inline="always")
def _entry_for(key: int, run: int, action: int, table: Array, entries: Array, history: History) -> int:
    """Return the place of a feature's weight for an action. A new one is made, at zero, unless there is no room."""
    start, count = unpack(max(run, 0))
    for entry in range(start, start + count):
        _, its_action = unpack(entries[entry])
        if its_action == action:
            return entry
    if history.counters[ENTRIES_USED] + BYTE > len(entries) or history.counters[FEATURES] == len(history.keys):
        return _NO_ROOM
    if count == 0:
        history.keys[history.counters[FEATURES]] = key
        history.counters[FEATURES] += 1
    if count & (count - 1) == 0:  # a run's room is a power of two, so this one is full
        start = _move_run(start, count, entries, history)
    entries[start + count], history.sums[start + count] = pack(0, action), 0
    put(table, key, pack(start, count + 1))
    return start + count


@step
def _adjust(key: int, action: int, change: int, table: Array, entries: Array, rows: Array, history: History) -> None:
    """Change one weight. When memory is full, only the known weights go on learning."""
    run = look_up(table, key)
    start, count = unpack(run)
    if run >= 0 and count >= LONG_RUN and history.counters[ROWS_USED] < len(rows):
        start = _move_to_row(start, count, entries, rows, history)
        count = 0
        put(table, key, pack(start, count))
    if count == 0:  # then `start` is the number of a row
        column = min(action, rows.shape[1] - 1)
        rows[start, column] += change
        history.row_sums[start, column] += change * history.counters[CLOCK]
        return
    entry = _entry_for(key, run, action, table, entries, history)
    if entry != _NO_ROOM:
        entries[entry] += pack(change, 0)
        history.sums[entry] += change * history.counters[CLOCK]


@step
def _reinforce(place: int, change: int, words: Array, model: Model, history: History, work: Workspace) -> None:
    """Add `change` to each weight that scored the action that led to the state at `place`."""
    state = work.states[place]
    word = words[work.states[state.previous].end]
    is_shift = state.kind == SHIFT
    is_choice = not is_shift or has_choice_of_tag(word)
    read_atoms(work.states, state.previous, words, work.atoms)
    for template in range(TEMPLATE_COUNT):
        key = feature_key(work.atoms, template)
        if key != NO_FEATURE and is_shift:
            _adjust(key, np.int64(ANY_SHIFT), change, model.table, model.entries, model.rows, history)
        if key != NO_FEATURE and is_choice:
            _adjust(key, state.action, change, model.table, model.entries, model.rows, history)
    for proposal in range(PROPOSALS):
        if is_shift and is_choice and word.proposals[proposal] == state.action + 1:
            level = word.sureness[proposal]
            model.sureness[level] += _SURENESS_STEP * change
            history.sureness_sums[level] += _SURENESS_STEP * change * history.counters[CLOCK]


@numba.njit(inline="always")
def _update(right: int, wrong: int, words: Array, model: Model, history: History, work: Workspace) -> None:
    """Update: weights += features(right derivation) − features(wrong derivation), back to where the two parted."""
    while right != wrong:
        for place, change in ((right, 1), (wrong, -1)):
            _reinforce(place, change, words, model, history, work)
        right, wrong = work.states[right].previous, work.states[wrong].previous


@compiled
def learn(words: Array, gold: Array, model: Model, history: History, work: Workspace, margin: int) -> int:
    """Parse one sentence whose right actions are `gold`, and return the number of updates.

    A wrong derivation is given `margin` when it leaves the right one, so the right one must win by that much.
    """
    states = work.states
    best = work.best
    idle = len(model.actions) - 1
    first, last = np.int64(EMPTY), np.int64(EMPTY + 1)  # not plain constants, for which numba would compile anew
    right, steps, updates = first, 0, 0
    history.counters[CLOCK] += 1
    while True:
        right_origin = right
        right_action = gold[steps] if steps < len(gold) else idle
        count = best_successors(first, last, words, model, work, _HOPELESS)
        steps += 1

        # Make the next beam, noting its right state and the one that leads.
        first = leader = last
        right = np.int64(_LOST)
        all_finished = True
        for rank in range(count):
            successor = best[rank]
            score = successor.score
            if successor.origin == right_origin and successor.action == right_action:
                right = last
            elif successor.origin == right_origin:
                score += margin
            advance(states, successor.origin, last, model.actions, successor.action, score)
            if score > states[leader].score:
                leader = last
            all_finished &= is_finished(states[last])
            last += 1

        if right == _LOST:  # start again, with the right state alone in the beam
            advance(states, right_origin, last, model.actions, right_action, np.int64(0))
            right = last
            first = last
            last = last + 1
        elif not all_finished:
            continue
        if right != leader:
            _update(right, leader, words, model, history, work)
            updates += 1
        if steps >= len(gold):
            return updates


@compiled
def _average_runs(runs: Array, model: Model, history: History, means: Averaged) -> int:
    """Fill `means` with those that do not round to zero, and return how many there are."""
    kept = 0
    width = model.rows.shape[1]
    for feature in range(len(runs)):
        start, count = unpack(runs[feature])
        for place in range(count if count > 0 else width):
            if count > 0:
                weight, action = divmod(model.entries[start + place], BYTE)
                total = history.sums[start + place]
            else:
                weight = model.rows[start, place]
                total = history.row_sums[start, place]
                action = place if place < width - 1 else ANY_SHIFT
            mean = round((weight - total / history.counters[CLOCK]) * SCALE)
            if mean != 0:
                means.actions[kept], means.weights[kept] = action, mean
                means.counts[feature] += 1
                kept += 1
    return kept


def averaged(model: Model, history: History) -> Averaged:
    """Return the mean of each feature's weights over all of training, times SCALE and rounded."""
    keys = np.sort(history.keys[: history.counters[FEATURES]])
    runs = keys.copy()
    counts = np.zeros(len(keys), np.uint8)
    replace_by_values(model.table, runs)
    most = len(model.entries) + model.rows.size
    actions, weights = np.empty(most, np.uint8), np.empty(most, np.int16)
    kept = _average_runs(runs, model, history, Averaged(keys, counts, actions, weights))
    return Averaged(keys[counts > 0], counts[counts > 0], actions[:kept], weights[:kept])


def averaged_sureness(model: Model, history: History) -> Array:
    """Return the same for the weights of the tagger's sureness."""
    means = model.sureness - history.sureness_sums / history.counters[CLOCK]
    return np.round(means * SCALE).astype(np.int32)
