"""`PrunedCandidates` for many verbs at once, made by the stand-ins of `features/arrays`."""

from collections.abc import Iterable, Sequence

import numpy as np

from conll05._support.compiling import Array
from conll05.features.arrays.atoms import markers, stand_in_for
from conll05.features.arrays.context import CandidateArrays
from conll05.features.context import Target
from conll05.features.vocabulary import Encoded, Vocabulary
from conll05.models.candidates import Outline


class StandInCandidates:
    """The table of the pruner `repaired`. A row becomes an object only for an atom that has no stand-in."""

    def __init__(self, targets: Sequence[Target]) -> None:
        self.targets, self.arrays = targets, CandidateArrays.of(targets)
        self.verb_count, self.verb_of_row = len(targets), self.arrays.verb

    def encode(self, vocabulary: Vocabulary, rows: Array, names: Sequence[str]) -> Encoded:
        wanted, atoms = self.arrays.only(rows), [vocabulary.atoms[name] for name in names]
        stand_ins = {atom.name: stand_in for atom in atoms if (stand_in := stand_in_for(atom))}
        of_verb = [atom for atom in atoms if atom.scope == "target" and not atom.is_users]
        others = [atom.name for atom in atoms if atom.name not in stand_ins and atom not in of_verb]
        encoded = vocabulary.encode(wanted.candidates, others) if others else vocabulary.blank(len(rows))
        vocabulary.fill(encoded, of_verb, self.targets, wanted.verb)
        for name, stand_in in stand_ins.items():
            encoded.first[:, vocabulary.column[name]] = vocabulary.numbers_of_strings(name, stand_in(wanted))
        return encoded

    def outlines(self, rows: Array) -> Iterable[Outline]:
        wanted = self.arrays.only(rows)
        parts = zip(markers(wanted), wanted.repair, wanted.route, (wanted.level > wanted.group).tolist(), strict=True)
        kinds = [
            marker + repair[:1] + ("↓" if "↓" in route else "") + ("↑" if is_far else "")
            for marker, repair, route, is_far in parts
        ]
        starts, ends, heads = (np.array([wanted.start, wanted.end, wanted.content]) - wanted.offset).tolist()
        return map(Outline, starts, ends, heads, kinds)
