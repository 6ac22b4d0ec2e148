"""Choosing the format of a command's table: the one that was asked for, or else the one that --output's name says."""

from pathlib import Path
from typing import Any

import click

from conll05.cli import options
from conll05.cli.parameters import typed

_BY_SUFFIX = {".tex": "latex", ".md": "markdown", ".markdown": "markdown", ".csv": "csv", ".json": "json"}
_NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".docx", ".pdf", ".png", ".svg", ".html", ".tsv")


def _of_output(output: str | None) -> str | None:
    """Return the format that a file's name promises, if any: TABLE.TEX.gz gives latex."""
    suffix = Path((output or "").lower().removesuffix(".gz")).suffix
    if suffix in _NOT_WRITTEN:
        raise click.UsageError(f"a table cannot be written as {suffix}; end the name in .txt, {', '.join(_BY_SUFFIX)}")
    return _BY_SUFFIX.get(suffix)


def with_table_format(context: click.Context) -> dict[str, Any]:
    """Return a command's values. If it writes a table, `style` has the format, and `as_json` is gone."""
    given = dict(context.params)
    if any(parameter.type is options.TABLE_FORMAT for parameter in context.command.params):
        if given.pop("as_json", False):
            given["style"] = "json"
        elif not any(parameter.name in ("style", "markdown") for parameter in typed(context)):
            given["style"] = _of_output(given.get("output")) or given["style"]
    return given
