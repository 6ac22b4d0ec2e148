"""Trees as sequences of shift-reduce actions, and back (Sagae and Lavie 2005; Zhu et al. 2013).

    SHIFT tag          push the next word
    UNARY label        put a node over the top one
    HEAD_LEFT label    join the top two nodes; the left one has the head
    HEAD_RIGHT label   the same, but the right one has it
    FINISH             accept the one node that is left
    IDLE               wait for the beam's other parses to finish

A phrase is built outward from its head, two nodes at a time: first the right sisters, then the left. Until its last
child joins, it has an unfinished label such as NP*. So (NP (DT the) (JJ big) (NN dog)) is
SHIFT DT, SHIFT JJ, SHIFT NN, HEAD_RIGHT NP*, HEAD_RIGHT NP.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05._support.errors import InputError
from conll05.core.tree import Tree
from conll05.features.heads import mark_heads
from conll05.parsers.base import Words

SHIFT, UNARY, HEAD_LEFT, HEAD_RIGHT, FINISH, IDLE = range(6)
MOST_UNARIES = 3  # in a row
MOST_ACTIONS = 255  # an action's number is stored in a byte
MARK = "+"  # a finished phrase may have a mark after its label, as in NP+AN
_UNFINISHED = "*"
_UNKNOWN_PHRASE = "X"

# An action as the compiled search reads it.
ACTION = np.dtype(
    [
        ("kind", np.int64),
        ("label", np.int64),  # counted from 1, since the empty stack's is 0
        ("family", np.int64),  # the same for NP, NP* and NP+AN
        ("unfinished", np.int64),
    ]
)


class Action(NamedTuple):
    kind: int
    label: str = ""  # the tag or label of the node that it makes


def _parts(phrase: Tree, mark: str | None) -> list[Tree | Action]:
    """Return a phrase's children, and the actions that join them, in the order in which the parser comes to them."""
    finished = phrase.label + MARK + mark if mark else phrase.label
    if len(phrase.children) == 1:
        (child,) = phrase.children
        return [child] if child.label == finished else [child, Action(UNARY, finished)]
    head = phrase.head_child.rank
    unfinished = phrase.label + _UNFINISHED
    parts: list[Tree | Action] = [*phrase.children[: head + 1]]
    for sister in phrase.children[head + 1 :]:
        parts += [sister, Action(HEAD_LEFT, unfinished)]
    parts += [Action(HEAD_RIGHT, unfinished)] * head
    parts[-1] = Action(HEAD_RIGHT if head else HEAD_LEFT, finished)  # the last join finishes the phrase
    return parts


def derivation(tree: Tree, marks: Mapping[Tree, str] | None = None) -> list[Action]:
    """Return the actions that build a tree, with `marks` on some of its phrases. Its heads are found on the way."""
    mark_heads(tree)
    backwards = [Action(FINISH)]
    waiting: list[Tree | Action] = [tree]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Action):
            backwards.append(part)
        elif part.children:
            waiting += _parts(part, marks.get(part) if marks else None)
        else:
            backwards.append(Action(SHIFT, part.label))
    return backwards[::-1]


def _family(label: str) -> str:
    return label.rstrip(_UNFINISHED).partition(MARK)[0]


def _table(actions: Sequence[Action]) -> Array:
    labels = list(dict.fromkeys(action.label for action in actions))
    families = list(dict.fromkeys(map(_family, labels)))
    records = [
        (kind, labels.index(label) + 1, families.index(_family(label)), label.endswith(_UNFINISHED))
        for kind, label in actions
    ]
    return np.array(records, ACTION)


class Grammar:
    """The actions, numbered in order of kind. The first are the shifts, so a tag's number is also its action's."""

    def __init__(self, actions: Iterable[Sequence[int | str]]) -> None:
        self.actions = [Action(int(kind), str(label)) for kind, label in actions]
        kinds = [action.kind for action in self.actions]
        if kinds != sorted(kinds) or kinds[-2:] != [FINISH, IDLE] or kinds[0] != SHIFT or len(kinds) >= MOST_ACTIONS:
            raise InputError("the parser's actions are malformed")
        self.numbers = {action: number for number, action in enumerate(self.actions)}
        self.tags = [action.label for action in self.actions if action.kind == SHIFT]
        self.table = _table(self.actions)

    @classmethod
    def of(cls, derivations: Iterable[list[Action]], least: int) -> "Grammar":
        """Return the actions that occur at least `least` times, and those without which a search might not end."""
        counts = Counter(action for actions in derivations for action in actions)
        common = {action for action, count in counts.items() if count >= least}
        return cls(sorted(common | {Action(HEAD_LEFT, _UNKNOWN_PHRASE), Action(FINISH), Action(IDLE)}))

    def build(self, actions: Iterable[int], words: Words) -> Tree:
        """Return the tree that the actions with these numbers make of the words."""
        stack: list[list[Tree]] = []  # a finished node alone, or the children so far of an unfinished one
        position, last_joined = 0, ""
        for number in actions:
            kind, label = self.actions[number]
            if kind == SHIFT:
                stack.append([Tree(label, [], words[position], position)])
                position += 1
            elif kind == UNARY:
                stack[-1] = [Tree(label, stack[-1])]
            elif kind in (HEAD_LEFT, HEAD_RIGHT):
                children = stack.pop(-2) + stack.pop()
                last_joined = label
                stack.append(children if label[-1] == _UNFINISHED else [Tree(label, children)])
        root = stack[0]
        if len(root) > 1:
            return Tree(last_joined.rstrip(_UNFINISHED), root)
        return root[0] if root[0].children else Tree(_UNKNOWN_PHRASE, root)
