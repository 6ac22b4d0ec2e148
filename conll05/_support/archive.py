"""Model files: a zip of one JSON document and the arrays that it refers to. Opening one never runs code."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.resources import files
from math import prod
from pathlib import Path
from typing import IO, Any

import numpy as np

from conll05._support.errors import Conll05Error, InputError, located, unreadable
from conll05._support.files import StrPath, replacing
from conll05._support.limits import MAX_MODEL_BYTES

FORMAT_VERSION = 2
BUNDLED = Path(str(files("conll05.models"))) / "weights"
BUNDLED_MODELS = {"2005": BUNDLED / "roles.zip", "propbank": BUNDLED / "propbank.zip"}  # by scheme
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, AttributeError, RuntimeError)


class MemoryFile(io.BytesIO):
    """A model file that is held in memory. It may stand wherever a model file's path does."""

    def __str__(self) -> str:
        return "the pickled model"


def save(path: StrPath | MemoryFile, kind: str, content: dict[str, Any]) -> None:
    """Write JSON values and numpy arrays, nested as they please. Equal content gives equal bytes."""
    members: dict[str, bytes] = {}

    def set_aside(array: np.ndarray | Mapping[str, Any]) -> dict[str, Any]:
        if isinstance(array, Mapping):  # a packed table
            return dict(array)
        name, stream = f"{len(members)}.npy", io.BytesIO()
        np.save(stream, np.ascontiguousarray(array), allow_pickle=False)
        members[name] = stream.getvalue()
        return {"$array": name}

    document = {"format": FORMAT_VERSION, "kind": kind, **content}
    members["model.json"] = json.dumps(document, default=set_aside, separators=(",", ":"), ensure_ascii=False).encode(
        errors="surrogatepass"
    )
    if isinstance(path, MemoryFile):
        _write_zip(path, members, zipfile.ZIP_STORED)  # most only travel to another process, so speed matters more
    else:
        with replacing(path) as temporary:
            _write_zip(temporary, members, zipfile.ZIP_DEFLATED)


def to_bytes(kind: str, content: dict[str, Any]) -> bytes:
    """Return the bytes of a model file with this content."""
    file = MemoryFile()
    save(file, kind, content)
    return file.getvalue()


def _write_zip(file: Path | MemoryFile, members: Mapping[str, bytes], compression: int) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, compression)


def _read_array(data: bytes) -> np.ndarray:
    """Read an array. Its shape is checked against the bytes that are there, before any memory is set aside."""
    stream = io.BytesIO(data)
    np.lib.format.read_magic(stream)
    try:
        shape, _, dtype = np.lib.format.read_array_header_1_0(stream)
    except Exception as error:  # numpy lets its tokeniser's errors through
        raise ValueError("an array's header is unreadable") from error
    if dtype.kind not in "iuf" or prod(shape) * dtype.itemsize != len(data) - stream.tell():
        raise ValueError("an array is not plain numbers of the stated size")
    return np.frombuffer(data, dtype, offset=stream.tell()).reshape(shape).copy()


def _open(path: StrPath | MemoryFile) -> IO[bytes]:
    if isinstance(path, MemoryFile):
        return path
    try:
        return open(path, "rb")
    except OSError as error:
        raise unreadable(error, "name a model file that training wrote, or none for the bundled one") from None


@contextmanager
def opened(path: StrPath | MemoryFile, kind: str | None) -> Iterator[dict[str, Any]]:
    """Give a file's content. Whatever the block then finds amiss in it is reported as damage to the file."""
    with located(str(path) if isinstance(path, MemoryFile) else path), _open(path) as file:
        try:
            with zipfile.ZipFile(file) as archive:
                if sum(entry.file_size for entry in archive.infolist()) > MAX_MODEL_BYTES:
                    raise InputError(f"the model unpacks to over {MAX_MODEL_BYTES // 10**6:,} MB, which is the limit")
                content = json.loads(
                    archive.read("model.json"),
                    object_hook=lambda item: _read_array(archive.read(item["$array"])) if "$array" in item else item,
                )
                checksums = " ".join(str(entry.CRC) for entry in archive.infolist())
                content["digest"] = hashlib.sha256(checksums.encode()).hexdigest()[:12]
            if content["format"] > FORMAT_VERSION:
                raise InputError(f"it has format {content['format']}, from a later release; upgrade conll05")
            if kind and content["kind"] != kind:
                raise InputError(f"it holds a {content['kind']} model, but a {kind} model is needed here")
            yield content
        except Conll05Error:
            raise
        except (*_DAMAGE, OSError, OverflowError) as error:
            cause = f"{type(error).__name__}: {str(error)[:80]}"
            raise InputError(f"not a conll05 model file, or a damaged one ({cause}); train or copy it again") from None


def pack_weights(weights: dict[str, float]) -> dict[str, Any]:
    names = sorted(weights)
    return {"names": names, "values": np.array([weights[name] for name in names], np.float16)}


def unpack_weights(stored: dict[str, Any]) -> dict[str, float]:
    if not np.isfinite(stored["values"]).all():
        raise ValueError("a weight is not a number")
    return dict(zip(stored["names"], stored["values"].astype(float).tolist(), strict=True))
