"""Choosing the templates that a model learns from, by the names of features, groups, conjunctions and codes."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from conll05._support.errors import InputError, check_choice
from conll05._support.files import StrPath
from conll05.data import read_toml
from conll05.features.atoms import ATOMS, GROUPS, Atom
from conll05.features.atoms.bags import PROPERTY_ATOMS
from conll05.features.custom import RESERVED_NAMES, YOURS, Function, read_atoms, side_by_side, users_atom
from conll05.features.idle import IdleFeatures
from conll05.features.places import AT, WINDOW, Atoms
from conll05.features.templates import (
    CLASSIFICATION,
    EXTENDED_CLASSIFICATION,
    EXTENDED_IDENTIFICATION,
    IDENTIFICATION,
    NOMINAL,
    Template,
    groups_of,
)

CODES = read_toml("feature-codes.toml")  # the overview's types of feature, such as "aw:h"
_IN_WINDOW = AT + "window"  # asks for a feature of the unit itself, and of the two on each side
_PAIRS = "pairs"  # joins every two of the single features that are listed before it


class StageTemplates(NamedTuple):
    """The templates of each of the two stages."""

    identification: list[Template]
    classification: list[Template]

    def together(self) -> list[Template]:
        """Return those of both stages, for a model that has only one."""
        return list(dict.fromkeys(self.identification + self.classification))

    def atom_names(self) -> list[str]:
        """Return the atoms that must be computed, in order of first use."""
        return list(dict.fromkeys(name for template in self.together() for name in template))


def users_templates(atoms: Mapping[str, Atom]) -> list[Template]:
    """Return the templates of users' features: each alone, with the lemma, and with the phrase type and position."""
    names = [name for name, atom in atoms.items() if atom.is_users]
    return [(name, *more) for name in names for more in ((), ("lemma",), ("phrase_type", "position"))]


class FeatureSet:
    """The built-in features, and those of users' files and functions."""

    def __init__(self, files: Iterable[StrPath] = (), functions: Iterable[Function] = ()) -> None:
        files = [files] if isinstance(files, str | Path) else files
        self.files = [str(Path(file).resolve()) for file in files]
        self.functions = list(functions)
        self.custom: dict[str, Atom] = {}
        for file in dict.fromkeys(self.files):
            self._add(read_atoms(file), file)
        self._add([users_atom(function.__name__, function) for function in self.functions])
        self.atoms = Atoms(side_by_side(ATOMS, self.custom.values()))
        self.property_atoms = side_by_side(ATOMS | PROPERTY_ATOMS, self.custom.values())
        self.groups = [*GROUPS, *self.custom]
        self.idle = IdleFeatures()

    def _add(self, atoms: Iterable[Atom], path: StrPath | None = None) -> None:
        for atom in atoms:
            if atom.name in RESERVED_NAMES or atom.name in GROUPS:
                raise InputError(f"{atom.name!r} is the name of a built-in feature; choose another", path)
            if atom.name in self.custom:
                raise InputError(f"two of your features are named {atom.name!r}; rename one", path)
            self.custom[atom.name] = atom

    def __reduce__(self) -> tuple[Any, ...]:
        return FeatureSet, (self.files, self.functions)

    def custom_templates(self) -> list[Template]:
        """Return the labeler's templates that read a user's feature."""
        return users_templates(self.atoms)

    def templates(
        self, chosen: Iterable[str] = (), without: Iterable[str] = (), pos: str = "verb", extended: bool = False
    ) -> StageTemplates:
        """Return the `chosen` features, or each stage's usual ones; with the user's own; less those of `without`.

        The usual ones take in those of nouns and adjectives, by the `pos`, and those for `extended` pruning.
        """
        if chosen := list(chosen):
            listed = self._chosen(chosen)
            # A user's feature adds to any list. If the list names it, it is used only as the list says.
            named = {name for template in listed for name in template}
            unnamed = [template for template in self.custom_templates() if template[0] not in named]
            stages = [listed + unnamed, listed + unnamed]
        else:
            more = (NOMINAL if pos != "verb" else []) + self.custom_templates()
            stages = [
                IDENTIFICATION + (EXTENDED_IDENTIFICATION if extended else []) + more,
                CLASSIFICATION + (EXTENDED_CLASSIFICATION if extended else []) + more,
            ]
        for name in without:
            stages = [[template for template in stage if not self._uses(template, name)] for stage in stages]
        if not all(stages):
            raise InputError("no feature is left to learn from; choose more, or leave out fewer")
        return StageTemplates(*stages)

    def _features_by_name(self) -> dict[str, str]:
        """Map the names that recipes use to the atoms. A user's own feature wins over its built-in namesake."""
        return {name.removeprefix(YOURS): name for name in self.atoms}

    def _check(self, name: str) -> None:
        known = [*self.groups, *self._features_by_name()]
        check_choice("feature or group", name, dict.fromkeys(known))

    def _atom_called(self, feature: str) -> str:
        """Return the name of the atom that a recipe's feature stands for. The feature may name a place."""
        features = self._features_by_name()
        plain, at, place = feature.strip().partition(AT)
        check_choice("feature", plain, features)
        return self.atoms[features[plain] + at + place].name

    def _chosen(self, names: list[str]) -> list[Template]:
        """Return the templates that some names choose. A name is first a feature: `group:path` asks for the group."""
        features = self._features_by_name()
        templates: list[Template] = []
        for name in names:
            if name in CODES:
                templates += [(atom,) for atom in CODES[name]]
            elif name.endswith(_IN_WINDOW):
                plain = name.removesuffix(_IN_WINDOW)
                templates += [(self._atom_called(plain + place),) for place in ("", *(AT + unit for unit in WINDOW))]
            elif "+" in name or AT in name or name in features:
                templates.append(tuple(map(self._atom_called, name.split("+"))))
            elif name == _PAIRS:
                # An atom with no group is bookkeeping, and no feature of the papers.
                singles = [template[0] for template in dict.fromkeys(templates) if len(template) == 1]
                templates += combinations([single for single in singles if self.atoms[single].groups], 2)
            else:
                group = name.removeprefix("group:")
                self._check(group)
                templates += [(atom.name,) for atom in self.atoms.values() if group in atom.groups]
        if {"conjunctions", "group:conjunctions"} & set(names):
            alone = {name for template in templates for name in template} | {"wordless"}
            if "path" in alone:
                alone.add("compressed_path")  # the form in which the usual conjunctions take the path
            usual = IDENTIFICATION + CLASSIFICATION + self.custom_templates()
            templates += [template for template in usual if len(template) > 1 and alone.issuperset(template)]
        return list(dict.fromkeys(templates))

    def _uses(self, template: Template, name: str) -> bool:
        """Tell whether leaving a name out removes a template. It is first a group: `feature:path` is the feature."""
        if name in self.groups:
            return name in groups_of(template, self.atoms)
        name = name.removeprefix("feature:")
        if AT in name:
            return self._atom_called(name) in template
        self._check(name)
        unwanted = self._features_by_name().get(name)
        return any(atom.partition(AT)[0] == unwanted for atom in template)
