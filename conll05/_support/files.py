"""Reading text as people save it, and writing files so that a failure damages nothing."""

import gzip
import io
import os
import re
import sys
import zlib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

import platformdirs

from conll05._support.errors import InputError
from conll05._support.limits import MAX_LINE_CHARACTERS

StrPath = str | Path
GZIP_MAGIC = b"\x1f\x8b"
_ENCODINGS = {"utf_8": "utf-8", "utf_16": "utf-16", "cp1252": "cp1252"}  # the likeliest first
_WRITTEN_AS_UTF_8 = re.compile(rb"\xe2\x80|\xc3[\xa0-\xbf]|\xef\xbb\xbf")  # a curly quote, an accent, or its mark
_OPENING = 2**22  # bytes, from which the encoding is told


def home() -> Path:
    """Return the cache folder: prepared corpora, parses, studies, compiled code and unpacked models."""
    return Path(os.environ.get("CONLL05_HOME") or platformdirs.user_cache_dir("conll05"))


def _not_text(error: UnicodeError, encoding: str, name: StrPath, line: int) -> InputError:
    """Return the error for a bad byte. Text is decoded by the block, so it may lie some lines after `line`."""
    found = ""
    if isinstance(error, UnicodeDecodeError):
        before = error.object[: error.start].decode(error.encoding, errors="replace")
        line += before.count("\n") + before.count("\r") - before.count("\r\n")
        found = f" (byte 0x{error.object[error.start]:02x})"
    return InputError(f"not {encoding} text{found}; save it as UTF-8, or give `label` its --encoding", name, line)


def _refuse_binary(opening: bytes, path: StrPath) -> None:
    """Raise an InputError that names the kind of a file which is no text at all, if its first bytes tell."""
    if b"\0" not in opening and not opening.startswith(b"%PDF-"):
        return  # some signatures are mere letters, such as the "BM" of a bitmap
    import filetype

    if not opening.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) and (kind := filetype.guess(opening)):
        remedy = "save it as .txt, .docx, .xlsx or .csv"
        if kind.extension in ("docx", "xlsx", "xls", "ods", "pdf"):
            remedy = f"`conll05 label --input {kind.extension}` reads it"
        elif filetype.is_archive(opening) and kind.extension not in ("epub", "rtf"):
            remedy = "unpack it, and give the folder"
        elif kind.mime.startswith(("image", "audio", "video")):
            remedy = "have its words recognised or transcribed first"
        raise InputError(f"this is not text but {kind.extension.upper()} ({kind.mime}); {remedy}", path)


def _encoding_of(opening: bytes) -> str:
    """Tell apart what Windows and everyone else write. Among all encodings, a short text is often mistaken."""
    if (opening.isascii() or _WRITTEN_AS_UTF_8.search(opening)) and b"\0" not in opening:
        return "utf-8"  # one stray byte must not turn each "won’t" into "wonâ€™t"
    from charset_normalizer import from_bytes

    possible = {match.encoding for match in from_bytes(opening, cp_isolation=list(_ENCODINGS))}
    return next((name for codec, name in _ENCODINGS.items() if codec in possible), "utf-8")


@contextmanager
def reading(path: StrPath) -> Iterator[io.BufferedReader]:
    """Give the bytes of a plain or gzipped file ("-" is standard input). Its first megabytes can be peeked at."""
    with ExitStack() as stack:
        try:
            stream: Any = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
            if hasattr(stream, "peek") and stream.peek(2).startswith(GZIP_MAGIC):
                stream = gzip.GzipFile(fileobj=stream)
            buffered = io.BufferedReader(stream, _OPENING)
            stack.callback(buffered.detach)  # standard input is not ours to close
            yield buffered
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"damaged gzip data ({error}); get the file again", name_of(path)) from None


def name_of(path: StrPath) -> StrPath:
    """Return what a message calls an input."""
    return "standard input" if path == "-" else path


def read_lines(
    path: StrPath,
    encoding: str | None = None,
    newline: str | None = None,
    longest: int = MAX_LINE_CHARACTERS,
    declared: Callable[[bytes], str | None] = lambda opening: None,
) -> Iterator[str]:
    """Stream a file's lines, each ending as "\\n" does. With `newline=""`, each keeps its own ending, as in `open`.

    With no `encoding`, the file is in the one that `declared` finds in its opening, or UTF-8, UTF-16 or Windows-1252.
    """
    name, number = name_of(path), 0
    with reading(path) as stream:
        opening = stream.peek(_OPENING)
        _refuse_binary(opening, name)
        if len(opening) == _OPENING:  # it may end in the middle of a character
            opening = opening[: opening.rfind(b" ") // 2 * 2]
        encoding = encoding or declared(opening) or _encoding_of(opening)
        try:
            text = io.TextIOWrapper(stream, newline=newline, encoding=encoding)
        except LookupError:
            raise InputError(f"unknown --encoding {encoding!r}; try utf-8, utf-16, cp1252 or latin-1") from None
        try:
            while line := text.readline(longest + 1):
                number += 1
                if len(line) > longest:
                    raise InputError(f"the line has over {longest:,} characters; break it up", name, number)
                if "\0" in line:
                    raise _not_text(UnicodeError(), encoding, name, number)
                yield line.removeprefix("\ufeff")
        except UnicodeError as error:
            raise _not_text(error, encoding, name, number + 1) from None
        finally:
            text.detach()


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Give a temporary path, which takes the place of `path` only if the block succeeds."""
    if Path(path).exists() and not Path(path).is_file():  # a device or a pipe cannot be replaced
        yield Path(path)
        return
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise InputError("its folder does not exist; create it first", path)
    temporary = target.with_name(f".{os.urandom(4).hex()}.{target.name}")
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
