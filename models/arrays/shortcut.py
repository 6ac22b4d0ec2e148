"""When sentences are labelled as arrays, which gives the same results as the definitions do, only sooner."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from conll05._support.progress import log
from conll05.core.frames import Sentence
from conll05.features.arrays import DISAGREEMENT
from conll05.features.arrays.atoms import stand_in_for
from conll05.features.arrays.brackets import is_plain
from conll05.features.arrays.verb_atoms import needs_no_tree
from conll05.features.atoms import Atom
from conll05.features.pruning import repaired
from conll05.inference.decoders import DECODERS, ilp
from conll05.models.arrays.batch import PlainParse, frames_by_arrays
from conll05.models.arrays.constraints import are_usual
from conll05.models.arrays.properties import is_of_role
from conll05.models.protoroles.classic.model import PropertyModel
from conll05.models.role_model import RoleModel

MANY = 12  # sentences: with fewer, setting up the arrays takes longer than they save
Named = Sequence[Mapping[int, str] | None]  # each sentence's verbs, or None to find them


class Parts(NamedTuple):
    """What the shortcut needs of a labeler."""

    model: RoleModel
    properties: PropertyModel | None
    brackets: Callable[[Sequence[Sentence], Named], Iterator[tuple[str, str]]]  # each parse, and as users get it
    as_defined: Callable[[Sequence[Sentence], Named], list[Sentence]]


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
        and all(needs_no_tree(atom) or is_of_role(atom) or stand_in_for(atom) for atom in _atoms(model, properties))
    )


def _by_arrays(parts: Parts, sentences: Sequence[Sentence], named: Named) -> dict[int, Sentence]:
    trees = {place: found.tree for place, found in enumerate(sentences) if found.tree and is_plain(found.tree)}
    plain = {place: PlainParse(tree, True, named[place]) for place, tree in trees.items()}
    others = [place for place in range(len(sentences)) if place not in plain]
    parsed = parts.brackets([sentences[place] for place in others], [named[place] for place in others])
    for place, (brackets, as_written) in zip(others, parsed, strict=True):
        if is_plain(brackets):
            plain[place], trees[place] = PlainParse(brackets, False, named[place]), as_written
    held = [sentences[place] for place in plain]
    found = frames_by_arrays(parts.model, parts.properties, held, list(plain.values())) if held else ()
    return {
        place: replace(sentences[place], tree=trees[place], frames=frames)
        for place, frames in zip(plain, found, strict=True)
        if frames is not None
    }


def _agree(parts: Parts, sentences: Sequence[Sentence], named: Named) -> bool:
    as_defined = parts.as_defined(sentences, named)
    with suppress(AttributeError):  # an edited definition may ask a bare target for its tree
        if all(sentence == as_defined[place] for place, sentence in _by_arrays(parts, sentences, named).items()):
            return True
    log.warning(DISAGREEMENT)
    return False


class Shortcut:
    """Someone who edits a definition may well overlook its stand-in. So the two are compared, once."""

    def __init__(self) -> None:
        self._agree: bool | None = None

    def labelled(self, parts: Parts, sentences: Sequence[Sentence], named: Named) -> dict[int, Sentence]:
        """Those of the sentences that the arrays can take, under their places."""
        if len(sentences) < MANY or not can_stand_in(parts.model, parts.properties):
            return {}
        if self._agree is None:
            self._agree = _agree(parts, sentences[:MANY], named[:MANY])
        return _by_arrays(parts, sentences, named) if self._agree else {}
