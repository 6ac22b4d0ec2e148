"""`pruning/repaired.py` and `_given.py`, for all the verbs of a forest at once. Their reasons are given there."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from conll05._support.compiling import Array
from conll05._support.ragged import any_of_each, pairs, ranges
from conll05.core.tree import PUNCTUATION
from conll05.features.arrays.brackets import NO_NODE
from conll05.features.arrays.forest import Forest
from conll05.features.pruning._climbing import FARTHEST
from conll05.features.pruning.repaired import DEEPEST_ATTACHMENT, DETACHABLE, JOINABLE, NEAR, NEVER_ARGUMENTS, STOPS

# Within a step, candidates come in this order, and the first to have a span keeps it.
_TURNS = 4
_SISTERS, _AROUND_A_SISTER, _TOO_HIGH, _WHOLE_SIDE = range(_TURNS)


class Sisters(NamedTuple):
    """Some sisters of the verbs' ancestors, step by step and from left to right."""

    step: Array
    node: Array

    def only(self, rows: Array | slice) -> "Sisters":
        return Sisters(self.step[rows], self.node[rows])


class Spans(NamedTuple):
    """Candidates, a row for each."""

    step: Array
    node: Array  # speaks for the span
    start: Array
    end: Array
    by_way_of: Array  # the path down to the node's parent, as in PP↓
    kind: Array  # how the span differs from the node, as in +PP
    order: Array

    def only(self, rows: Array) -> "Spans":
        return Spans(*(column[rows] for column in self))


class _Pruning:
    """Each method that yields is the function of that name in `repaired.py`."""

    def __init__(self, forest: Forest) -> None:
        self.targets, self.tokens, self.nodes, self.steps = forest.targets, forest.tokens, forest.nodes, forest.steps
        after_each = np.arange(len(self.tokens)) + 1
        self._after_last_word = np.maximum.accumulate(np.where(self.tokens.tag.is_one_of(*STOPS), 0, after_each))

    def _spans(
        self,
        sisters: Sisters,
        node: Array | None = None,
        start: Array | None = None,
        end: Array | None = None,
        by_way_of: Array | str = "",
        kind: Array | str = "",
        turn: int = _AROUND_A_SISTER,
    ) -> Spans:
        """A candidate for each sister. What is not given is the node's, and the node is the sister's."""
        node = sisters.node if node is None else node
        start, end = self.nodes.start[node] if start is None else start, self.nodes.end[node] if end is None else end
        by_way_of, kind = (np.full(len(node), np.asarray(text, object)) for text in (by_way_of, kind))
        order = (sisters.step * _TURNS + turn) * len(self.nodes.parent) + sisters.node
        return Spans(sisters.step, node, start, end, by_way_of, kind, order)

    def _trimmed(self, start: Array, end: Array) -> Array:
        return np.maximum(start + 1, self._after_last_word[end - 1])

    def sisters_but_conjuncts(self) -> Sisters:
        nodes, steps = self.nodes, self.steps
        first = np.maximum(nodes.first_child[steps.parent], steps.below - FARTHEST)
        near = Sisters(*ranges(first, np.minimum(nodes.after_children[steps.parent], steps.below + 1 + FARTHEST)))
        step, node = sisters = near.only(near.node != steps.below[near.step])
        is_alike = nodes.label[node].is_one_of(nodes.label[steps.below[step]])
        has_conjunction = any_of_each(nodes.is_a(node, "CC", "CONJP"), step, len(steps))
        is_coordination = (steps.level > 1) & has_conjunction & any_of_each(is_alike, step, len(steps))
        return sisters.only(~(is_coordination[step] & (is_alike | nodes.is_a(node, "CC"))))

    def children(self, sisters: Sisters) -> Iterator[Spans]:
        nodes = self.nodes
        owner, child = nodes.children(sisters.node)
        is_kept = nodes.is_phrase[child] & (nodes.child_count[sisters.node[owner]] > 1)
        sisters = sisters.only(owner[is_kept])
        yield self._spans(sisters, child[is_kept], by_way_of=nodes.spelling[sisters.node] + "↓")

    def attached_too_low(self, sisters: Sisters) -> Iterator[Spans]:
        nodes, node, above = self.nodes, sisters.node, np.full(len(sisters.node), "", object)
        for _ in range(DEEPEST_ATTACHMENT):
            goes_on = nodes.is_phrase[node]
            sisters, node, above = sisters.only(goes_on), node[goes_on], above[goes_on]
            above, last, start = above + nodes.spelling[node] + "↓", nodes.last_child[node], nodes.start[sisters.node]
            found = nodes.is_a(node, "NP", "ADJP", "ADVP", "VP") & nodes.is_a(last, *DETACHABLE)
            found &= nodes.start[last] > start
            yield self._spans(sisters.only(found), last[found], by_way_of=above[found])
            kind = "−" + nodes.spelling[node[found]] + "." + nodes.spelling[last[found]]
            yield self._spans(sisters.only(found), end=self._trimmed(start, nodes.start[last])[found], kind=kind)
            node = last

    def attached_too_high(self, phrases: Sisters) -> Iterator[Spans]:
        nodes, firsts, seconds = self.nodes, phrases.only(slice(-1)), phrases.only(slice(1, None))
        found = (firsts.step == seconds.step) & nodes.is_phrase[firsts.node] & nodes.is_a(seconds.node, *JOINABLE)
        second = seconds.node[found]
        yield self._spans(firsts.only(found), end=nodes.end[second], kind="+" + nodes.spelling[second], turn=_TOO_HIGH)

    def whole_side(self, phrases: Sisters) -> Iterator[Spans]:
        nodes, steps = self.nodes, self.steps
        sides = 2 * phrases.step + (phrases.node > steps.below[phrases.step])
        _, firsts, side, sizes = np.unique(sides, return_index=True, return_inverse=True, return_counts=True)
        first, last = phrases.node[firsts], phrases.node[firsts + sizes - 1]
        speaker = np.where(nodes.is_a(nodes.parent[first], "NP"), last, first)
        is_head = nodes.head[phrases.node] == nodes.head[nodes.parent[phrases.node]]
        speaker[side[is_head]] = phrases.node[is_head]
        start, end = nodes.start[first], nodes.end[last]
        yield self._spans(phrases.only(firsts), speaker, start, end, kind="+all", turn=_WHOLE_SIDE).only(sizes > 1)

    def punctuation(self, sisters: Sisters) -> Iterator[Spans]:
        start, end, count = self.nodes.start[sisters.node], self.nodes.end[sisters.node], self.tokens.count
        is_comma, opens, closes = (self.tokens.tag.is_one_of(tag) for tag in (",", "``", "''"))
        trimmed, unclosed = self._trimmed(start, end), count(opens, start, end) - count(closes, start, end)
        lacks_comma = self.nodes.is_a(sisters.node, "NP") & is_comma[end] & (count(is_comma, start, end) > 0)
        is_long = end - start > 1
        for kind, found, new_start, new_end in (
            ("−stop", trimmed < end, start, trimmed),
            ("+comma", (trimmed == end) & lacks_comma, start, end + 1),
            ("+quote", is_long & (unclosed < 0) & opens[start - 1], start - 1, end),
            ("+unquote", is_long & (unclosed > 0) & closes[end], start, end + 1),
            ("−quote", is_long & (opens | closes)[start], start + 1, end),
        ):
            yield self._spans(sisters.only(found), start=new_start[found], end=new_end[found], kind=kind)

    def particle(self, sisters: Sisters) -> Iterator[Spans]:
        nodes, node = self.nodes, sisters.node
        is_preposition = nodes.is_a(node, "PP") & ~nodes.is_phrase[nodes.first_child[node]]
        sisters = sisters.only(is_preposition & (nodes.child_count[node] > 1))
        targets = self.targets[self.steps.verb[sisters.step]]
        words = zip(self.tokens.spelling[nodes.start[sisters.node]], targets, strict=True)
        is_listed = [word in target.parse.lexicon.particles_of(target.lemma) for word, target in words]
        sisters = sisters.only(np.array(is_listed, bool))
        yield self._spans(sisters, nodes.first_child[sisters.node], by_way_of="PP↓")

    def repairs(self, sisters: Sisters) -> Iterator[Spans]:
        nodes, steps = self.nodes, self.steps
        phrases = sisters.only(~nodes.is_a(sisters.node, *PUNCTUATION))
        step, node = built = phrases.only(nodes.is_phrase[phrases.node])
        is_lowest, is_near = steps.level == 1, steps.level <= steps.group + NEAR
        follows_verb = is_lowest[step] & (node > steps.below[step])
        is_in_clause = (steps.level <= steps.group)[step] & nodes.is_a(node, "NP", "S")
        yield from self.punctuation(built)
        yield from self.children(built.only(follows_verb | nodes.is_a(node, "PP", "PRN") | is_in_clause))
        yield from self.attached_too_low(built.only(follows_verb))
        yield from self.particle(built.only(follows_verb))
        joins_pairs = is_lowest | (is_near & nodes.is_a(steps.parent, "S", "SINV"))
        yield from self.attached_too_high(phrases.only(joins_pairs[phrases.step]))
        joins_sides = is_lowest | (is_near & (nodes.is_a(steps.parent, "NP") | nodes.is_a(steps.below, "PRN")))
        yield from self.whole_side(phrases.only(joins_sides[phrases.step]))

    def candidates(self) -> Iterator[Spans]:
        sisters = self.sisters_but_conjuncts()
        yield self._spans(sisters.only(~self.nodes.is_a(sisters.node, *NEVER_ARGUMENTS)), turn=_SISTERS)
        yield from self.repairs(sisters)


def repaired(forest: Forest) -> Spans:
    """Each verb's candidates, in the readable pruner's order. Each span comes once, and none holds the verb."""
    spans = Spans(*map(np.concatenate, zip(*_Pruning(forest).candidates(), strict=True)))
    verb, position, width = forest.steps.verb[spans.step], forest.steps.position[spans.step], len(forest.tokens)
    rows = np.argsort(spans.order, kind="stable")
    rows = rows[((position < spans.start) | (spans.end <= position))[rows]]
    _, firsts = np.unique(((verb * width + spans.start) * width + spans.end)[rows], return_index=True)
    return spans.only(rows[np.sort(firsts)])


def _largest_constituents(forest: Forest, verb: Array, start: Array, end: Array) -> Array:
    nodes = forest.nodes
    span, node = pairs(forest.parse[verb], nodes.bounds)

    def is_inside(node: Array, span: Array) -> Array:
        return (start[span] <= nodes.start[node]) & (nodes.end[node] <= end[span])

    inside = is_inside(node, span)
    span, node = span[inside], node[inside]
    is_whole = (nodes.parent[node] == NO_NODE) | ~is_inside(nodes.parent[node], span)
    may_speak = is_whole & ~nodes.is_a(node, *PUNCTUATION)
    span, node = span[may_speak], node[may_speak]
    by_size = np.lexsort((nodes.start[node], nodes.end[node] - nodes.start[node], span))
    last_of_each = by_size[np.diff(span[by_size], append=len(verb)) > 0]
    largest = nodes.leaf_at[start]
    largest[span[last_of_each]] = node[last_of_each]
    return largest


def given(forest: Forest, verb: Array, start: Array, end: Array) -> Spans:
    """A candidate for each of some spans, none of which holds its verb."""
    nodes, steps, position = forest.nodes, forest.steps, forest.position[verb]
    node = _largest_constituents(forest, verb, start, end)
    above, by_way_of = nodes.parent[node], np.full(len(node), "", object)
    while (is_off_spine := (position < nodes.start[above]) | (nodes.end[above] <= position)).any():
        by_way_of[is_off_spine] = nodes.spelling[above[is_off_spine]] + "↓" + by_way_of[is_off_spine]
        above[is_off_spine] = nodes.parent[above[is_off_spine]]
    level = (steps.spine[verb] == above[:, None]).argmax(axis=1)
    step = np.searchsorted(steps.verb, verb) + level - 1
    return Spans(step, node, start, end, by_way_of, np.full(len(node), "", object), np.arange(len(node)))
