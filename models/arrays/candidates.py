"""`PrunedCandidates`, and the options that `LocalModel` finds among them."""

from collections.abc import Iterable, Sequence

import numpy as np

from conll05._support.compiling import Array
from conll05._support.strings import Strings
from conll05.features.arrays.atoms import markers, stand_in_for
from conll05.features.arrays.context import CandidateArrays
from conll05.features.arrays.verb_atoms import READ_NO_TREE, READ_THE_LEMMA, VERB_STAND_INS
from conll05.features.vocabulary import Encoded, Vocabulary
from conll05.models.arrays.options import OptionArrays, Verbs
from conll05.models.candidates import Outline
from conll05.models.local import LEAST_OPTION, LocalModel


def encode(rows: CandidateArrays, vocabulary: Vocabulary, names: Iterable[str]) -> Encoded:
    """Those of the named atoms that are of the verb, or have stand-ins."""
    encoded, forest = vocabulary.blank(len(rows)), rows.forest
    for name in names:
        atom, column = vocabulary.atoms[name], vocabulary.column[name]
        if atom.function in READ_NO_TREE:
            targets, of_verb = forest.by_lemma if atom.function in READ_THE_LEMMA else (forest.targets, slice(None))
            numbers = vocabulary.numbers_of(name, map(atom.function, targets), len(targets))
            encoded.first[:, column] = numbers[of_verb][rows.verb]
        elif of_verbs := VERB_STAND_INS.get(atom.function):
            encoded.first[:, column] = vocabulary.numbers_of_strings(name, of_verbs(forest))[rows.verb]
        elif stand_in := stand_in_for(atom):
            encoded.first[:, column] = vocabulary.numbers_of_strings(name, stand_in(rows))
    return encoded


def _kinds(rows: CandidateArrays) -> list[str]:
    parts = zip(markers(rows), rows.repair, rows.route, (rows.level > rows.group).tolist(), strict=True)
    return [
        marker + repair[:1] + ("↓" if "↓" in route else "") + ("↑" if is_far else "")
        for marker, repair, route, is_far in parts
    ]


class ArrayTable:
    """What a local model reads of a `CandidateTable`."""

    def __init__(self, arrays: CandidateArrays) -> None:
        self.arrays, self.verb_count, self.verb_of_row = arrays, len(arrays.forest.targets), arrays.verb

    def encode(self, vocabulary: Vocabulary, rows: Array, names: Sequence[str]) -> Encoded:
        return encode(self.arrays.only(rows), vocabulary, names)

    def outlines(self, rows: Array) -> Iterable[Outline]:
        wanted = self.arrays.only(rows)
        starts, ends, heads = (np.array([wanted.start, wanted.end, wanted.content]) - wanted.offset).tolist()
        return map(Outline, starts, ends, heads, _kinds(wanted))


def local_options(member: LocalModel, candidates: CandidateArrays) -> OptionArrays:
    """Each verb's possible arguments."""
    forest, names = candidates.forest, member.labels[1:]
    passed, probabilities = member.probabilities(ArrayTable(candidates), np.arange(len(candidates)))
    row, label = likely = np.nonzero(probabilities[:, 1:] > LEAST_OPTION)
    rows, probability = candidates.only(passed[row]), probabilities[:, 1:][likely].astype(float)
    start, end, head = np.array([rows.start, rows.end, rows.content]) - rows.offset
    verbs = Verbs(forest.position - forest.offset, [forest.lexicon.roles(target.lemma) for target in forest.targets])
    return OptionArrays(verbs, names, rows.verb, start, end, label, probability, head, Strings.of(_kinds(rows)))
