"""What a web page's own CSS does to its text: hides it, strikes it out, raises it, or sets it on a line of its own."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

Style = dict[str, str]  # such as {"display": "none"}
Rank = tuple[int, ...]  # of two declarations, the one with the higher rank holds

_PROPERTIES = re.compile(r"display|visibility|text-decoration(-line)?|vertical-align|clip(-path)?|left|text-indent")
_FAR_OFF_SCREEN = re.compile(r"-\d{4,}px|-\d{3,}r?em")
_CLIPPED_AWAY = re.compile(r"rect\(([01](px)?[, ]*){4}\)|inset\((50|100)%\)")


def _declarations(css: Any) -> Iterator[tuple[bool, str, str]]:
    """Yield whether it is !important, the property and the value, for each declaration that bears on text."""
    for found in tinycss2.parse_blocks_contents(css):
        if found.type == "declaration" and _PROPERTIES.fullmatch(found.lower_name):
            yield found.important, found.lower_name, tinycss2.serialize(found.value).strip().lower()


@lru_cache(maxsize=1024)  # editors write the same few styles on every element
def _inline_style(css: str) -> Style:
    return {name: value for _, name, value in _declarations(css)}


def _rules(page: LexborHTMLParser) -> Iterator[tuple[Any, bool]]:
    """Yield each rule for screens, and whether it holds only on some of them, as one for a telephone does."""
    for sheet in page.css("style"):
        media = (sheet.attributes.get("media") or "all").lower()
        if media == "print" or (sheet.parent and sheet.parent.tag == "noscript"):
            continue
        for rule in tinycss2.parse_stylesheet(sheet.text()):
            if rule.type == "qualified-rule":
                yield rule, "(" in media
            elif rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content:
                condition = tinycss2.serialize(rule.prelude)
                for inner in () if "print" in condition else tinycss2.parse_rule_list(rule.content):
                    if inner.type == "qualified-rule":
                        yield inner, "(" in condition


def _specificity(selector: str) -> Rank:
    """Count a selector's ids, classes and tags: "div.note p" gives (0, 1, 2)."""
    return selector.count("#"), len(re.findall(r"[.\[]", selector)), len(re.findall(r"(?:^|[\s>+~])\w", selector))


def _by_selector(page: LexborHTMLParser) -> dict[str, dict[str, tuple[Rank, str]]]:
    """Return the rank and value of each property that a selector sets. A page may repeat a sheet many times."""
    declared: dict[str, dict[str, tuple[Rank, str]]] = defaultdict(dict)
    for order, (rule, is_conditional) in enumerate(_rules(page)):
        declarations = list(_declarations(rule.content))
        if is_conditional and hides({name: value for _, name, value in declarations}):
            continue  # what some screen shows is text
        selectors = [selector.strip() for selector in tinycss2.serialize(rule.prelude).split(",")]
        if any(selector.count("(") != selector.count(")") for selector in selectors):
            continue  # the commas are inside brackets, as in ":is(a, b, c)"
        for selector, (important, name, value) in product(selectors, declarations):
            if ":" not in selector:
                ranked = ((important, *_specificity(selector), order), value)
                declared[selector][name] = max(ranked, declared[selector].get(name, ranked))
    return declared


class Styles:
    """The style of each element of a page. Sheets in other files are not read, nor states such as :hover."""

    def __init__(self, page: LexborHTMLParser) -> None:
        self._declared: dict[int, list[tuple[Rank, str, str]]] = defaultdict(list)
        for selector, declarations in _by_selector(page).items():
            ranked = [(rank, name, value) for name, (rank, value) in declarations.items()]
            with suppress(SelectolaxError):  # a browser also passes over a selector that it cannot read
                for element in page.css(selector):
                    self._declared[element.mem_id] += ranked

    def of(self, element: LexborNode, inline: str | None) -> Style:
        """Return an element's style, given its `style` attribute."""
        style = {name: value for _, name, value in sorted(self._declared.get(element.mem_id, ()))}
        return style | _inline_style(inline) if inline else style


def hides(style: Style) -> bool:
    """Tell whether a style hides its text or strikes it out. Text for screen readers is clipped, or moved away."""
    return bool(style) and (
        style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or "line-through" in style.get("text-decoration", "") + style.get("text-decoration-line", "")
        or any(_CLIPPED_AWAY.fullmatch(style.get(name, "")) for name in ("clip", "clip-path"))
        or any(_FAR_OFF_SCREEN.fullmatch(style.get(name, "")) for name in ("left", "text-indent"))
    )
