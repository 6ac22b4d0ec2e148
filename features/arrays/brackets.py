"""`read_tree`, for many trees that are written plainly."""

import re
from typing import NamedTuple

import numpy as np

from conll05._support.compiling import Array
from conll05._support.limits import MAX_TREE_DEPTH

NO_NODE = -1  # picks the last row of the nodes, which is there for that
NONE = "none"  # what the atoms call a node or a token that is not there

# The readable atoms shorten a path by patterns, which take a phrase's label to be capitals alone.
_OPENING = r"\((?!(?:ROOT|TOP|NML|EDITED|META)\ )[A-Z]++\ (?=\()"
_LEAF = r"\((?!-NONE-\ )[^\s()]++\ [^\s()]++\)"
_PLAIN = re.compile(rf"(?={_OPENING})(?:(?:{_OPENING})*{_LEAF}\)*+\ ?+)+")
_LABEL = re.compile(r"\(([^ ]++)")


def is_plain(brackets: str) -> bool:
    """Whether a tree is written as `str` writes one, with no node that reading or `make_classic` would remove."""
    return brackets.count("(") == brackets.count(")") and bool(_PLAIN.fullmatch(brackets))


class Shapes(NamedTuple):
    """Each tree's root, then its children, and so on down; and a last row for no node.

    Positions count all the trees' tokens, with a spare before and after each tree's.
    """

    spelling: Array  # of each node's label
    parse: Array  # the number of its tree
    parent: Array
    start: Array
    end: Array


def read_shapes(trees: list[str]) -> Shapes | None:
    """None if one of them is not just one tree, or is too deep."""
    text = "".join(trees)
    characters = np.frombuffer(text.encode(errors="surrogatepass"), np.uint8)
    is_open = characters[(characters == ord("(")) | (characters == ord(")"))] == ord("(")
    depth = np.cumsum(np.where(is_open, 1, -1)) + ~is_open  # of the node that each bracket belongs to
    parse = np.cumsum(is_open & (depth == 1)) - 1
    if depth.min() < 1 or depth.max() > MAX_TREE_DEPTH or parse[-1] + 1 != len(trees):
        return None
    position = np.cumsum(~is_open & np.roll(is_open, 1)) + parse + 1  # a leaf's bracket closes just after it opens

    # Sorted by tree and by depth, the nth bracket that closes belongs with the nth that opens.
    keys = (parse * (MAX_TREE_DEPTH + 1) + depth) * len(depth) + np.arange(len(depth))
    order, closing_keys = np.argsort(keys[is_open]), np.sort(keys[~is_open])
    opening_keys = keys[is_open][order]
    opens, closes = opening_keys % len(depth), closing_keys % len(depth)
    parent = np.where(depth[opens] > 1, np.searchsorted(opening_keys, opening_keys - len(depth)) - 1, NO_NODE)
    spelling = np.array([*_LABEL.findall(text), NONE], object)[np.append(order, NO_NODE)]
    start, end = np.append(position[opens], 0), np.append(position[closes], 1)
    return Shapes(spelling, np.append(parse[opens], len(trees)), np.append(parent, NO_NODE), start, end)
