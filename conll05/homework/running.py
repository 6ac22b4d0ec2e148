"""Calling a student's functions in another process, where no mistake of theirs can stop the marker."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from conll05.homework import worker
from conll05.homework.messages import decode, encode
from conll05.homework.toolkit import Tree

_TO_START = 60  # seconds for Python to start on a busy machine; they are not counted against the student


class Call(NamedTuple):
    """One use of a student's function. Any nodes among its arguments are of `tree`."""

    function: str
    tree: Tree
    arguments: tuple[Any, ...]


class Answer(NamedTuple):
    """What a call returned or, if there is an `error`, why it did not."""

    value: Any = None
    error: str = ""


def _run_worker(file: Path, scratch: Path, seconds: float) -> None:
    """Run the student's file. What it prints is thrown away, and `input()` finds nothing to read."""
    command = [sys.executable, "-P", "-X", "utf8", "-m", worker.__name__, str(file), str(scratch), str(seconds)]
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),  # so that it finds the conll05 that we are
        "PYTHONHASHSEED": "0",  # so that sets come out in the same order each time
        "OPENBLAS_NUM_THREADS": "1",  # or numpy, should a student use it, reserves memory for every core
    }
    nowhere = subprocess.DEVNULL
    with suppress(subprocess.TimeoutExpired):
        subprocess.run(
            command,
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
            cwd=file.parent,
            env=environment,
            timeout=seconds + _TO_START,
        )


def _written(path: Path) -> str:
    return path.read_text(errors="replace") if path.exists() else ""


def _why_it_stopped(file: Path, stack: str, seconds: float) -> str:
    if not stack:
        return "Python stopped before it had an answer; run the file yourself to see why"
    line = re.search(rf'{re.escape(file.name)}", line (\d+)', stack)
    place = f"{file.name}, line {line[1]}: " if line else ""
    return f"{place}still running after {seconds:g} s; look for a loop that never ends"


def ask(file: Path, calls: Sequence[Call], seconds: float) -> list[Answer]:
    """Return an answer for each call. The file has `seconds` for them all."""
    if not file.is_file():
        return [Answer(error=f"{file.name} is missing; `conll05 homework start` writes a new one")] * len(calls)
    file = file.absolute()
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        sent = [(call.function, str(call.tree), encode(call.arguments, call.tree.nodes())) for call in calls]
        (scratch / worker.CALLS).write_text(json.dumps(sent))
        _run_worker(file, scratch, seconds)
        *whole_lines, _ = _written(scratch / worker.ANSWERS).split("\n")
        stopped = Answer(error=_why_it_stopped(file, _written(scratch / worker.STACK), seconds))
    answers = []
    for call, reply in zip(calls, map(json.loads, whole_lines), strict=False):
        if "fatal" in reply:
            return [Answer(error=reply["fatal"])] * len(calls)
        answers.append(Answer(decode(reply.get("value"), call.tree.nodes()), reply.get("error", "")))
    return answers + [stopped] * (len(calls) - len(answers))
