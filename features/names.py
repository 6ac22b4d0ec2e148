"""Keeping a user's feature apart from a built-in one of the same name.

Each release adds atoms, and someone may have a feature of that name already. Their file and their stored models must
go on meaning their own. So only version 1.0's names are refused, and a model file says which atoms are a user's.
"""

from collections.abc import Iterable, Mapping

from conll05.features.atoms import Atom

YOURS = "your."  # no function's name has a dot

_FIRST_ATOMS = """
auxiliary between broad_cluster clause clause_path cluster complement compressed_path content_ending content_tag
content_word distance domain entity far_functions first_tag first_word frame_roles governing_category governor
head_tag head_word inner_preposition last_tag last_word left_type left_word lemma length marker meeting_word
near_functions nearer_phrases noun_class open_quotes parent_type parent_word partial_path particle path phrase_type
position right_type right_word rule second_word stacked subcategorisation syntactic_frame tag_after tag_before
temporal_cue usual_role usual_role_after usual_role_inside verb_class verb_cluster verb_tag voice word_after
word_before wordless
"""
_FIRST_ROLE_ATOMS = """
animacy core_roles modality partner role role_function role_meaning roleset thematic_role verb_family
"""
# What version 1.0's labeler had, and its property model. These never grow.
FIRST_ATOMS = frozenset(_FIRST_ATOMS.split())
FIRST_PROPERTY_ATOMS = FIRST_ATOMS.union(_FIRST_ROLE_ATOMS.split())


def side_by_side(built_in: Mapping[str, Atom], users: Iterable[Atom]) -> dict[str, Atom]:
    """All the atoms by name. Where a user's `intent` meets the built-in one, it is called `your.intent`."""
    renamed = [atom._replace(name=YOURS + atom.name) if atom.name in built_in else atom for atom in users]
    return {**built_in, **{atom.name: atom for atom in renamed}}


def as_stored(atoms: Mapping[str, Atom], users_names: Iterable[str]) -> dict[str, Atom]:
    """The atoms as a model file means them. No built-in one ever answers to a name that was a user's."""
    meant = dict(atoms)
    for name in users_names:
        atom = atoms.get(YOURS + name) or atoms.get(name)
        if atom and atom.is_users:
            meant[name] = atom._replace(name=name)
        else:
            meant.pop(name, None)
    return meant
