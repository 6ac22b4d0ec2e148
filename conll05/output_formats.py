"""The output formats of `conll05 label`, in one table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from conll05._support.errors import check_choice
from conll05.core.frames import Sentence, sentence_from_tokens
from conll05.core.spelling import NO_WORD
from conll05.events import report
from conll05.events.table import EVENT_COLUMNS, to_events
from conll05.formats import allennlp, bio, conll2005, conll2012, heads, inline, pretty, records, rows


class Entry(NamedTuple):
    """A sentence to write, with what some formats need to know besides."""

    sentence: Sentence
    number: int  # its position in the output, from 0
    properties: Sequence[str]  # the names of the proto-role properties
    read_from: object  # the input's record, whose columns CoNLL-U keeps
    opens_document: bool  # it is the first sentence of its document


class OutputFormat(NamedTuple):
    """How one format is written, and what it has room for."""

    write: Callable[[Entry], str]
    opening: Callable[[Sequence[str]], str] = lambda properties: ""
    closing: Callable[[], str] = lambda: ""
    has_properties: bool = False
    has_referents: bool = False
    is_for_terminal: bool = False
    is_of_later_propbank: bool = False  # its users expect today's roles, and not 2005's


def _with_a_line(sentence: Sentence) -> Sentence:
    """Give a sentence that could not be read one token, so that it keeps its place in a column file."""
    return sentence if sentence.tokens else sentence_from_tokens([NO_WORD])


def _csv_rows(table: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> str:
    """Return a table's rows as CSV. Yes and no are spelled as JSON spells them."""
    lines = []
    for row in table:
        cells = map(row.get, columns)
        lines.append([str(cell).lower() if isinstance(cell, bool) else cell for cell in cells])
    return rows.csv_lines(lines)


def _argument_rows(entry: Entry) -> str:
    if entry.sentence.error:
        return ""  # the command reports it, with its line
    return _csv_rows(rows.to_rows([entry.sentence], entry.number), rows.all_columns(entry.properties))


def _event_rows(entry: Entry) -> str:
    if entry.sentence.error:
        return ""
    return _csv_rows(to_events([entry.sentence], entry.number), EVENT_COLUMNS)


def _conllu(entry: Entry) -> str:
    if isinstance(entry.read_from, heads.HeadSentence):
        return heads.format_sentence(entry.sentence, entry.read_from, opens_file=entry.number == 0)
    unlabelled = heads.from_text(entry.sentence, entry.number + 1, entry.opens_document)
    return heads.format_sentence(entry.sentence, unlabelled)


FORMATS = {
    "pretty": OutputFormat(
        lambda entry: pretty.format_sentence(entry.sentence),
        has_properties=True,
        has_referents=True,
        is_for_terminal=True,
    ),
    "jsonl": OutputFormat(
        lambda entry: records.json_line(records.to_json(entry.sentence)),
        has_properties=True,
        has_referents=True,
    ),
    "conll05": OutputFormat(lambda entry: conll2005.format_sentence(_with_a_line(entry.sentence))),
    "conll2012": OutputFormat(
        lambda entry: conll2012.format_sentence(_with_a_line(entry.sentence)),
        opening=lambda properties: "#begin document (text); part 000\n",
        closing=lambda: "#end document\n",
        is_of_later_propbank=True,
    ),
    "allennlp": OutputFormat(
        lambda entry: records.json_line(allennlp.to_allennlp(entry.sentence)),
        is_of_later_propbank=True,
    ),
    "html": OutputFormat(
        lambda entry: report.format_sentence(entry.sentence),
        opening=lambda properties: report.opening(),
        closing=report.closing,
        has_properties=True,
        has_referents=True,
    ),
    "csv": OutputFormat(
        _argument_rows,
        opening=lambda properties: rows.csv_lines([rows.all_columns(properties)]),
        has_properties=True,
    ),
    "events": OutputFormat(
        _event_rows,
        opening=lambda properties: rows.csv_lines([EVENT_COLUMNS]),
        has_properties=True,
        has_referents=True,
    ),
    "conllu": OutputFormat(_conllu, is_of_later_propbank=True),
    "brackets": OutputFormat(lambda entry: inline.format_sentence(entry.sentence)),
    "bio": OutputFormat(lambda entry: bio.format_sentence(entry.sentence)),
}


def output_format(name: str) -> OutputFormat:
    """Return the format of that name. An unknown name is an `InputError` that gives the choices."""
    check_choice("format", name, FORMATS)
    return FORMATS[name]


def opening_and_closing(name: str, properties: Sequence[str] = ()) -> tuple[str, str]:
    """Return what a format puts before the first sentence, and after the last."""
    chosen = output_format(name)
    return chosen.opening(properties), chosen.closing()


def format_sentence(
    name: str,
    sentence: Sentence,
    number: int = 0,
    properties: Sequence[str] = (),
    read_from: object = None,
    opens_document: bool = False,
) -> str:
    """Return one sentence in the named format. `Entry` explains the other parameters."""
    return output_format(name).write(Entry(sentence, number, properties, read_from, opens_document))
