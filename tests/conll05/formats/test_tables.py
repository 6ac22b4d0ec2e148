import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conll05 import InputError
from conll05.formats.kinds import kind_named
from conll05.formats.tables import Columns, read_table

NAMED = Columns("text", "id")
RIGHT = [("007", "It fell, sadly; it broke."), ("008", ""), ("009", "Go.")]
CLEAN = 'id,outlet,text\n007,A,"It fell, sadly; it broke."\n008,B,\n009,C,Go.\n'


def rows(content, kind="csv", columns=NAMED):
    return list(read_table(io.StringIO(content, newline=""), kind, "file", columns))


def documents(*arguments, **settings):
    return [(row.id, row.text) if not row.error else row.line for row in rows(*arguments, **settings)]


def refusal(*arguments, **settings):
    with pytest.raises(InputError) as caught:
        rows(*arguments, **settings)
    return str(caught.value)


def test_a_name_tells_the_kind():
    names = ["a.csv", "A.TSV", "a.b.JSONL.GZ", "csv", "a.csv.txt", "a.gz"]
    assert list(map(kind_named, names)) == ["csv", "tsv", "jsonl", None, None, None]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("id,outlet,text", '" ID ","out\nlet",Text '),
        CLEAN.replace("009", "id,outlet,text\n009"),
        "News, with text\n\n" + CLEAN,
        "Text\n" + CLEAN,
        "News,,\nExported:,today,\n,,\n" + CLEAN,
        'id;outlet;text\n007;A;"It fell, sadly; it broke."\n008;B;\n009;C;Go.',
        'sep=;\nid;x;x;text\n007;;;"It fell, sadly; it broke."\n008;;;\n009;;;Go.\n',
        "text\tid\nIt fell, sadly; it broke.\t007\n\t008\nGo.\t009\n",
        'id, text\n007, "It fell, sadly; it broke."\n008, \n009, Go.\n',
        'text,id\n"It fell, sadly; it broke.",007,\n,008,\nGo.,009,\n',
    ],
)
def test_tables_as_spreadsheets_save_them(content):
    assert documents(content) == RIGHT
    assert [row.text for row in rows(content, columns=Columns())] == [text for _, text in RIGHT]


@given(st.lists(st.text('ab ,;"\r\n', max_size=8), max_size=4), st.sampled_from(",;\t"))
def test_whatever_csv_writes_is_read_exactly(texts, delimiter):
    expected, stream = [(f"0{number}", text) for number, text in enumerate(texts)], io.StringIO(newline="")
    csv.writer(stream, delimiter=delimiter).writerows([("id", "text"), *expected])
    assert documents(stream.getvalue()) == expected


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    found = rows('sep=,\nNews\nid,text\n1,"a\nb"\n\n2,c\n')
    assert [(row.line, row.number) for row in found] == [(4, 3), (7, 5)]


def test_one_column_has_no_delimiter():
    found = rows('text\nCall, text, or write.\n"Go," he said.\n"a\nb"\n', columns=Columns())
    assert [row.text for row in found] == ["Call, text, or write.", '"Go," he said.', "a\nb"]


def test_a_tsv_need_not_be_quoted():
    texts = ['"Go," he said.', '"We will go', "on and", 'on."', '"Never closed', "The end."]
    content = "id\ttext\n" + "".join(f"1\t{text}\n" for text in texts)
    assert [row.text for row in rows(content, "tsv")] == texts


@pytest.mark.parametrize(
    ("content", "columns", "message"),
    [
        (
            CLEAN,
            Columns("story"),
            "line 1: no column is named 'story'; give --text-column one of 'id', 'outlet', 'text'",
        ),
        (CLEAN, Columns("text", "key"), "give --id-column one of 'id', 'outlet', 'text'"),
        ("News\n\nid;story\n1;Yes, it fell.\n", Columns(), "line 3: say which column holds the text"),
        ("id;story\n1;Yes, it fell.\n", Columns(), "one of 'id', 'story'"),
        ("body,content\na,b\n", Columns(), "one of 'body', 'content'"),
        ("id,type,message\n1,text,Hello\n2,image,Hi\n", Columns(), "one of 'id', 'type', 'message'"),
        ("It fell.\nIt broke.\n", Columns(), "one of 'It fell.'"),
        ("text,id,text\na,1,b\n", NAMED, "2 columns are named 'text'"),
        ('id,text\n1,a\n2,"open\n3,b\n', NAMED, "line 3: a quote in this row is never closed"),
        ('id,text\n2,"open\n3,"b"\n', NAMED, "line 2: a quote in this row is never closed"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_remedy(content, columns, message):
    assert message in refusal(content, columns=columns)


def test_a_row_that_does_not_fit_is_reported_and_the_rest_go_on():
    content = "id,text,note\n1,Yes, it fell,x\n2,Yes, it fell,\n3\n4,Go.\n5,Stop.,x\n"
    assert documents(content) == [2, 3, 4, ("4", "Go."), ("5", "Stop.")]
    assert "the header has 3 cells, and this row has 4" in rows(content)[0].error


def test_long_cells_are_read_and_the_csv_module_is_left_alone():
    before, text = csv.field_size_limit(), "word " * 40_000
    reading = read_table(["id,text\n", f"1,{text}\n", "2,b\n"], "csv", "file", NAMED)
    assert next(reading).text == text and csv.field_size_limit() == before
    assert "line 2: a cell has over 10,000,000" in refusal('id,text\n1,"' + f"{text}\n" * 60)
    assert csv.field_size_limit() == before


@pytest.mark.parametrize(("kind", "line"), [("csv", "text\n"), ("jsonl", '{"text": "a"}\n')])
def test_rows_stream(kind, line):
    def lines():
        yield from [line, "b\n"] * 100
        raise AssertionError("read too far")

    assert next(read_table(lines(), kind, "file", Columns())).text in ("a", "b")


def test_json_ids_stay_as_written():
    ids = ['"007"', "7", "1.10", "12345678901234567890123", "null"]
    content = "".join(f'{{"id": {written}, "text": null}}\n\n' for written in ids)
    assert documents(content, "jsonl") == [(name, "") for name in ("007", "7", "1.10", "12345678901234567890123", "")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "a"', "not JSON"),
        ('["a"]', "not a JSON object"),
        ("[" * 100_000, "nested too deeply"),
        ('{"text": 7}', "'text' is not a string"),
        ('{"text": ["a"]}', "'text' is not a string"),
        ('{"body": "a"}', "no 'text' among 'body'"),
        ('{"id": true, "text": "a"}', "neither a string nor a number"),
    ],
    ids=range(7),
)
def test_a_bad_json_line_is_reported_and_the_rest_go_on(line, cause):
    _, bad, good = rows('{"text": ""}\n' + line + '\n{"id": 1, "text": "Go."}\n', "jsonl")
    assert (bad.line, good.text) == (2, "Go.") and cause in bad.error


def test_json_that_is_no_table_gets_one_message():
    assert "line 4: not JSON" in refusal('[\n{\n"text": "a"\n]\n', "jsonl")
    assert "one of 'key', 'story'" in refusal('{"key": 1, "story": "a"}\n', "jsonl")
