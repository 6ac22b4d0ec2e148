"""Tables of documents, one a row: CSV, TSV, Excel's workbooks, JSON and JSON Lines.

`columns` chooses the columns of the text and the id. `header` finds a spreadsheet's header and delimiter, and
`delimited` reads the rows below it. `json_records` reads objects, whose keys are the columns.
"""

import csv
import io
from collections.abc import Iterable, Iterator

from conll05._support.errors import InputError
from conll05._support.files import StrPath, name_of
from conll05._support.progress import log
from conll05.formats.libraries import read_as
from conll05.formats.tables.delimited import read_delimited
from conll05.formats.tables.header import Columns, Row
from conll05.formats.tables.json_records import read_json

__all__ = ["Columns", "Row", "read_table", "read_workbook"]


def read_table(lines: Iterable[str], kind: str, source: str, columns: Columns) -> Iterator[Row]:
    """Check the columns at once, and then stream the rows. The lines should keep their own line ends."""
    read = read_json if kind in ("json", "jsonl") else read_delimited
    return read(iter(lines), source, columns)


def read_workbook(path: StrPath, columns: Columns) -> Iterator[tuple[str, Iterator[Row]]]:
    """Yield the rows of each sheet that has the text's column, behind its name if there are several sheets."""
    from openpyxl import load_workbook

    sheets = {}
    with read_as("xlsx", path) as content:
        for sheet in load_workbook(content, data_only=True).worksheets:
            if sheet.max_row > 1 or sheet["A1"].value is not None:
                sheets[sheet.title] = text = io.StringIO(newline="")
                text.write("sep=,\n")  # as a CSV file, it is read by the same rules as one
                csv.writer(text).writerows(sheet.values)
                text.seek(0)
    faults = []
    for title, text in sheets.items():
        try:
            rows = read_delimited(text, f"{name_of(path)}, sheet {title}", columns)
        except InputError as error:
            faults.append(InputError(error.cause, error.path))
        else:
            yield title if len(sheets) > 1 else "", (row._replace(line=row.number) for row in rows)
    if faults and len(faults) == len(sheets):
        raise faults[0]
    for fault in faults:
        log.warning(f"Warning: this sheet is left out: {fault}")
