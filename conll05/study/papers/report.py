"""A reproduced paper's table."""

import json
from typing import Any

from conll05.study.outcomes import MEASURES
from conll05.study.report import Table, format_report
from conll05.study.tables import CHANGE_HEADERS, MEASURE_HEADERS, Row, change_cells, measure_cell, note_of, rows_as_csv

_TITLE = "{paper}, by {learner}: on {set}, syntax {syntax}, trained on {training_size:,} sentences of {data}."
_HEADERS = ("Features", *MEASURE_HEADERS, *CHANGE_HEADERS)


def _cells(row: Row) -> list[str]:
    return [row["name"], *(measure_cell(row, measure) for measure in MEASURES), *change_cells(row)]


def _published_cells(published: Row) -> list[str]:
    """Return the published row, with no more digits than the paper gives."""
    name = "published (P {precision}, R {recall})".format(**published) if "recall" in published else "published"
    return [name, *(str(published.get(measure, "–")) for measure in MEASURES), *change_cells(published)]


def format_reproduction(results: dict[str, Any], style: str = "table") -> str:
    """Return the results as `table`, `markdown`, `latex`, `csv` or `json`. CSV holds only what was measured."""
    if style == "json":
        return json.dumps(results, indent=2) + "\n"
    measured = [*results["runs"], *({**rival, "name": f"all, by {rival['name']}"} for rival in results["rivals"])]
    if style == "csv":
        setting = {key: results[key] for key in ("set", "syntax", "training_size")} | {"training_unit": "sentences"}
        return rows_as_csv([setting | row for row in measured])
    rows = [*map(_cells, measured), _published_cells(results["published"])]
    note = f"A change in F1 is from the row above, or for another learner from the last feature's. {note_of(results)}"
    return format_report([Table("runs", _TITLE.format(**results), _HEADERS, rows, note, is_text=True)], style)
