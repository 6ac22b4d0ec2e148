"""What a study can leave out: the groups and the single features that a model's templates use.

Names are read as a recipe's `without` reads them: a group before a single feature, which `feature:` asks for.
"""

from collections.abc import Callable, Collection, Mapping, Sequence

from conll05._support.errors import check_choice
from conll05.features.atoms import Atom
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
        in_use = [atoms[name] for name in atoms if atoms[name].groups and any(name in used for used in templates)]
        self._features = {atom.name: atom for atom in sorted(in_use, key=self._last_group)}

    def _last_group(self, atom: Atom) -> int:
        return max((self.groups.index(group) for group in atom.groups - {WORDS}), default=0)

    def _is_group(self, name: str) -> bool:
        return name in self._known_groups

    def units(self, by: str) -> list[str]:
        """The names of the groups, or of the single features."""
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
        """What must be left out, so that nothing remains but these. Conjunctions too stay only if they are named."""
        groups = set(filter(self._is_group, kept))
        features = {name.removeprefix(SINGLE) for name in kept if name not in groups}
        # Partial paths are cut from the path, and so are in its group too. They can be had without the whole of it.
        allowed = groups | {WORDS} | ({"path"} if "partial_path" in groups else set())
        out = [
            SINGLE + name
            for name, atom in self._features.items()
            if name not in features and not (atom.groups <= allowed and (atom.groups - {WORDS}) & groups)
        ]
        return tuple(sorted(out if CONJUNCTIONS in groups or CONJUNCTIONS not in self.groups else [*out, CONJUNCTIONS]))

    def keeper(self, without: Collection[str]) -> Callable[[Template], bool]:
        """Tells the templates that remain. A feature that is out takes with it every conjunction that uses it."""
        groups = set(filter(self._is_group, without))
        atoms = {self._features[name.removeprefix(SINGLE)].name for name in without if name not in groups}
        return lambda template: atoms.isdisjoint(template) and groups.isdisjoint(groups_of(template, self._atoms))
