"""Bundled models are unpacked once, and from then on are mapped from disk.

So a process starts at once, reads only the pages that it needs, and shares them with every other. The unpacked file is
a pickle whose arrays lie outside it. Only this module writes one, and no model that a user names is ever read this way.
"""

import hashlib
import mmap
import os
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from conll05._support.files import home, replacing
from conll05._support.progress import explain_the_pause

Model = TypeVar("Model")
_ALIGNMENT = 64  # bytes: a line of the processor's cache
_FOOTER = 8  # bytes, which say where the contents are
_ZIP_DIRECTORY = 4096  # bytes: the end of a zip file, which has its members' checksums


@cache
def _code_digest() -> str:
    """Of all the code, and the tables of words, that an unpacked model's objects can come from."""
    digest = hashlib.sha256(f"{sys.version} {np.__version__}".encode())
    for package in ("_support", "core", "features", "inference", "models", "parsers"):
        for file in sorted(Path(str(files(f"conll05.{package}"))).rglob("*.py")):
            digest.update(file.read_bytes())
    for file in sorted(Path(str(files("conll05.data"))).glob("*.txt")):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def _write(model: Any, path: Path) -> None:
    """The arrays, then the pickle with their places and its checksum, then the footer."""
    arrays: list[pickle.PickleBuffer] = []
    body, places = pickle.dumps(model, protocol=5, buffer_callback=arrays.append), []
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as temporary, open(temporary, "wb") as file:
        for array in arrays:
            start = file.seek(-file.tell() % _ALIGNMENT, os.SEEK_CUR)
            places.append((start, start + file.write(array.raw())))
        contents = file.tell()
        pickle.dump((body, zlib.crc32(body), places), file)
        file.write(contents.to_bytes(_FOOTER))
        file.flush()
        os.fsync(file.fileno())  # compiled code trusts these arrays, so a power cut must not leave holes in them


def _read(path: Path) -> Any:
    with open(path, "rb") as file:
        # Copy-on-write: numba would compile each kernel again for read-only arrays.
        mapped = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))
    body, checksum, places = pickle.loads(mapped[int.from_bytes(mapped[-_FOOTER:]) :])
    if zlib.crc32(body) != checksum:
        raise ValueError("the file is damaged")
    return pickle.loads(body, buffers=[mapped[start:end] for start, end in places])


def _place(file: Path) -> Path:
    """As with compiled code: beside the installed file or, if that is read-only, in the user's cache."""
    with open(file, "rb") as stream:
        stream.seek(max(file.stat().st_size - _ZIP_DIRECTORY, 0))
        stamp = hashlib.sha256(stream.read() + _code_digest().encode()).hexdigest()[:16]
    beside = file.parent / "__pycache__" / f"{file.stem}-{stamp}"
    return beside if beside.exists() or os.access(file.parent, os.W_OK) else home() / "unpacked" / beside.name


def unpacked(file: Path, load: Callable[[], Model]) -> Model:
    """What `load` makes of a bundled file. It is called only if no sound unpacked file is there."""
    path = _place(file)
    with suppress(Exception):  # unpickling a damaged file can raise nearly anything
        return _read(path)
    explain_the_pause()
    model = load()
    with suppress(OSError):  # there is nowhere to write, or no room
        for stale in set(path.parent.glob(f"{file.stem}-*")) - {path}:
            stale.unlink(missing_ok=True)
        _write(model, path)
        return _read(path)
    return model
