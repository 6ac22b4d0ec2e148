"""Keeping a run from writing over what it reads, or over what another run is writing."""

import hashlib
import os
import re
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import combinations
from pathlib import Path
from typing import IO, Any

from conll05._support.errors import InputError
from conll05._support.files import StrPath, home, write_text

STREAM = "-"  # standard input among inputs, and standard output among outputs
_HIDDEN = re.compile(r"\.|~\$|(Thumbs\.db|desktop\.ini|__MACOSX)$")  # ~$ begins a lock of Word's or Excel's
Identity = tuple[int, int]  # a device and an inode, which every spelling of a file and every link to it share


def _status(path: StrPath, stream: IO[Any]) -> os.stat_result | None:
    """Return a file's or a folder's status. Writing to anything else, such as a terminal, loses nothing."""
    with suppress(OSError, ValueError, AttributeError):  # it is absent; or the stream is closed, or is no file
        status = os.stat(stream.fileno() if path == STREAM else path)
        if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode):
            return status
    return None


def _identity(path: StrPath, stream: IO[Any]) -> Identity | None:
    status = _status(path, stream)
    return (status.st_dev, status.st_ino) if status else None


def is_output(file: StrPath, output: StrPath) -> bool:
    """Tell whether reading `file` would read `output`."""
    written = _identity(output, sys.stdout)
    return written is not None and written == _identity(file, sys.stdin)


def visible_files(folder: Path) -> list[Path]:
    """Return the files under a folder and its linked folders, in order of name, but for hidden ones.

    A link that leads nowhere and a folder that cannot be opened are listed too, so that reading them reports it.
    """
    files: list[Path] = []
    failures: list[OSError] = []
    seen = set()
    for root, folders, names in os.walk(folder, followlinks=True, onerror=failures.append):
        is_new = os.path.realpath(root) not in seen  # links may lead round in a circle
        seen.add(os.path.realpath(root))
        folders[:] = sorted(name for name in folders if is_new and not _HIDDEN.match(name))
        paths = [Path(root, name) for name in names if is_new and not _HIDDEN.match(name)]
        files += [path for path in paths if path.is_file() or not path.exists()]  # and not a pipe or a device
    return sorted(files + [Path(failure.filename) for failure in failures])


def _receipt(output: StrPath) -> Path:
    """Return where the cache notes an output that lies in an input folder, so that a rerun can tell it from input."""
    return home() / "outputs" / hashlib.sha256(os.fsencode(os.path.realpath(output))).hexdigest()


def _stamp(output: StrPath) -> str:
    status = os.stat(output)
    return f"{status.st_size} {status.st_mtime_ns}"


def is_expendable(output: StrPath) -> bool:
    """Tell whether a file in an input folder is empty, or is just as an earlier run over that folder wrote it."""
    status = _status(output, sys.stdout)
    if status is None or not status.st_size:
        return True
    with suppress(OSError):
        return output != STREAM and _receipt(output).read_text() == _stamp(output)
    return False


def _named(path: StrPath, stream_name: str = "standard output") -> str:
    return stream_name if path == STREAM else str(path)


def refuse_inputs(output: StrPath, inputs: Iterable[StrPath]) -> None:
    """Raise an InputError if the output is one of the inputs."""
    for file in inputs:
        if is_output(file, output):
            cause = f"this output is also an input ({_named(file, 'standard input')}); write to another file"
            raise InputError(cause, _named(output))


def _refuse_files_of(folder: Path, output: StrPath) -> None:
    if not is_expendable(output) and any(is_output(file, output) for file in visible_files(folder)):
        remedy = "write to another file or, if it is an old result, delete it first"
        raise InputError(f"this output is a file of the input folder {folder}; {remedy}", output)


def _refuse_twins(outputs: Sequence[StrPath]) -> None:
    for first, second in combinations(outputs, 2):
        if identity := _identity(first, sys.stdout):
            are_one = identity == _identity(second, sys.stdout) and not first == second == STREAM
        else:
            is_new = STREAM not in (first, second) and not os.path.exists(first)
            are_one = is_new and os.path.realpath(first) == os.path.realpath(second)
        if are_one:
            cause = f"this is the same file as another output ({_named(second)}); give each its own"
            raise InputError(cause, _named(first))


@contextmanager
def _locked(output: StrPath) -> Iterator[None]:
    """Hold a lock. It is the operating system's, so it ends with its process, however that dies."""
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(output))
    lock = FileLock(target.with_name(f".{target.name}.lock"), is_singleton=True)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError("another run is writing it; wait for that to end, or write to another file", output) from None
    try:
        yield
    finally:
        if lock.lock_counter == 1:  # a command and the function behind it may both hold it
            with suppress(OSError):
                os.unlink(lock.lock_file)
        lock.release()


def check_place(output: StrPath) -> bool:
    """Raise an InputError now if writing the output would fail later. Returns False for a device, such as /dev/null."""
    if os.path.exists(output) and not _status(output, sys.stdout):
        return False
    folder = Path(os.path.realpath(output)).parent
    if not folder.is_dir():
        raise InputError("its folder does not exist; create it first", output)
    try:
        with tempfile.TemporaryFile(dir=folder):
            return True
    except OSError as error:
        raise InputError(f"its folder cannot be written to ({error.strerror}); write elsewhere", output) from None


@contextmanager
def guarding(outputs: Sequence[StrPath], inputs: Sequence[StrPath]) -> Iterator[None]:
    """Refuse outputs that are inputs, each other or unwritable, and lock them until the block ends.

    An input may be a folder. An output may lie in it, but may not take the place of one of its files.
    """
    files = [output for output in outputs if output != STREAM]
    folders = [Path(path) for path in inputs if os.path.isdir(path)]
    _refuse_twins(outputs)
    for output in outputs:
        refuse_inputs(output, inputs)
    with ExitStack() as locks:
        for output in files:
            if check_place(output):
                locks.enter_context(_locked(output))
            for folder in folders:
                _refuse_files_of(folder, output)
        yield
        for output in files:
            if any(Path(os.path.realpath(output)).is_relative_to(folder.resolve()) for folder in folders):
                with suppress(OSError):  # without its receipt, a rerun is only refused
                    _receipt(output).parent.mkdir(parents=True, exist_ok=True)
                    write_text(_receipt(output), _stamp(output))
