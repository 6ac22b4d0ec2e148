"""The cache of what is slow to make: compiled code, and models unpacked into arrays.

An entry is named by a digest of all that it was made from, so it is never stale, and two installations never disturb
each other. It ends with a checksum, and a damaged one is made again. Its arrays are mapped from disk, so a process
starts at once, and shares them with every other.

An entry is a pickle. Only this module writes one, and no file that a user names is ever read as one.
"""

import io
import mmap
import os
import pickle
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np
from xxhash import xxh3_128

from conll05._support.files import StrPath, home, replacing
from conll05._support.progress import explain_the_pause

Model = TypeVar("Model")
MOST_BYTES = 2 * 10**9  # room for eight sets of the bundled models; past it, the least recently used entries go
_ALIGNMENT = 64  # bytes: a line of the processor's cache
_OFFSET, _CHECKSUM = 8, 16  # bytes, at the end of an entry
_BLOCK = 2**18  # bytes to read at a time
_SLOW_TO_UNPACK = 2 * 10**6  # bytes of a model file
_IMPORT = re.compile(r"^from (conll05[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def _source_and_imports(module: str) -> tuple[str, list[str]]:
    source = Path(sys.modules[module].__file__ or "").read_text(encoding="utf-8")
    imports = []
    for package, names in _IMPORT.findall(source):
        imports += [package, *(f"{package}.{name}" for name in re.findall(r"\w+", names))]
    return source, [name for name in imports if name in sys.modules]


@cache
def code_digest(module: str) -> str:
    """Return a digest of a module's source, and of all of ours that it imports, however indirectly."""
    digest, modules = xxh3_128(f"{sys.version} {np.__version__}".encode()), [module]
    for name in modules:
        source, imports = _source_and_imports(name)
        digest.update(source.encode())
        modules += [other for other in dict.fromkeys(imports) if other not in modules]
    return digest.hexdigest()


def entry_for(name: str, *ingredients: object) -> Path:
    """Return the path of the entry that is made from these things."""
    return home() / "compiled" / f"{name}-{xxh3_128(repr(ingredients).encode()).hexdigest()}"


def _checksum(file: IO[bytes], size: int) -> bytes:
    """Digest a file's first bytes. They are read and not mapped, or they would all count as our memory."""
    digest = xxh3_128()
    file.seek(0)
    for start in range(0, size, _BLOCK):
        digest.update(file.read(min(_BLOCK, size - start)))
    return digest.digest()


def fetch(entry: Path) -> Any:
    """Return what an entry holds, or None if it is absent or damaged."""
    with suppress(OSError), open(entry, "rb") as file:
        size = os.fstat(file.fileno()).st_size - _CHECKSUM
        if _checksum(file, size) == file.read():
            with suppress(OSError):  # the cache may be read-only
                os.utime(entry)
            # Copy-on-write, since numba would compile each kernel again for read-only arrays.
            mapped = memoryview(mmap.mmap(file.fileno(), size, access=mmap.ACCESS_COPY))
            body, places = pickle.loads(mapped[int.from_bytes(mapped[-_OFFSET:]) :])
            return pickle.loads(body, buffers=[mapped[start:end] for start, end in places])
    return None


def keep(entry: Path, value: object) -> None:
    """Write an entry, if there is anywhere to: the arrays, the pickle, the pickle's offset, and the checksum."""
    arrays: list[pickle.PickleBuffer] = []
    body, places = pickle.dumps(value, protocol=5, buffer_callback=arrays.append), []
    with suppress(OSError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        with replacing(entry) as temporary, open(temporary, "w+b") as file:
            for array in arrays:
                start = file.seek(-file.tell() % _ALIGNMENT, os.SEEK_CUR)
                places.append((start, start + file.write(array.raw())))
            offset = file.tell()
            file.write(pickle.dumps((body, places)) + offset.to_bytes(_OFFSET))
            file.write(_checksum(file, file.tell()))
        _make_room(entry.parent)


def _make_room(folder: Path) -> None:
    newest_first, total = sorted(folder.iterdir(), key=os.path.getmtime, reverse=True), 0
    for entry in newest_first[1:]:
        total += entry.stat().st_size
        if total > MOST_BYTES:
            entry.unlink()


def unpacked(path: StrPath, read: Callable[[StrPath], Model]) -> Model:
    """Return `read(path)`, from the cache if this code has read a file with the same content before."""
    if isinstance(path, io.IOBase):
        return read(path)  # it is in memory already
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return read(path)  # which says what is wrong
    reader = getattr(read, "__self__", read)  # two classes may inherit one method
    with open(path, "rb") as file:
        size = os.path.getsize(path)
        entry = entry_for("model", reader.__qualname__, code_digest(reader.__module__), _checksum(file, size))
    if (model := fetch(entry)) is not None:
        return model
    if size > _SLOW_TO_UNPACK:
        explain_the_pause()
    keep(entry, model := read(path))
    return fetch(entry) or model
