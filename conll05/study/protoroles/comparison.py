"""Two systems' recorded reports side by side, in Markdown."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from conll05._support.errors import InputError
from conll05._support.files import StrPath, read_lines
from conll05._support.tables import draw_table
from conll05.models.protoroles.data import Pair, gold_labels, load_pairs, with_words
from conll05.scoring.bootstrap import f1_of, format_p, paired
from conll05.scoring.properties import outcomes
from conll05.study.protoroles.report import PUBLISHED_END_TO_END, PUBLISHED_GOLD, Report, units_of

_DISAGREEMENTS = 8  # arguments that are quoted
_SHORT = 16  # the most words in a quoted sentence
_SETTINGS_HEADERS = ["Gold", "Arguments predicted, lenient", "strict", "All predicted, lenient", "strict"]


def read_report(path: StrPath) -> Report:
    """Read a file that `conll05 protoroles evaluate --json` wrote."""
    try:
        report = json.loads("".join(read_lines(path)))
        if all(scores["predictions"] for _, scores in units_of(report)):
            return report
    except (json.JSONDecodeError, KeyError, TypeError):
        pass
    raise InputError("not a report; write one with `conll05 protoroles evaluate CORPUS --json`", path)


def _table(rows: Any, headers: Sequence[str]) -> str:
    return draw_table(rows, headers, "markdown", missing="–")


def _micro_and_macro(scores: Report | None) -> str | None:
    return f"{scores['micro']:.1f} / {scores['macro']:.1f}" if scores else None


def _setting_rows(report: Report) -> Iterator[list[Any]]:
    for unit, scores in units_of(report):
        row = [f"{report['system']}, {unit}", _micro_and_macro(scores["gold"])]
        for setting in (scores.get("predicted_arguments", {}), scores):
            row += [_micro_and_macro(setting.get("lenient")), _micro_and_macro(setting.get("strict"))]
        arguments = scores.get("arguments")
        yield [*row, f"{arguments['precision']:.1f} / {arguments['recall']:.1f}" if arguments else None]


def _published_rows(corpus: str) -> Iterator[list[Any]]:
    for unit, published in PUBLISHED_END_TO_END[corpus].items():
        micro, macro = PUBLISHED_GOLD[f"Spaulding et al. 2023, joint, {unit}"][corpus]
        lenient = f"{published['lenient_micro']} / –"
        strict = f"{published['strict_micro']} / {published['strict_macro']}"
        arguments = f"{published['argument_precision']} / {published['argument_recall']}"
        yield [f"neural as published, {unit}", f"{micro} / {macro}", None, None, lenient, strict, arguments]


def settings_table(*reports: Report) -> str:
    """Return a table of each system's F1 in the three settings, above Spaulding et al.'s. It needs no corpus."""
    rows = [row for report in reports for row in _setting_rows(report)]
    return _table(
        [*rows, *_published_rows(reports[0]["corpus"])], ["Micro / macro F1", *_SETTINGS_HEADERS, "Argument P / R"]
    )


def _cost_table(*reports: Report) -> str:
    rows = []
    for report in reports:
        for unit, scores in units_of(report):
            name, megabytes = f"{report['system']}, {unit}", scores["bytes"] / 1e6
            rows.append([name, scores.get("training_seconds"), scores["sentences_per_second"], megabytes])
    return _table(rows, ["", "Training, s", "Sentences a CPU second, all predicted", "Weights, MB"])


def _predictions(scores: Report, has_words: np.ndarray) -> np.ndarray:
    """Return the recorded labels of the pairs with words. The classic system records the wordless pairs' too."""
    labels = np.array([list(row) for row in scores["predictions"]]) == "1"
    return labels[has_words] if len(labels) == len(has_words) else labels


def _difference_row(name: str, first: np.ndarray, second: np.ndarray) -> list[Any]:
    """Return both systems' F1, and their difference with its interval and p-value.

    Each system's array has a row of (correct, excess, missed) for each argument.
    """
    change = paired(first, second)
    f1s = [f"{f1_of(counts.sum(axis=0)):.1f}" for counts in (first, second)]
    return [name, *f1s, f"{change.delta_f1:+.1f} ({change.low:+.1f} to {change.high:+.1f})", format_p(change.p_value)]


def _property_table(
    names: Sequence[str], gold: np.ndarray, labels: Sequence[np.ndarray], systems: Sequence[str]
) -> str:
    first, second = (outcomes(gold, predicted) for predicted in labels)
    rows = [_difference_row("all (micro)", first.sum(axis=1), second.sum(axis=1))]
    rows += [_difference_row(name, first[:, column], second[:, column]) for column, name in enumerate(names)]
    headers = ["F1", *systems, "Second less first (95% interval)", "p, by paired bootstrap"]
    return draw_table(rows, headers, "markdown", is_text=True)


def _quoted(pair: Pair) -> str:
    """Return the sentence in Markdown, with its *predicate* and **argument** marked and its own symbols escaped."""
    words = [re.sub(r"([^\w\s.,'])", r"\\\1", word) for word in pair.sentence.words]
    start, end = pair.spans[0]
    words[pair.verb], words[start] = f"*{words[pair.verb]}*", f"**{words[start]}"
    words[end - 1] += "**"
    return " ".join(words)


def _disagreement_table(
    pairs: Sequence[Pair], gold: np.ndarray, labels: Sequence[np.ndarray], systems: Sequence[str]
) -> str:
    first, second = labels
    differ = first != second
    short = [number for number, pair in enumerate(pairs) if len(pair.sentence.words) <= _SHORT]
    rows = []
    for number in sorted(short, key=lambda number: -differ[number].sum())[:_DISAGREEMENTS]:
        right = [int((differ[number] & (predicted[number] == gold[number])).sum()) for predicted in labels]
        rows.append([_quoted(pairs[number]), *right])
    title = "Short sentences with most disagreement: *predicate*, **argument**"
    return _table(rows, [title, *(f"{name} right" for name in systems)])


def compare_reports(first: Report, second: Report) -> str:
    """Return what `conll05 protoroles compare` prints: scores, costs, and where the two differ. It needs the corpus."""
    corpus, split, systems = first["corpus"], first["split"], [first["system"], second["system"]]
    if (corpus, split) != (second["corpus"], second["split"]):
        raise InputError("the two reports are of different corpora or splits")
    everything = load_pairs(corpus)[split]
    has_words = np.array([not pair.sentence.wordless for pair in everything])
    pairs = with_words(everything)
    if not first["with_words"] == second["with_words"] == len(pairs):
        raise InputError("the reports were made with other data than the cache has now; evaluate both again")
    parts = ["### The three settings", settings_table(first, second), "### Cost", _cost_table(first, second)]
    of_second = dict(units_of(second))
    for unit, scores in units_of(first):
        if unit not in of_second:
            continue
        names = list(scores["gold"]["properties"])
        gold = gold_labels(pairs, names)
        labels = [_predictions(scores, has_words), _predictions(of_second[unit], has_words)]
        differ = np.not_equal(*labels)
        parts += [
            f"### By property: {unit}, gold arguments",
            _property_table(names, gold, labels, systems),
            f"They disagree on {differ.sum()} of {differ.size:,} labels, "
            f"in {differ.any(axis=1).sum()} of {len(pairs)} arguments.",
        ]
        if unit == "spans":
            parts.append(_disagreement_table(pairs, gold, labels, systems))
    return "\n\n".join(parts) + "\n"
