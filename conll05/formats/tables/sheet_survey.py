"""What calamine does not tell of a sheet, read from the workbook's XML. Rows and columns count from 0.

It gives a formula that was never calculated as an empty cell, and knows no merged cells in an .ods file. It also sets
memory aside for every cell up to the furthest that has a value, and ends the process if there is not enough.
"""

import re
from dataclasses import dataclass, field
from typing import BinaryIO
from zipfile import ZipFile

from conll05._support.errors import InputError
from conll05.formats.office_xml import links_of, main_part, parse, stream

Cell = tuple[int, int]  # its row and column

_MOST_EMPTY_CELLS = 30_000_000  # about 1 GB, at calamine's 32 bytes a cell
_REFERENCE = re.compile(r"([A-Z]+)([0-9]+)")
_ZIP_SIGNATURE = b"PK"


@dataclass
class Survey:
    """The facts about one sheet."""

    uncalculated: list[Cell] = field(default_factory=list)  # formulas with no saved value, as programs write them
    merged: list[tuple[Cell, Cell]] | None = None  # the corners of each merged cell; None if calamine knows them
    values: int = 0  # how many cells have one
    height: int = 0
    width: int = 0

    def count_value(self, row: int, column: int) -> None:
        """Note a cell that has a value."""
        self.values += 1
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)

    def check_extent(self) -> None:
        """Refuse a sheet whose stray values lie so far apart that it would not fit in memory."""
        if self.height * self.width - self.values > _MOST_EMPTY_CELLS:
            cause = f"it is nearly empty, but has values as far as row {self.height:,} and column {self.width:,}"
            raise InputError(f"{cause}; delete the stray cells, or copy the table to a new workbook")


def _cell_named(reference: str) -> Cell:
    """Return the cell that a reference names: B3 gives (2, 1)."""
    ((letters, digits),) = _REFERENCE.findall(reference.upper())
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(digits) - 1, column - 1


def _survey_xlsx_sheet(archive: ZipFile, part: str) -> Survey:
    survey, row = Survey(), -1
    for cells in stream(archive, part, "row"):
        row, column = int(cells.get("r", row + 2)) - 1, -1  # a row or cell with no reference follows the last
        for cell in cells.findall("c"):
            row, column = _cell_named(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            saved = cell.findtext("v")
            is_empty_text = saved == "" and cell.get("t") == "str"  # the result of =""
            if saved or cell.find("is") is not None:
                survey.count_value(row, column)
            elif cell.find("f") is not None and not is_empty_text:
                survey.uncalculated.append((row, column))
    return survey


def _survey_xlsx(archive: ZipFile) -> dict[str, Survey]:
    workbook = main_part(archive, "xl/workbook.xml")
    parts = {link.id: link.part for link in links_of(archive, workbook) if link.kind == "worksheet"}
    return {
        sheet.attrib["name"]: _survey_xlsx_sheet(archive, parts[sheet.attrib["id"]])
        for sheet in parse(archive, workbook).iter("sheet")
        if sheet.get("id") in parts
    }


def _survey_ods(archive: ZipFile) -> dict[str, Survey]:
    surveys = {}
    merged: list[tuple[Cell, Cell]] = []
    uncalculated: list[Cell] = []
    row = 0
    for element in stream(archive, "content.xml", "table-row", "table"):
        if element.tag == "table":  # it ends after its rows
            surveys[element.get("name", "")] = Survey(uncalculated, merged)
            merged, uncalculated, row = [], [], 0
            continue
        column = 0
        for cell in element:
            height, width = int(cell.get("number-rows-spanned", 1)), int(cell.get("number-columns-spanned", 1))
            if height * width > 1:
                merged.append(((row, column), (row + height - 1, column + width - 1)))
            if "formula" in cell.attrib and "value-type" not in cell.attrib and cell.find("p") is None:
                uncalculated.append((row, column))
            column += int(cell.get("number-columns-repeated", 1))
        row += int(element.get("number-rows-repeated", 1))
    return surveys


def survey_sheets(content: BinaryIO) -> dict[str, Survey]:
    """Return each sheet's survey by its name. An .xls file has no XML, and gets none."""
    if content.read(len(_ZIP_SIGNATURE)) != _ZIP_SIGNATURE:
        return {}
    with ZipFile(content) as archive:
        return _survey_ods(archive) if "content.xml" in archive.namelist() else _survey_xlsx(archive)
