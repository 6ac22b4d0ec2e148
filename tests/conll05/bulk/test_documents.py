"""Real kinds of file, from the command to the events."""

import csv
import io
import json
from pathlib import Path

import pytest

from conll05.formats.documents import read_document

HERE = Path(__file__).parent
FILES = {path.name: path for path in [*HERE.glob("documents/*"), *HERE.parent.glob("formats/documents/pdfs/*")]}
GOAT, RAN = "The farmer sold a goat.", "The boy ran."


def label(run, name, *options, status=0):
    return run("label", "-i", FILES[name], "--format", *options, status=status)


def rows(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def sentences(run, name):
    return [json.loads(line) for line in label(run, name, "jsonl").stdout.splitlines()]


@pytest.mark.parametrize(
    ("name", "lemma", "columns"),
    [
        ("header.pdf", "approve", {"negated": "true", "agent": "city"}),
        ("header.pdf", "sell", {"agent": "builder", "patient": "land"}),
        ("two-columns-by-row.pdf", "sell", {"agent": "farmer"}),
        ("two-columns-by-row.pdf", "close", {"agent": "police", "patient": "road"}),
        ("empty-password-aes256.pdf", "sell", {"text": GOAT}),
        ("page.html", "approve", {"text": "The board approved the plan."}),
        ("page.html", "sign", {"negated": "false"}),
        ("latin2.html", "visit", {"agent": "Lech Wałęsa", "patient": "Łódź"}),
        *[("unclosed.html", verb, {"status": "required", "agent": "tenant"}) for verb in ("pay", "clean", "lock")],
        ("second_list.md", "keep", {"negated": "true", "modal": "must", "happened": "false", "agent": "tenant"}),
        ("second_list.md", "keep", {"status": "forbidden"}),
        *[("second_list.md", verb, {"status": "command", "negated": "false"}) for verb in ("pay", "call")],
        ("field.docx", "pay", {"text": "Maria Lopez shall pay Acme Ltd the rent."}),
        ("footnote.docx", "dispute", {"text": "Smith disputed this figure."}),
        ("lastrow.xlsx", "run", {"text": RAN}),
        ("word_list.txt", "repair", {"text": "The landlord shall repair the roof."}),
        ("interview.txt", "sell", {"agent": "landlord", "patient": "house"}),
        ("initials.txt", "sign", {"agent": "A. Smith | B. Jones"}),
        ("handles.txt", "arrest", {"agent": "police", "patient": "'@john"}),
        ("handles.txt", "blame", {"patient": "Brexit"}),
        *[("handles.txt", verb, {"agent": "'@john"}) for verb in ("pay", "put")],
    ],
)
def test_a_file_gives_the_event_that_its_reader_sees(name, lemma, columns, run):
    (event,) = [row for row in rows(label(run, name, "events")) if row["lemma"] == lemma]
    assert {column: event[column] for column in columns} == columns


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("hidden.docx", "The board did approve the plan. | The tenant shall pay the rent."),
        ("script.md", "Add a <script> tag to the page. | Then save it. | The boy threw a rock. | The girl caught it."),
        (
            "notes.md",
            "The board approved the plan. | Kim signed the lease | Lee paid the rent | Replace <name> with <title> and "
            f"run it. | The server then starts. | {GOAT} | Smith disputed this.",
        ),
    ],
)
def test_no_sentence_is_lost_or_added(name, expected, run):
    assert " | ".join(sentence["text"] for sentence in sentences(run, name)) == expected


@pytest.mark.parametrize(
    ("name", "unseen"),
    [("header.pdf", ["Annual", "Page"]), ("page.html", ["reject", "cookie"]), ("crlf.xlsx", ["x000D"])],
)
def test_what_no_reader_takes_for_the_text_is_no_token(name, unseen, run):
    tokens = " ".join(token for sentence in sentences(run, name) for token in sentence["tokens"])
    assert tokens and not [word for word in unseen if word in tokens]


def test_a_footnote_is_no_item_of_the_list_before_it(run):
    *_, first, second = sentences(run, "footnote.docx")
    assert not first.get("lead_in") and not second.get("lead_in") and "↑" not in read_document(FILES["footnote.docx"])


@pytest.mark.parametrize("name", ["header.pdf", "page.html", "notes.md", "footnote.docx"])
def test_offsets_index_the_text_of_each_kind(name, run):
    text, found = read_document(FILES[name]), sentences(run, name)
    assert found and all(text[sentence["start"] :].startswith(sentence["text"]) for sentence in found)


def test_a_workbooks_ids_are_its_stored_values(run):
    result = label(run, "book.xlsx", "events", "--id-column", "id")
    assert [row["document"] for row in rows(result)] == ["2024-03-01", "7", "1.1", "M1", "M1"]
    assert "is hidden" in result.stderr


def test_a_formula_with_no_saved_value_is_a_bad_row(run):
    result = label(run, "formula.xlsx", "events", status=1)
    assert "line 2" in result.stderr and [row["text"] for row in rows(result)] == [RAN]
