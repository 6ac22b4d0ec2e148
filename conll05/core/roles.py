"""The role inventory: CoNLL-2005's names (A0, AM-TMP, R-A0), and later PropBank releases' (ARG0, ARGM-TMP, R-ARG0).

A *role* is a core role or an adjunct. A *label* is a role with any prefixes: R-A0 is a "who" that refers to the A0,
and C-A1 continues an A1 that something interrupted (Carreras and Màrquez 2005).
"""

from collections.abc import Callable
from functools import lru_cache

VERB = "V"
UNKNOWN = "?"  # in training data only: an argument, or perhaps one, whose role nobody gave
CONTINUATION, REFERENCE = "C-", "R-"

# What a core role means depends on the verb, but A0 is usually the agent and A1 the patient.
AGENT, PATIENT = "A0", "A1"
NUMBERED = (AGENT, PATIENT, "A2", "A3", "A4", "A5")
CORE = frozenset({*NUMBERED, "AA"})  # AA causes another to act: SHE walked the dog

# An adjunct means the same for every verb.
MODAL, NEGATION = "AM-MOD", "AM-NEG"
ADJUNCTS = {
    "AM-ADV": "adverbial",
    "AM-CAU": "cause",
    "AM-DIR": "direction",
    "AM-DIS": "discourse marker",
    "AM-EXT": "extent",
    "AM-LOC": "location",
    "AM-MNR": "manner",
    MODAL: "modal",
    NEGATION: "negation",
    "AM-PNC": "purpose",
    "AM-PRD": "secondary predication",
    "AM-REC": "reciprocal",
    "AM-TMP": "time",
}
# The roles that came after 2005: what each means, and the nearest that CoNLL-2005 has.
LATER_ROLES = {
    "AM-ADJ": ("describes the noun", "AM-ADV"),
    "AM-COM": ("companion", "AM-MNR"),
    "AM-CXN": ("part of a construction", "AM-ADV"),
    "AM-GOL": ("goal", "AM-DIR"),
    "AM-LVB": ("light verb", "AM-LVB"),  # the "took" of "took a walk", in the frame of "walk"
    "AM-PRP": ("purpose", "AM-PNC"),
    "AM-PRR": ("the true predicate", PATIENT),  # the "walk", in the frame of "took"
}
MEANINGS = ADJUNCTS | {role: meaning for role, (meaning, _) in LATER_ROLES.items()}


@lru_cache(maxsize=1024)
def split_label(label: str) -> tuple[str, str]:
    """Part the prefix from the role: C-R-A0 is ("C-R-", "A0")."""
    role = label.removeprefix(CONTINUATION).removeprefix(REFERENCE)
    return label[: len(label) - len(role)], role


@lru_cache(maxsize=1024)
def role_of(label: str) -> str:
    """Return the label without its prefixes: R-A0 gives A0."""
    return split_label(label)[1]


@lru_cache(maxsize=1024)
def is_core(label: str) -> bool:
    """Tell whether the label's role is a core one. True of A0, R-A0 and C-A0, though only A0 is `in CORE`."""
    return role_of(label) in CORE


def is_adjunct(label: str) -> bool:
    """Tell whether the label's role is an adjunct. True of AM-TMP and R-AM-TMP, and of kinds that `ADJUNCTS` lacks."""
    return role_of(label).startswith("AM")


# The marks that a parser may learn to put on phrases (Yi and Palmer 2005), and the labels that earn each.
PARSER_MARKS: dict[str, Callable[[str], bool]] = {"AN": is_core, "AM": is_adjunct}


def is_propbank(label: str) -> bool:
    """Tell whether a label is spelt as in later PropBank releases: true of ARG0 and R-ARGM-TMP."""
    return role_of(label).startswith("ARG")


def to_propbank(label: str) -> str:
    """Spell a label as later PropBank releases do: R-A0 gives R-ARG0."""
    prefix, role = split_label(label)
    return prefix + ("ARG" + role[1:] if role.startswith("A") else role)


def respelt(label: str) -> str:
    """Spell a later release's label as our own formats do: R-ARG0 gives R-A0, and ARGM-PRP gives AM-PRP."""
    prefix, role = split_label(label)
    return prefix + "A" + role[3:] if role.startswith("ARG") else label


@lru_cache(maxsize=1024)
def from_propbank(label: str) -> str:
    """Return the CoNLL-2005 label nearest to a later release's: ARG0 gives A0, and ARGM-PRP gives AM-PNC."""
    prefix, role = split_label(respelt(label).removesuffix("-DSP"))
    return prefix + (LATER_ROLES[role][1] if role in LATER_ROLES else role)
