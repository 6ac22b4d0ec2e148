"""Drawing a table as plain text, Markdown or LaTeX. Every table of ours but the official scorer's is drawn here."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

_FORMATS = {"table": "simple", "plain": "plain", "markdown": "pipe", "latex": "latex_raw"}
_MARKUP = re.compile(r"[\\|*`\[$~]|&(?=#?\w+;)|<(?! )|\b_|_\b")  # an underscore inside a word is no emphasis
_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "^": r"\^{}",
        "~": r"\textasciitilde{}",
        "|": r"\textbar{}",
        "<": r"\ensuremath{<}",
        ">": r"\ensuremath{>}",
        "≥": r"\ensuremath{\geq}",
        "≤": r"\ensuremath{\leq}",
    }
)
_MINUS = re.compile(r"(?<![^ (])-(?=\d)")  # LaTeX would print a hyphen
_LIGATURE = re.compile(r"-(?=-)|[!?](?=`)")  # LaTeX would print -- as a dash
_OPTION = re.compile(r"^(?=[\[*])")  # after the \\ that ends a row, LaTeX would read these as that command's option


def escaped(text: str, style: str) -> str:
    """Return text on one line, written so that the format shows it as it is. In LaTeX, 50% becomes 50\\%."""
    text = " ".join(text.split())
    if style == "markdown":
        return _MARKUP.sub(r"\\\g<0>", text)
    if style == "latex":
        text = _LIGATURE.sub(r"\g<0>{}", text.translate(_LATEX))
        return _OPTION.sub("{}", _MINUS.sub("$-$", text))
    return text


def draw_table(
    rows: Iterable[Iterable[Any]],
    headers: Sequence[str] = (),
    style: str = "table",
    digits: int = 1,
    missing: str = "",
    is_text: bool = False,
) -> str:
    """Return the table, with `missing` in place of None. If it `is_text`, no cell is taken for a number."""
    from tabulate import tabulate

    has_markup = style in ("markdown", "latex")
    if is_text:
        rows = [[missing if cell is None else str(cell) for cell in row] for row in rows]
    if is_text or has_markup:
        rows = [[escaped(cell, style) if isinstance(cell, str) else cell for cell in row] for row in rows]
        headers = [escaped(header, style) for header in headers]
    if is_text:
        alignment = ["left", *["right"] * (len(headers) - 1)]
        return tabulate(rows, headers, _FORMATS[style], disable_numparse=True, colalign=alignment)
    drawn = tabulate(rows, headers, _FORMATS[style], f".{digits}f", missingval=missing)
    return _MINUS.sub("$-$", drawn) if style == "latex" else drawn
