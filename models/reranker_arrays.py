"""`Reranker.rescore` for many verbs at once. It stands in for that, whose features it must spell exactly.

`tests/models/test_stand_ins.py` shows that the two agree.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import compress, pairwise

import numpy as np

from conll05._support.compiling import Array
from conll05._support.ragged import bounds_of, owners_of, pairs
from conll05._support.strings import Strings, choose
from conll05.core.roles import VERB
from conll05.inference import nbest_arrays
from conll05.inference.nbest_arrays import MOST_OPTIONS, Frames, OptionArrays
from conll05.inference.problem import Option, Problem
from conll05.models.reranker import Reranker, VerbContext

Features = Iterator[tuple[Array, Strings]]  # a kind at a time: the frame that has each feature, and the feature


class _Parts:
    """The arguments and the verb of each frame, left to right."""

    def __init__(self, rows: OptionArrays, frames: Frames, verbs: Sequence[VerbContext]) -> None:
        frame, option = pairs(frames.verb, rows.bounds)
        is_taken = (frames.taken[frame] & rows.bit[option]) > 0
        self.holder, self.option = frame[is_taken], option[is_taken]  # without the verbs

        # The verbs are numbered after the options.
        positions = np.array([problem.verb for problem in rows.problems])
        start, end = np.append(rows.start, positions), np.append(rows.end, positions + 1)
        labels = [*rows.labels, *[VERB] * len(verbs)]
        label, kind = Strings.of(labels), Strings.of([*rows.kinds, *[verb.voice for verb in verbs]])
        names = sorted(set(labels))
        rank = np.fromiter(map({name: rank for rank, name in enumerate(names)}.__getitem__, labels), np.int64)

        frame = np.append(self.holder, np.arange(len(frames.verb)))
        part = np.append(self.option, len(rows.verb) + frames.verb)
        order = np.argsort(frame * (end.max() + 1) + start[part])
        self.frame, part = frame[order], part[order]
        self.start, self.end, self.label, self.typed = start[part], end[part], label[part], (label + ":" + kind)[part]
        self.by_label = self.frame * len(names) + rank[part]  # sorts each frame's parts by their labels
        self.is_adjunct = np.array([name[:2] == "AM" for name in names])[rank[part]]


def _pair_features(parts: _Parts) -> Features:
    is_first = np.diff(parts.frame, prepend=-1) > 0
    before = np.arange(len(is_first)) - 1
    previous, previous_end = choose(is_first, "start", parts.typed[before]), np.where(is_first, 0, parts.end[before])
    yield parts.frame, "pair=" + previous + " " + parts.typed + choose(parts.start == previous_end, " touching", "")
    is_last = np.roll(is_first, -1)
    yield parts.frame[is_last], "pair=" + parts.typed[is_last] + " end"


def _repeated_adjuncts(parts: _Parts) -> Features:
    adjuncts = np.flatnonzero(parts.is_adjunct)
    _, same, counts = np.unique(parts.by_label[adjuncts], return_inverse=True, return_counts=True)
    repeated = adjuncts[counts[same] > 1]
    yield parts.frame[repeated], "repeated=" + parts.label[repeated]


def _left_out(rows: OptionArrays, frames: Frames, verbs: Sequence[VerbContext]) -> Features:
    verb = owners_of([context.neighbours for context in verbs])
    neighbours = [neighbour for context in verbs for neighbour in context.neighbours]
    neighbour, option = pairs(verb, rows.bounds)
    head = np.array([found.head for found in neighbours], np.int64)[neighbour]
    holders = rows.sets(neighbour, option, (rows.start[option] <= head) & (head < rows.end[option]), len(verb))
    frame, neighbour = pairs(frames.verb, bounds_of(verb, len(verbs)))
    is_left_out = (frames.taken[frame] & holders[neighbour]) == 0
    yield frame[is_left_out], Strings.of([found.left_out for found in neighbours])[neighbour[is_left_out]]


def _core_features(parts: _Parts, frames: Frames, verbs: Sequence[VerbContext]) -> Features:
    lemma, voice, roles, clause = (Strings.of(field)[frames.verb] for field in list(zip(*verbs, strict=True))[:4])
    core, count = np.flatnonzero(~parts.is_adjunct), len(frames.verb)
    frame, alphabetical = parts.frame[core], core[np.argsort(parts.by_label[core])]
    sequence = "core=" + parts.label[core].joined(frame, count, " ") + " & " + voice
    in_any_order = "roles=" + parts.label[alphabetical].joined(frame, count, " ")
    typed, lemma = "typed=" + parts.typed[core].joined(frame, count, " "), " & lemma=" + lemma
    with_verb = (sequence + lemma, sequence + " & frame=" + roles, sequence + " & clause=" + clause)
    for feature in (sequence, *with_verb, in_any_order + lemma, typed, typed + lemma):
        yield np.arange(count), feature


def _rescored(reranker: Reranker, problems: Sequence[Problem], verbs: Sequence[VerbContext]) -> Iterator[list[Option]]:
    rows = OptionArrays(problems)
    frames = nbest_arrays.best_frames(rows, reranker.size)
    parts, totals = _Parts(rows, frames, verbs), np.zeros(len(frames.verb))
    for features in (
        *(_pair_features(parts), _repeated_adjuncts(parts)),
        *(_left_out(rows, frames, verbs), _core_features(parts, frames, verbs)),
    ):
        for frame, feature in features:
            totals += np.bincount(frame, reranker.table.weights_of(feature), len(totals))
    scores = reranker.trust * frames.log_odds + totals

    highest = np.full(len(verbs), -np.inf)
    np.maximum.at(highest, frames.verb, scores)
    powers = np.exp(scores - highest[frames.verb])
    probabilities = powers / np.bincount(frames.verb, powers)[frames.verb]
    marginals = np.minimum(np.bincount(parts.option, probabilities[parts.holder], len(rows.verb)), 1.0)

    is_held = marginals > 0
    held = list(map(Option.with_probability, compress(rows.options, is_held.tolist()), marginals[is_held].tolist()))
    stretches = pairwise(bounds_of(rows.verb[is_held], len(verbs)).tolist())
    for problem, (first, last), has_frames in zip(problems, stretches, np.isfinite(highest).tolist(), strict=True):
        yield held[first:last] if has_frames else problem.options


def rescore_all(
    reranker: Reranker, problems: Sequence[Problem], verbs: Sequence[VerbContext], constraints: Collection[str]
) -> list[list[Option]]:
    """What `rescore` gives for each problem. It is called itself for those that the arrays cannot hold."""
    is_usual = nbest_arrays.knows(constraints)
    fits = [is_usual and 0 < len(problem.options) <= MOST_OPTIONS for problem in problems]
    rescored = _rescored(reranker, list(compress(problems, fits)), list(compress(verbs, fits)))
    return [
        next(rescored) if it_fits else reranker.rescore(problem, verb, constraints)
        for problem, verb, it_fits in zip(problems, verbs, fits, strict=True)
    ]
