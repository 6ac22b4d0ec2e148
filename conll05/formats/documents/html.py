"""The blocks of a web page, as a browser shows them to someone who has come to read its article."""

import re
import sys
from codecs import BOM_UTF8
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import Literal, NamedTuple

import webencodings
from selectolax.lexbor import LexborHTMLParser, LexborNode

from conll05._support.files import StrPath, read_lines
from conll05.formats.documents.styles import Style, Styles, hides
from conll05.text.blocks import Block

Attributes = dict[str, str | None]


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_HEADINGS = _names("h1 h2 h3 h4 h5 h6")
_LISTS = _names("ul ol menu dir")
BLOCK_TAGS = (_HEADINGS | _LISTS) | _names(
    """address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure
    footer form header hgroup hr legend li main nav p pre search section summary table tbody td tfoot th thead tr"""
)
_BLOCK_DISPLAYS = _names("block flex grid list-item table table-row table-cell flow-root")
_NOT_SHOWN = _names("title script style template noscript noembed noframes datalist rt rp annotation annotation-xml")
_STRUCK = _names("del s strike")
_OBJECTS = _names("img svg iframe video audio canvas object applet input select textarea meter progress")
_HIDING_CLASSES = _names("sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only mw-editsection")
_CODE_CLASS = re.compile(r"highlight|code|lang|listing|screen|synopsis|example|verbatim|literal", re.IGNORECASE)
_CODE_LINE = re.compile(r"(?:[{}]|\w\(.{0,200}\);|\*/) *$|^(?:\$|>>>|#include) ", re.MULTILINE)

# Furniture is what a site puts around its text.
_FURNITURE_TAGS = _names("nav aside footer search")
_FURNITURE_ROLES = _names("navigation banner contentinfo complementary search menu menubar toolbar dialog alertdialog")
_FURNITURE_NAME = re.compile(
    r"((site|page|main|top|global)[-_]?)?(nav(bar|igation|header|footer)?|menu|sidebar|footer|masthead|breadcrumbs?|toc)"
    r"|(cookie|consent)[-_]?(banner|bar|notice|consent|popup)"
)
_NOTE = re.compile(r"note|admonition|warning|callout")
_LEAST_SHARE = 1 / 4  # articles with less of the text than this, and no <h1>, are teasers for other pages

_FOOTNOTE_MARK = re.compile(r"[\d\s,–*†‡§-]+|\[.{1,20}\]|\(\d+\)|TM|SM")
_LONGEST_MARK = len("[non-primary source needed]")
_BASE_OF_A_POWER = re.compile(r"(?<![\w.,'’])(10|2|[b-z]|[kcm]m|ft)$")
_ORDINAL_ENDINGS = _names("st nd rd th")
_CHARSET = re.compile(r"""(?:charset|encoding)\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE)
_HEAD = 2**16  # bytes, in which a declared character set is looked for


class _Place(NamedTuple):
    """What an element inherits from those around it."""

    depth: int = 0
    heading: str = ""  # such as "h1"
    in_main: bool = False
    in_article: bool = False
    in_section: bool = False
    in_furniture: bool = False
    in_pre: bool = False
    in_jump: bool = False  # a link to another place on this page
    is_row: bool = False  # a flex box or a grid, which sets its own children apart


_Placed = tuple[Block, _Place]


@dataclass
class _Reader:
    """Walks a page in order, and gathers each block with its place."""

    styles: Styles
    found: list[_Placed] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)  # of the block that is being read
    only_jumps: bool = True  # whether its words so far are all in links to this page, as in a table of contents
    opens_item: bool = False
    opens_list: bool = False

    def read(self, body: LexborNode) -> None:
        # A stack stands in for recursion, since pages with unclosed tags are thousands of elements deep.
        stack = [(body, body.iter(include_text=True), _Place(), True)]
        while stack:
            element, children, place, is_block = stack[-1]
            child = next(children, None)
            if child is None:
                stack.pop()
                self._leave(element, place, is_block)
            elif child.is_text_node:
                self._add_text(child.text_content or "", place)
            elif child.is_element_node and (entered := self._enter(child, place)):
                stack.append((child, child.iter(include_text=True), *entered))

    def _enter(self, element: LexborNode, place: _Place) -> tuple[_Place, bool] | None:
        """Return the place inside an element and whether it is a block, or None if its content is not to be read."""
        tag, attributes = element.tag or "", element.attributes
        style = self.styles.of(element, attributes.get("style"))
        if _is_hidden(tag, attributes, style) and not _is_whole_page(element):
            return None
        display = style.get("display", "")
        is_block = display in _BLOCK_DISPLAYS or (tag in BLOCK_TAGS and (display != "inline" or tag == "li"))
        if is_block:
            self._end_block(place)
        elif place.is_row or _stands_apart(element, display):
            self.pieces.append(" ")
        if tag == "br":
            self.pieces.append("\n")
        elif tag == "q":
            self.pieces.append("“")
        elif tag == "sup" or style.get("vertical-align") == "super":
            return (place, is_block) if self._keeps_raised(element) else None
        elif tag in _OBJECTS or _is_control(element, place) or _is_code(element) or _is_link_mark(element):
            self.pieces.append(" ")
            return None
        elif tag in _LISTS:
            self.opens_list = True
        elif tag == "li":
            self.opens_item = True
        if (is_row := display.endswith(("flex", "grid"))) != place.is_row:
            place = place._replace(is_row=is_row)
        return _place_inside(tag, attributes, place), is_block

    def _leave(self, element: LexborNode, place: _Place, is_block: bool) -> None:
        if element.tag == "q":
            self.pieces.append("”")
        if is_block:
            self._end_block(place)
        elif _stands_apart(element, self.styles.of(element, element.attributes.get("style")).get("display", "")):
            self.pieces.append(" ")
        if element.tag == "li":
            self.opens_item = False
        elif element.tag in _LISTS:
            self.opens_list = False

    def _add_text(self, text: str, place: _Place) -> None:
        if place.in_pre:
            self.pieces.append("\n\n".join(part.replace("\n", " ") for part in re.split(r"\n[ \t]*\n", text)))
        else:
            self.pieces.append(text.replace("\n", " "))
        if self.only_jumps and not place.in_jump and any(map(str.isalpha, text)):
            self.only_jumps = False

    def _keeps_raised(self, element: LexborNode) -> bool:
        """Tell whether raised text is read. "1st" stays whole, a power is written "10^6", and a note's mark goes."""
        raised, before = element.text().strip(), "".join(self.pieces[-3:])[-8:]
        is_link = element.css_first("a") is not None or (element.parent is not None and element.parent.tag == "a")
        if raised.lower() in _ORDINAL_ENDINGS:
            return True
        if not is_link and re.fullmatch(r"[-−]?\w{1,3}", raised) and _BASE_OF_A_POWER.search(before):
            self.pieces.append("^")
            return True
        is_mark = (is_link and len(raised) <= _LONGEST_MARK) or len(raised) == 1 or _FOOTNOTE_MARK.fullmatch(raised)
        after = (element.next.text_content or "") if element.next else ""
        if not is_mark or after[:1].isalnum():
            self.pieces.append(" ")
        return not is_mark

    def _end_block(self, place: _Place) -> None:
        """Make a block of the text read since the last. Two line breaks in a row also end one."""
        lines = [" ".join(line.split()) for line in "".join(self.pieces).split("\n")]
        if self.only_jumps and place.depth and not place.heading:
            place = place._replace(in_furniture=True)
        self.pieces, self.only_jumps = [], True
        for text in filter(None, re.split(r"\n{2,}", "\n".join(lines).strip())):
            kind: Literal["paragraph", "heading", "item"] = "heading" if place.heading else "paragraph"
            block = Block(text, kind, place.depth)
            if self.opens_item:
                block = Block(text, "item", max(place.depth, 1), self.opens_list)
                self.opens_item = self.opens_list = False
            self.found.append((block, place))


def _is_hidden(tag: str, attributes: Attributes, style: Style) -> bool:
    return (
        tag in _NOT_SHOWN
        or tag in _STRUCK
        or hides(style)
        or ("hidden" in attributes and attributes["hidden"] != "until-found")  # that one is a folded section
        or (attributes.get("aria-hidden") or "").lower() == "true"
        or (tag == "dialog" and "open" not in attributes)
        or not _HIDING_CLASSES.isdisjoint((attributes.get("class") or "").split())
    )


def _is_whole_page(element: LexborNode) -> bool:
    """Tell whether this holds the page's one <main>. A page hides that while it loads, or while a dialog is open."""
    return element.css_first("main") is not None and len(element.parser.css("main")) == 1


def _stands_apart(element: LexborNode, display: str) -> bool:
    """Tell whether an element in a line is a word of its own, even with no space before it."""
    if element.tag == "a" and element.next is not None and element.next.tag == "a":
        return element.attributes.get("href") != element.next.attributes.get("href")
    if display.startswith("inline-"):
        return len(element.text()) > 1  # one letter is a large initial
    return element.tag in ("button", "label")


def _is_control(element: LexborNode, place: _Place) -> bool:
    """Tell whether this is a button or a field's label, and not a heading's text or part of "Press Save to go on"."""
    if place.heading or (element.tag not in ("button", "label") and element.attributes.get("role") != "button"):
        return False
    before, after = ((node.text_content or "").strip() if node else "" for node in (element.prev, element.next))
    return not (before[-1:].isalpha() and (after[:1].islower() or after[:1] in (".", ",")))


def _is_code(element: LexborNode) -> bool:
    """Tell whether this is a block of code. A bare <pre> may hold prose, such as a letter or a licence."""
    if element.tag != "pre":
        return False
    classes = " ".join(node.attributes.get("class") or "" for node in (element, element.parent) if node)
    return bool(element.css_first("code") or _CODE_CLASS.search(classes) or _CODE_LINE.search(element.text()))


def _is_link_mark(element: LexborNode) -> bool:
    """Tell whether this is a link that is only a sign: a heading's ¶, a footnote's [1], or the arrow back from it."""
    if element.tag != "a" or "#" not in (element.attributes.get("href") or ""):
        return False
    return bool(re.fullmatch(r"[#¶§↑^🔗]|↩\ufe0e?|\[\d+\]", element.text().strip()))


def _is_furniture(tag: str, attributes: Attributes, place: _Place) -> bool:
    role = attributes.get("role") or ""
    names = f"{attributes.get('id') or ''} {attributes.get('class') or ''}".lower().split()
    if tag in _FURNITURE_TAGS:
        return not _NOTE.search(" ".join([role, *names]))
    if tag == "header" or (tag == "div" and {"header", "banner"}.intersection(names)):
        return not (place.in_main or place.in_article or place.in_section)
    is_box = tag in ("div", "ul", "ol", "table", "td") and "section" not in names  # a section's id is its title
    return role in _FURNITURE_ROLES or (is_box and any(map(_FURNITURE_NAME.fullmatch, names)))


def _place_inside(tag: str, attributes: Attributes, place: _Place) -> _Place:
    role = attributes.get("role")
    if "main" in (tag, role):
        return place._replace(in_main=True, in_furniture=False)  # a menu before it may have been left unclosed
    if _is_furniture(tag, attributes, place):
        place = place._replace(in_furniture=True)
    if "article" in (tag, role) or attributes.get("itemprop") == "articleBody":
        return place._replace(in_article=True)
    if tag in _LISTS:
        return place._replace(depth=place.depth + 1)
    if tag in _HEADINGS:
        return place._replace(heading=tag)
    if tag == "section":
        return place._replace(in_section=True)
    if tag == "pre":
        return place._replace(in_pre=True)
    if tag == "a" and (attributes.get("href") or "").startswith("#"):
        return place._replace(in_jump=True)
    return place


def _opening_of(content: list[_Placed], articles: list[_Placed]) -> list[_Placed]:
    """Return the page's headline and the text from there to its first article, if no article has its own."""
    if not articles or any(place.heading == "h1" for _, place in articles):
        return []
    before = content[: content.index(articles[0])]
    return list(dropwhile(lambda pair: not (pair[1].heading == "h1" and pair[1].in_main), before))


def _article_of(found: list[_Placed], title: str) -> list[Block]:
    """Choose the blocks that are the page's text: its articles, or else its main part, or else all but furniture."""
    content = [(block, place) for block, place in found if not place.in_furniture]
    if not content:  # a banner that was left unclosed holds all the page
        content = list(dropwhile(lambda pair: not (pair[1].heading == "h1" or pair[1].in_article), found))
    content = [(block, place) for block, place in content if place.in_main] or content
    articles = [(block, place) for block, place in content if place.in_article]
    in_articles, in_all = (sum(len(block.text) for block, _ in part) for part in (articles, content))
    if in_articles >= _LEAST_SHARE * in_all or any(place.heading == "h1" for _, place in articles):
        content = _opening_of(content, articles) + articles
    blocks = [block for block, _ in content]
    if not content or any(place.heading == "h1" for _, place in content):
        return blocks
    # The headline may stand before the article. One in a banner is the site's name, unless the title opens with it.
    for block, place in reversed(found[: found.index(content[0])]):
        if place.heading == "h1" and (not place.in_furniture or title.startswith(block.text)):
            return [block, *blocks]
    return blocks


def blocks_of(text: str, whole: bool = False) -> list[Block]:
    """Return the blocks of a page's article. With `whole`, return all that is shown, with no article looked for.

    >>> [block.text for block in blocks_of("<nav>Sign in</nav><p>Kim <del>sold</del> bought it.<p>Lee left.")]
    ['Kim bought it.', 'Lee left.']
    """
    # XHTML may close any tag in itself. To HTML's parser, <script/> would hold the rest of the page.
    page = LexborHTMLParser(re.sub(r"<(script|title|style|iframe|textarea)\b([^<>]*)/>", r"<\1\2></\1>", text))
    reader = _Reader(Styles(page))
    if page.body is not None:  # a page of frames has none
        reader.read(page.body)
    if whole:
        return [block for block, _ in reader.found]
    title = page.css_first("title")
    return _article_of(reader.found, title.text().strip() if title else "")


def _declared_encoding(opening: bytes) -> str | None:
    """Return the character set that a page declares, unless its bytes show that it has since been saved as Unicode."""
    is_utf_8 = not opening.isascii() and "\ufffd" not in opening.decode(errors="replace")
    if is_utf_8 or opening.startswith(BOM_UTF8) or b"\0" in opening:
        return None
    head = opening[:_HEAD].decode("latin-1")
    declarations = [meta.html or "" for meta in LexborHTMLParser(head).css("meta[charset], meta[http-equiv]")]
    for label in _CHARSET.findall(" ".join(declarations + re.findall(r"\A<\?xml[^>]*", head))):
        if encoding := webencodings.lookup(label):  # to a browser, "latin1" means Windows-1252
            return None if encoding.name.startswith(("utf", "x-user", "replacement")) else encoding.codec_info.name
    return None


def read_blocks(path: StrPath, encoding: str | None = None) -> list[Block]:
    """Return the blocks of an HTML file. A given encoding wins over the one that it declares."""
    lines = read_lines(path, encoding, longest=sys.maxsize - 1, declared=_declared_encoding)  # a page may be one line
    return blocks_of("".join(lines))
