"""A verb's *linking*: which of its roles stands as its subject, which as its object, and which prepositions it takes.

A role's number does not tell. The object of "fined the driver" is A2, and the subject of "married a sailor" is A1.
`conll05 build linking` counts these places in the training corpora, and writes `data/linking.tsv`.
"""

from functools import cache
from typing import NamedTuple

from conll05._support.files import read_lines
from conll05.core.frames import Predicate
from conll05.core.roles import AGENT, NUMBERED, PATIENT
from conll05.core.schemes import CLASSIC, PROPBANK
from conll05.data import FOLDER
from conll05.features.context import Target
from conll05.features.lexicon import Roleset

ANY_SCHEME = "any"  # of a row that pools all of a lemma's rolesets


class Linking(NamedTuple):
    """What stands around a verb in the active, the commonest first. The examples are for "break"."""

    subjects: tuple[str, ...]  # the roles of its subject, if it has an object too: A0
    objects: tuple[str, ...]  # A1
    lone_subjects: tuple[str, ...]  # the roles of its subject, if it has no object: A1
    prepositions: tuple[str, ...]  # those that open a numbered role in place of an object: into


@cache
def _table() -> dict[tuple[str, str], Linking]:
    """Return the learned linkings, by scheme and by roleset or lemma."""
    table = {}
    for line in read_lines(FOLDER / "linking.tsv"):
        if line.strip() and not line.startswith("#"):
            scheme, name, *cells = line.rstrip("\n").split("\t")
            table[scheme, name] = Linking(*(tuple(cell.split()) if cell != "-" else () for cell in cells))
    return table


def sense_of(target: Target, roleset: str | None) -> Roleset:
    """Return what the frame files say of a roleset. A frame with none, as the baseline's, gets its lemma's first."""
    lexicon = target.parse.lexicon
    return lexicon.roleset(target.entry, roleset or next(iter(lexicon.rolesets.get(target.entry, ())), ""))


def _from_frame_file(sense: Roleset) -> Linking:
    """Guess a rare verb's linking: its first role is its subject, and its second its object."""
    roles = [role for role in NUMBERED if role in sense["roles"]] or [AGENT, PATIENT]
    return Linking(tuple(roles[:1]), tuple(roles[1:2]), tuple(roles[:1]), ())


def linking_of(target: Target, predicate: Predicate) -> Linking:
    """Return the roleset's linking, or else the lemma's. What the corpora do not show comes from the frame file."""
    sense = sense_of(target, predicate.roleset)
    scheme = CLASSIC if sense["version"] == 1 else PROPBANK  # frames 1.0 number some senses in their own way
    guessed = _from_frame_file(sense)
    learned = _table().get((scheme, predicate.roleset or "")) or _table().get((ANY_SCHEME, target.lemma), guessed)
    return Linking(
        learned.subjects or guessed.subjects,
        learned.objects or guessed.objects,
        learned.lone_subjects or guessed.lone_subjects,
        learned.prepositions,
    )
