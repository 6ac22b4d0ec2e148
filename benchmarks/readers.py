"""Do the readers' time and memory grow no faster than the text? Usage: python benchmarks/readers.py [KIND...]

Each kind of file is read into sentences, which are not labelled. It runs on Linux.
"""

import csv
import json
import re
import sys
import tempfile
import textwrap
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from xml.sax.saxutils import escape

from tabulate import tabulate

from conll05.bulk.inputs import read_records
from conll05.formats.tables import Columns

USUAL = 1_000  # paragraphs or rows: a report of some forty pages
PARAGRAPH = "The council approved contract {} on Monday after a long debate. The mayor said that work would begin soon."
_PDF_ESCAPES = str.maketrans({mark: "\\" + mark for mark in "()\\"})


def save_txt(path, paragraphs):
    path.write_text("\n\n".join(map(textwrap.fill, paragraphs)))


def save_html(path, paragraphs):
    path.write_text("<nav>Home</nav><article>" + "".join(f"<p>{escape(text)}</p>\n" for text in paragraphs))


def save_md(path, paragraphs):
    path.write_text("\n\n".join(text.replace("long", "*long*") for text in paragraphs))


def save_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)


def save_docx(path, paragraphs):
    body = "".join(f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>" for text in paragraphs)
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    links = '<Relationships><Relationship Type="/officeDocument" Target="word/document.xml"/></Relationships>'
    document = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
    save_zip(path, {"_rels/.rels": links, "word/document.xml": document})


def save_pdf(path, paragraphs):
    lines = [line for paragraph in paragraphs for line in [*textwrap.wrap(paragraph, 90), ""]]
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for number, start in enumerate(range(0, len(lines), 54), 1):
        shown = "".join(f"({line.translate(_PDF_ESCAPES)})'" for line in lines[start : start + 54])
        stream = f"BT/F 10 Tf 12 TL 72 740 Td{shown} ET BT/F 10 Tf 300 40 Td({number})Tj ET"
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects)} 0 R/Resources<</Font<</F 3 0 R>>>>>>")
    pages = [f"{number} 0 R" for number in range(5, len(objects) + 1, 2)]
    objects[1] = f"<</Type/Pages/MediaBox[0 0 612 792]/Count {len(pages)}/Kids[{' '.join(pages)}]>>"
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    path.write_text(f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF")


def save_csv(path, paragraphs):
    with path.open("w", newline="") as stream:
        csv.writer(stream).writerows([("id", "text"), *enumerate(paragraphs)])


def save_json(path, paragraphs):
    path.write_text(json.dumps([{"id": number, "text": text} for number, text in enumerate(paragraphs)], indent=1))


def save_xlsx(path, paragraphs):
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [("id", "text"), *enumerate(paragraphs)]:
        sheet.append(row)
    book.save(path)


def save_ods(path, paragraphs):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{cell.format(escape(text))}</table:table-row>" for text in ["text", *paragraphs])
    prefixes = ("office", "table", "text")
    namespaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in prefixes)
    sheet = f'<office:spreadsheet><table:table table:name="A">{rows}</table:table></office:spreadsheet>'
    content = f"<office:document-content {namespaces}><office:body>{sheet}</office:body></office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    save_zip(path, {"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


SAVERS = [save_txt, save_html, save_md, save_docx, save_pdf, save_csv, save_json, save_xlsx, save_ods]


def count_sentences(path):
    return sum(1 for _ in read_records([str(path)], None, None, Columns()))


def cost_of_reading(path, small):
    """Return the sentences, the processor's seconds and the process's peak megabytes. Imports are not timed."""
    count_sentences(small)
    started = time.process_time()
    sentences = count_sentences(path)
    seconds = time.process_time() - started
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())  # getrusage would count the parent's
    return sentences, seconds, int(peak[1]) / 1024


def measure(kind, save, folder):
    """Return a row of the table. Each size is read in a new process."""
    paths = {size: folder / f"{size}.{kind}" for size in (3, USUAL, 10 * USUAL)}
    for size, path in paths.items():
        save(path, [PARAGRAPH.format(number) for number in range(size)])
    small, *measured = paths.values()
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        usual, large = (pool.submit(cost_of_reading, path, small).result() for path in measured)
    return [kind, *usual, *(more / less for more, less in zip(large, usual, strict=True))]


if __name__ == "__main__":
    savers = {save.__name__.removeprefix("save_"): save for save in SAVERS}
    with tempfile.TemporaryDirectory() as scratch:
        rows = [measure(kind, savers[kind], Path(scratch)) for kind in sys.argv[1:] or savers]
    print(tabulate(rows, ["", "Sentences", "Seconds", "MB", "× sentences", "× time", "× memory"], floatfmt=".2f"))
