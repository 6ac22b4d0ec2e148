"""`PropertyModel.of_decisions`. The atoms of roles are run as they are, on fillers that have no trees."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from conll05.core.properties import Properties
from conll05.features.arrays.bare import BareParse, BareTarget
from conll05.features.arrays.context import CandidateArrays
from conll05.features.atoms import Atom
from conll05.features.atoms.role import ROLE_ATOMS, role_and_span
from conll05.features.events import Event
from conll05.features.lexicon import Roleset
from conll05.features.meanings import Meanings
from conll05.inference.problem import Option
from conll05.models.arrays.candidates import encode
from conll05.models.protoroles.classic.model import PropertyModel, core_labels


@dataclass(slots=True)
class _BarePhrase:
    parse: BareParse
    start: int
    end: int
    content: int


@dataclass(slots=True)
class _BareFiller:
    target: BareTarget
    phrase: _BarePhrase
    before: bool
    role: str
    roleset: str
    frame: Sequence[Option]
    sense: Roleset
    event: Event
    meanings: Meanings


def is_of_role(atom: Atom) -> bool:
    return ROLE_ATOMS.get(atom.name) == atom


def properties_of(
    model: PropertyModel,
    candidates: CandidateArrays,
    chosen: Sequence[list[Option]],
    rolesets: Sequence[str],
    events: Sequence[Event],
) -> Iterator[Properties]:
    """Those of each core piece of each verb, in order."""
    forest, vocabulary = candidates.forest, model.index.vocabulary
    roles: list[str] = []
    places: list[int] = []  # three for each filler: its verb, its start and its end
    for verb, frame in enumerate(chosen):
        for own_span, label in core_labels(frame).items():
            role, span = role_and_span(label, own_span, frame)
            roles.append(role)
            places += (verb, *span)
    verbs, start, end = np.array(places, np.int64).reshape(-1, 3).T
    rows = candidates.beside(verbs, start + forest.offset[verbs], end + forest.offset[verbs])
    encoded = encode(rows, vocabulary, vocabulary.atoms)

    atoms = list(filter(is_of_role, vocabulary.atoms.values()))
    functions, values = [atom.function for atom in atoms], []
    targets, meanings = forest.targets.tolist(), model.meanings
    senses = [forest.lexicon.roleset(target.lemma, roleset) for target, roleset in zip(targets, rolesets, strict=True)]
    extents = zip(*(np.array([rows.start, rows.end, rows.content]) - rows.offset).tolist(), strict=True)
    for verb, role, extent, before in zip(verbs.tolist(), roles, extents, rows.before.tolist(), strict=True):
        target, frame = targets[verb], chosen[verb]
        phrase = _BarePhrase(target.parse, *extent)
        filler = _BareFiller(target, phrase, before, role, rolesets[verb], frame, senses[verb], events[verb], meanings)
        values += [function(filler) for function in functions]
    for number, atom in enumerate(atoms):
        numbers = vocabulary.numbers_of(atom.name, values[number :: len(atoms)], len(rows))
        encoded.first[:, vocabulary.column[atom.name]] = numbers

    return model.named(model.probabilities_from(model.index.transform(encoded)))
