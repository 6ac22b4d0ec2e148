"""A Word document as its reader sees it, with every tracked change accepted.

In its XML (ECMA-376), a paragraph is made of *runs*, stretches of text in one format.
A *style* is a named format, which may be based on another. We read the XML itself, since the converters (mammoth,
docx2python) keep hidden text, and cannot say which text it was.
"""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from conll05._support.files import StrPath
from conll05.formats.libraries import read_as
from conll05.formats.office_xml import links_of, main_part, parse
from conll05.text.blocks import Block

_NOTES = ("footnote", "endnote")
# What was deleted or moved away, a guide to pronunciation, and formats.
_NOT_SHOWN = {"del", "moveFrom", "rt", "pPr", "rPr"}
_UNREAD_FORMATS = ("vanish", "strike", "dstrike")  # hidden, struck out, and struck out twice
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTE_MARK = re.compile(r"[\d\s,*†‡\[\]()–-]+")  # when raised, as the 2 of "denied it.²"
_HEADING_STYLE = re.compile(r"heading \d|title|subtitle", re.IGNORECASE)  # stored in English, whatever Word's language
_CONTENTS_STYLE = re.compile(r"toc \d|table of figures", re.IGNORECASE)
_LIST_STYLE = re.compile(
    r"list (?:bullet|number|continue) (\d)", re.IGNORECASE
)  # "List Bullet 2" is indented once more
_BODY_TEXT = "9"  # the outline level of what is no heading


def _setting(holders: Iterable[Element], path: str) -> str:
    """Return a setting from the first paragraph, run or style that has it. With no value, as in <strike/>, it is on."""
    for holder in holders:
        if (found := holder.find(path)) is not None:
            return found.get("val", "on")
    return ""


def _is_on(holders: Iterable[Element], path: str) -> bool:
    return _setting(holders, path) in ("on", "1", "true")


def _shown(parent: Element, tag: str) -> Iterator[Element]:
    """Yield the outermost elements of one kind, from inside any tables, fields, links and content controls."""
    for child in parent:
        if child.tag == tag:
            yield child
        elif child.tag == "AlternateContent":  # the same thing, written for several programs
            yield from _shown(child[0], tag)
        elif child.tag not in _NOT_SHOWN and not _is_left_out(child):
            yield from _shown(child, tag)


def _is_left_out(element: Element) -> bool:
    """Tell whether this is a table's deleted row, or a form's prompt, such as "Click here to enter text"."""
    if element.tag == "tr":
        return element.find("trPr/del") is not None
    return element.tag == "sdt" and _is_on([element], "sdtPr/showingPlcHdr")


class _Reader:
    """Turns paragraphs into blocks, in order, and remembers the lists and fields that are open."""

    def __init__(self, styles: Element) -> None:
        self.styles = {style.get("styleId", ""): style for style in styles.iter("style")}
        self.notes: list[tuple[str, str]] = []  # the kind and id of each that the shown text refers to
        self.lists: dict[int, str] = {}  # the id of the open list at each depth
        self.fields: list[bool] = []  # for each open field, whether its code is still being read, and not its result

    def blocks(self, parent: Element) -> Iterator[Block]:
        """Yield the blocks of the body, a note or a text box. A box follows its paragraph, and any list under that."""
        waiting: list[Block] = []
        for block, boxes in self._paragraphs(parent):
            if block and not block.depth:
                yield from waiting
                waiting = []
            if block:
                yield block
            for box in boxes:
                open_lists, self.lists = self.lists, {}
                waiting += self.blocks(box)
                self.lists = open_lists
        yield from waiting

    def _paragraphs(self, parent: Element) -> Iterator[tuple[Block | None, list[Element]]]:
        """Yield each paragraph's block, if it has text to read, and the text boxes that are anchored in it."""
        text = ""
        paragraphs = list(_shown(parent, "p"))
        for paragraph in paragraphs:
            styles = self._styles(_setting([paragraph], "pPr/pStyle"))
            boxes: list[Element] = []
            for run in _shown(paragraph, "r"):
                self._follow_fields(run)
                if self._is_read(run, styles):
                    text += self._text_of(run, styles)
                    boxes += _shown(run, "txbxContent")
                    self._note_references(run)
            if _runs_on(paragraph) and paragraph is not paragraphs[-1]:
                yield None, boxes
            else:
                yield self._block(text, paragraph, styles), boxes
                text = ""

    def _styles(self, style_id: str) -> list[Element]:
        """Return a style, and then those that it is based on."""
        styles: list[Element] = []
        while (style := self.styles.get(style_id)) is not None and style not in styles:
            styles.append(style)
            style_id = _setting([style], "basedOn")
        return styles

    def _formats(self, run: Element, paragraph_styles: list[Element]) -> list[Element]:
        """Return all that may set a run's format, the strongest first."""
        return [run, *self._styles(_setting([run], "rPr/rStyle")), *paragraph_styles]

    def _follow_fields(self, run: Element) -> None:
        """Note where a field, such as a date or a cross-reference, begins, turns from code to result, and ends."""
        for mark in run.findall("fldChar"):
            if mark.get("fldCharType") == "begin":
                self.fields.append(True)
            elif mark.get("fldCharType") == "separate":
                self.fields[-1:] = [False]
            else:
                del self.fields[-1:]

    def _is_read(self, run: Element, paragraph_styles: list[Element]) -> bool:
        """Tell whether a run is for reading: not hidden, struck out, or part of a field's code."""
        formats = self._formats(run, paragraph_styles)
        is_code = any(self.fields) and run.find("fldChar") is None
        return not is_code and not any(_is_on(formats, f"rPr/{name}") for name in _UNREAD_FORMATS)

    def _text_of(self, run: Element, paragraph_styles: list[Element]) -> str:
        """Return a run's text. A raised number is left out, so that it never joins its word."""
        text = ""
        for child in run:
            if child.tag == "t":
                text += child.text or ""
            elif child.tag == "ruby":  # words with a guide to their pronunciation above them
                text += "".join(self._text_of(base, paragraph_styles) for base in _shown(child, "r"))
            elif child.tag == "br" and child.get("type") in ("page", "column"):  # a sentence runs on over these
                text += " "
            else:
                text += _CHARACTERS.get(child.tag, "")
        is_raised = _setting(self._formats(run, paragraph_styles), "rPr/vertAlign") == "superscript"
        if is_raised and _NOTE_MARK.fullmatch(text):
            return " " if text != text.strip() else ""
        return text

    def _note_references(self, run: Element) -> None:
        for kind in _NOTES:
            self.notes += [(kind, reference.attrib["id"]) for reference in run.findall(f"{kind}Reference")]

    def _block(self, text: str, paragraph: Element, styles: list[Element]) -> Block | None:
        """Return a paragraph as the kind of block that it is, or None if it is empty or in the table of contents."""
        lines = (" ".join(line.split()) for line in text.split("\n"))
        text = "\n".join(filter(None, lines))
        formats, style_name = [paragraph, *styles], _setting(styles, "name")
        if not text or _CONTENTS_STYLE.fullmatch(style_name):
            return None
        if _HEADING_STYLE.fullmatch(style_name) or _setting(formats, "pPr/outlineLvl") not in ("", _BODY_TEXT):
            self.lists.clear()
            return Block(text, "heading")
        list_id = _setting(formats, "pPr/numPr/numId")
        if list_id not in ("", "0"):
            depth = int(_setting(formats, "pPr/numPr/ilvl") or 0) + 1
            if nested := _LIST_STYLE.fullmatch(style_name):
                depth = max(depth, int(nested[1]))
            opens_list = self.lists.get(depth) != list_id
            self.lists = {outer: open_id for outer, open_id in self.lists.items() if outer < depth} | {depth: list_id}
            return Block(text, "item", depth, opens_list)
        if not style_name.lower().startswith(("list paragraph", "list continue")):  # else it is inside the last item
            self.lists.clear()
        return Block(text, depth=max(self.lists, default=0))


def _runs_on(paragraph: Element) -> bool:
    """Tell whether the mark that ends a paragraph was deleted, moved or hidden, so that it is one with the next."""
    if _is_on([paragraph], "pPr/rPr/specVanish"):  # it parts a heading from the text on the same line
        return False
    return any(_is_on([paragraph], f"pPr/rPr/{change}") for change in ("del", "moveFrom", "vanish"))


def read_blocks(path: StrPath, encoding: str | None = None) -> list[Block]:
    """Return a document's blocks, and then its footnotes and endnotes. The file states its own encoding."""
    with read_as("docx", path) as content, ZipFile(content) as archive:
        document = main_part(archive, "word/document.xml")
        links = [link for link in links_of(archive, document) if link.kind in ("styles", "footnotes", "endnotes")]
        parts = {link.kind: parse(archive, link.part) for link in links}
        (body,) = parse(archive, document).findall("body")
        reader = _Reader(parts.pop("styles", Element("styles")))
        blocks = list(reader.blocks(body))
        notes = {(note.tag, note.get("id")): note for part in parts.values() for note in part}
        for reference in dict.fromkeys(reader.notes):
            if reference in notes:
                blocks += [Block(block.text) for block in reader.blocks(notes[reference])]
    return blocks
