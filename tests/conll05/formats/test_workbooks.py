"""Workbooks: .xlsx, .xls and .ods."""

import datetime
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from conll05._support.errors import InputError
from conll05.formats.tables import Columns, read_workbook

WEATHER = [("2024-03-01", "It rained."), ("7", "It snowed."), ("7", "It froze.")]


def rows_of(path):
    return [row for _, rows in read_workbook(path, Columns(id="id")) for row in rows]


def book_of(*rows):
    book = Workbook()
    for row in (["id", "text"], *rows):
        book.active.append(row)
    return book


def saved(book, folder):
    book.save(folder / "a.xlsx")
    return folder / "a.xlsx"


def weather_xlsx(folder):
    book = book_of([datetime.date(2024, 3, 1), "It rained."], [7, "It snowed."], [None, "It froze."])
    book.active["A3"].number_format = "000"
    book.active.merge_cells("A3:A4")
    old = book.create_sheet("Old")
    old.append(["id", "text"])
    old.append([1, "It thawed."])
    old.sheet_state = "hidden"
    return saved(book, folder)


def ods_text(text):
    return f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'


def saved_ods(folder, *rows):
    def table(name, style, rows):
        rows = (ods_text("id") + ods_text("text"), *rows)
        cells = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}" table:style-name="{style}">{cells}</table:table>'

    prefixes = ("office", "table", "text", "style")
    spaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in prefixes)
    hiding = '<style:table-properties table:display="false"/>'
    style = f'<style:style style:name="hid" style:family="table">{hiding}</style:style>'
    tables = table("Data", "shown", rows) + table("Old", "hid", [ods_text("1") + ods_text("It thawed.")])
    with zipfile.ZipFile(folder / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:automatic-styles>{style}</office:automatic-styles><office:body>"
            f"<office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
        )
    return folder / "a.ods"


def weather_ods(folder):
    date = '<table:table-cell office:value-type="date" office:date-value="2024-03-01"/>'
    merged = '<table:table-cell table:number-rows-spanned="2" office:value-type="float" office:value="7"/>'
    covered = "<table:covered-table-cell/>"
    return saved_ods(
        folder, date + ods_text("It rained."), merged + ods_text("It snowed."), covered + ods_text("It froze.")
    )


def weather_xls(folder):
    return Path(__file__).with_name("weather.xls")


@pytest.mark.parametrize("save", [weather_xlsx, weather_xls, weather_ods])
def test_ids_are_stored_values_and_a_hidden_sheet_is_left_out(save, tmp_path, run):
    path = save(tmp_path)
    assert [(row.id, row.text) for row in rows_of(path)] == WEATHER
    result = run("label", "-i", path, "--id-column", "id", "--format", "events")
    assert "2024-03-01" in result.stdout and "sheet Old is hidden" in result.stderr


def test_a_formula_with_no_saved_value_is_a_bad_row_only_where_it_is_needed(tmp_path):
    book = book_of([1, '="It "&"rained."'], [2, "It snowed.", "=1+1"], ["=1+2", "It froze."], [None, "=B3"])
    rows = rows_of(saved(book, tmp_path))
    assert [row.line for row in rows if "no saved value" in (row.error or "")] == [2, 4, 5]
    assert rows[1].text == "It snowed."
    (row,) = rows_of(saved_ods(tmp_path, ods_text("1") + '<table:table-cell table:formula="of:=[.A1]"/>'))
    assert "no saved value" in row.error


def test_an_escaped_line_end_and_an_error_are_no_words(tmp_path):
    book = book_of([1, "It_x000D_\nrained."], [2, "#N/A"])
    assert [row.text.split() for row in rows_of(saved(book, tmp_path))] == [["It", "rained."], []]


def test_a_merged_text_is_read_once(tmp_path):
    book = book_of([1, "It rained."], [2])
    book.active.merge_cells("B2:B3")
    assert [row.text for row in rows_of(saved(book, tmp_path))] == ["It rained.", ""]


def test_rows_keep_their_numbers_below_a_title_and_a_margin(tmp_path):
    book = Workbook()
    for cell, value in {"B2": "Weather", "B4": "id", "C4": "text", "B6": 1.1, "C6": "It rained."}.items():
        book.active[cell] = value
    assert rows_of(saved(book, tmp_path)) == [(6, 6, "1.1", "It rained.", None)]


def test_the_last_cell_may_be_formatted_but_a_value_there_is_refused(tmp_path):
    book = book_of([1, "It rained."])
    book.active["XFD1048576"].font = Font(bold=True)
    assert [row.text for row in rows_of(saved(book, tmp_path))] == ["It rained."]
    book.active["XFD1048576"] = "x"
    with pytest.raises(InputError, match="delete the stray cells"):
        rows_of(saved(book, tmp_path))


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_damaged_workbook_gets_a_message(kind, tmp_path):
    (tmp_path / f"a.{kind}").write_bytes(weather_xlsx(tmp_path).read_bytes()[:500])
    with pytest.raises(InputError, match=f"save it again as .{kind}"):
        rows_of(tmp_path / f"a.{kind}")
