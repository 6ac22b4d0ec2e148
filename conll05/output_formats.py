"""The output formats of `conll05 label`, by name."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from conll05._support.templates import render
from conll05.core.frames import Sentence, sentence_from_tokens
from conll05.events.table import EVENT_COLUMNS, to_events
from conll05.formats import bio, conll2005, conll2012, heads, pretty, records

FORMATS = ("pretty", "jsonl", "conll05", "conll2012", "allennlp", "html", "csv", "events", "conllu", "bio")
FOR_PEOPLE = ("pretty", "html")
WITHOUT_PROPERTIES = ("conll05", "conll2012", "allennlp", "conllu", "bio")  # these have no place for them
OF_LATER_PROPBANK = ("conll2012", "conllu", "allennlp")


def _csv_columns(properties: Sequence[str]) -> list[str]:
    later = ["document", "verbnet_role", *records.proto_role_columns(properties), "head_word"]
    return [*records.TABLE_COLUMNS, *properties, *later]


def _csv_rows(rows: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> str:
    """Yes and no are spelled as JSON spells them."""
    cells = (map(row.get, columns) for row in rows)
    return records.csv_lines([str(cell).lower() if isinstance(cell, bool) else cell for cell in row] for row in cells)


def opening_and_closing(name: str, properties: Sequence[str] = ()) -> tuple[str, str]:
    """What a format puts before the first sentence, and after the last."""
    if name == "html":
        before, _, after = render("page.html").partition("<!-- sentences -->")
        return before, after + "\n"
    if name == "conll2012":
        return "#begin document (text); part 000\n", "#end document\n"
    if name == "events":
        return records.csv_lines([EVENT_COLUMNS]), ""
    return (records.csv_lines([_csv_columns(properties)]) if name == "csv" else ""), ""


def format_sentence(
    name: str, sentence: Sentence, number: int = 0, properties: Sequence[str] = (), read_from: object = None
) -> str:
    """`number` is the sentence's position in the output, from 0. If it was `read_from` CoNLL-U, that is kept."""
    if name == "conllu":
        return heads.format_sentence(sentence, read_from if isinstance(read_from, heads.HeadSentence) else None)
    if name == "bio":
        return bio.format_sentence(sentence)
    if name == "html":
        return render("page_sentence.html", sentence=sentence) + "\n"
    if name in ("conll05", "conll2012"):
        # A sentence that could not be read has no tokens, but needs a line to keep its place.
        writer = conll2005 if name == "conll05" else conll2012
        return writer.format_sentence(sentence if sentence.tokens else sentence_from_tokens(["_"]))
    if name in ("csv", "events") and sentence.error:
        return ""  # the command reports it, with its line
    if name == "csv":
        return _csv_rows(records.to_rows([sentence], number), _csv_columns(properties))
    if name == "events":
        return _csv_rows(to_events([sentence], number), EVENT_COLUMNS)
    if name == "pretty":
        return pretty.format_sentence(sentence)
    return records.json_line(records.to_json(sentence) if name == "jsonl" else records.to_allennlp(sentence))
