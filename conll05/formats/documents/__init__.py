"""The text of a web page, a Markdown file, a Word document or a PDF, with a blank line after each paragraph."""

import logging
import re
import warnings

from conll05._support.errors import InputError, check_choice
from conll05._support.files import StrPath, name_of, read_lines
from conll05._support.progress import log
from conll05.formats.kinds import DOCUMENTS, kind_named
from conll05.formats.libraries import read_as
from conll05.text.markup import BLOCK_TAGS

_NOT_PROSE = "title, script, style, template, noscript, svg, math, pre:has(code), sup:has(a)"
_FRONT_MATTER = re.compile(r"\A---\n(\w[\w-]*:.*\n(?:[ -].*\n)*)+---\n")


def text_of_html(html: str) -> str:
    """Return what a browser would show of a page, but for blocks of code and the numbers of footnotes."""
    from bs4 import BeautifulSoup

    with warnings.catch_warnings(action="ignore"):  # that it may be XML, or a file's name
        page = BeautifulSoup(html, "html.parser")
    for element in page.select(_NOT_PROSE):
        element.extract()
    for item in page.find_all("li"):
        if words := item.find(
            string=re.compile(r"\S")
        ):  # a browser draws a bullet, which tells an item from a paragraph
            words.insert_before("◦ " if item.find_parent("li") else "• ")
    for element in page.find_all(BLOCK_TAGS):
        mark = "\u2028" if element.name == "br" else "\u2029"  # Unicode's separators of lines and of paragraphs
        element.insert_before(mark)
        element.insert_after("" if element.name == "br" else mark)
    paragraphs = (paragraph.split("\u2028") for paragraph in page.get_text().split("\u2029"))
    texts = ("\n".join(" ".join(line.split()) for line in lines).strip() for lines in paragraphs)
    return "\n\n".join(filter(None, texts))


def text_of_markdown(markdown: str) -> str:
    from markdown_it import MarkdownIt

    return text_of_html(MarkdownIt().enable("table").render(_FRONT_MATTER.sub("", markdown)))


def _text_of_pdf(path: StrPath) -> str:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.ERROR)  # it warns of flaws that it mends
    with read_as("pdf", path) as content:
        pages = [page.extract_text().strip() for page in PdfReader(content).pages]
    if not any(pages):
        raise InputError("the PDF has no text layer, as in a scan; add one with an OCR program", name_of(path))
    if empty := pages.count(""):
        log.warning(f"Warning: {name_of(path)}: {empty} of its {len(pages)} pages have no text, and may be scans")
    return "\n".join(pages)  # a sentence may go on over the page


def read_document(path: StrPath, kind: str | None = None, encoding: str | None = None) -> str:
    """Return the text that is labelled of an html, md, docx or pdf file. Its sentences' offsets index this."""
    check_choice("kind of document", kind := kind or kind_named(path), DOCUMENTS)
    if kind == "pdf":
        return _text_of_pdf(path)
    if kind == "docx":
        import mammoth

        with read_as("docx", path) as content:
            return text_of_html(mammoth.convert_to_html(content, convert_image=lambda image: []).value)
    written = "".join(read_lines(path, encoding))
    return text_of_html(written) if kind == "html" else text_of_markdown(written)
