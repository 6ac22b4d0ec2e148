"""`PrunedCandidates` for many verbs at once, made by the stand-ins of `features/arrays`."""

from collections.abc import Sequence

import numpy as np

from conll05._support.compiling import Array
from conll05.features.arrays.atoms import markers, stand_in_for
from conll05.features.arrays.context import CandidateArrays
from conll05.features.context import Target
from conll05.features.vocabulary import Encoded, Vocabulary
from conll05.models.candidates import Outline


class ArrayCandidates:
    """The table of the pruner `repaired`. A row becomes an object only for an atom that has no stand-in."""

    def __init__(self, targets: Sequence[Target]) -> None:
        self.targets, self.arrays = targets, CandidateArrays.of(targets)
        self.verb_count, self.verb_of_row = len(targets), self.arrays.verb

    def encode(self, vocabulary: Vocabulary, rows: Array, names: Sequence[str]) -> Encoded:
        wanted, numbers = self.arrays.only(rows), {}
        for atom in (vocabulary.atoms[name] for name in names if not vocabulary.atoms[name].is_users):
            if stand_in := stand_in_for(atom):
                numbers[atom.name] = vocabulary.numbers_of_strings(atom.name, stand_in(wanted))
            elif atom.scope == "target":
                values = map(atom.function, self.targets)
                numbers[atom.name] = vocabulary.numbers_of(atom.name, values, self.verb_count)[wanted.verb]
        others = [name for name in names if name not in numbers]
        encoded = vocabulary.encode(wanted.candidates, others) if others else vocabulary.blank(len(rows))
        for name, found in numbers.items():
            encoded.first[:, vocabulary.column[name]] = found
        return encoded

    def outlines(self, rows: Array) -> list[Outline]:
        wanted = self.arrays.only(rows)
        parts = zip(markers(wanted), wanted.repair, wanted.route, (wanted.level > wanted.group).tolist(), strict=True)
        kinds = [
            marker + repair[:1] + ("↓" if "↓" in route else "") + ("↑" if is_far else "")
            for marker, repair, route, is_far in parts
        ]
        starts, ends, heads = (np.array([wanted.start, wanted.end, wanted.content]) - wanted.offset).tolist()
        return list(map(Outline, starts, ends, heads, kinds))
