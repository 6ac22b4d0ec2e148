"""The blocks of a Markdown file. It is rendered as HTML, which is then read as any page is."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from conll05._support.files import StrPath, read_lines
from conll05.formats.documents import html
from conll05.text.blocks import Block

# YAML or TOML. It opens with a key, so prose between two rules is not taken for it.
_FRONT_MATTER = re.compile(
    r"""\A\s*(---|\+\+\+)[ \t]*\n(?:[ \t]*\n|\#.*\n)*["']?[\w.-]+["']?[ ]*[:=](?:.*\n)+?(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"""
)
_ALERT = re.compile(r"^([ >]*>) *\[![A-Za-z]+\]", re.MULTILINE)  # GitHub's "> [!NOTE]"
_TAG = re.compile(r"<(?P<closes>/?)(?P<name>[A-Za-z][\w-]*)(?P<attributes>[^<>]*)>")
_EMBEDDING_TAGS = frozenset({"img", "input", "source"})
# Until it is closed, each of these hides all that follows.
_SWALLOWING_TAGS = frozenset({"script", "style", "title", "textarea", "template", "iframe", "noscript", "select"})


def _closed_in(text: str) -> set[str]:
    return {tag["name"].lower() for tag in _TAG.finditer(text) if tag["closes"]}


def _html_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a block of HTML, but not a line of prose that opens with a tag's name: "<script> tags load code"."""
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
    if (tag := _TAG.match(text)) and not tag["closes"]:
        name = tag["name"].lower()
        is_in_sentence = re.match(r"[.,]| [a-z]+ ?[a-z.,]", text[tag.end() :]) and name not in _closed_in(text)
        is_real = bool(tag["attributes"]) and name in state.env["closed"] - _SWALLOWING_TAGS
        if (is_in_sentence and not is_real) or (name in _SWALLOWING_TAGS and name not in state.env["closed"]):
            return False
    if text.startswith("<!--") and state.src.find("-->", state.bMarks[line]) < 0:
        return False
    return html_block(state, line, end, silent)


def _render_html_block(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """Return a block of HTML as it is, but for any tag that would hide the rest of the file."""
    unclosed = _SWALLOWING_TAGS - _closed_in(tokens[index].content)
    return _TAG.sub(lambda tag: escape(tag[0]) if tag["name"].lower() in unclosed else tag[0], tokens[index].content)


def _keep_named_tags(tokens: Sequence[Token]) -> None:
    """Turn into text the tags that a paragraph only names, as "Replace <name> with <title>" does."""
    tags = [(token, tag) for token in tokens if token.type == "html_inline" and (tag := _TAG.match(token.content))]
    opened = {tag["name"].lower() for _, tag in tags if not tag["closes"]}
    closed = {tag["name"].lower() for _, tag in tags if tag["closes"]}
    written = "".join(token.content for token in tokens).lower()
    before_space = set(re.findall(r"<(\w+)>[ ,.]", written))  # "between <script> and </script>" holds no code
    for token, tag in tags:
        name, has_attributes = tag["name"].lower(), "=" in tag["attributes"]
        if name in _SWALLOWING_TAGS:
            is_markup = name in closed and name in opened and name not in before_space
        elif tag["closes"]:
            is_markup = name in opened or name in html.BLOCK_TAGS or name == "a"
        else:
            is_markup = name in closed or name in ("br", "hr", "wbr") or (name in _EMBEDDING_TAGS and has_attributes)
            if not is_markup and has_attributes and (name in html.BLOCK_TAGS or name in ("a", "span", "font")):
                token.content = ""  # it is real, and left open; its style must not reach the rest of the file
        if not is_markup:
            token.type = "text"


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt(options_update={"maxNesting": 100}).enable(["table", "strikethrough"]).use(tasklists_plugin)
    parser.use(footnote_plugin, move_to_end=False, always_match_refs=True)  # moving would drop an uncited note
    parser.use(admon_plugin)  # the text under "!!! note" is indented, and is no code
    parser.block.ruler.at("html_block", _html_block, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.add_render_rule("html_block", _render_html_block)
    for mark in ("footnote_ref", "footnote_reference_open", "footnote_reference_close"):
        parser.add_render_rule(mark, lambda *_: "")
    return parser


def blocks_of(text: str) -> list[Block]:
    """Return the blocks of a Markdown text.

    >>> [block.text for block in blocks_of("Add a <script> tag.[^1]\\n\\n[^1]: It ~~never~~ works.")]
    ['Add a <script> tag.', 'It works.']
    """
    text = text.replace("\xa0", " ")  # pasted text has no-break spaces, even after a list's marker
    text = _ALERT.sub(r"\1", _FRONT_MATTER.sub("", text))
    parser = _parser()
    env: dict[str, Any] = {"closed": _closed_in(text)}
    tokens = parser.parse(text, env)
    for note in env.get("footnotes", {}).get("list", {}).values():
        if "tokens" in note:  # one written in its sentence, ^[like this]
            inline = Token("inline", "", 0, children=note["tokens"])
            tokens += [Token("paragraph_open", "p", 1), inline, Token("paragraph_close", "p", -1)]
    for token in tokens:
        _keep_named_tags(token.children or ())
    return html.blocks_of(parser.renderer.render(tokens, parser.options, env), whole=True)


def read_blocks(path: StrPath, encoding: str | None = None) -> list[Block]:
    """Return the blocks of a Markdown file."""
    return blocks_of("".join(read_lines(path, encoding)))
