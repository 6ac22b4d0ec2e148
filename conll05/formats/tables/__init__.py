"""Tables of documents, one a row: CSV, TSV, workbooks, JSON and JSON Lines.

`header` finds the header, and in it the columns of the text and the id. `delimited` reads the rows of CSV and TSV,
`workbooks` those of sheets, and `json_records` objects, whose keys are the columns.
"""

from collections.abc import Iterable, Iterator

from conll05.formats.tables.delimited import read_delimited
from conll05.formats.tables.header import Columns, Row
from conll05.formats.tables.json_records import read_json
from conll05.formats.tables.workbooks import read_workbook

__all__ = ["Columns", "Row", "read_table", "read_workbook"]


def read_table(lines: Iterable[str], kind: str, source: str, columns: Columns) -> Iterator[Row]:
    """Check the columns at once, and then stream the rows. The lines should keep their own line ends."""
    read = read_json if kind in ("json", "jsonl") else read_delimited
    return read(iter(lines), source, columns)
