"""Reports of several titled tables, in each of the formats that the commands offer."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from conll05._support.tables import draw_table, escaped
from conll05.formats.rows import csv_lines

Cell = str | int | float | None


class Table(NamedTuple):
    """Figures stay numbers, so that CSV and JSON lose no digits."""

    name: str  # its key in JSON
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    missing: str = "–"  # stands for None
    digits: int = 1
    is_text: bool = False  # its cells are already spelled out, and may hold names that users chose


def _drawn(table: Table, style: str) -> str:
    body = draw_table(table.rows, table.headers, style, table.digits, table.missing, table.is_text)
    if style == "latex":
        return "\n".join([*(f"% {' '.join(line.split())}" for line in (table.title, table.note) if line), body])
    if style == "markdown":
        title = table.title and f"**{escaped(table.title, style)}**"
        return "\n\n".join(filter(None, [title, body, escaped(table.note, style)]))
    return "\n\n".join(filter(None, [table.title, body, table.note]))


def format_report(tables: Sequence[Table], style: str = "table") -> str:
    """Return the tables as `table`, `markdown`, `latex`, `csv` or `json`.

    CSV has a line for each cell, so that it is one table.
    """
    if style == "json":
        rows = {table.name: [dict(zip(table.headers, row, strict=True)) for row in table.rows] for table in tables}
        return json.dumps(rows, indent=2) + "\n"
    if style == "csv":
        cells = (
            (table.name, row[0], header, cell)
            for table in tables
            for row in table.rows
            for header, cell in zip(table.headers[1:], row[1:], strict=True)
        )
        return csv_lines([("table", "row", "column", "value"), *cells])
    return "\n\n".join(_drawn(table, style) for table in tables) + "\n"
