"""A verb's *linking*: which of its roles stands as its subject, which as its object, and which prepositions it takes.

A role's number does not tell. The object of "fined the driver" is A2, and the subject of "married a sailor" is A1.
`conll05 build linking` counts these places in the training corpora, and writes `data/linking.tsv`.
"""

from functools import cache, lru_cache
from typing import NamedTuple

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
    is_transitive: bool = False  # whether it mostly has an object


@cache
def _rows() -> dict[tuple[str, str], str]:
    """Return the rest of each row of the table, by its scheme and its roleset or lemma. A text needs few of them."""
    lines = (FOLDER / "linking.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t", 2) for line in lines if line.strip() and not line.startswith("#"))
    return {(scheme, name): rest for scheme, name, rest in rows}


def _linking_in(row: str) -> Linking:
    *cells, transitive = row.split("\t")
    subjects, objects, lone_subjects, prepositions = (tuple(cell.strip("-").split()) for cell in cells)
    return Linking(subjects, objects, lone_subjects, prepositions, transitive == "yes")


def sense_of(target: Target, roleset: str | None) -> Roleset:
    """Return what the frame files say of a roleset. A frame with none, as the baseline's, gets its lemma's first."""
    lexicon = target.parse.lexicon
    return lexicon.roleset(target.entry, roleset or next(iter(lexicon.rolesets.get(target.entry, ())), ""))


def is_a_measure(sense: Roleset, role: str) -> bool:
    """Tell whether a role says how much, so that it is no true object: "Prices rose *five percent*"."""
    is_extent = sense["themes"].get(role) == "extent" or sense["roles"].get(role, "").startswith("EXT")
    return role not in (AGENT, PATIENT) and is_extent


def linking_of(lemma: str, roleset: str | None, sense: Roleset) -> Linking:
    """Return a roleset's linking, or else its lemma's. `sense` is its entry in the frame files."""
    scheme = CLASSIC if sense["version"] == 1 else PROPBANK  # frames 1.0 number some senses in their own way
    return _linking(scheme, lemma, roleset or "", tuple(sense["roles"]))


@lru_cache(maxsize=10_000)
def _linking(scheme: str, lemma: str, roleset: str, roles: tuple[str, ...]) -> Linking:
    """Fill what the corpora do not show from the frame file: its first role is the subject, its second the object."""
    numbered = tuple(role for role in NUMBERED if role in roles) or (AGENT, PATIENT)
    row = _rows().get((scheme, roleset)) or _rows().get((ANY_SCHEME, lemma))
    learned = _linking_in(row) if row else Linking((), (), (), ())
    return learned._replace(
        subjects=learned.subjects or numbered[:1],
        objects=learned.objects or numbered[1:2],
        lone_subjects=learned.lone_subjects or numbered[:1],
    )
