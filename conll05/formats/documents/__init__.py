"""Reading a web page, a Markdown file, a Word document or a PDF as the blocks that it states."""

from collections.abc import Iterable
from importlib import import_module
from types import ModuleType

from conll05._support.errors import check_choice
from conll05._support.files import StrPath
from conll05.formats.kinds import DOCUMENTS, kind_named
from conll05.text.blocks import Block, text_of

# The module that reads each kind. It is imported when it is needed, since it imports its library.
_READERS = {"html": "html", "md": "markdown", "docx": "word", "pdf": "pdf"}


def _reader(kind: str | None) -> ModuleType:
    check_choice("kind of document", kind, DOCUMENTS)
    return import_module(f"{__name__}.{_READERS[str(kind)]}")


def read_blocks(path: StrPath, kind: str | None = None, encoding: str | None = None) -> Iterable[Block]:
    """Return the paragraphs, headings and items of an html, md, docx or pdf file."""
    blocks: Iterable[Block] = _reader(kind or kind_named(path)).read_blocks(path, encoding)
    return blocks


def blocks_of(text: str, kind: str) -> Iterable[Block]:
    """Return the blocks of a string of html or md."""
    blocks: Iterable[Block] = _reader(kind).blocks_of(text)
    return blocks


def read_document(path: StrPath, kind: str | None = None, encoding: str | None = None) -> str:
    """Return the text that is labelled of an html, md, docx or pdf file. Its sentences' offsets index this."""
    return text_of(read_blocks(path, kind, encoding))
