"""Telling a file from a built-in name, or from text, where an argument could be either."""

import os
from collections.abc import Collection

import click

from conll05._support.errors import OURS, ambiguous
from conll05.cli.parameters import typed, values_of
from conll05.formats.kinds import kind_named
from conll05.formats.readers import could_be_read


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
    if parameter in ("models", "predictions", "first", "second"):
        from conll05.study.predictions import NINETEEN, recorded_runs

        return [*recorded_runs(), NINETEEN, "baseline"]
    return ("bundled", "baseline") if parameter == "start" else ()


def settle_names(context: click.Context) -> None:
    """Ask which is meant where a name could be a file or one of ours, and take the mark off those that say."""
    for parameter in typed(context):
        name, settled = parameter.name or "", []
        for value in values_of(context, parameter) if parameter.type is click.STRING else ():
            bare = value.removeprefix(OURS).partition(":")[0]  # a syntax may follow a set
            is_marked = value.startswith(OURS)
            if bare.replace("-", "").isalnum() and (is_marked or os.path.exists(bare)) and bare in _our_names(name):
                if not is_marked and could_be_read(bare):
                    raise click.UsageError(ambiguous(bare))
                value = value.removeprefix(OURS)
            settled.append(value)
        if settled:
            context.params[name] = tuple(settled) if isinstance(context.params[name], tuple) else settled[0]


def read_text_as_a_file(context: click.Context) -> None:
    """Take TEXT for a file if it names one. Whoever types `label notes.csv` does not want the name labelled."""
    text = context.params.get("text") or "-"
    has_suffix = kind_named(text) or text.lower().endswith(".txt")
    is_like_a_file = has_suffix and len(text.split()) == 1 and "://" not in text
    if text != "-" and not context.params["paths"] and (os.path.exists(text) or is_like_a_file):
        if text.isalpha() or not text.strip("./"):
            raise click.UsageError(f"{text!r} is also a file or folder here; give -i {text} to read it")
        context.params.update(text=None, paths=(text,))
