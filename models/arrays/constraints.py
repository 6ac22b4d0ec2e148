"""`inference/constraints.py`, when all the usual constraints apply."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from conll05._support.compiling import Array
from conll05._support.ragged import pairs
from conll05._support.strings import Strings
from conll05.core.roles import CONTINUATION, CORE, REFERENCE, role_of
from conll05.inference import constraints as usual
from conll05.models.arrays.options import OptionArrays

_USUAL = {
    usual.no_overlap,
    usual.not_over_verb,
    usual.unique_core,
    usual.reference,
    usual.continuation,
    usual.frame_roles,
}


def are_usual(constraints: Collection[str]) -> bool:
    """Whether these are just the constraints that are written out again here."""
    return {usual.CONSTRAINTS[name] for name in constraints} == _USUAL


@lru_cache(maxsize=1000)
def _core_bits(roles: frozenset[str]) -> int:
    """The core roles among some, as the bits of an integer."""
    return sum(1 << bit for bit, role in enumerate(sorted(CORE)) if role in roles)


def rules(rows: OptionArrays) -> tuple[Array, Array, Array]:
    """For each option: whether it is forbidden, its rivals, and the options of which it needs one, if there are any."""
    one, other = pairs(rows.verb, rows.bounds)
    start, end, size, names = rows.start, rows.end, len(rows.verb), Strings.of(rows.names)
    label, position = names[rows.label], rows.verbs.position[rows.verb]

    overlaps = (start[one] < end[other]) & (start[other] < end[one])
    repeats_core = names.is_one_of(*CORE)[rows.label[one]] & (rows.label[one] == rows.label[other])
    refers = label[one].is_one_of((REFERENCE + label)[other])
    continues = label[one].is_one_of((CONTINUATION + label)[other]) & (end[other] <= start[one])
    supporters = rows.sets(one, other, refers | continues, size)

    is_particle = label.is_one_of("C-V")
    needs_support = np.array([name.startswith((REFERENCE, CONTINUATION)) for name in rows.names])[rows.label]
    own_role = np.array([_core_bits(frozenset([role_of(name)])) for name in rows.names])[rows.label]
    forbidden = (own_role & ~np.array(list(map(_core_bits, rows.verbs.allowed)))[rows.verb]) > 0
    forbidden |= (start <= position) & (position < end)
    forbidden |= np.where(is_particle, start < position, needs_support & (supporters == 0))
    return forbidden, rows.sets(one, other, overlaps | repeats_core, size), np.where(is_particle, 0, supporters)
