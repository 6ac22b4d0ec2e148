"""A PDF as blocks: letters are gathered into lines, margins dropped, columns put in order, and paragraphs found."""

from collections.abc import Iterable
from contextlib import closing

import pypdfium2

from conll05._support.errors import InputError
from conll05._support.files import StrPath, name_of
from conll05._support.progress import log
from conll05.formats.documents.pdf_columns import columns_of
from conll05.formats.documents.pdf_lines import Rows, lines_of, rows_of
from conll05.formats.documents.pdf_margins import MOST_ROWS, drop_margins, without_line_numbers
from conll05.formats.documents.pdf_paragraphs import blocks_of_columns
from conll05.formats.libraries import read_as
from conll05.text.blocks import Block


def read_blocks(path: StrPath, encoding: str | None = None) -> Iterable[Block]:
    """Return a PDF's paragraphs, headings and items in reading order. A PDF states its own encoding."""
    pages, with_pictures = _read_pages(path)
    if any(pages):
        drop_margins(pages)  # first, since a scan may have been stamped with page numbers
    if not any(pages):
        raise InputError("the PDF has no text layer, as in a scan; add one with an OCR program", name_of(path))
    if empty := sum(not pages[number] for number in with_pictures):
        log.warning(f"Warning: {name_of(path)}: {empty} of its {len(pages)} pages have no text, and may be scans")
    return blocks_of_columns([column for rows in pages for column in columns_of(rows)])


def _read_pages(path: StrPath) -> tuple[list[Rows], list[int]]:
    """Return each page's rows, and which pages hold pictures. A page that is merely blank is no scan."""
    with read_as("pdf", path) as content:
        try:
            document = pypdfium2.PdfDocument(content)
        except pypdfium2.PdfiumError as error:
            if error.err_code != pypdfium2.raw.FPDF_ERR_PASSWORD:
                raise
            raise InputError("the PDF needs a password; open it, and save a copy without one", name_of(path)) from None
        pages, with_pictures = [], []
        with closing(document):
            for number, page in enumerate(document):
                with closing(page):
                    rows = rows_of(without_line_numbers(lines_of(page)))
                    pages.append(rows)
                    if len(rows) <= 2 * MOST_ROWS and any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])):
                        with_pictures.append(number)
        return pages, with_pictures
