"""`with_predicates`, `RoleModel.decide` and `Labeler.frames_of`, for sentences that have one parse each."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, repeat
from typing import Any, NamedTuple, TypeVar

import numpy as np

from conll05._support.ragged import any_of_each
from conll05.core.frames import Frame, Sentence
from conll05.core.properties import Properties
from conll05.core.spelling import treebank_words
from conll05.features.arrays.bare import TaggedTrees
from conll05.features.arrays.context import CandidateArrays
from conll05.features.arrays.events import describe_events
from conll05.inference.problem import Option
from conll05.models.arrays.candidates import local_options
from conll05.models.arrays.decoding import decoded
from conll05.models.arrays.options import MOST_OPTIONS
from conll05.models.arrays.predicates import predicates_in
from conll05.models.arrays.properties import properties_of
from conll05.models.arrays.reranker import VerbContexts, rescored
from conll05.models.decision import frame_of
from conll05.models.protoroles.classic.model import PropertyModel, core_labels
from conll05.models.role_model import RoleModel

Item = TypeVar("Item")


class PlainParse(NamedTuple):
    """A tree of which `is_plain` is true."""

    brackets: str
    is_given: bool  # by the user, and not yet brought to the Treebank's conventions
    verbs: Mapping[int, str] | None  # None to find them


def _used_up(items: list[Item]) -> Iterator[Item]:
    """Each is let go in turn. Python collects garbage when it has made many more objects than it has freed."""
    items.reverse()
    while items:
        yield items.pop()


class _Decided(NamedTuple):
    targets: list[Any]  # bare ones
    chosen: list[list[Option]]
    rolesets: list[str]
    properties: Iterator[Properties]  # of each core piece
    verb_counts: list[int]  # of each sentence
    is_held: list[bool]


def _decided(model: RoleModel, properties: PropertyModel | None, trees: TaggedTrees, verbs: dict[int, str]) -> _Decided:
    forest = trees.with_verbs(np.array(list(verbs)), list(verbs.values()), model.lexicon)
    candidates = CandidateArrays.pruned(forest)
    options = local_options(model.members[0], candidates)
    has_too_many = np.diff(options.bounds) > MOST_OPTIONS
    options = options.only(~has_too_many[options.verb])
    if model.reranker:
        options = rescored(model.reranker, options, VerbContexts.of(forest))
    targets, chosen = forest.targets.tolist(), decoded(options, model.recipe)
    rolesets = model.senses.predict(targets, chosen)
    found: Iterator[Properties] = iter(())
    if properties:
        events = describe_events(trees, forest, properties.meanings)
        found = properties_of(properties, candidates, chosen, rolesets, events)
    is_held = trees.is_held & ~any_of_each(has_too_many, forest.parse, len(trees.is_held))
    verb_counts = np.bincount(forest.parse, minlength=len(is_held))
    return _Decided(targets, chosen, rolesets, found, verb_counts.tolist(), is_held.tolist())


def frames_by_arrays(
    model: RoleModel, properties: PropertyModel | None, sentences: Sequence[Sentence], parses: Sequence[PlainParse]
) -> Iterator[tuple[Frame, ...] | None]:
    """Each sentence's frames, or None if the arrays cannot hold it."""
    words = [treebank_words(sentence.tokens) for sentence in sentences]
    trees = TaggedTrees.of([parse.brackets for parse in parses], words, [parse.is_given for parse in parses])
    named = [parse.verbs for parse in parses]
    are_inside = all(0 <= index < len(own) for verbs, own in zip(named, words, strict=True) for index in verbs or ())
    if not (trees and are_inside):  # the definitions will say what is wrong
        yield from repeat(None, len(sentences))
        return
    if not (verbs := predicates_in(trees, named, model.lexicon)):
        yield from (() if is_held else None for is_held in trees.is_held)
        return
    decided = _decided(model, properties, trees, verbs)
    each_verb = zip(_used_up(decided.targets), _used_up(decided.chosen), decided.rolesets, strict=True)
    for sentence, verb_count, is_held in zip(sentences, decided.verb_counts, decided.is_held, strict=True):
        frames = []
        for target, chosen, roleset in islice(each_verb, verb_count):
            by_span = dict(zip(core_labels(chosen), decided.properties, strict=False))
            frames.append(frame_of(target, chosen, roleset, sentence, by_span))
        yield tuple(frames) if is_held else None
