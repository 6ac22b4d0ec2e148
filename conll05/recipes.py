"""Reading recipes: small TOML files that say how to train and decode a labeler."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from conll05._support.errors import OURS, InputError, ambiguous, check_choice
from conll05._support.files import StrPath, read_lines
from conll05._support.settings import SettingError
from conll05.corpora import SETS
from conll05.data import FOLDER
from conll05.formats.readers import could_be_read
from conll05.models.settings import Member, Recipe, Source

__all__ = ["Member", "Recipe", "Source", "load_recipe", "recipe_names"]

_BUNDLED = FOLDER / "recipes"


def recipe_names() -> list[str]:
    """Return the names of the bundled recipes."""
    return sorted(path.stem for path in _BUNDLED.glob("*.toml"))


def _line_of(setting: str, lines: Sequence[str]) -> int | None:
    """Return the line where a setting is first given, outside a comment."""
    given = re.compile(rf"[^#]*\b{re.escape(setting)}\b\W*[=\]]")
    return next((number for number, line in enumerate(lines, 1) if given.match(line)), None)


def _read(path: Path) -> Recipe:
    lines = list(read_lines(path))
    try:
        return Recipe.from_json({"name": path.name.partition(".")[0], **tomllib.loads("".join(lines))})
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")  # "line 2, column 8)", or "end of document)"
        line = re.match(r"line (\d+)", place)
        raise InputError(f"not valid TOML: {cause}", path, int(line[1]) if line else len(lines)) from None
    except SettingError as error:
        raise InputError(error.cause, path, _line_of(error.setting, lines)) from None


def _beside(path: Path, source: Source) -> Source:
    """Return a recipe's source with its file's path, if the file lies beside the recipe. A bare name may be a set's."""
    if source.set.removeprefix(OURS) in SETS:
        if not source.set.startswith(OURS) and path.parent != _BUNDLED and could_be_read(path.parent / source.set):
            raise InputError(ambiguous(source.set), path)
        return replace(source, set=source.set.removeprefix(OURS))
    file = path.parent / source.set
    is_bare = str(file) in SETS  # `Path` drops the "./" that tells the file from the set
    return replace(source, set=f"./{file}" if is_bare else str(file)) if file.exists() else source


def load_recipe(name: StrPath = "default") -> Recipe:
    """Read a bundled recipe by name, or a file. A file's own data files are looked for beside it first."""
    path = Path(name)
    if name in recipe_names() or not (path.is_file() or path.suffix):
        check_choice("recipe", str(name), recipe_names())
        path = _BUNDLED / f"{name}.toml"
    recipe = _read(path)
    return replace(recipe, data=tuple(_beside(path, source) for source in recipe.data))
