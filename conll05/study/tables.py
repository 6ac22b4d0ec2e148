"""A study's results as a table or a plot."""

import json
from collections.abc import Sequence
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


def rows_as_csv(rows: Sequence[Row], columns: Sequence[str] = _COLUMNS) -> str:
    return csv_lines([columns, *([row.get(column) for column in columns] for row in rows)])


def note_of(study: dict[str, Any]) -> str:
    """Return what goes under a table."""
    seeds = study.get("seeds", 1)
    spread = [f"Means of {seeds} seeds, ± their standard deviation."] if seeds > 1 else []
    return " ".join([*spread, *study.get("notes", [])])


def caption(study: dict[str, Any]) -> str:
    unit = {"roles": "sentences", "pronouns": "documents"}.get(study["task"], "arguments")
    subset = f" (an evenly spread {study['share']:.1%})" if study["share"] < 1 else ""
    return (
        f"{study['task']} on {study['set']}, syntax {study['syntax']}, "
        f"trained on {study['training_size']:,} {unit}{subset}. "
        f"Full F1 {study['full_f1']:.2f}."
    )


def _title(run: Row) -> str:
    """Return a run's name for a table. One that is named only by what it lacks gets "without" in front."""
    name = run["name"]
    if run.get("without") and not name.startswith(("+ ", "only ")):
        return f"without {name}"
    return name


def format_study(study: dict[str, Any], style: str = "table") -> str:
    """Return a study as `table`, `markdown`, `latex`, `csv` or `json`. The first three begin with the full system."""
    if style == "json":
        return json.dumps(study, indent=2) + "\n"
    if style == "csv":
        return rows_as_csv(study["runs"])
    runs = [{column: study.get(f"full_{column}") for column in _COLUMNS} | {"name": "full"}, *study["runs"]]
    shown = {
        measure: header
        for measure, header in zip(MEASURES, MEASURE_HEADERS, strict=True)
        if any(run.get(measure) is not None for run in runs)
    }
    rows = [[_title(run), *(measure_cell(run, name) for name in shown), *change_cells(run)] for run in runs]
    headers = ["Run", *shown.values(), *CHANGE_HEADERS]
    return format_report([Table("runs", caption(study), headers, rows, note_of(study), is_text=True)], style)


def plot_study(study: dict[str, Any], path: StrPath) -> None:
    """Draw a learning curve if every run has less data, and otherwise each run's change with its interval."""
    runs = study["runs"]
    is_curve = all(run["share"] < 1 for run in runs)
    with figure(path, 10 if is_curve else len(runs)) as axes:
        axes.set_title(caption(study), fontsize=9)
        if is_curve:
            sizes = [study["training_size"] * share for share in (*(run["share"] for run in runs), 1)]
            axes.semilogx(sizes, [*(run["f1"] for run in runs), study["full_f1"]], marker="o")
            axes.set(xlabel="training size", ylabel="F1")
            return
        for row, run in enumerate(runs):
            colour = "C0" if run["p_value"] < 0.05 else "grey"
            axes.plot([run["low"], run["high"]], [row, row], color=colour)
            axes.plot(run["delta_f1"], row, "o", color=colour)
        axes.set_yticks(range(len(runs)), list(map(_title, runs)))
        axes.invert_yaxis()
        axes.axvline(0, color="black", linewidth=0.7)
        axes.set_xlabel("change in F1, with its 95% interval (grey: p ≥ 0.05)")
