"""The kinds of file that can be labelled, and the names that they go by."""

from pathlib import Path

from conll05._support.files import StrPath

WORKBOOKS = ("xlsx", "xls", "ods")
TABLES = ("csv", "tsv", "jsonl", "json", *WORKBOOKS)  # a document in each row
DOCUMENTS = ("html", "md", "docx", "pdf")  # one document, whose text must be taken out of it
INPUTS = ("text", "lines", "tokens", "trees", "conll05", "conllu", *TABLES, *DOCUMENTS)
# The formats of annotated files, which mark the spans of arguments or only their heads.
OF_SPANS = ("props", "conll05", "conll2012", "bio", "brackets", "jsonl", "allennlp")
OF_HEADS = ("conllu", "conll2009")
_SUFFIXES = {f".{kind}": kind for kind in (*TABLES, *DOCUMENTS)}
_SUFFIXES |= {".ndjson": "jsonl", ".xlsm": "xlsx", ".htm": "html", ".xhtml": "html", ".markdown": "md"}
_SUFFIXES |= {".docm": "docx", ".conllu": "conllu", ".conllup": "conllu"}


def kind_named(file: StrPath) -> str | None:
    """Return the kind of input that a file's name promises, if any: NEWS.CSV.gz gives csv."""
    return _SUFFIXES.get(Path(str(file).lower().removesuffix(".gz")).suffix)
