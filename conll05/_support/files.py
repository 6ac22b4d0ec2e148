"""Reading text as people save it, and writing files so that a failure damages nothing."""

import gzip
import io
import os
import sys
import uuid
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

import platformdirs

from conll05._support.errors import InputError
from conll05._support.limits import MAX_LINE_CHARACTERS

StrPath = str | Path
GZIP_MAGIC = b"\x1f\x8b"


def home() -> Path:
    """The cache folder: prepared corpora, parses, studies, compiled code and unpacked models."""
    return Path(os.environ.get("CONLL05_HOME") or platformdirs.user_cache_dir("conll05"))


def _not_text(error: UnicodeError, encoding: str, name: StrPath, line: int) -> InputError:
    """Text is decoded a block at a time, so the bad byte may lie some lines after the one that was being read."""
    found = ""
    if isinstance(error, UnicodeDecodeError):
        before = error.object[: error.start].decode(error.encoding, errors="replace")
        line += before.count("\n") + before.count("\r") - before.count("\r\n")
        found = f" (byte 0x{error.object[error.start]:02x})"
    return InputError(f"not {encoding} text{found}; save it as UTF-8", name, line)


def read_lines(path: StrPath, encoding: str = "utf-8", newline: str | None = None) -> Iterator[str]:
    """Stream the lines of a plain or gzipped file ("-" is standard input), each ending as "\\n" does.

    With `newline=""`, each keeps its own ending, as in `open`.
    """
    name = "standard input" if path == "-" else path
    with ExitStack() as stack:
        stream: Any = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
        if hasattr(stream, "peek") and stream.peek(2).startswith(GZIP_MAGIC):
            stream = gzip.GzipFile(fileobj=stream)
        number = 0
        try:
            text = io.TextIOWrapper(stream, newline=newline, encoding=encoding)
            while line := text.readline(MAX_LINE_CHARACTERS + 1):
                number += 1
                if len(line) > MAX_LINE_CHARACTERS:
                    raise InputError(f"the line has over {MAX_LINE_CHARACTERS:,} characters; break it up", name, number)
                if "\0" in line:
                    raise _not_text(UnicodeError(), encoding, name, number)
                yield line.removeprefix("\ufeff")
        except UnicodeError as error:
            raise _not_text(error, encoding, name, number + 1) from None
        except LookupError:
            raise InputError(f"unknown --encoding {encoding!r}; try utf-8, utf-16, cp1252 or latin-1") from None
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"damaged gzip data ({error}); get the file again", name, number + 1) from None


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Give a temporary path, which takes the place of `path` only if the block succeeds."""
    if Path(path).exists() and not Path(path).is_file():  # a device or a pipe cannot be replaced
        yield Path(path)
        return
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise InputError("its folder does not exist; create it first", path)
    temporary = target.with_name(f".{uuid.uuid4().hex[:8]}.{target.name}")
    try:
        yield temporary
        if target.exists():
            temporary.chmod(target.stat().st_mode)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def writing(path: StrPath | None) -> Iterator[IO[str]]:
    """Write UTF-8 text to a file, gzipped if it is named .gz, or to standard output for None and "-"."""
    if path is None or path == "-":
        yield sys.stdout
        return
    with replacing(path) as temporary:
        if str(path).endswith(".gz"):
            with gzip.open(temporary, "wt", encoding="utf-8", newline="", compresslevel=3) as packed:
                yield packed
        else:
            with open(temporary, "w", encoding="utf-8", newline="") as plain:
                yield plain


def write_text(path: StrPath | None, text: str) -> None:
    with writing(path) as stream:
        stream.write(text)
