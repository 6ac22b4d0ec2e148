"""Runs one of a student's files: `python -m conll05.homework.worker FILE FOLDER SECONDS`.

It reads the calls from FOLDER, and writes each answer there as soon as it has it, so a later endless loop loses none.
The expected answers stay in the marker's process. This guards against mistakes, and is no sandbox.
"""

import faulthandler
import json
import os
import sys
import traceback
from contextlib import suppress
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from conll05.homework.edition import KEY
from conll05.homework.messages import decode, encode
from conll05.homework.toolkit import tree

CALLS, ANSWERS, STACK = "calls.json", "answers.jsonl", "stack.txt"
_MOST_MEMORY = 2**30  # bytes: an endless loop that appends to a list must not take the machine with it
_LONGEST_MESSAGE = 300  # characters
_WITH_SOLUTIONS = ("conll05.features", "conll05.inference")


def _limit_memory() -> None:
    with suppress(ImportError, ValueError, OSError):  # not every system can
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))


def _hide_solutions() -> None:
    """Bar the labeler's own path, voice, pruning and constraints: Python refuses to import a module set to None."""
    for name in (*_WITH_SOLUTIONS, *sys.modules):
        if name.startswith(_WITH_SOLUTIONS):
            sys.modules[name] = None  # type: ignore[assignment]


def _refuse_the_key(event: str, arguments: tuple[Any, ...]) -> None:
    """Stop the student's code from opening the key, whose place in a clone anyone can read in edition.py."""
    if event == "open" and not isinstance(arguments[0], int):
        file = Path(os.fsdecode(arguments[0]))
        if file.resolve().is_relative_to(KEY.resolve()):
            raise PermissionError("the lecturer's key is not for use here")


def _load(file: Path) -> ModuleType:
    spec = spec_from_file_location(file.stem, file)
    assert spec and spec.loader
    sys.modules[file.stem] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _cause(error: BaseException) -> str:
    match error:
        case NotImplementedError():
            return "not written yet"
        case SystemExit():
            return "it tried to end the program; return the answer instead"
        case EOFError():
            return "it waited for input, and nobody types while it is marked"
        case MemoryError():
            return "it ran out of memory; look for a loop that never ends"
        case ImportError(name=str(name)) if name.startswith(_WITH_SOLUTIONS):
            return "it imports the labeler's own solution; of conll05, use only conll05.homework.toolkit"
        case SyntaxError():
            return f"{type(error).__name__}: {error.msg}"
    return f"{type(error).__name__}: {error}"[:_LONGEST_MESSAGE]


def _explained(error: BaseException, folder: Path) -> str:
    """Say what went wrong, at the innermost line of the student's own code."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    own = [f"{Path(name).name}, line {line}: " for name, line in places if Path(name).parent == folder]
    return (own[-1] if own else "") + _cause(error)


def _answer(module: ModuleType, folder: Path, name: str, brackets: str, arguments: list[Any]) -> dict[str, Any]:
    """Make one call, and return its value or its error.

    Each call gets a tree of its own, so one that changes its tree spoils no other.
    """
    if not callable(function := getattr(module, name, None)):
        return {"error": f"the file has no function named {name}"}
    nodes = tree(brackets).nodes()
    try:
        return {"value": encode(function(*decode(arguments, nodes)), nodes)}
    except BaseException as error:
        return {"error": _explained(error, folder)}


def main(file: Path, scratch: Path, seconds: float) -> None:
    calls = json.loads((scratch / CALLS).read_text())
    sys.path.append(str(file.parent))  # last, so that a student's random.py cannot shadow Python's
    sys.dont_write_bytecode = True
    _limit_memory()
    _hide_solutions()
    sys.addaudithook(_refuse_the_key)
    with open(scratch / ANSWERS, "w", buffering=1) as answers, open(scratch / STACK, "w") as stack:
        # The clock starts only now. When it runs out, Python notes the line that it was on, and ends the process.
        faulthandler.dump_traceback_later(seconds, exit=True, file=stack)
        try:
            module = _load(file)
        except BaseException as error:
            print(json.dumps({"fatal": _explained(error, file.parent)}), file=answers)
            return
        for call in calls:
            print(json.dumps(_answer(module, file.parent, *call)), file=answers)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]))
