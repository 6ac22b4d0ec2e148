"""The parser's states, and how an action leads from one to the next (Zhu et al. 2013).

A state is a stack of nodes and a queue of the words that are still to be shifted. Its record describes only the node
on top, and points to the state that has the rest of the stack, so the hypotheses of a beam share their history. To
point to a state or to its top node is to give its place in the array `states`.
"""

from typing import Any

import numba
import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import step
from conll05.parsers.builtin.transitions import FINISH, HEAD_LEFT, HEAD_RIGHT, MOST_UNARIES, SHIFT, UNARY

Record = Any  # an element of a structured array; compiled code reads its fields as attributes
EMPTY = 0  # the first state, which is all zeros. It also stands for a node that is not there.
STATE = np.dtype(
    [
        # How it was reached
        ("previous", np.int64),  # the state that the action was taken in
        ("action", np.int64),
        ("kind", np.int64),  # of that action
        ("score", np.int64),  # the sum over all the actions so far
        ("unaries", np.int64),  # how many unary actions came in a row
        # The nodes around the top one
        ("below", np.int64),
        ("left", np.int64),  # its left or only child
        ("right", np.int64),
        # The top node. The first three are as in `transitions.ACTION`.
        ("label", np.int64),
        ("family", np.int64),
        ("unfinished", np.int64),
        ("start", np.int64),
        ("end", np.int64),  # also where the queue begins
        ("head", np.int64),  # the position of its head word
        ("dependent", np.int64),  # the position of the head word of the child that joined last
        ("head_tag", np.int64),
        ("first_tag", np.int64),
        ("last_tag", np.int64),
    ]
)


@numba.njit(inline="always")
def is_finished(state: Record) -> bool:
    """Tell whether the parse is complete, and only idles until the others are."""
    return state.kind >= FINISH


@numba.njit(inline="always")
def can_shift(state: Record) -> bool:
    """Tell whether the next word may be shifted.

    Right sisters join first, so a phrase that has begun on its left sisters must be finished before a shift.
    """
    return not (state.unfinished and state.kind == HEAD_RIGHT)


@step
def can_reduce(top: Record, below: Record, third: Record, action: Record, at_end: bool) -> bool:
    """Tell whether a unary or binary action on the stack's top three nodes can still lead to a well-formed tree."""
    if action.kind == UNARY:
        is_empty = top.end == 0
        return not is_empty and not top.unfinished and top.label != action.label and top.unaries < MOST_UNARIES
    if top.below == EMPTY:
        return False
    head, dependent = (below, top) if action.kind == HEAD_LEFT else (top, below)
    if dependent.unfinished or (head.unfinished and head.family != action.family):
        return False
    if action.unfinished and (at_end or action.kind == HEAD_RIGHT):
        # The new node can only grow leftward, so it needs a finished node there.
        return below.below != EMPTY and not third.unfinished
    return True


@numba.njit(inline="always")
def _shift(new: Record) -> None:
    """Push the queue's first word, with the action's label as its tag."""
    position = new.end
    new.below, new.left, new.right = new.previous, EMPTY, EMPTY
    new.start = position
    new.end = position + 1
    new.head = new.dependent = position
    new.head_tag = new.first_tag = new.last_tag = new.label


@numba.njit(inline="always")
def _join(new: Record, left: Record, right: Record) -> None:
    """Make the top two nodes the children of a new one."""
    head, dependent = (left, right) if new.kind == HEAD_LEFT else (right, left)
    new.below, new.left, new.right = left.below, right.below, new.previous
    new.start, new.first_tag = left.start, left.first_tag
    new.head, new.head_tag = head.head, head.head_tag
    new.dependent = dependent.head


@step
def advance(states: Array, origin: int, place: int, actions: Array, number: int, score: int) -> None:
    """Write at `place` the state that action `number` leads to from state `origin`."""
    states[place] = states[origin]
    old, new, action = states[origin], states[place], actions[number]
    new.previous, new.action, new.kind, new.score = origin, number, action.kind, score
    if is_finished(new):
        return
    new.label, new.family, new.unfinished = action.label, action.family, action.unfinished
    new.unaries = old.unaries + 1 if action.kind == UNARY else 0
    if action.kind == SHIFT:
        _shift(new)
    elif action.kind == UNARY:
        new.left, new.right = origin, EMPTY
    else:
        _join(new, states[old.below], old)
