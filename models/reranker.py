"""Joint re-ranking (Haghighi, Toutanova and Manning 2005): score whole frames, by what no one argument can show.

P(frame) ∝ exp(trust · the local model's log-odds + Σ weight[feature of the frame]), over the n best frames.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, pairwise
from typing import Any, NamedTuple

from conll05._support import archive
from conll05._support.packed import packed
from conll05.core.frames import Piece
from conll05.core.roles import VERB
from conll05.features.atoms import verb as verb_atoms
from conll05.features.context import Target
from conll05.inference.nbest import RankedFrame, best_frames
from conll05.inference.problem import Option, Problem
from conll05.models.choice import Choices, Schedule, Weights, normalised, total_weights

# These three were chosen on the development sets.
TRUST = 0.9  # the local log-odds are a little too sure of themselves
SHARPNESS = 4  # in training, one mistake fewer makes a frame e⁴ times as wanted
SCHEDULE = Schedule(epochs=2, rate=0.08, damping=1.0, smallest=0.05)

# The parts of the features' names, for the glossary. Two more, `lemma` and `clause`, are atoms.
FEATURE_MEANINGS = {
    "core": "The verb and its numbered roles from left to right, as in A0 V A1, joined with the voice.",
    "typed": "The same sequence with each phrase's kind, as in A0:NP V:active A2:PP-to.",
    "roles": "The verb and its numbered roles, in any order.",
    "frame": "The numbered roles that the verb's frame file allows.",
    "pair": "Two neighbours in the frame, with their kinds, and whether they touch. It has a start and an end.",
    "repeated": "An adjunct that the frame has more than once.",
    "left out": "A phrase of the verb's own clause that is in no argument: its type, head's tag, side and parent.",
}


class Neighbour(NamedTuple):
    """A phrase of the predicate's own clause. Leaving it out of the frame is a feature."""

    head: int
    left_out: str


class PredicateContext(NamedTuple):
    """What the re-ranker knows of the predicate, once the tree is gone."""

    entry: str
    lemma: str
    voice: str
    roles: str  # those of its frame file
    clause: str
    neighbours: tuple[Neighbour, ...]

    @classmethod
    def of(cls, target: Target) -> "PredicateContext":
        """Read it off the target's tree."""
        neighbours, tags = [], target.parse.tags
        for below, parent in pairwise(target.spine[: target.clause_level + 1]):
            for child in parent.children:
                if child is not below and child.children:
                    side = "before" if child.start < target.index else "after"
                    feature = f"left out={child.label}-{tags[child.head][:2]} {side} in {parent.label}"
                    neighbours.append(Neighbour(child.head, feature))
        voice, roles, clause = verb_atoms.voice(target), verb_atoms.frame_roles(target), verb_atoms.clause(target)
        return cls(target.entry, target.lemma, voice, roles, clause, tuple(neighbours))


@lru_cache(maxsize=2000)
def _spellings(core: tuple[str, ...]) -> tuple[str, str, str]:
    """Spell a sequence of core roles three ways: in order, as in "A0 V A2 A1"; sorted; and with their phrases."""
    labels = [typed.partition(":")[0] for typed in core]
    return f"core={' '.join(labels)}", f"roles={' '.join(sorted(labels))}", f"typed={' '.join(core)}"


def _core_features(context: PredicateContext, core: tuple[str, ...]) -> list[str]:
    """Return the features of a sequence of core roles, such as A0:NP V:active A2:PP-to."""
    in_order, in_any_order, typed = _spellings(core)
    sequence, lemma = f"{in_order} & {context.voice}", f" & lemma={context.lemma}"
    return [
        sequence,
        sequence + lemma,
        f"{sequence} & frame={context.roles}",
        f"{sequence} & clause={context.clause}",
        in_any_order + lemma,
        typed,
        typed + lemma,
    ]


def frame_features(context: PredicateContext, position: int, arguments: Sequence[Option]) -> list[str]:
    """Return the features of a whole frame, whose predicate is the token at `position`.

    They tell of neighbouring arguments, repeated adjuncts, phrases that no argument covers, and the core roles.
    """
    features, core, adjuncts = [], [], []
    predicate = (position, position + 1, VERB, 1.0, position, context.voice)
    previous, previous_end = "start", 0
    for start, end, label, _, _, kind in sorted([*arguments, predicate]):
        typed = f"{label}:{kind}"
        features.append(f"pair={previous} {typed} touching" if start == previous_end else f"pair={previous} {typed}")
        previous, previous_end = typed, end
        if label[:2] == "AM":
            adjuncts.append(label)
        else:
            core.append(typed)
    features.append(f"pair={previous} end")
    if len(adjuncts) > 1:
        features += [f"repeated={label}" for label in adjuncts if adjuncts.count(label) > 1]
    for head, left_out in context.neighbours:
        for argument in arguments:
            if argument.start <= head < argument.end:
                break
        else:
            features.append(left_out)
    return features + _core_features(context, tuple(core))


def marginals(options: Sequence[Option], frames: Sequence[RankedFrame], probabilities: Sequence[float]) -> list[Option]:
    """Return the options that some frame holds, each with the total probability of the frames that do."""
    totals = dict.fromkeys(options, 0.0)
    for frame, probability in zip(frames, probabilities, strict=True):
        for option in frame.options:
            totals[option] += probability
    return [option.with_probability(min(total, 1.0)) for option, total in totals.items() if total]


@dataclass
class Reranker:
    """A log-linear model over each predicate's `size` best frames."""

    weights: Weights
    trust: float
    size: int

    def scores(self, lists: Sequence[Sequence[RankedFrame]], targets: Sequence[Target]) -> list[list[float]]:
        """Score each frame of each target's n-best list: its trusted log-odds, plus the weights of its features."""
        features = [
            [frame_features(context, target.index, frame.options) for frame in frames]
            for frames, target, context in zip(lists, targets, map(PredicateContext.of, targets), strict=True)
        ]
        return [
            [self.trust * frame.log_odds + total for frame, total in zip(frames, totals, strict=True)]
            for frames, totals in zip(lists, total_weights(self.weights, features), strict=True)
        ]

    def nbest(self, target: Target, options: list[Option], constraints: Collection[str]) -> list[RankedFrame]:
        """Return the frames that are likeliest by the local model alone, and that obey the constraints."""
        problem = Problem(target.index, options, target.parse.lexicon.roles(target.entry))
        return best_frames(problem, constraints, self.size)

    def rescore(
        self, targets: Sequence[Target], options: Sequence[list[Option]], constraints: Collection[str]
    ) -> list[list[Option]]:
        """Give each option the total probability of the frames that hold it, so that parses can still be pooled."""
        lists = [self.nbest(target, own, constraints) for target, own in zip(targets, options, strict=True)]
        is_contested = [len(frames) > 1 for frames in lists]  # a lone frame is sure, whatever it scores
        scores = iter(self.scores(list(compress(lists, is_contested)), list(compress(targets, is_contested))))
        rescored = []
        for own, frames, has_rivals in zip(options, lists, is_contested, strict=True):
            probabilities = normalised(next(scores)) if has_rivals else [1.0]
            rescored.append(marginals(own, frames, probabilities) if frames else own)
        return rescored

    def to_json(self) -> dict[str, Any]:
        return {"weights": archive.pack_weights(self.weights), "trust": self.trust, "size": self.size}

    @classmethod
    def from_json(cls, content: dict[str, Any], size: int) -> "Reranker":
        return cls(packed(archive.unpack_weights(content["weights"])), float(content["trust"]), size)


class Example(NamedTuple):
    """A predicate to learn from. Its options must come from a local model that never saw it."""

    problem: Problem
    context: PredicateContext
    gold: Collection[Piece]
    place: int = 0  # in the corpus, so that the model does not depend on the order in which examples come


def closeness(frame: Iterable[Option], gold: Collection[Piece]) -> int:
    """Count a frame's right arguments, less its wrong ones."""
    return sum(1 if option.piece in gold else -1 for option in frame)


def fit_reranker(
    examples: Iterable[Example], constraints: Collection[str], size: int, seed: int, kinds: Sequence[str] = ()
) -> Reranker:
    """Learn the weights of some `kinds` of feature, or of all.

    The right frame is often not in the list, so those with the fewest mistakes stand in.
    """
    choices, wanted = Choices(), tuple(kinds) or ""
    for problem, context, gold, place in examples:
        frames = best_frames(problem, constraints, size)
        if len(frames) > 1:
            features = (frame_features(context, problem.verb, frame.options) for frame in frames)
            choices.add(
                alternatives=[[name for name in names if name.startswith(wanted)] for names in features],
                wanted=normalised([SHARPNESS * closeness(frame.options, gold) for frame in frames]),
                head_starts=[TRUST * frame.log_odds for frame in frames],
                place=place,
            )
    return Reranker(choices.fit(SCHEDULE, seed), TRUST, size)
