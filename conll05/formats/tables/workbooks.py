"""The rows of a workbook's sheets: Excel's .xlsx and .xls, and OpenDocument's .ods. Calamine reads the cells."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from conll05._support.errors import InputError, located
from conll05._support.files import StrPath, name_of
from conll05._support.progress import log
from conll05.formats.kinds import WORKBOOKS
from conll05.formats.libraries import read_as
from conll05.formats.tables.header import (
    HEAD_LINES,
    Columns,
    Header,
    Places,
    Row,
    choose_columns,
    choose_header,
    filled,
    possible_headers,
)
from conll05.formats.tables.sheet_survey import Survey, survey_sheets

_NOT_CALCULATED = "a formula in this row has no saved value; open the workbook in a spreadsheet program, and save it"


class _Sheet(NamedTuple):
    """A visible sheet. Its rows and columns count from 0."""

    name: str
    rows: dict[int, list[str]]  # those that hold anything
    errors: set[tuple[int, int]]  # the cells that show an error, such as #N/A
    survey: Survey


def _written(value: object) -> str:
    """Return a cell's stored value as text, whatever its format shows: 7.0 gives 7, and a date 2024-03-01."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15g}"  # the digits that spreadsheets keep
    return str(value)


def _read_sheets(path: StrPath) -> Iterator[_Sheet]:
    """Yield the visible sheets, and warn of the hidden ones."""
    from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

    suffix = Path(path).suffix.lower().lstrip(".")
    with read_as(suffix if suffix in WORKBOOKS else "xlsx", path) as content:
        surveys = survey_sheets(content)
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
        for about in book.sheets_metadata:
            source = f"{name_of(path)}, sheet {about.name}"
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            if about.visible != SheetVisibleEnum.Visible:
                log.warning(f"Warning: {source} is hidden, and is left out; unhide it to have it read")
                continue
            survey = surveys.get(about.name, Survey())
            with located(source):
                survey.check_extent()
            cells = book.get_sheet_by_name(about.name, load_merged_cells=survey.merged is None)
            if survey.merged is None:
                survey.merged = cells.merged_cell_ranges
            sheet = _Sheet(about.name, {}, set(), survey)
            table: Sequence[Sequence[object]] = cells.to_python(skip_empty_area=False, preserve_errors=True)
            for row, values in enumerate(table):
                if values.count("") < len(values):
                    sheet.rows[row] = ["" if isinstance(value, CellError) else _written(value) for value in values]
                    sheet.errors.update((row, at) for at, value in enumerate(values) if isinstance(value, CellError))
            yield sheet


def _merged_values(sheet: _Sheet, column: int) -> dict[int, str]:
    """Return, by row, what the merged cells of a column show. Only the first cell of each stores it."""
    values = {}
    last_row = max(sheet.rows)
    for (top, left), (bottom, right) in sheet.survey.merged or ():
        if left <= column <= right and top in sheet.rows:
            values.update(dict.fromkeys(range(top, min(bottom, last_row) + 1), sheet.rows[top][left]))
    return values


def _documents(sheet: _Sheet, header: Header, places: Places, source: str) -> Iterator[Row]:
    """Yield the rows below the header. A merged id holds for all its rows, and a merged text is read once."""
    merged_ids = {} if places.id is None else _merged_values(sheet, places.id)
    uncalculated = {row for row, column in sheet.survey.uncalculated if column in (places.text, places.id)}
    for row in sorted(sheet.rows.keys() | uncalculated):
        number, cells = row + 1, sheet.rows.get(row, [""] * len(header.names))
        if number <= header.number or cells == header.names:
            continue
        identifier = "" if places.id is None else merged_ids.get(row, cells[places.id]).strip()
        if row in uncalculated:
            yield Row(number, number, identifier, error=_NOT_CALCULATED)
        elif filled(cells):
            yield Row(number, number, identifier, cells[places.text])
    if failed := [row + 1 for row, column in sheet.errors if column == places.text]:
        cause = f"{len(failed)} cell(s) show an error, such as #N/A, and no text; the first is in row {min(failed)}"
        log.warning(f"Warning: {source}: {cause}")


def _read_rows(sheet: _Sheet, source: str, columns: Columns) -> Iterator[Row]:
    """Check a sheet's columns at once, and then stream its rows."""
    head = [Header(cells, "", row + 1, row + 1, []) for row, cells in islice(sheet.rows.items(), HEAD_LINES)]
    with located(source):
        header = choose_header(possible_headers(head), columns)
        if header is None:
            return iter(())
        places = choose_columns(header.names, columns)
    return _documents(sheet, header, places, source)


def read_workbook(path: StrPath, columns: Columns) -> Iterator[tuple[str, Iterator[Row]]]:
    """Yield the rows of each sheet that has the text's column, behind its name if there are several sheets."""
    sheets = [sheet for sheet in _read_sheets(path) if sheet.rows]
    faults = []
    for sheet in sheets:
        try:
            rows = _read_rows(sheet, f"{name_of(path)}, sheet {sheet.name}", columns)
        except InputError as error:
            faults.append(error)
        else:
            yield sheet.name if len(sheets) > 1 else "", rows
    if faults and len(faults) == len(sheets):
        raise faults[0]
    for fault in faults:
        log.warning(f"Warning: this sheet is left out: {fault}")
