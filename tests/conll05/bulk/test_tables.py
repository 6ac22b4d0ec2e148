"""`label` on tables of documents."""

import csv
import gzip
import io
import json
from pathlib import Path

import pytest

import conll05
from conll05.bulk.outputs import Output
from conll05.formats.rows import TABLE_COLUMNS

TABLE = 'id,text\n007,"The farmer sold a goat. He never bought another."\n008,\n009,"Guards stop-\nped\nthe lorry."\n'


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def table(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def records(result):
    return list(map(json.loads, result.stdout.splitlines()))


@pytest.mark.parametrize(
    ("line_end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16"), ("\r", "utf-8")]
)
def test_offsets_index_each_documents_own_text(line_end, encoding, run):
    content = TABLE.replace("\n", line_end)
    Path("news.csv").write_bytes(content.encode(encoding))
    texts = {row["id"]: row["text"] for row in table(content)}
    command = ("label", "-i", "news.csv", "--id-column", "id", "--encoding", encoding.removesuffix("-sig"), "--format")
    for record in records(run(*command, "jsonl")):
        sentence = conll05.from_json(record)
        assert json.loads(json.dumps(conll05.to_json(sentence))) == record
        assert texts[sentence.document][sentence.start : sentence.offsets[-1][1]] == sentence.text
    rows, events = (table(run(*command, name).stdout_bytes.decode()) for name in ("csv", "events"))
    for row in rows + events:
        assert texts[row["document"]][int(row["start"]) : int(row["end"])] == row["text"]
    assert tuple(rows[0])[: len(TABLE_COLUMNS)] == TABLE_COLUMNS and "document" in rows[0]
    assert [(event["document"], event["lemma"], event["negated"], event["A1"]) for event in events] == [
        ("007", "sell", "false", "a goat"),
        ("007", "buy", "true", "another"),
        ("009", "stop", "false", "the lorry"),
    ]


def test_each_file_of_a_folder_is_read_as_its_name_says(run):
    Path("in/more").mkdir(parents=True)
    Path("in/a.CSV.gz").write_bytes(gzip.compress(b"id,text\n,Kim left.\n"))
    Path("in/b.jsonl").write_text('{"id": 7, "text": "Kim left."}\n')
    Path("in/c.txt").write_text("Kim left.")
    Path("in/more/a.tsv").write_text("Title\nid\ttext\n\tKim left.\n")
    found = records(run("label", "-i", "in", "--id-column", "id", "--format", "jsonl"))
    assert [record["document"] for record in found] == ["a.CSV.gz:2", "7", "c.txt", "more/a.tsv:3"]
    assert {record["text"] for record in found} == {"Kim left."}


def test_every_kind_of_input_names_its_documents(run):
    Path("a.csv").write_text("\ntext\nGo.\n")
    for arguments, documents in [
        (["-i", "a.csv", "--input", "lines"], ["a.csv:2", "a.csv:3"]),
        (["-i", "-", "--input", "tsv"], ["stdin:2"]),
        (["Go."], ["text"]),
        (["(S (VB Go))", "--input", "trees"], ["text:1"]),
        (['{"text": "Kim \\ud83d left\\u0000."}', "--input", "jsonl"], ["text:1"]),
    ]:
        found = records(run("label", *arguments, "--format", "jsonl", stdin="text\nGo.\n"))
        assert [record["document"] for record in found] == documents


def test_people_are_shown_the_row(run):
    command = ("label", "id,text\n<b>\x1b,Go.", "--input", "csv", "--id-column", "id")
    assert run(*command).stdout.startswith("[<b> ] Go.\n")
    assert "<small>&lt;b&gt;" in run(*command, "--format", "html").stdout


def test_a_bad_row_keeps_its_place(run):
    result = run("label", "id,text\n1,Yes, go.\n2,Go.", "--input", "csv", "--format", "jsonl", status=1)
    bad, good = records(result)
    assert bad["document"] == "text:2" and "cells" in bad["error"] and good["frames"] and "line 2:" in result.stderr


def test_a_table_without_the_column_is_reported_and_the_others_go_on(run):
    Path("a.csv").write_text("text\n" + "Go.\n" * 400)
    Path("b.csv").write_text("id,story\n1,Go.\n")
    result = run("label", "-i", ".", status=1)
    assert result.stdout.count("go.") == 400 and "b.csv, line 1" in result.stderr and "'id', 'story'" in result.stderr
    assert "--input csv" in run("label", "-i", "-", "--text-column", "text", stdin=TABLE, status=1).stderr


def test_a_run_resumes_in_the_middle_of_a_document(run, monkeypatch):
    Path("a.csv").write_text("id,text\n" + "".join(f"{number:03},Go. Stop. Run.\n" for number in range(120)))
    command, write = ("label", "-i", "a.csv", "--id-column", "id", "--format", "events"), Output.write

    def stopping(self, *arguments):
        if self.done:
            raise KeyboardInterrupt
        write(self, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Output, "write", stopping)
        run(*command, "-o", "out", status=130)
    assert "Resuming after 256" in run(*command, "-o", "out", "--jobs", 2).stderr
    assert Path("out").read_bytes() == run(*command).stdout_bytes
