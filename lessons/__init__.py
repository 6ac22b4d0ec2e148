"""Writing the lessons as Jupyter notebooks. Each lesson is a script in this folder, whose `# %%` lines mark cells."""

import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from conll05._support.files import StrPath, write_text

FOLDER = Path(__file__).parent
_CELL_MARK = re.compile(r"^# %%( \[markdown\])?\n", re.MULTILINE)
_COMMENT_MARK = re.compile(r"^# ?", re.MULTILINE)
_NOT_FOR_STUDENTS = "\n## In the repository"  # the README's last section
_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


class Outcome(NamedTuple):
    """The names of the files that were written, and of those that were there already."""

    written: list[str]
    kept: list[str]


def scripts() -> list[Path]:
    """Return the lessons' scripts, in the order of their numbers."""
    return sorted(FOLDER.glob("[0-9]*.py"), key=lambda script: int(script.name.partition("_")[0]))


def to_notebook(script: str) -> dict[str, Any]:
    """Return a script's cells as a notebook that has not been run."""
    _, *parts = _CELL_MARK.split(script)
    cells: list[dict[str, Any]] = []
    for number, (is_markdown, source) in enumerate(zip(parts[::2], parts[1::2], strict=True), 1):
        cell: dict[str, Any] = {"id": f"cell-{number}", "metadata": {}}
        if is_markdown:
            cell.update(cell_type="markdown", source=_COMMENT_MARK.sub("", source).strip())
        else:
            cell.update(cell_type="code", source=source.strip(), execution_count=None, outputs=[])
        cells.append(cell)
    return {"cells": cells, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}


def _files() -> dict[str, str]:
    """Return the text of each file that a student gets, by its name."""
    contents, _, _ = (FOLDER / "README.md").read_text(encoding="utf-8").partition(_NOT_FOR_STUDENTS)
    files = {"README.md": contents.replace(".py)", ".ipynb)")}
    for script in scripts():
        notebook = to_notebook(script.read_text(encoding="utf-8"))
        files[f"{script.stem}.ipynb"] = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    return files


def write_lessons(folder: StrPath) -> Outcome:
    """Write the notebooks, and a README that lists them. A file that the folder has already is never replaced."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    outcome = Outcome([], [])
    for name, text in _files().items():
        file = Path(folder, name)
        if os.path.lexists(file):
            outcome.kept.append(name)
        else:
            write_text(file, text)
            outcome.written.append(name)
    return outcome
