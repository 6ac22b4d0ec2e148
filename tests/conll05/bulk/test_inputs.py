import csv
import io
import json
import zipfile
from pathlib import Path

import pytest

import conll05
from conll05.formats.documents import read_document

FIRST, SECOND = "Zoë’s cousin sold a goat.", "She won’t buy a cow."
EVENTS = [("sell", "false"), ("buy", "true")]


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def events(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def verbs(result):
    return [(row["lemma"], row["negated"]) for row in events(result)]


def save_workbook(path):
    from openpyxl import Workbook

    book = Workbook()
    for row in (["id", "text"], [7, FIRST], [8, None], [9, SECOND]):
        book.active.append(row)
    book.save(path)


def save_docx(path):
    paragraphs = "".join(f"<w:p><w:r><w:t>{text[:-1]}</w:t></w:r></w:p>" for text in (FIRST, SECOND))
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(path, "w") as file:
        link = 'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"'
        links = f'<Relationships><Relationship {link} Target="word/document.xml"/></Relationships>'
        file.writestr("_rels/.rels", links)
        file.writestr("word/document.xml", f'<w:document xmlns:w="{space}"><w:body>{paragraphs}</w:body></w:document>')


def save_pdf(path, texts=(FIRST, SECOND)):
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure()
    for number, text in enumerate(texts):
        figure.text(0.1, 0.9 - number / 20, text)
    with matplotlib.rc_context({"pdf.fonttype": 42}):
        figure.savefig(path)


WRITTEN = {
    "a.json": json.dumps([{"text": FIRST}, {"text": SECOND}], indent=1),
    "lines.json": json.dumps({"text": FIRST}) + "\n" + json.dumps({"text": SECOND}),
    "a.html": f"<html><script>function f() {{ return 1 }}</script><h1>Goats</h1><p>{FIRST}</p>{SECOND}</html>",
    "a.md": f"# Goats\n\n{FIRST}\n\n```\nreturn the cow\n```\n\n> {SECOND.replace('won’t', '**won’t**')}\n",
    "a.txt": f"{FIRST}\r\n{SECOND}\r\n",
    "a.csv": f"id,text\r\n1,{FIRST}\r\n2,{SECOND}\r\n",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", WRITTEN)
def test_a_file_gives_the_same_events_however_it_was_saved(name, encoding, run):
    Path(name).write_bytes(WRITTEN[name].encode(encoding))
    result = run("label", "-i", name, "--format", "events")
    assert verbs(result) == EVENTS and "Zoë’s cousin" in result.stdout


@pytest.mark.parametrize(("name", "save"), [("a.xlsx", save_workbook), ("a.docx", save_docx), ("a.pdf", save_pdf)])
def test_office_files_are_read_and_damaged_ones_named(name, save, run):
    save(name)
    assert verbs(run("label", name, "--format", "events")) == EVENTS
    Path("renamed.txt").write_bytes(Path(name).read_bytes())
    assert "not text but" in run("label", "-i", "renamed.txt", status=1).stderr
    Path(name).write_bytes(Path(name).read_bytes()[:100])
    assert "damaged" in run("label", "-i", name, status=1).stderr


def test_a_scan_is_refused(run):
    save_pdf("a.pdf", texts=())
    assert "OCR" in run("label", "-i", "a.pdf", status=1).stderr


def test_offsets_index_the_text_of_a_document(run):
    Path("a.html").write_text(WRITTEN["a.html"], encoding="utf-8")
    last = json.loads(run("label", "-i", "a.html", "--format", "jsonl").stdout.splitlines()[-1])
    assert read_document("a.html")[last["offsets"][0][0] : last["offsets"][-1][1]] == SECOND


def test_one_stray_byte_does_not_garble_the_rest(run):
    Path("a.txt").write_bytes(f"{SECOND}\n".encode() + "Zoë left.".encode("cp1252"))
    assert "line 2: not utf-8" in run("label", "-i", "a.txt", status=1).stderr


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (WRITTEN["a.json"], "JSON"),
        (WRITTEN["a.html"], "a web page"),
        (WRITTEN["a.csv"], "a table"),
        ("1\n00:00:01,000 --> 00:00:03,000\nHe left.\n", "subtitles"),
        ("{\\rtf1\\ansi He left.\\par}", "RTF"),
        ("def total(prices):\n    sub_total = sum(prices)\n    return sub_total\n", "a program"),
        ("function total(prices) { return prices.reduce(add, 0); }", "a program"),
    ],
)
def test_what_is_not_prose_is_refused_whatever_its_name(content, kind, run):
    Path("a.txt").write_text(content, encoding="utf-8")
    assert f"looks like {kind}" in run("label", "-i", "a.txt", status=1).stderr
    run("label", "-i", "a.txt", "--input", "text")


@pytest.mark.parametrize(
    "text", ["The call to read_file() fails if max_size is set to zero.", "Dixons bought 2,455,000 shares.\n" * 2]
)
def test_prose_about_code_or_numbers_is_prose(text, run):
    assert events(run("label", text, "--format", "events"))


def test_an_unreadable_file_in_a_folder_loses_nothing_else(run):
    for folder in ("in", "elsewhere", "empty"):
        Path(folder).mkdir()
    Path("in/a.txt").write_text(FIRST, encoding="utf-8")
    Path("in/b.docx").write_text("no zip")
    Path("elsewhere/c.txt").write_text(SECOND, encoding="utf-8")
    Path("in/linked").symlink_to(Path("elsewhere").resolve())
    Path("elsewhere/circle").symlink_to(Path("in").resolve())
    assert "b.docx" in run("label", "-i", "in", "--format", "events", "-o", "out.csv", status=1).stderr
    assert [row["lemma"] for row in csv.DictReader(Path("out.csv").read_text("utf-8").splitlines())] == ["sell", "buy"]
    assert "no files" in run("label", "-i", "empty", status=1).stderr


def test_an_outputs_name_chooses_its_format_or_gets_a_question(run):
    run("label", FIRST, "-o", "a.jsonl")
    assert json.loads(Path("a.jsonl").read_text("utf-8"))["text"] == FIRST
    assert "--format events" in run("label", FIRST, "-o", "a.csv", status=2).stderr and not Path("a.csv").exists()


def test_a_number_is_no_formula(run):
    Path("a.csv").write_text("id,text\n-1001,It fell.\n+2.5,It fell.\n=A1,It fell.\n-1+2,It fell.\n")
    rows = events(run("label", "-i", "a.csv", "--id-column", "id", "--format", "events"))
    assert [row["document"] for row in rows] == ["-1001", "+2.5", "'=A1", "'-1+2"]


def test_a_row_of_data_is_never_the_header(run):
    Path("a.csv").write_text("id,kind,message\n1,text,It fell.,\n2,text,It rose.,\n")
    assert "--text-column" in run("label", "-i", "a.csv", status=1).stderr
    assert len(events(run("label", "-i", "a.csv", "--text-column", "message", "--format", "events"))) == 2


def test_an_empty_cell_is_an_empty_document(labeler):
    import numpy as np

    assert list(map(len, labeler.pipe([None, float("nan"), np.ma.masked, "It fell."]))) == [0, 0, 0, 1]


@pytest.mark.parametrize("to_table", [conll05.to_events, conll05.to_rows])
def test_a_failed_sentence_is_not_dropped_in_silence(to_table, labeler, caplog):
    failed = labeler(["word"] * 1001)
    caplog.clear()
    assert not list(to_table(failed)) and "1,000" in caplog.text


@pytest.mark.parametrize("text", ["p=0.03, n=64, d=0.52, CI=0.2-0.8, so max_size=3 failed.", '{"text": "It failed."}'])
def test_typed_text_is_never_refused_for_its_kind(text, run):
    assert "failed" in run("label", text, "--format", "jsonl").stdout


def test_each_document_is_announced_once(run):
    Path("a.csv").write_text("text\nIt fell. It rose.\nIt broke.\n", encoding="utf-8")
    assert run("label", "-i", "a.csv", "--format", "conllu").stdout.count("# newdoc") == 2
