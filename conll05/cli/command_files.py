"""The files that a command reads and writes, so that none of the one is lost to the other."""

from collections.abc import Callable
from pathlib import Path

import click

from conll05._support.files import StrPath
from conll05._support.overwriting import STREAM
from conll05.cli import options
from conll05.cli.parameters import values_of

_IN_PLACE_OF_PRINTING = ("output", "html")  # with one of these, a command leaves standard output alone


def _as_given(path: str) -> list[StrPath]:
    return [path]


def _of_set(name: str) -> list[StrPath]:
    from conll05.corpora import SETS

    return [] if name in SETS else [name]


def _of_recipe(name: str) -> list[StrPath]:
    from conll05.recipes import load_recipe, recipe_names

    if name in recipe_names() or not Path(name).is_file():
        return []
    return [name, *(file for source in load_recipe(name).data for file in _of_set(source.set))]


def _of_results(folder: str) -> list[StrPath]:
    return [*Path(folder).glob("roles-*.json")]


def _of_parsers(names: str) -> list[StrPath]:
    from conll05.parsers.syntax import model_paths

    return [*model_paths(names)]


# The files that a parameter stands for, by its name. Any other parameter whose type is a path stands for that path.
_FILES_OF: dict[str, Callable[[str], list[StrPath]]] = {
    **dict.fromkeys(
        ("paths", "predicted", "predictions", "first", "second", "encoder", "models", "start", "cases", "name"),
        _as_given,
    ),
    **dict.fromkeys(("sets", "gold", "on", "data"), _of_set),
    **dict.fromkeys(("recipe", "names"), _of_recipe),
    **dict.fromkeys(("parser", "parsers", "syntax"), _of_parsers),
    "results": _of_results,
}


def files_written(context: click.Context) -> list[StrPath]:
    """Return the files that a command will write, with standard output if it prints."""
    written = [parameter for parameter in context.command.params if isinstance(parameter.type, options.Destination)]
    prints = not any(map(context.params.get, _IN_PLACE_OF_PRINTING))
    return [*(path for parameter in written for path in values_of(context, parameter)), *([STREAM] if prints else [])]


def files_read(context: click.Context) -> list[StrPath]:
    """Return the files that a command may read."""
    files: list[StrPath] = [STREAM]
    for parameter in context.command.params:
        is_read = isinstance(parameter.type, click.Path) and not isinstance(parameter.type, options.Destination)
        if files_of := _FILES_OF.get(parameter.name or "", _as_given if is_read else None):
            files += [file for value in values_of(context, parameter) for file in files_of(value)]
    if files.count(STREAM) > 2:  # one stands for whatever is redirected to the command
        raise click.UsageError("standard input (-) can be read only once; put the others in files")
    if context.params.keys() & {"model", "models"}:  # it labels, and so reads the bundled models
        from conll05._support.archive import BUNDLED

        files += BUNDLED.glob("*.zip")
    return files
