"""Two systems' reports side by side."""

import os
from collections.abc import Iterator, Sequence

import numpy as np

from conll05._support.errors import OURS, InputError, ambiguous
from conll05._support.tables import draw_table
from conll05.models.protoroles.data import Pair, gold_labels, load_pairs, with_words
from conll05.scoring.bootstrap import Difference, difference_of, format_p, with_seeds
from conll05.scoring.properties import outcomes
from conll05.study.protoroles.measures import MEANS, resampled_f1s
from conll05.study.protoroles.recorded import figure_at, read_report, recorded_report, report_paths, seeds_of
from conll05.study.protoroles.report import PUBLISHED_END_TO_END, PUBLISHED_GOLD, Report, units_of
from conll05.study.report import Cell, Table, format_report

_DISAGREEMENTS = 8  # arguments that are quoted
_SHORT = 16  # the most words in a quoted sentence
_FOR_PROGRAMS = ("csv", "json")  # the formats that give each number a cell of its own
# Each column of the settings' table: the keys of its part of a report, and its two measures.
_SETTINGS = {
    "Gold": (("gold",), MEANS),
    "Arguments predicted, lenient": (("predicted_arguments", "lenient"), MEANS),
    "Arguments predicted, strict": (("predicted_arguments", "strict"), MEANS),
    "All predicted, lenient": (("lenient",), MEANS),
    "All predicted, strict": (("strict",), MEANS),
    "Argument P / R": (("arguments",), ("precision", "recall")),
}


def find_report(given: str) -> Report:
    """Return the report in a file, or the recorded run of this name."""
    names, name = [path.stem for path in report_paths()], given.removeprefix(OURS)
    if name in names:
        if os.path.isfile(given):
            raise InputError(ambiguous(name))
        return recorded_report(name)
    if not os.path.exists(given):
        raise InputError(f"no such file, and no recorded run has this name; they are {', '.join(names)}", given)
    return read_report(given)


def _names(reports: Sequence[Report]) -> list[str]:
    """Return a different name for each system, such as "classic without words"."""
    names = []
    for report in reports:
        name = report["system"]
        if report.get("without"):
            name += f" without {','.join(report['without'])}"
        if report.get("regime", "joint") != "joint":
            name += f" ({report['regime']})"
        names.append(name)
    return [f"{name} {number}" if names.count(name) > 1 else name for number, name in enumerate(names, 1)]


def _each_unit(reports: Sequence[Report]) -> Iterator[tuple[str, Report]]:
    """Yield the title and the scores of each system's spans and heads."""
    for name, report in zip(_names(reports), reports, strict=True):
        for unit, scores in units_of(report):
            seeds = f", {len(scores['seeds'])} seeds" if "seeds" in scores else ""
            yield f"{name}, {unit}{seeds}", scores


def _published(corpus: str) -> Iterator[tuple[str, Report]]:
    """Yield Spaulding et al.'s figures in the shape of ours."""
    for unit, published in PUBLISHED_END_TO_END[corpus].items():
        gold = PUBLISHED_GOLD[f"Spaulding et al. 2023, joint, {unit}"][corpus]
        scores = {
            "gold": dict(zip(MEANS, gold, strict=True)),
            "lenient": {"micro": published["lenient_micro"]},
            "strict": {"micro": published["strict_micro"], "macro": published["strict_macro"]},
            "arguments": {"precision": published["argument_precision"], "recall": published["argument_recall"]},
        }
        yield f"neural as published, {unit}", scores


def _with_spread(scores: Report, *keys: str) -> str:
    mean, spread = figure_at(scores, *keys), figure_at(scores, "sd", *keys)
    if mean is None:
        return "–"
    return f"{mean:.1f}" if spread is None else f"{mean:.1f} ± {spread:.1f}"


def _setting_cells(scores: Report, style: str) -> dict[str, Cell]:
    cells: dict[str, Cell] = {}
    for header, (part, measures) in _SETTINGS.items():
        if style in _FOR_PROGRAMS:
            for measure in measures:
                cells[f"{header}, {measure}"] = figure_at(scores, *part, measure)
                cells[f"{header}, {measure}, sd"] = figure_at(scores, "sd", *part, measure)
        elif figure_at(scores, *part):
            cells[header] = " / ".join(_with_spread(scores, *part, measure) for measure in measures)
        else:
            cells[header] = None
    return cells


def _settings(reports: Sequence[Report], style: str) -> Table:
    systems = dict([*_each_unit(reports), *_published(reports[0]["corpus"])])
    rows = [[name, *_setting_cells(scores, style).values()] for name, scores in systems.items()]
    has_seeds = any("seeds" in scores for scores in systems.values())
    note = "Several seeds give their mean ± their standard deviation." if has_seeds else ""
    headers = ["Micro / macro F1", *_setting_cells({}, style)]
    return Table("settings", "The three settings", headers, rows, note, is_text=True)


def settings_table(*reports: Report) -> str:
    """Return a table of each system's F1 in the three settings, above Spaulding et al.'s. It needs no corpus."""
    table = _settings(reports, "markdown")
    return draw_table(table.rows, table.headers, "markdown", missing=table.missing, is_text=True)


def _cost(reports: Sequence[Report]) -> Table:
    rows = []
    for name, scores in _each_unit(reports):
        seconds = scores.get("training_cpu_seconds") or scores.get("training_seconds")
        rows.append([name, seconds, scores["sentences_per_second"], scores["bytes"] / 1e6])
    return Table("cost", "Cost", ["Run", "Training, s", "Sentences a CPU second, all predicted", "Weights, MB"], rows)


def _predictions(scores: Report, has_words: np.ndarray) -> np.ndarray:
    """Return the recorded labels of the pairs with words. The classic system records the wordless pairs' too."""
    labels = np.array([list(row) for row in scores["predictions"]]) == "1"
    return labels[has_words] if len(labels) == len(has_words) else labels


def _difference(first: np.ndarray, second: np.ndarray) -> Difference:
    """Return the difference of two systems' mean F1. Each has a row of `resampled_f1s` for each of its seeds."""
    first_mean, second_mean = first.mean(axis=0), second.mean(axis=0)
    difference = difference_of(second_mean - first_mean)
    for by_seed in (second_mean[0] - first[:, 0], second[:, 0] - first_mean[0]):
        difference = with_seeds(difference, by_seed.tolist())
    return difference


def _by_property(
    unit: str, names: Sequence[str], gold: np.ndarray, labels: dict[str, list[np.ndarray]], style: str
) -> Table:
    """Return both systems' F1 and its difference, for each measure. `labels` has each system's, by seed."""
    first, second = (
        np.stack([resampled_f1s(outcomes(gold, predicted)) for predicted in seeds], axis=1) for seeds in labels.values()
    )
    rows: list[list[Cell]] = []
    for name, of_first, of_second in zip(["all (micro)", "mean (macro)", *names], first, second, strict=True):
        f1s = [float(by_seed[:, 0].mean()) for by_seed in (of_first, of_second)]
        change = _difference(of_first, of_second)
        if style in _FOR_PROGRAMS:
            rows.append([name, *f1s, *change])
        else:
            gap = f"{change.delta_f1:+.1f} ({change.low:+.1f} to {change.high:+.1f})"
            rows.append([name, *(f"{f1:.1f}" for f1 in f1s), gap, format_p(change.p_value)])
    differ = np.not_equal(*(seeds[0] for seeds in labels.values()))
    note = (
        f"They disagree on {differ.sum()} of {differ.size:,} labels, "
        f"in {differ.any(axis=1).sum()} of {len(gold)} arguments."
    )
    if any(len(seeds) > 1 for seeds in labels.values()):
        note += " Disagreements are the first seed's. F1 is the seeds' mean, and the intervals allow for their spread."
    spelled = ("Second less first (95% interval)", "p, by paired bootstrap")
    headers = ["F1", *labels, *(Difference._fields if style in _FOR_PROGRAMS else spelled)]
    return Table(f"properties_{unit}", f"By property: {unit}, gold arguments", headers, rows, note, is_text=True)


def _quoted(pair: Pair) -> str:
    """Return the sentence with its argument in brackets."""
    words = list(pair.sentence.words)
    start, end = pair.spans[0]
    words[start] = f"[{words[start]}"
    words[end - 1] += "]"
    return " ".join(words)


def _disagreements(pairs: Sequence[Pair], gold: np.ndarray, labels: dict[str, list[np.ndarray]]) -> Table:
    first, second = (seeds[0] for seeds in labels.values())
    differ = first != second
    short = [number for number, pair in enumerate(pairs) if len(pair.sentence.words) <= _SHORT and differ[number].any()]
    rows: list[list[Cell]] = []
    for number in sorted(short, key=lambda number: -differ[number].sum())[:_DISAGREEMENTS]:
        pair = pairs[number]
        right = [int((differ[number] & (predicted[number] == gold[number])).sum()) for predicted in (first, second)]
        rows.append([_quoted(pair), pair.sentence.words[pair.verb], *right])
    headers = ["Sentence, with its [argument]", "Predicate", *(f"{name} right" for name in labels)]
    return Table("disagreements", "Short sentences with most disagreement", headers, rows, is_text=bool(rows))


def compare_reports(first: Report, second: Report, style: str = "markdown") -> str:
    """Return what `conll05 protoroles compare` prints: scores, costs, and where the two differ. It needs the corpus."""
    reports, corpus, split = (first, second), first["corpus"], first["split"]
    if (corpus, split) != (second["corpus"], second["split"]):
        raise InputError("the two reports are of different corpora or splits")
    everything = load_pairs(corpus)[split]
    has_words = np.array([not pair.sentence.wordless for pair in everything])
    pairs = with_words(everything)
    if not first["with_words"] == second["with_words"] == len(pairs):
        raise InputError("the reports were made with other data than the cache has now; evaluate both again")
    tables = [_settings(reports, style), _cost(reports)]
    of_second = dict(units_of(second))
    for unit, scores in units_of(first):
        if unit not in of_second:
            continue
        names = list(scores["gold"]["properties"])
        gold = gold_labels(pairs, names)
        labels = {
            system: [_predictions(seed, has_words) for seed in seeds_of(run)]
            for system, run in zip(_names(reports), (scores, of_second[unit]), strict=True)
        }
        tables.append(_by_property(unit, names, gold, labels, style))
        if unit == "spans":
            tables.append(_disagreements(pairs, gold, labels))
    return format_report(tables, style)
