"""`Reranker.rescore`, whose features must be spelled exactly as they are there."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from conll05._support.compiling import Array
from conll05._support.ragged import bounds_of, pairs
from conll05._support.strings import Strings, choose
from conll05.core.roles import VERB
from conll05.features.arrays.forest import Forest
from conll05.features.arrays.verb_atoms import clause
from conll05.features.atoms import verb as verb_atoms
from conll05.models.arrays.nbest import Frames, best_frames
from conll05.models.arrays.options import OptionArrays
from conll05.models.reranker import Reranker

Features = Iterator[tuple[Array, Strings]]  # a kind at a time: the frame that has each feature, and the feature


class VerbContexts(NamedTuple):
    """`VerbContext` for each verb, with all their neighbours end to end."""

    lemma: Strings
    voice: Strings
    roles: Strings
    clause: Strings
    verb: Array  # of each neighbour
    head: Array
    left_out: Strings

    @classmethod
    def of(cls, forest: Forest) -> "VerbContexts":
        nodes, steps = forest.nodes, forest.steps
        step, child = nodes.children(steps.parent)
        is_neighbour = (steps.level <= steps.group)[step] & (child != steps.below[step]) & nodes.is_phrase[child]
        step, child = step[is_neighbour], child[is_neighbour]
        tag = Strings.of([tag[:2] for tag in forest.tokens.tag_spelling[nodes.head[child]]])
        side = choose(nodes.start[child] < steps.position[step], " before in ", " after in ")
        left_out = "left out=" + nodes.label[child] + "-" + tag + side + nodes.label[steps.parent[step]]
        atoms = (verb_atoms.lemma, verb_atoms.voice, verb_atoms.frame_roles)
        lemma, voice, roles = (Strings.of(list(map(atom, forest.targets))) for atom in atoms)
        head = nodes.head[child] - nodes.offset[child]
        return cls(lemma, voice, roles, clause(forest), steps.verb[step], head, left_out)


class _Parts:
    """The arguments and the verb of each frame, left to right."""

    def __init__(self, rows: OptionArrays, frames: Frames, contexts: VerbContexts) -> None:
        frame, option = pairs(frames.verb, rows.bounds)
        is_taken = (frames.taken[frame] & rows.bit[option]) > 0
        self.holder, self.option = frame[is_taken], option[is_taken]  # without the verbs

        # The verbs are numbered after the options, and their label after the options' labels.
        positions, names = rows.verbs.position, [*rows.names, VERB]
        start, end = np.append(rows.start, positions), np.append(rows.end, positions + 1)
        number = np.append(rows.label, np.full(len(positions), len(rows.names)))
        label, kind = Strings.of(names)[number], rows.kind.followed_by(contexts.voice)

        frame = np.append(self.holder, np.arange(len(frames.verb)))
        part = np.append(self.option, len(rows.verb) + frames.verb)
        order = np.argsort(frame * (end.max() + 1) + start[part], kind="stable")
        self.frame, part = frame[order], part[order]
        self.start, self.end, self.label, self.typed = start[part], end[part], label[part], (label + ":" + kind)[part]
        rank = np.unique(names, return_inverse=True)[1]
        self.by_label = self.frame * len(names) + rank[number[part]]  # sorts each frame's parts by their labels
        self.is_adjunct = np.array([name[:2] == "AM" for name in names])[number[part]]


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


def _left_out(rows: OptionArrays, frames: Frames, contexts: VerbContexts) -> Features:
    neighbour, option = pairs(contexts.verb, rows.bounds)
    head = contexts.head[neighbour]
    holders = rows.sets(neighbour, option, (rows.start[option] <= head) & (head < rows.end[option]), len(contexts.verb))
    frame, neighbour = pairs(frames.verb, bounds_of(contexts.verb, len(rows.verbs)))
    is_left_out = (frames.taken[frame] & holders[neighbour]) == 0
    yield frame[is_left_out], contexts.left_out[neighbour[is_left_out]]


def _core_features(parts: _Parts, frames: Frames, contexts: VerbContexts) -> Features:
    of_verbs = (contexts.lemma, contexts.voice, contexts.roles, contexts.clause)
    lemma, voice, roles, around = (field[frames.verb] for field in of_verbs)
    core, count = np.flatnonzero(~parts.is_adjunct), len(frames.verb)
    frame, alphabetical = parts.frame[core], core[np.argsort(parts.by_label[core])]
    sequence = "core=" + parts.label[core].joined(frame, count, " ") + " & " + voice
    in_any_order = "roles=" + parts.label[alphabetical].joined(frame, count, " ")
    typed, lemma = "typed=" + parts.typed[core].joined(frame, count, " "), " & lemma=" + lemma
    with_verb = (sequence + lemma, sequence + " & frame=" + roles, sequence + " & clause=" + around)
    for feature in (sequence, *with_verb, in_any_order + lemma, typed, typed + lemma):
        yield np.arange(count), feature


def rescored(reranker: Reranker, rows: OptionArrays, contexts: VerbContexts) -> OptionArrays:
    """The options that some frame holds, with their new probabilities. A verb with no frame keeps what it had."""
    frames = best_frames(rows, reranker.size)
    parts, totals = _Parts(rows, frames, contexts), np.zeros(len(frames.verb))
    for features in (
        *(_pair_features(parts), _repeated_adjuncts(parts)),
        *(_left_out(rows, frames, contexts), _core_features(parts, frames, contexts)),
    ):
        for frame, feature in features:
            totals += np.bincount(frame, reranker.table.weights_of(feature), len(totals))
    scores = reranker.trust * frames.log_odds + totals

    highest = np.full(len(rows.verbs), -np.inf)
    np.maximum.at(highest, frames.verb, scores)
    powers = np.exp(scores - highest[frames.verb])
    probabilities = powers / np.bincount(frames.verb, powers)[frames.verb]
    marginals = np.minimum(np.bincount(parts.option, probabilities[parts.holder], len(rows.verb)), 1.0)
    probability = np.where(np.isfinite(highest)[rows.verb], marginals, rows.probability)
    return replace(rows, probability=probability).only(probability > 0)
