"""What a study can leave out: the groups and the single features that a model's templates use.

Names are read as a recipe's `without` reads them: a group before a single feature, which `feature:` asks for.
"""

from collections.abc import Callable, Collection, Mapping, Sequence

from conll05._support.errors import check_choice
from conll05.features.atoms import Atom
from conll05.features.places import AT
from conll05.features.templates import Template, groups_of

SINGLE = "feature:"
CONJUNCTIONS = "conjunctions"
WORDS = "words"  # not a kind of feature, but a mark on those of any kind that read words


class Inventory:
    """`groups` gives the order, which is that of the papers. Features follow their groups."""

    def __init__(self, templates: Sequence[Template], atoms: Mapping[str, Atom], groups: Sequence[str]) -> None:
        self._atoms, self._known_groups = atoms, list(groups)
        used = {group for template in templates for group in groups_of(template, atoms)}
        self.groups = [group for group in groups if group in used]
        # An atom with no group is bookkeeping, and is never left out.
        read = {name.partition(AT)[0] for template in templates for name in template}
        in_use = [atom for name, atom in atoms.items() if atom.groups and name in read]
        self._features = {atom.name: atom for atom in sorted(in_use, key=self._last_group)}

    def _last_group(self, atom: Atom) -> int:
        return max((self.groups.index(group) for group in atom.groups - {WORDS}), default=0)

    def _is_group(self, name: str) -> bool:
        return name in self._known_groups

    def units(self, by: str) -> list[str]:
        """Return the names of the groups, or of the single features."""
        if by == "group":
            return self.groups
        return [SINGLE + name if self._is_group(name) else name for name in self._features]

    def named(self, names: str) -> tuple[str, ...]:
        """Read names that commas separate."""
        chosen = tuple(sorted({name.strip() for name in names.split(",")}))
        for name in chosen:
            if name.startswith(SINGLE):
                check_choice("feature of this study", name.removeprefix(SINGLE), self._features)
            elif self._is_group(name):  # leaving out what the recipe lacks would seem to show that it is useless
                check_choice("group of this study", name, self.groups)
            else:
                check_choice("feature group or feature", name, dict.fromkeys([*self.groups, *self._features]))
        return chosen

    def all_but(self, kept: Collection[str]) -> tuple[str, ...]:
        """Return what must be left out, so that nothing remains but these.

        Conjunctions too stay only if they are named.
        """
        groups = set(filter(self._is_group, kept))
        features = {name.removeprefix(SINGLE) for name in kept if name not in groups}
        # Partial paths are cut from the path, and so are in its group too. They can be had without the whole of it.
        allowed = groups | {WORDS} | ({"path"} if "partial_path" in groups else set())
        out = []
        for name, atom in self._features.items():
            is_of_kept_groups = atom.groups <= allowed and not groups.isdisjoint(atom.groups - {WORDS})
            if name not in features and not is_of_kept_groups:
                out.append(SINGLE + name)
        if CONJUNCTIONS in self.groups and CONJUNCTIONS not in groups:
            out.append(CONJUNCTIONS)
        return tuple(sorted(out))

    def keeper(self, without: Collection[str]) -> Callable[[Template], bool]:
        """Return a test of whether a template remains. A feature that is out takes its conjunctions with it.

        It is out wherever it is read: `last_word` takes `last_word@-1`.
        """
        groups = set(filter(self._is_group, without))
        atoms = {self._features[name.removeprefix(SINGLE)].name for name in without if name not in groups}

        def remains(template: Template) -> bool:
            features = (name.partition(AT)[0] for name in template)
            return atoms.isdisjoint(features) and groups.isdisjoint(groups_of(template, self._atoms))

        return remains
