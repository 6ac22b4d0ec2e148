"""A study's results as a table or a plot."""

import json
from collections.abc import Sequence
from operator import itemgetter
from textwrap import fill
from typing import Any

from conll05._support.files import StrPath
from conll05._support.plots import figure
from conll05.formats.rows import csv_lines
from conll05.scoring.bootstrap import format_p
from conll05.study.outcomes import MEASURES
from conll05.study.report import Table, format_report

Row = dict[str, Any]
MEASURE_HEADERS = ("Identification", "Classification", "F1")
CHANGE_HEADERS = ("Change", "95% interval", "p")
_COLUMNS = (
    *("name", "f1", "delta_f1", "low", "high", "p_value"),
    *("identification", "classification", "f1_sd", "identification_sd", "classification_sd"),
)
_SETTING_COLUMNS = ("set", "syntax", "training_size", "training_unit")  # CSV has no caption to say these in
_CAPTION_WIDTH, _LABEL_WIDTH = 120, 45  # letters: all of a plot's width, and under half of it


def measure_cell(row: Row, measure: str) -> str:
    """Return a mean, with its spread if there were several seeds."""
    mean, spread = row.get(measure), row.get(f"{measure}_sd")
    if mean is None:
        return "–"
    return f"{mean:.1f}" if spread is None else f"{mean:.1f} ± {spread:.2f}"


def change_cells(row: Row) -> list[str]:
    """Return the change in F1, its interval and its p-value; blank for the row that others are compared with."""
    if row.get("delta_f1") is None:
        return [""] * len(CHANGE_HEADERS)
    return [f"{row['delta_f1']:+.2f}", f"{row['low']:+.2f} to {row['high']:+.2f}", format_p(row["p_value"])]


def rows_as_csv(rows: Sequence[Row], columns: Sequence[str] = (*_COLUMNS, *_SETTING_COLUMNS)) -> str:
    return csv_lines([columns, *([row.get(column) for column in columns] for row in rows)])


def note_of(study: dict[str, Any]) -> str:
    """Return what goes under a table."""
    seeds = study.get("seeds", 1)
    spread = [f"Means of {seeds} seeds, ± their standard deviation."] if seeds > 1 else []
    return " ".join([*spread, *study.get("notes", [])])


def _training_unit(study: dict[str, Any]) -> str:
    return {"roles": "sentences", "pronouns": "documents", "factuality": "events"}.get(study["task"], "arguments")


def _f1_name(study: dict[str, Any]) -> str:
    return "micro F1" if "full_measures" in study else "F1"


def caption(study: dict[str, Any]) -> str:
    subset = f" (an evenly spread {study['share']:.1%})" if study["share"] < 1 else ""
    return (
        f"{study['task']} on {study['set']}, syntax {study['syntax']}, "
        f"trained on {study['training_size']:,} {_training_unit(study)}{subset}. "
        f"Full {_f1_name(study)} {study['full_f1']:.2f}."
    )


def _title(run: Row) -> str:
    """Return a run's name for a table. One that is named only by what it lacks gets "without" in front."""
    name = run["name"]
    if run.get("without") and not name.startswith(("+ ", "only ")):
        return f"without {name}"
    return name


def rows_of(study: dict[str, Any]) -> list[Row]:
    """Return the full model's row and then each run's. Each says what it was trained and scored on."""
    setting = {column: study.get(column) for column in _SETTING_COLUMNS} | {"training_unit": _training_unit(study)}
    full = {key.removeprefix("full_"): value for key, value in study.items() if key.startswith("full_")}
    return [setting | row for row in ({"name": "full", **full}, *study["runs"])]


def _measure_columns(run: Row) -> Row:
    """Return a proto-role run's measures as columns, such as macro_f1 and volition_delta_f1. Other runs have none."""
    measures = run.get("measures", {})
    return {f"{name}_{key}": value for name, scores in measures.items() for key, value in scores.items()}


def _measure_tables(study: dict[str, Any], names: dict[str, list[str]]) -> list[Table]:
    """Return a proto-role study's tables: micro F1, macro F1, and each property's. `names` has their first columns."""
    tables = []
    for measure in study["full_measures"]:
        rows = []
        for run, *cells in zip(rows_of(study), *names.values(), strict=True):
            scores = run["measures"][measure]
            interval = f"{scores['f1_low']:.1f} to {scores['f1_high']:.1f}"
            rows.append([*cells, f"{scores['f1']:.1f}", interval, *change_cells(scores)])
        headers = [*names, f"{measure} F1", "95% interval", *CHANGE_HEADERS]
        tables.append(Table(measure, "", headers, rows, is_text=True))
    tables[0] = tables[0]._replace(title=caption(study))
    tables[-1] = tables[-1]._replace(note=note_of(study))
    return tables


def format_study(study: dict[str, Any], style: str = "table") -> str:
    """Return a study as `table`, `markdown`, `latex`, `csv` or `json`. Each begins with the full model."""
    if style == "json":
        return json.dumps(study, indent=2) + "\n"
    runs = rows_of(study)
    if style == "csv":
        measures = _measure_columns(runs[-1])  # the full model's row has no changes
        return rows_as_csv([run | _measure_columns(run) for run in runs], (*_COLUMNS, *_SETTING_COLUMNS, *measures))
    columns = {"Run": [_title(run) for run in runs]}
    if any(run["training_size"] != study["training_size"] for run in runs):
        columns[_training_unit(study).capitalize()] = [f"{run['training_size']:,}" for run in runs]
    if "full_measures" in study:
        return format_report(_measure_tables(study, columns), style)
    for measure, header in zip(MEASURES, MEASURE_HEADERS, strict=True):
        if any(run.get(measure) is not None for run in runs):
            columns[header] = [measure_cell(run, measure) for run in runs]
    rows = [[*cells, *change_cells(run)] for run, *cells in zip(runs, *columns.values(), strict=True)]
    headers = [*columns, *CHANGE_HEADERS]
    return format_report([Table("runs", caption(study), headers, rows, note_of(study), is_text=True)], style)


def _plot_curve(axes: Any, study: dict[str, Any]) -> None:
    """Draw F1 against the training size. Each point has its size under it, and its F1 above."""
    runs = sorted(rows_of(study), key=itemgetter("training_size"))
    sizes = [run["training_size"] for run in runs]
    axes.semilogx(sizes, [run["f1"] for run in runs], marker="o")
    for size, run in zip(sizes, runs, strict=True):
        axes.annotate(f"{run['f1']:.1f}", (size, run["f1"]), (4, 7), textcoords="offset points", ha="right")
    axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
    axes.minorticks_off()
    axes.margins(0.06, 0.12)
    axes.set(xlabel=f"training {_training_unit(study)} (log scale)", ylabel=_f1_name(study))


def _labels(study: dict[str, Any]) -> list[str]:
    """Return the runs' names for a plot, a long one on several lines. A run with less data says how much."""
    labels = []
    for run in study["runs"]:
        size = f" ({run['training_size']:,} {_training_unit(study)})" if run["share"] < 1 else ""
        labels.append(fill(_title(run).replace(",", ", ") + size, _LABEL_WIDTH))
    return labels


def _plot_changes(axes: Any, study: dict[str, Any]) -> None:
    """Draw each run's change in F1, with its interval."""
    runs = study["runs"]
    for row, run in enumerate(runs):
        colour = "C0" if run["p_value"] < 0.05 else "grey"
        axes.plot([run["low"], run["high"]], [row, row], color=colour)
        axes.plot(run["delta_f1"], row, "o", color=colour)
    axes.set_yticks(range(len(runs)), _labels(study))
    axes.set_ylim(len(runs) - 0.5, -0.5)
    axes.axvline(0, color="black", linewidth=0.7)
    axes.set_xlabel(f"change in {_f1_name(study)}, with its 95% interval (grey: p ≥ 0.05)")


def plot_study(study: dict[str, Any], path: StrPath) -> None:
    """Draw a learning curve if every run has less data, and otherwise each run's change with its interval."""
    runs = study["runs"]
    is_curve = all(run["share"] < 1 for run in runs)
    lines_in_row = max((len(label.splitlines()) for label in _labels(study)), default=1)
    with figure(path, 10 if is_curve else len(runs) * lines_in_row) as axes:
        axes.figure.suptitle(fill(caption(study), _CAPTION_WIDTH), fontsize=9)
        if is_curve:
            _plot_curve(axes, study)
        else:
            _plot_changes(axes, study)
