"""What the project wrote itself: sample sentences, word lists, recipes and recorded results."""

import tomllib
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


def read_toml(name: str) -> dict[str, Any]:
    """Return one of this folder's TOML files."""
    return tomllib.loads((FOLDER / name).read_text(encoding="utf-8"))


def read_rows(name: str) -> list[dict[str, str]]:
    """Return the rows of one of its tables, which have a header and tabs. Empty cells are left out."""
    header, *rows = (line.split("\t") for line in (FOLDER / name).read_text(encoding="utf-8").splitlines())
    return [{name: cell for name, cell in zip(header, row, strict=False) if cell} for row in rows]


def word_list(name: str) -> frozenset[str]:
    """Return one of the lists in `word-lists.toml`."""
    return frozenset(read_toml("word-lists.toml")[name].split())
