"""`RoleModel.decide` and `Labeler.frames_of`, for sentences that have one parse each."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, repeat
from typing import NamedTuple, TypeVar

import numpy as np

from conll05._support.memo import Memo
from conll05._support.progress import log
from conll05.core.frames import Frame, Sentence
from conll05.core.parsed import ParsedSentence
from conll05.core.properties import Properties
from conll05.features.arrays import DISAGREEMENT
from conll05.features.arrays.atoms import stand_in_for
from conll05.features.arrays.context import CandidateArrays
from conll05.features.arrays.forest import Forest
from conll05.features.arrays.notes import Notes
from conll05.features.atoms import Atom
from conll05.features.context import Target, targets_in
from conll05.features.events import Event, describe_event
from conll05.features.meanings import Meanings
from conll05.features.pruning import repaired
from conll05.inference.decoders import DECODERS, ilp
from conll05.inference.problem import Option
from conll05.models.arrays import reranker
from conll05.models.arrays.candidates import is_of_verb, local_options, questions_of
from conll05.models.arrays.constraints import are_usual
from conll05.models.arrays.decoding import decoded
from conll05.models.arrays.options import MOST_OPTIONS
from conll05.models.arrays.properties import is_of_role, properties_of
from conll05.models.decision import frame_of
from conll05.models.protoroles.classic.model import PropertyModel, core_labels
from conll05.models.role_model import RoleModel

Item = TypeVar("Item")
MANY = 12  # sentences: with fewer, setting up the arrays takes longer than they save
_SHARED_EVENTS = Memo(lambda event: event)  # the first of equal events stands for them all


def _atoms(model: RoleModel, properties: PropertyModel | None) -> list[Atom]:
    of_properties = properties.index.vocabulary.atoms.values() if properties else ()
    return [*model.members[0].vocabulary.atoms.values(), *of_properties]


def can_stand_in(model: RoleModel, properties: PropertyModel | None) -> bool:
    """Whether the models have only the usual parts."""
    recipe, member = model.recipe, model.members[0].settings
    return (
        len(model.members) == 1
        and member.pruner is repaired.PRUNER
        and member.reads_every_parse
        and member.labelling in ("two-stage", "one-stage")
        and not (recipe.parse_choice or recipe.cleanup)
        and recipe.combiner == "average"
        and DECODERS[recipe.decoder] is ilp.decode
        and are_usual(recipe.constraints)
        and all(is_of_verb(atom) or is_of_role(atom) or stand_in_for(atom) for atom in _atoms(model, properties))
    )


def agree(as_defined: Sequence[Sentence], by_arrays: Callable[[], Mapping[int, Sentence]]) -> bool:
    """Whether the stand-ins give some sentences what the definitions gave. If not, there is a warning."""
    with suppress(AttributeError):  # an edited definition may ask a bare target for its tree
        if all(sentence == as_defined[place] for place, sentence in by_arrays().items()):
            return True
    log.warning(DISAGREEMENT)
    return False


def _event_of(meanings: Meanings, target: Target) -> Event:
    return _SHARED_EVENTS[describe_event(target, meanings)]


def _used_up(items: list[Item]) -> Iterator[Item]:
    """Each is let go in turn. Python collects garbage when it has made many more objects than it has freed."""
    items.reverse()
    while items:
        yield items.pop()


class _Decided(NamedTuple):
    chosen: list[list[Option]]  # for each verb
    rolesets: list[str]
    properties: Iterator[Properties]  # of each core piece
    left_out: set[int]  # the parses in which a verb had too many options


class ArrayBatch:
    """Add sentences, and then ask for all their frames."""

    def __init__(self, model: RoleModel, properties: PropertyModel | None) -> None:
        self._model, self._properties = model, properties
        questions = [*questions_of(_atoms(model, properties)), *reranker.QUESTIONS]
        if properties:
            self._describe_event = partial(_event_of, properties.meanings)
            questions.append(self._describe_event)
        self._notes = Notes(questions)
        self._size = 0
        self._noted: dict[int, Sentence] = {}  # by their places
        self._without_verbs: list[int] = []

    def add(self, sentence: Sentence, parsed: ParsedSentence) -> None:
        """Its tree is not needed afterwards."""
        if not parsed.verbs:
            self._without_verbs.append(self._size)
        elif len(parsed.trees) == 1 and self._notes.add(targets_in(parsed, parsed.best_tree, self._model.lexicon)):
            self._noted[self._size] = sentence
        self._size += 1

    def frames(self) -> Iterator[tuple[int, tuple[Frame, ...]]]:
        """Each sentence's place and its frames, once. One that the arrays cannot hold is left out."""
        yield from zip(self._without_verbs, repeat(()))
        if not self._noted:
            return
        chosen, rolesets, properties, left_out = self._decided()
        self._notes.parses.clear()
        verbs = zip(_used_up(self._notes.targets), _used_up(chosen), rolesets, strict=True)
        for number, (place, sentence) in enumerate(self._noted.items()):
            frames = []
            for target, frame, roleset in islice(verbs, self._notes.verb_counts[number]):
                by_span = dict(zip(core_labels(frame), properties, strict=False))
                frames.append(frame_of(target, frame, roleset, sentence, by_span))
            if number not in left_out:
                yield place, tuple(frames)

    def _decided(self) -> _Decided:
        model, forest = self._model, Forest(self._notes)
        candidates = CandidateArrays.pruned(forest)
        options = local_options(model.members[0], candidates)
        has_too_many = np.diff(options.bounds) > MOST_OPTIONS
        options = options.only(~has_too_many[options.verb])
        if model.reranker:
            options = reranker.rescored(model.reranker, options, reranker.VerbContexts.of(forest))
        chosen = decoded(options, model.recipe)
        rolesets = model.senses.predict(self._notes.targets, chosen)
        properties: Iterator[Properties] = iter(())
        if self._properties:
            events = self._notes.answers(self._describe_event)
            properties = properties_of(self._properties, candidates, chosen, rolesets, events)
        return _Decided(chosen, rolesets, properties, set(forest.parse[has_too_many].tolist()))
