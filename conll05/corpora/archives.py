"""The publishers' archives: fetching those that `data/archives.toml` lists, and verifying what we read of them."""

import gzip
import hashlib
import os
import re
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from conll05._support.errors import Conll05Error, InputError
from conll05._support.files import StrPath, home
from conll05._support.progress import log
from conll05.data import read_toml

Members = dict[str, bytes]
_RETRIES = 3
_BACKOFF = 1.0  # seconds: the first retry is at once, and the next ones wait 2 and 4 times this
_PASSING_FAILURES = (408, 429, 500, 502, 503, 504)


@dataclass(frozen=True)
class Archive:
    """Archives get repacked, so the digest is of the members that we read, decompressed, and not of the file."""

    file: str
    address: str
    members: str  # a pattern; its first group is the name under which we know the member
    digest: str  # empty if none is known
    terms: str
    content: str = ""  # a pattern too, where a name cannot tell whether we read a member
    needs: Sequence[str] = ()  # members that must be there, where no digest vouches for them
    largest_member: int = 200_000_000  # bytes


ARCHIVES = {name: Archive(**entry) for name, entry in read_toml("archives.toml").items()}


def _matching(path: Path, pattern: re.Pattern[str], largest: int) -> Iterator[tuple[re.Match[str], bytes]]:
    """Members are read into memory and never extracted, so an archive cannot choose where anything is written."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as zipped:
            for entry in zipped.infolist():
                if (match := pattern.fullmatch(entry.filename)) and entry.file_size <= largest:
                    yield match, zipped.read(entry)
        return
    with tarfile.open(path) as tarred:
        for member in tarred:
            match = pattern.fullmatch(member.name.removeprefix("./"))
            if match and member.isfile() and member.size <= largest and (stream := tarred.extractfile(member)):
                yield match, stream.read()


def digest_of(members: Members) -> str:
    """SHA-256 over the members' names and contents, whatever their order in the archive."""
    digest = hashlib.sha256()
    for name, content in sorted(members.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    return digest.hexdigest()


def unpack(archive: Archive, path: Path) -> Members:
    """Return the members that we read, decompressed but not yet verified."""
    try:
        return {
            match[1]: gzip.decompress(content) if match[0].endswith(".gz") else content
            for match, content in _matching(path, re.compile(archive.members), archive.largest_member)
            if re.match(archive.content.encode(), content)
        }
    except (tarfile.TarError, zipfile.BadZipFile, gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"the archive is damaged or cut short; get it again from {archive.address}", path) from None


def _download(archive: Archive, path: Path) -> None:
    import requests
    from tqdm import tqdm
    from urllib3.util import Retry

    retry = Retry(
        _RETRIES,
        backoff_factor=_BACKOFF,
        status_forcelist=_PASSING_FAILURES,
        raise_on_status=False,  # so that the message can give the last status
        respect_retry_after_header=False,  # a server may ask for hours
    )
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retry))
    log.info(f"Downloading {archive.address}")
    try:
        with session, session.get(archive.address, stream=True, timeout=30) as response, open(path, "wb") as file:
            response.raise_for_status()
            size = int(response.headers.get("Content-Length", 0)) or None
            with tqdm(desc=archive.file, total=size, unit="B", unit_scale=True, leave=False, disable=None) as bar:
                for block in response.iter_content(1 << 16):
                    bar.update(file.write(block))
    except requests.RequestException as error:
        reason = error.response.status_code if error.response is not None else type(error).__name__
        raise Conll05Error(
            f"could not download {archive.address} ({reason}). Save it as DIR/{archive.file} by other means, "
            "and run `conll05 data fetch --from DIR` or set CONLL05_MIRROR=DIR"
        ) from None


def _verified(archive: Archive, path: Path, origin: StrPath) -> Members:
    members = unpack(archive, path)
    has_other_digest = archive.digest and digest_of(members) != archive.digest
    if has_other_digest or not members.keys() >= set(archive.needs):
        raise InputError(f"its contents are not the expected ones; get it again from {archive.address}", origin)
    return members


def read_archive(archive: Archive, source: StrPath | None = None) -> Members:
    """Return an archive's verified members: from the folder `source`, else CONLL05_MIRROR, else its publisher."""
    if source := source or os.environ.get("CONLL05_MIRROR"):
        path = Path(source, archive.file)
        if not path.is_file():
            raise InputError(f"no such archive in the --from or CONLL05_MIRROR folder; get {archive.address}", path)
        return _verified(archive, path, path)
    kept = home() / "archives" / archive.file
    if kept.is_file():
        return _verified(archive, kept, kept)
    kept.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
        path = Path(folder, archive.file)
        _download(archive, path)
        members = _verified(archive, path, archive.address)
        path.replace(kept)
    return members


def lines_of(content: bytes) -> list[str]:
    return content.decode("utf-8").split("\n")
