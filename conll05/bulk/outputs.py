"""Output that takes its file's place only when it is complete, and that an interrupted run can go on with."""

import base64
import gzip
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from conll05._support.errors import InputError
from conll05._support.files import StrPath, replacing, write_text
from conll05._support.progress import log


class Output:
    """Counts the records that were written, and the bad ones among them.

    `memory` is what the run remembered, after those records, of the document that it was in.
    """

    def __init__(
        self, stream: IO[bytes], is_gzip: bool = False, done: int = 0, bad: int = 0, memory: bytes = b""
    ) -> None:
        self.stream, self.is_gzip, self.done, self.bad, self.memory = stream, is_gzip, done, bad, memory
        self.bookmark: tuple[Path, str] | None = None

    def write(self, text: str, records: int = 0, bad: int = 0, memory: bytes = b"") -> None:
        """Write the text of some records, and note how far the run has come."""
        data = text.encode("utf-8", errors="replace")
        self.stream.write(gzip.compress(data, 3, mtime=0) if self.is_gzip else data)  # gzip members may be joined
        self.stream.flush()
        self.done, self.bad, self.memory = self.done + records, self.bad + bad, memory
        if self.bookmark and records:
            path, fingerprint = self.bookmark
            place = [self.stream.tell(), self.done, self.bad, base64.b64encode(memory).decode()]
            write_text(path, json.dumps([fingerprint, *place]))


def _resume_point(bookmark: Path, partial: Path, fingerprint: str | None) -> tuple[int, int, int, bytes]:
    with suppress(OSError, ValueError):
        saved, size, done, bad, memory = json.loads(bookmark.read_text())
        if saved == fingerprint and partial.stat().st_size >= size:
            log.info(f"Resuming after {done:,} sentences")
            return size, done, bad, base64.b64decode(memory)
    return 0, 0, 0, b""


@contextmanager
def open_output(path: StrPath | None, fingerprint: str | None) -> Iterator[Output]:
    """Open the output. `fingerprint` identifies the input and settings; it is None if a run cannot be resumed."""
    if path is None or path == "-":
        yield Output(sys.stdout.buffer)
        return
    target, is_gzip = Path(path).resolve(), str(path).endswith(".gz")
    if fingerprint is None or not target.parent.is_dir() or (Path(path).exists() and not target.is_file()):
        with replacing(path) as temporary, open(temporary, "wb") as stream:
            yield Output(stream, is_gzip)
        return
    partial, bookmark = target.with_name(f".{target.name}.partial"), target.with_name(f".{target.name}.bookmark")
    size, done, bad, memory = _resume_point(bookmark, partial, fingerprint)
    if not done:
        bookmark.unlink(missing_ok=True)
    try:
        with open(partial, "r+b" if done else "wb") as stream:
            stream.truncate(stream.seek(size))
            output = Output(stream, is_gzip, done, bad, memory)
            output.bookmark = (bookmark, fingerprint)
            yield output
        with replacing(target) as temporary:
            partial.replace(temporary)
        bookmark.unlink(missing_ok=True)
    except BaseException as error:
        if bookmark.exists() and not isinstance(error, InputError):
            log.warning(f"{path} is unchanged. Run the same command again to go on from where it stopped.")
        else:
            partial.unlink(missing_ok=True)
            bookmark.unlink(missing_ok=True)
        raise
