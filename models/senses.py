"""Choosing a verb's roleset among its lemma's own, from the arguments that were found for it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from conll05._support import archive
from conll05._support.ragged import owners_of, pairs
from conll05._support.strings import Strings
from conll05.core.roles import CORE
from conll05.features.context import Target
from conll05.inference.problem import Option
from conll05.models.choice import Choices, Schedule, Weights, WeightTable

SCHEDULE = Schedule(epochs=6, rate=0.25, damping=0.2, smallest=0.1)  # chosen on the development sets
_MANY = 30  # verbs: with fewer, setting up arrays takes longer than they save


def _argument_clues(target: Target, arguments: Sequence[Option]) -> list[str]:
    parse, clues = target.parse, []
    for argument in arguments:
        label, head = argument.label, parse.words[argument.head]
        clues.append(f"{label} opens={parse.tags[argument.start]}")
        if label in CORE and head:
            first, kind = parse.words[argument.start], parse.lexicon.noun_class(head)
            clues += [f"{label}={head}", f"{label} first={first}", f"{label} class={kind}"]
    return clues


def _particle_fit(wanted: str, particle: str | None, next_word: str | None) -> str:
    """Whether the sentence has the particle that a roleset wants."""
    if not wanted:
        return "none"
    return "found" if wanted == particle else "next" if wanted == next_word else "absent"


@cache
def _fit_features(rank: int, has_roles: bool, particle_fit: str | None, has_particle: bool) -> tuple[str, ...]:
    features = (f"rank={min(rank, 2)}", f"has the roles={has_roles}")
    return (*features, f"its particle={particle_fit} & any={has_particle}") if particle_fit else features


class _Evidence(NamedTuple):
    """What speaks for and against each of a verb's rolesets."""

    clues: list[str]  # a roleset has a weight of its own for each
    fits: list[tuple[str, ...]]  # of each roleset: weighed alike for every verb, even one that training never saw


def _evidence(target: Target, arguments: Sequence[Option]) -> _Evidence:
    parse, after = target.parse, target.index + 1
    in_tree = [] if target.particle is None else [target.particle]
    starts = [argument.start for argument in arguments if argument.label == "C-V"] or in_tree
    particle = parse.words[starts[0]] if starts else None
    next_word = parse.words[after] if after < len(parse.words) else "none"
    core = [argument.label for argument in arguments if argument.label in CORE]
    clues = [
        "",  # the roleset's own bias
        f"roles={' '.join(sorted(core))}",
        f"particle={particle or bool(in_tree)}",
        f"passive={target.passive}",
        f"next tag={parse.tags[after : after + 1]}",
        f"next={next_word}",
        *_argument_clues(target, arguments),
    ]
    fits, found = [], set(core)
    for rank, roleset in enumerate(parse.lexicon.rolesets[target.lemma].values()):
        fit = None if parse.wordless else _particle_fit(roleset["particle"], particle, next_word)
        fits.append(_fit_features(rank, found <= roleset["roles"].keys(), fit, bool(particle)))
    return _Evidence(clues, fits)


def sense_features(target: Target, arguments: Sequence[Option]) -> list[list[str]]:
    """The features of each of the verb's rolesets."""
    clues, fits = _evidence(target, arguments)
    names = target.parse.lexicon.rolesets[target.lemma]
    return [[f"{name} {clue}" for clue in clues] + list(fit) for name, fit in zip(names, fits, strict=True)]


@dataclass
class SenseModel:
    """A log-linear choice among a lemma's rolesets."""

    weights: Weights
    commonest: dict[str, str]  # each lemma's most frequent roleset in training: the baseline

    @cached_property
    def table(self) -> WeightTable:
        return WeightTable(self.weights)

    def predict(self, targets: Sequence[Target], arguments: Sequence[Sequence[Option]]) -> list[str]:
        """Each verb's roleset. A verb with no frame file is given sense 01."""
        listed = [target.parse.lexicon.rolesets.get(target.lemma) or [f"{target.lemma}.01"] for target in targets]
        senses = [next(iter(names)) for names in listed]
        if doubtful := [verb for verb, names in enumerate(listed) if len(names) > 1]:
            totals = iter(self._totals([targets[verb] for verb in doubtful], [arguments[verb] for verb in doubtful]))
            for verb in doubtful:
                total_of = dict(zip(listed[verb], totals, strict=False))
                senses[verb] = max(total_of, key=total_of.__getitem__)
        return senses

    def _totals(self, targets: Sequence[Target], arguments: Sequence[Sequence[Option]]) -> list[float]:
        """Σ weight[feature] for each roleset of each verb. For many, the rolesets' own features are not spelled out."""
        if len(targets) < _MANY:
            return self.table.totals(chain(*map(sense_features, targets, arguments)))
        names = [target.parse.lexicon.rolesets[target.lemma] for target in targets]
        clues: list[str] = []
        fits, bounds = [], [0]
        for evidence in map(_evidence, targets, arguments):
            clues += evidence.clues
            fits += evidence.fits
            bounds.append(len(clues))
        roleset, clue = pairs(owners_of(names), np.array(bounds))
        own = (Strings.of(list(chain(*names))) + " ")[roleset] + Strings.of(clues)[clue]
        distinct = set(fits)
        total_of = dict(zip(distinct, self.table.totals(distinct), strict=True))
        return (np.bincount(roleset, self.table.weights_of(own)) + [total_of[fit] for fit in fits]).tolist()

    def to_json(self) -> dict[str, Any]:
        return {"weights": archive.pack_weights(self.weights), "commonest": self.commonest}

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "SenseModel":
        return cls(archive.unpack_weights(content["weights"]), dict(content["commonest"]))


class SenseTrainer:
    """Gathers the verbs that have a choice of rolesets."""

    def __init__(self) -> None:
        self._choices = Choices()
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, target: Target, arguments: Sequence[Option], roleset: str) -> None:
        """Learn from a verb with its gold arguments."""
        names = target.parse.lexicon.rolesets.get(target.lemma, {})
        if len(names) > 1 and roleset in names:
            self._counts[target.lemma][roleset] += 1
            wanted = [float(name == roleset) for name in names]
            self._choices.add(sense_features(target, arguments), wanted, [0.0] * len(names))

    def fit(self, seed: int) -> SenseModel:
        commonest = {lemma: max(counts, key=counts.__getitem__) for lemma, counts in self._counts.items()}
        return SenseModel(self._choices.fit(SCHEDULE, seed), commonest)
