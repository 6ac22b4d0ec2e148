"""Handing the homework out, and marking it."""

from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from conll05._support.errors import InputError
from conll05._support.files import StrPath, read_lines, replacing, write_text
from conll05.homework import TIME_LIMIT
from conll05.homework.edition import EDITION_SET, KEY, Edition, edition_of, numbered
from conll05.homework.marks import Marking
from conll05.homework.parts import parts_of
from conll05.homework.running import ask

PARTS_SET = "parts.txt"  # in a student's folder: the numbers of the parts to mark


class Started(NamedTuple):
    """The names of the starter's files."""

    written: list[str]
    kept: list[str]  # they were there already


def _numbers(listed: str, edition: Edition, path: StrPath | None = None) -> list[int]:
    names, last = listed.replace(",", " ").split(), len(edition.markers)
    if not names or not {*names} <= {str(number) for number in range(1, last + 1)}:
        raise InputError(f"the parts are 1 to {last}, as in 1,3; not {listed.strip()[:40]!r}", path)
    return sorted({*map(int, names)})


def _parts_set(folder: StrPath, edition: Edition) -> list[int]:
    file = Path(folder, PARTS_SET)
    return _numbers("".join(read_lines(file)) if file.exists() else edition.usual, edition, file)


def start(folder: StrPath, parts: str | None = None) -> Started:
    """Write whichever files of some `parts`, or of all, the folder lacks. None is ever replaced.

    A folder that was started before keeps its edition.
    """
    edition = edition_of(folder)
    files = [part.file for part in parts_of(edition)]
    wanted = files if parts is None else [files[number - 1] for number in _numbers(parts, edition)]
    Path(folder).mkdir(parents=True, exist_ok=True)
    write_text(Path(folder, EDITION_SET), f"{edition.number}\n")
    started = Started([], [])
    for name in ("README.md", *wanted):
        file = Path(folder, name)
        if file.exists() or file.is_symlink():
            started.kept.append(name)
            continue
        with replacing(file) as temporary:
            temporary.write_bytes(edition.file(name).read_bytes())
        started.written.append(name)
    present = [str(number) for number, name in enumerate(files, 1) if Path(folder, name).exists()]
    write_text(Path(folder, PARTS_SET), ",".join(present) + "\n")
    return started


def _marking(edition: Edition, seed: int | None, key: StrPath | None) -> Marking:
    """Return the settings, once it is sure that a mark for credit will rest on the lecturer's key."""
    if key is not None and seed is None:
        raise InputError("--key needs --seed, which draws the cases from it; add a number, as in --seed 4711")
    if key is not None and not edition.has_key:
        remedy = "leave --key out or, if you set a later edition, name it with --edition"
        raise InputError(f"this homework is of edition {edition.number}, which has no key; {remedy}")
    if seed is None or not edition.has_key:
        return Marking(edition, seed)
    folder = KEY if key is None else Path(key)
    if not all((folder / name).is_file() for name in ("cases.tsv", "sentences.tsv")):
        remedy = "give --key the folder conll05/homework/lecturer of a clone. Students mark without --seed"
        raise InputError(f"--seed needs the lecturer's key, which is not here; {remedy}", key)
    return Marking(edition, seed, folder)


def mark(
    folder: StrPath,
    time_limit: float = TIME_LIMIT,
    seed: int | None = None,
    parts: str | None = None,
    key: StrPath | None = None,
    edition: int | None = None,
) -> dict[str, Any]:
    """Return what `conll05 homework mark --json` prints. It runs the folder's code, with the caller's rights."""
    as_set = edition_of(folder) if edition is None else numbered(edition)
    all_parts = parts_of(as_set)
    if not any(Path(folder, part.file).is_file() for part in all_parts):
        remedy = "name the folder that `conll05 homework start` wrote"
        raise InputError(f"there is no {all_parts[0].file} here, nor any other part; {remedy}", folder)
    numbers = _parts_set(folder, as_set) if parts is None else _numbers(parts, as_set)
    marking = _marking(as_set, seed, key)
    marked = []
    for number in numbers:
        title, file, mark_part = all_parts[number - 1]
        marks = mark_part(partial(ask, Path(folder, file), seconds=time_limit), marking)
        marked.append({"number": number, "title": title, "file": file, **marks.to_json()})
    totals = {total: sum(part[total] for part in marked) for total in ("earned", "possible")}
    return {**totals, "edition": as_set.number, "parts": marked}
