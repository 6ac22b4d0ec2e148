"""Refusing the options that would have no effect, so that none is dropped in silence."""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping
from math import isfinite
from operator import itemgetter
from typing import Any, NamedTuple

import click

from conll05.cli.parameters import typed
from conll05.output_formats import FORMATS

_WITHOUT_PROPERTIES = [name for name, written in FORMATS.items() if not written.has_properties]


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
    _Idle(("style",), lambda given: given["as_json"] and given["style"] != "json", "--json is a format too"),
    _Idle(("markdown", "latex"), itemgetter("as_json"), "--json is a format too"),
    _Idle(
        ("syntax", "jobs"),
        lambda given: given["predictions"] and not (given["model"] or given["models"] or given["system"]),
        "predictions are made already, and no --model is run",
    ),
    _Idle(("jobs",), itemgetter("scheduler"), "the Dask cluster has its own workers"),
    _Idle(
        ("model", "features", "properties"), lambda given: given["system"] == "baseline", "the baseline has no model"
    ),
    _Idle(
        ("pos", "scheme"), lambda given: given["system"] == "baseline", "the baseline has only 2005's verbs and roles"
    ),
    _Idle(("features",), lambda given: given["system"] == "neural", "the neural system has no features"),
    _Idle(("properties",), itemgetter("no_properties"), "--no-properties leaves them out"),
    _Idle(
        ("properties",), lambda given: given["format"] in _WITHOUT_PROPERTIES, "this format has no place for properties"
    ),
    _Idle(("parser",), lambda given: given["input"] == "trees", "the input is parsed already"),
    _Idle(("encoding",), lambda given: given["text"] not in (None, "-"), "TEXT is no file"),
    _Idle(
        ("syntax", "recipe", "pos"),
        lambda given: given["task"] not in (None, "roles"),
        "it is a setting of --task roles",
    ),
    _Idle(
        ("by",), lambda given: given["by"] and not _goes_by_unit(given), "it serves leave-one-out, cumulative and alone"
    ),
    _Idle(("syntax", "jobs"), lambda given: given["names"] == (), "it is a setting of --run"),
    _Idle(
        ("top",),
        lambda given: not given["role"] and (given["as_json"] or given["html"]),
        "JSON and pages have every feature",
    ),
    _Idle(("parser", "properties", "no_properties", "encoding"), itemgetter("role"), "--role reads no text"),
    _Idle(("recipe",), itemgetter("start"), "--from goes on from a model, which has its own"),
    _Idle(("epochs",), itemgetter("first_stage"), "it is a setting of the first stage"),
    _Idle(
        ("extra",), lambda given: given["first_stage"] and given["taught"], "it is a setting of the first two stages"
    ),
)


def refuse_idle_options(context: click.Context) -> None:
    """Refuse an option that the user gave, but that could have no effect."""
    given = defaultdict(lambda: None, context.params)
    for parameter in typed(context):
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


def refuse_idle_features(context: click.Context) -> None:
    """Refuse --features unless they are for training, or for a model that was trained with them."""
    given = context.params
    is_cached = "corpus" in given and not given.get("models")  # `protoroles evaluate` finds the model by its features
    if given.get("features") and given.keys() & {"model", "models"} and not is_cached:
        models = [given.get("model"), given.get("properties"), *given.get("models", ())]
        if not any(_reads_own_features(model) for model in models if model and os.path.isfile(model)):
            remedy = "train one with `conll05 train --features`, and name it with --model"
            raise click.UsageError(f"--features would have no effect, since no model here uses any; {remedy}")
