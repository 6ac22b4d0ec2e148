"""Drawing a table as plain text, Markdown or LaTeX. Every table of ours but the official scorer's is drawn here."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

_FORMATS = {"table": "simple", "plain": "plain", "markdown": "pipe", "latex": "latex"}
_MINUS = re.compile(r"(?<=[ (])-(?=\d)")  # LaTeX would print a hyphen
_MARKUP = re.compile(r"[\\|*`\[]|<(?! )|\b_|_\b")  # an underscore inside a word is no emphasis


def _escaped(cell: Any, style: str) -> str:
    """Escape a cell's text. tabulate does so for LaTeX, but not for Markdown."""
    text = " ".join(str(cell).split())
    if style == "markdown":
        return _MARKUP.sub(r"\\\g<0>", text)
    # After the \\ that ends a row, LaTeX would read either of these as that command's option.
    return re.sub(r"^([\[*].*)", r"(\1)", text) if style == "latex" else text


def draw_table(
    rows: Iterable[Iterable[Any]],
    headers: Sequence[str] = (),
    style: str = "table",
    digits: int = 1,
    missing: str = "",
    is_text: bool = False,
) -> str:
    """Return the table, with `missing` in place of None. If it `is_text`, each cell is escaped and shown as it is."""
    from tabulate import tabulate

    if is_text:
        cells = [[_escaped(cell, style) for cell in row] for row in rows]
        titles = [_escaped(header, style) for header in headers]
        alignment = ["left", *["right"] * (len(headers) - 1)]
        drawn = tabulate(cells, titles, _FORMATS[style], disable_numparse=True, colalign=alignment)
    else:
        drawn = tabulate(rows, headers, _FORMATS[style], f".{digits}f", missingval=missing)
    return _MINUS.sub("$-$", drawn) if style == "latex" else drawn
