"""Handing the homework out, and marking it."""

from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from conll05._support.errors import InputError
from conll05._support.files import StrPath, read_lines, replacing, write_text
from conll05.homework import TIME_LIMIT
from conll05.homework.parts import PARTS
from conll05.homework.running import ask

STARTER = Path(__file__).parent / "starter"
PARTS_SET = "parts.txt"  # in a student's folder: the numbers of the parts to mark
_USUAL_PARTS = "1,2,3,4,5"  # of a folder that has no such file


class Started(NamedTuple):
    """The names of the starter's files."""

    written: list[str]
    kept: list[str]  # they were there already


def _numbers(listed: str, path: StrPath | None = None) -> list[int]:
    names = listed.replace(",", " ").split()
    if not names or not {*names} <= {str(number) for number in range(1, len(PARTS) + 1)}:
        raise InputError(f"the parts are 1 to {len(PARTS)}, as in 1,3; not {listed.strip()[:40]!r}", path)
    return sorted({*map(int, names)})


def _parts_set(folder: StrPath, otherwise: str) -> list[int]:
    file = Path(folder, PARTS_SET)
    return _numbers("".join(read_lines(file)) if file.exists() else otherwise, file)


def start(folder: StrPath, parts: str | None = None) -> Started:
    """Write whichever files of some `parts`, or of all, the folder lacks. None is ever replaced."""
    numbers = range(1, len(PARTS) + 1) if parts is None else _numbers(parts)
    Path(folder).mkdir(parents=True, exist_ok=True)
    started = Started([], [])
    for name in ("README.md", *(PARTS[number - 1].file for number in numbers)):
        file = Path(folder, name)
        if file.exists() or file.is_symlink():
            started.kept.append(name)
            continue
        with replacing(file) as temporary:
            temporary.write_bytes((STARTER / name).read_bytes())
        started.written.append(name)
    present = [str(number) for number, part in enumerate(PARTS, 1) if Path(folder, part.file).exists()]
    write_text(Path(folder, PARTS_SET), ",".join(present) + "\n")
    return started


def mark(
    folder: StrPath, time_limit: float = TIME_LIMIT, seed: int | None = None, parts: str | None = None
) -> dict[str, Any]:
    """Return what `conll05 homework mark --json` prints. It runs the folder's code, with the caller's rights."""
    if not any(Path(folder, part.file).is_file() for part in PARTS):
        remedy = "name the folder that `conll05 homework start` wrote"
        raise InputError(f"there is no {PARTS[0].file} here, nor any other part; {remedy}", folder)
    numbers = _parts_set(folder, _USUAL_PARTS) if parts is None else _numbers(parts)
    marked = []
    for number in numbers:
        title, file, mark_part = PARTS[number - 1]
        marks = mark_part(partial(ask, Path(folder, file), seconds=time_limit), seed)
        marked.append({"number": number, "title": title, "file": file, **marks.to_json()})
    totals = {key: sum(part[key] for part in marked) for key in ("earned", "possible")}
    return {**totals, "parts": marked}
