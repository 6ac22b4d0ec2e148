"""Choosing a model's three thresholds on development data. Each set is labelled once, and decoded at every setting."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from conll05._support.errors import InputError
from conll05._support.progress import progress
from conll05._support.tables import draw_table
from conll05.core.frames import Frame
from conll05.corpora import TEST_SETS, load_corpus
from conll05.evaluation import label_corpus, syntax_for
from conll05.models.decision import Decision
from conll05.models.role_model import RoleModel
from conll05.scoring.scorer import Score, percent
from conll05.study.caveats import warn_if_trained_on

DEVELOPMENT = ("dev01", "ewt-dev", "examples-dev", "everyday-dev", "wsj24:charniak", "wsj24:charniak,collins")
ROLE_THRESHOLDS = (0.3, 0.33, 0.36, 0.4, 0.43, 0.46)
ARGUMENT_THRESHOLDS = (0.6, 0.7, 0.8, 0.9, 1.0)
_NOISE = 0.1  # a smaller difference in the mean tells nothing


class _Verb(NamedTuple):
    gold: Frame
    decision: Decision


class Setting(NamedTuple):
    """Named as a recipe names them."""

    threshold: float
    pooled_threshold: float
    argument_threshold: float


def _score(model: RoleModel, verbs: Sequence[_Verb], threshold: float, argument_threshold: float) -> Score:
    recipe = replace(model.recipe, threshold=threshold, argument_threshold=argument_threshold)
    model = replace(model, recipe=recipe)
    score = Score()
    for gold, decision in verbs:
        chosen = model.decode(model.problem(decision.target, decision.problem.options))
        chosen = model.clean_up(decision.target, chosen, decision.problem.options)
        score.add([gold], [decision._replace(chosen=chosen).frame()])
    return score


def _figures(model: RoleModel, name: str, jobs: int | None) -> tuple[str, dict[Setting, float]]:
    """Return one set's parses, and its F1 at each setting: for everyday sentences, the share of wholly right frames."""
    corpus, _, syntax = (name, "", "") if Path(name).exists() else name.partition(":")
    if corpus in TEST_SETS:
        raise InputError(f"{corpus} is a test set; choose thresholds on development data")
    pos = None if model.recipe.pos == "all" else model.recipe.pos  # None takes whatever the set has
    sentences = load_corpus(corpus, pos=pos, scheme=model.recipe.scheme)
    warn_if_trained_on(model, corpus, sentences)
    with_one_parse: list[_Verb] = []
    with_several: list[_Verb] = []
    syntax = syntax or syntax_for(model.recipe, sentences)
    for sentence, parsed, decisions in label_corpus(model, sentences, syntax, jobs):
        verbs = with_several if len(parsed.trees) > 1 else with_one_parse
        verbs.extend(map(_Verb, sentence.frames, decisions))
    figures = {}
    for argument_threshold in progress(ARGUMENT_THRESHOLDS, f"Decoding {name}"):
        single, pooled = {}, {}
        for threshold in ROLE_THRESHOLDS:
            single[threshold] = _score(model, with_one_parse, threshold, argument_threshold)
            pooled[threshold] = _score(model, with_several, threshold, argument_threshold)
        for first, second in product(ROLE_THRESHOLDS, repeat=2):
            score = single[first] + pooled[second]
            figure = percent(score.perfect, score.propositions) if corpus.startswith("everyday") else score.overall.f1
            figures[Setting(first, second, argument_threshold)] = figure
    return syntax, figures


def _differences(first: Setting, second: Setting) -> int:
    """Count the thresholds in which two settings differ."""
    return sum(one != other for one, other in zip(first, second, strict=True))


def choose_thresholds(model: RoleModel, sets: Sequence[str] = DEVELOPMENT, jobs: int | None = 1) -> dict[str, Any]:
    """Return the setting with the best mean over the sets, each a name or NAME:SYNTAX; and the figures around it.

    Many settings are as good as the best, and the model's own stays if it is one of them. Otherwise the one that keeps
    the most clear arguments wins: F1 charges a wrong role twice, but a reader would rather have the argument.
    """
    if model.recipe.combiner != "average":
        raise InputError("thresholds can be chosen only for a model that decodes once, from averaged probabilities")
    parses, by_set = {}, {}
    for name in sets:
        parses[name], by_set[name] = _figures(model, name, jobs)
    means = {setting: mean(figures[setting] for figures in by_set.values()) for setting in by_set[sets[0]]}
    as_good = [setting for setting in means if means[setting] >= max(means.values()) - _NOISE]
    own = Setting(model.recipe.threshold, model.recipe.pooled_threshold, model.recipe.argument_threshold)
    best = min(as_good, key=lambda setting: (setting != own, setting.argument_threshold, -means[setting]))
    neighbours = [setting for setting in means if _differences(setting, best) <= 1]
    rows = [
        {**setting._asdict(), "mean": means[setting], **{name: figures[setting] for name, figures in by_set.items()}}
        for setting in sorted(neighbours, key=means.__getitem__, reverse=True)
    ]
    return {"best": best._asdict(), "settings": rows, "syntax": parses}


def format_thresholds(report: dict[str, Any]) -> str:
    """Return the table, and then the best setting as lines for a recipe."""
    lines = [f"{name} = {value}" for name, value in report["best"].items()]
    table = draw_table([row.values() for row in report["settings"]], list(report["settings"][0]), digits=2)
    parses = "; ".join(f"{syntax} for {name}" for name, syntax in report["syntax"].items())
    return "\n".join([table, f"Parses: {parses}", "", *lines])
