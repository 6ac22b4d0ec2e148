"""Choosing a predicate's sense, or *roleset*, among its lemma's own, from the arguments that were found for it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from conll05._support import archive
from conll05._support.packed import packed
from conll05.core.roles import CORE
from conll05.features.context import Target
from conll05.inference.problem import Option
from conll05.models.choice import Choices, Schedule, Weights, total_weights

SCHEDULE = Schedule(epochs=6, rate=0.25, damping=0.2, smallest=0.1)  # chosen on the development sets


def _argument_clues(target: Target, arguments: Sequence[Option]) -> list[str]:
    parse = target.parse
    clues = []
    for argument in arguments:
        label = argument.label
        head = parse.words[argument.head]
        clues.append(f"{label} opens={parse.tags[argument.start]}")
        if label in CORE and head:
            first = parse.words[argument.start]
            kind = parse.lexicon.noun_class(head)
            clues += [f"{label}={head}", f"{label} first={first}", f"{label} class={kind}"]
    return clues


def _particle_fit(wanted: str, particle: str | None, next_word: str | None) -> str:
    """Tell whether the sentence has the particle that a roleset wants."""
    if not wanted:
        return "none"
    if wanted == particle:
        return "found"
    return "next" if wanted == next_word else "absent"


def sense_features(target: Target, arguments: Sequence[Option]) -> list[list[str]]:
    """Return the features of each of the predicate's rolesets.

    A roleset has a weight of its own for each *clue*, such as the head of the A1. How well it *fits* the arguments is
    weighed alike for every predicate, even one that training never saw.
    """
    parse = target.parse
    after = target.index + 1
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
    features = []
    roles = set(core)
    for rank, (name, roleset) in enumerate(parse.lexicon.rolesets[target.entry].items()):
        fit = [f"rank={min(rank, 2)}", f"has the roles={roles <= roleset['roles'].keys()}"]
        if not parse.wordless:
            fit.append(f"its particle={_particle_fit(roleset['particle'], particle, next_word)} & any={bool(particle)}")
        features.append([f"{name} {clue}" for clue in clues] + fit)
    return features


@dataclass
class SenseModel:
    """A log-linear choice among a lemma's rolesets."""

    weights: Weights
    commonest: dict[str, str]  # each lemma's most frequent roleset in training: the baseline

    def predict(self, targets: Sequence[Target], arguments: Sequence[Sequence[Option]]) -> list[str]:
        """Return each predicate's likeliest roleset, such as give.01. A lemma with no frame file is given sense 01."""
        listed = []
        choices: list[list[list[str]]] = []  # for each predicate and each of its rolesets, the features
        for target, chosen in zip(targets, arguments, strict=True):
            names = list(target.parse.lexicon.rolesets.get(target.entry, [f"{target.lemma}.01"]))
            listed.append(names)
            choices.append(sense_features(target, chosen) if len(names) > 1 else [[]])
        all_totals = total_weights(self.weights, choices)
        return [names[totals.index(max(totals))] for names, totals in zip(listed, all_totals, strict=True)]

    def to_json(self) -> dict[str, Any]:
        return {"weights": archive.pack_weights(self.weights), "commonest": self.commonest}

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "SenseModel":
        return cls(packed(archive.unpack_weights(content["weights"])), dict(content["commonest"]))


class SenseTrainer:
    """Gathers the predicates that have a choice of rolesets."""

    def __init__(self) -> None:
        self._choices = Choices()
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, target: Target, arguments: Sequence[Option], roleset: str) -> None:
        """Learn from a predicate with its gold arguments."""
        names = target.parse.lexicon.rolesets.get(target.entry, {})
        if len(names) > 1 and roleset in names:
            self._counts[target.entry][roleset] += 1
            wanted = [float(name == roleset) for name in names]
            self._choices.add(sense_features(target, arguments), wanted, [0.0] * len(names))

    def fit(self, seed: int) -> SenseModel:
        commonest = {lemma: max(counts, key=counts.__getitem__) for lemma, counts in self._counts.items()}
        return SenseModel(self._choices.fit(SCHEDULE, seed), commonest)
