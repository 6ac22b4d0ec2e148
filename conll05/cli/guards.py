"""What every command is held to: no option is silently dropped, no name is mistaken, and no file is lost."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import wraps
from math import isfinite
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import click
from click.core import ParameterSource

from conll05._support.errors import OURS, ambiguous
from conll05._support.files import StrPath, write_text
from conll05._support.overwriting import STREAM, guarding
from conll05._support.plots import check_plot_path
from conll05.cli import options
from conll05.formats.kinds import kind_named
from conll05.formats.readers import could_be_read
from conll05.output_formats import FORMATS

_WITHOUT_PROPERTIES = [name for name, written in FORMATS.items() if not written.has_properties]
_IN_PLACE_OF_PRINTING = ("output", "html")  # with one of these, a command leaves standard output alone


def refuse_repeated_options(command: click.Command, arguments: list[str]) -> None:
    """Click would keep the last value of an option that takes one, and say nothing."""
    while isinstance(command, click.Group) and arguments and arguments[0] in command.commands:
        command, arguments = command.commands[arguments[0]], arguments[1:]
    parser = command.make_parser(click.Context(command, resilient_parsing=True))
    _, _, given = parser.parse_args(list(arguments))
    for option, times in Counter(given).items():
        if times > 1 and isinstance(option, click.Option) and not (option.multiple or option.is_flag):
            can_combine = "," in (option.metavar or "")
            remedy = "join them with commas" if can_combine else "run the command once for each"
            raise click.UsageError(f"{max(option.opts, key=len)} takes one value, but was given {times}; {remedy}")


class _Idle(NamedTuple):
    """Options that can have no effect `when` the command's other values are so. One that a command lacks is None."""

    options: tuple[str, ...]
    when: Callable[[Mapping[str, Any]], Any]
    because: str


def _goes_by_unit(given: Mapping[str, Any]) -> bool:
    has_other_runs = any(given[name] for name in ("without", "only", "learners", "parsers"))
    modes = given["modes"] or ([] if has_other_runs else ["leave-one-out"])
    return not {"leave-one-out", "cumulative", "alone"}.isdisjoint(modes)


_IDLE = (
    _Idle(("style",), lambda it: it["as_json"] and it["style"] != "json", "--json is a format too"),
    _Idle(("markdown", "latex"), itemgetter("as_json"), "--json is a format too"),
    _Idle(("jobs",), itemgetter("scheduler"), "the Dask cluster has its own workers"),
    _Idle(("model", "features", "properties"), lambda it: it["system"] == "baseline", "the baseline has no model"),
    _Idle(("pos", "scheme"), lambda it: it["system"] == "baseline", "the baseline has only 2005's verbs and roles"),
    _Idle(("features",), lambda it: it["system"] == "neural", "the neural system has no features"),
    _Idle(("properties",), itemgetter("no_properties"), "--no-properties leaves them out"),
    _Idle(("properties",), lambda it: it["format"] in _WITHOUT_PROPERTIES, "this format has no place for properties"),
    _Idle(("parser",), lambda it: it["input"] == "trees", "the input is parsed already"),
    _Idle(("encoding",), lambda it: it["text"] not in (None, "-"), "TEXT is no file"),
    _Idle(("syntax", "recipe", "pos"), lambda it: it["task"] not in (None, "roles"), "it is a setting of --task roles"),
    _Idle(("by",), lambda it: it["by"] and not _goes_by_unit(it), "it serves leave-one-out, cumulative and alone"),
    _Idle(("syntax", "jobs"), lambda it: it["names"] == (), "it is a setting of --run"),
    _Idle(("top",), lambda it: not it["role"] and (it["as_json"] or it["html"]), "JSON and pages have every feature"),
    _Idle(("parser", "properties", "no_properties", "encoding"), itemgetter("role"), "--role reads no text"),
    _Idle(("recipe",), itemgetter("start"), "--from goes on from a model, which has its own"),
    _Idle(("epochs",), itemgetter("first_stage"), "it is a setting of the first stage"),
    _Idle(("extra",), lambda it: it["first_stage"] and it["taught"], "it is a setting of the first two stages"),
)


def _typed(context: click.Context) -> list[click.Parameter]:
    """Return the parameters that the user gave, and that are not mere defaults."""
    sources = {parameter: context.get_parameter_source(parameter.name or "") for parameter in context.command.params}
    return [parameter for parameter, source in sources.items() if source is ParameterSource.COMMANDLINE]


def _refuse_idle_options(context: click.Context) -> None:
    given = defaultdict(lambda: None, context.params)
    for parameter in _typed(context):
        flag, value = max(parameter.opts, key=len), given[parameter.name or ""]
        if isinstance(value, float) and not isfinite(value):  # no range of click's stops NaN
            raise click.UsageError(f"{flag} must be a number, not {value}")
        for idle in _IDLE:
            if parameter.name in idle.options and idle.when(given):
                raise click.UsageError(f"{flag} would have no effect, since {idle.because}; leave one of them out")


def _reads_own_features(path: str) -> bool:
    from conll05.migrations import open_model

    with open_model(path, None) as content:
        return any(part.get("own_features") for part in content.get("members", [content]))


def _refuse_idle_features(context: click.Context) -> None:
    """Features are for training, or for a model that was trained with them. The bundled models read none."""
    given = context.params
    is_cached = "corpus" in given and not given.get("models")  # `protoroles evaluate` finds the model by its features
    if given.get("features") and given.keys() & {"model", "models"} and not is_cached:
        models = [given.get("model"), given.get("properties"), *given.get("models", ())]
        if not any(_reads_own_features(model) for model in models if model and os.path.isfile(model)):
            remedy = "train one with `conll05 train --features`, and name it with --model"
            raise click.UsageError(f"--features would have no effect, since no model here uses any; {remedy}")


def _our_names(parameter: str) -> Collection[str]:
    """Return the built-in names that a parameter takes, as well as files."""
    if parameter in ("sets", "gold", "on", "data"):
        from conll05.corpora import SETS

        return SETS
    if parameter in ("recipe", "names"):
        from conll05.recipes import recipe_names

        return [*recipe_names(), "bundled"]
    if parameter in ("cases", "name"):
        return ("train", "dev", "test", "phrasing")
    return ("bundled", "baseline") if parameter in ("models", "start") else ()


def _settle_names(context: click.Context) -> None:
    """Ask which is meant where a name could be a file or one of ours, and take the mark off those that say."""
    for parameter in _typed(context):
        name, settled = parameter.name or "", []
        for value in _values(context, parameter) if parameter.type is click.STRING else ():
            bare = value.removeprefix(OURS).partition(":")[0]  # a syntax may follow a set
            is_marked = value.startswith(OURS)
            if bare.replace("-", "").isalnum() and (is_marked or os.path.exists(bare)) and bare in _our_names(name):
                if not is_marked and could_be_read(bare):
                    raise click.UsageError(ambiguous(bare))
                value = value.removeprefix(OURS)
            settled.append(value)
        if settled:
            context.params[name] = tuple(settled) if isinstance(context.params[name], tuple) else settled[0]


def _read_text_as_a_file(context: click.Context) -> None:
    """Whoever types `label notes.csv` means the file, and not its name."""
    text = context.params.get("text") or "-"
    has_suffix = kind_named(text) or text.lower().endswith(".txt")
    is_like_a_file = has_suffix and len(text.split()) == 1 and "://" not in text
    if text != "-" and not context.params["paths"] and (os.path.exists(text) or is_like_a_file):
        if text.isalpha() or not text.strip("./"):
            raise click.UsageError(f"{text!r} is also a file or folder here; give -i {text} to read it")
        context.params.update(text=None, paths=(text,))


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
        ("paths", "predicted", "first", "second", "encoder", "models", "start", "cases", "name"), _as_given
    ),
    **dict.fromkeys(("sets", "gold", "on", "data"), _of_set),
    **dict.fromkeys(("recipe", "names"), _of_recipe),
    **dict.fromkeys(("parser", "parsers", "syntax"), _of_parsers),
    "results": _of_results,
}


def _values(context: click.Context, parameter: click.Parameter) -> Iterable[str]:
    value = context.params.get(parameter.name or "")
    return value if isinstance(value, tuple) else [value] if value else []


def _outputs(context: click.Context) -> list[StrPath]:
    written = [parameter for parameter in context.command.params if isinstance(parameter.type, options.Destination)]
    prints = not any(map(context.params.get, _IN_PLACE_OF_PRINTING))
    return [*(path for parameter in written for path in _values(context, parameter)), *([STREAM] if prints else [])]


def _inputs(context: click.Context) -> list[StrPath]:
    files: list[StrPath] = [STREAM]
    for parameter in context.command.params:
        is_read = isinstance(parameter.type, click.Path) and not isinstance(parameter.type, options.Destination)
        if files_of := _FILES_OF.get(parameter.name or "", _as_given if is_read else None):
            files += [file for value in _values(context, parameter) for file in files_of(value)]
    if files.count(STREAM) > 2:  # one stands for whatever is redirected to the command
        raise click.UsageError("standard input (-) can be read only once; put the others in files")
    if context.params.keys() & {"model", "models"}:  # it labels, and so reads the bundled models
        from conll05._support.archive import BUNDLED

        files += BUNDLED.glob("*.zip")
    return files


def guard_files(command: click.Command) -> click.Command:
    """Make a command, or each of a group's, check its options, and check and lock its outputs, before it starts.

    The text that a command returns goes to its --output, or is printed.
    """
    if isinstance(command, click.Group):
        for member in command.commands.values():
            guard_files(member)
    elif run := command.callback:

        @wraps(run)
        def guarded(**_: Any) -> None:
            context = click.get_current_context()
            _read_text_as_a_file(context)
            _refuse_idle_options(context)
            _settle_names(context)
            with guarding(_outputs(context), _inputs(context)):
                _refuse_idle_features(context)
                if context.params.get("plot"):
                    check_plot_path(context.params["plot"])
                given = dict(context.params)
                if "style" in given and given.pop("as_json", False):
                    given["style"] = "json"
                if (text := run(**given)) is not None:
                    write_text(given.get("output"), text.removesuffix("\n") + "\n")

        command.callback = guarded
    return command
