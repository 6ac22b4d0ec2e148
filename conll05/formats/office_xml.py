"""The parts of an office file. A .docx, .xlsx or .ods file is a zip archive of XML files, which are called parts."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile


class Link(NamedTuple):
    """One part's reference to another."""

    id: str
    kind: str  # such as "styles" or "worksheet"
    part: str


def _drop_namespaces(root: Element) -> Element:
    """Shorten every name, since namespaces differ between Microsoft's usual and its "strict" format."""
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
    return root


def parse(archive: ZipFile, part: str) -> Element:
    """Return a part's XML, with names such as `p` in place of `w:p`."""
    return _drop_namespaces(fromstring(archive.read(part)))


def stream(archive: ZipFile, part: str, *tags: str) -> Iterator[Element]:
    """Yield the elements with these tags as each ends, and then empty them, so that a long part needs little memory."""
    with archive.open(part) as content:
        for _, element in iterparse(content):
            if element.tag.rpartition("}")[2] in tags:
                yield _drop_namespaces(element)
                element.clear()


def links_of(archive: ZipFile, part: str) -> Iterator[Link]:
    """Yield a part's links to others in the archive. The part "" stands for the archive itself."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    present = set(archive.namelist())
    for link in parse(archive, listing) if listing in present else ():
        target = posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"])).lstrip("/")
        if target in present:
            yield Link(link.get("Id", ""), posixpath.basename(link.attrib["Type"]), target)


def main_part(archive: ZipFile, usual: str) -> str:
    """Return the name of the part with the document or workbook: the `usual`, unless the file names another."""
    return next((link.part for link in links_of(archive, "") if link.kind == "officeDocument"), usual)
