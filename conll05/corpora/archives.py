"""The publishers' archives: where they are, what we read of them, and how that is verified."""

import gzip
import hashlib
import os
import re
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from conll05._support.errors import Conll05Error, InputError
from conll05._support.files import StrPath, home
from conll05._support.progress import log

Members = dict[str, bytes]
_LARGEST_MEMBER = 200_000_000
_RETRIES = 3
_BACKOFF = 1.0  # seconds: the first retry is at once, and the next ones wait 2 and 4 times this
_PASSING_FAILURES = (408, 429, 500, 502, 503, 504)


@dataclass(frozen=True)
class Archive:
    """Archives get repacked, so the digest is of the members that we read, decompressed, and not of the file."""

    file: str
    address: str
    members: str  # a pattern; its first group is the name under which we know the member
    digest: str
    terms: str
    content: bytes = b""  # a pattern too, where a name cannot tell whether we read a member


_UPC = "https://www.cs.upc.edu/~srlconll/"
_NLTK = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/"
_DECOMP = "https://decomp.io/projects/semantic-proto-roles/"
_RELEASE = "4abade0b53ce4a181e1d98b3518101c1a44d395a"
_UDS = "973705b0c8f0c82701126ac4d8e1e2186bdcab21"
_LAYERS = r"(?:words|props|senses|ne|synt\.upc|synt\.cha|synt\.col2)"
_GENRES = "(?:answers|email|newsgroup|reviews|weblog)"

ARCHIVES = {
    "release": Archive(
        "conll05st-release.tar.gz",
        _UPC + "conll05st-release.tar.gz",
        rf"conll05st-release/(?:train|devel)/{_LAYERS}/(?:train|devel)\.(\d\d\.{_LAYERS})\.gz",
        "cb3aec6b354b2c906089a979bea1fa376db6683bec981e15b473a1112056d9ca",
        "CoNLL-2005 shared-task release (Carreras and Màrquez 2005)",
    ),
    "tests": Archive(
        "conll05st-tests.tar.gz",
        _UPC + "conll05st-tests.tar.gz",
        rf"conll05st-release/test\.\w+/{_LAYERS}/test\.((?:wsj|brown)\.{_LAYERS})\.gz",
        "c913774db84b968aa5825cf61523bb370080c42f44f3dcf04c2c42a88ec3e509",
        "CoNLL-2005 shared-task release (Carreras and Màrquez 2005)",
    ),
    "conll2000": Archive(
        "conll2000.zip",
        _NLTK + "corpora/conll2000.zip",
        r"conll2000/(train|test)\.txt",
        "cf32aca11ed4a77887a3cb32feae2a135629858a600dff258b0415ac472d2f0c",
        "CoNLL-2000 shared-task release (Tjong Kim Sang and Buchholz 2000)",
    ),
    "propbank": Archive(
        "propbank.zip",
        _NLTK + "corpora/propbank.zip",
        r"propbank/(prop\.txt|frames/[\w-]+\.xml)",
        "8daa93bfcfe738872b80d09d127eda5a0b62c31b3e021026a879bbf70d983377",
        "PropBank 1.0 (Palmer, Gildea and Kingsbury 2005), distributed by NLTK with permission",
    ),
    "treebank": Archive(
        "treebank.zip",
        _NLTK + "corpora/treebank.zip",
        r"treebank/combined/wsj_(\d{4})\.mrg",
        "10624bb1ec884fe5f202cb0c026c2321e552f2f8aa9bcc7929a5572fb29b49b3",
        "NLTK's sample of the Penn Treebank, © LDC 1995, for non-commercial use",
    ),
    "ud": Archive(
        "UD_English-EWT-r1.4.tar.gz",
        "https://github.com/UniversalDependencies/UD_English-EWT/archive/refs/tags/r1.4.tar.gz",
        rf"[^/]+/not-to-release/(file-lists/files\.(?:train|dev|test)|sources/{_GENRES}/[^/]+\.conllu)",
        "91b7290c80b5546439fda216c5e0d28474f09daa8e531421c136a36876fbea6b",
        "Universal Dependencies English Web Treebank 1.4, CC BY-SA 4.0",
    ),
    "skeletons": Archive(
        f"propbank-release-{_RELEASE}.tar.gz",
        f"https://github.com/propbank/propbank-release/archive/{_RELEASE}.tar.gz",
        rf"[^/]+/data/google/ewt/({_GENRES}/00/[^/]+)\.gold_skel",
        "9f0021d3d68358e8d82d965066f2629978a58025ce098081201060cba4f0976e",
        "PropBank's annotation of the English Web Treebank, CC BY-SA 4.0",
    ),
    "frames3": Archive(
        "propbank-frames-3.1.tar.gz",
        "https://github.com/propbank/propbank-frames/archive/refs/tags/v3.1.tar.gz",
        r"[^/]+/(frames/[\w-]+\.xml)",
        "78affb1b14bb26050d8493e6e003c81fd8e7a5ca3fc0f13e376afed8df1c7dad",
        "PropBank frames 3.1, CC BY-SA 4.0",
    ),
    "frames3.4": Archive(
        "propbank-frames-3.4.0.tar.gz",
        "https://github.com/propbank/propbank-frames/archive/refs/tags/v3.4.0.tar.gz",
        r"[^/]+/frames/([\w-]+)\.xml",
        "38d498ed9eac6ded24efd16f547a708048a2dd64fbb3d74374685e7ba9bed37c",
        "PropBank frames 3.4, CC BY-SA 4.0",
    ),
    "framenet": Archive(
        "framenet_v17.zip",
        _NLTK + "corpora/framenet_v17.zip",
        r"framenet_v17/lu/(lu\d+)\.xml",
        "acbefb4ba8119307053a11f1b51de9489ca71ebebd9ab8b51b40befd14611850",
        "FrameNet 1.7 (Baker, Fillmore and Lowe 1998), CC BY 3.0",
        rb'(?s).{0,500}<lexUnit [^>]*POS="V".*?<sentence (?![^>]*corpID)',  # a verb with a lexicographer's example
    ),
    "spr1": Archive(
        "protoroles_eng_pb.tar.gz",
        _DECOMP + "protoroles_eng_pb.tar.gz",
        r"protoroles_eng_pb/(protoroles)_eng_pb_\d+\.tsv",
        "0defc4f047c4ee276522620e0d3ad57c2fbfe9d695e821f40ab475f11037f330",
        "Semantic Proto-Roles 1 (Reisinger et al. 2015)",
    ),
    "spr2": Archive(
        "protoroles_eng_udewt.tar.gz",
        _DECOMP + "protoroles_eng_udewt.tar.gz",
        r"(protoroles)_eng_ud1\.2_\d+\.tsv",
        "17c1a9e4a0b53dec059ec0928cf3a1c2bbf24e44028d7391206169ba97070fd2",
        "Semantic Proto-Roles 2 (White et al. 2016), CC BY-SA 4.0",
    ),
    "factuality": Archive(
        "factuality.zip",
        f"https://raw.githubusercontent.com/decompositional-semantics-initiative/decomp/{_UDS}"
        "/decomp/data/2.0/raw/sentence/annotations/factuality.zip",
        r"(factuality)\.json",
        "bf98d65fdbeec639b9a57cecb80e3ba62f70bbac5e9fa1c94f52586c8aba514f",
        "UDS It-Happened (White et al. 2016; Rudinger, White and Van Durme 2018), CC BY-SA 4.0",
    ),
    "veridicality": Archive(
        "mega-veridicality-v2.1.zip",
        "https://megaattitude.io/projects/mega-veridicality/mega-veridicality-v2.1.zip",
        r"[^/]+/(mega-veridicality)-v2\.1\.tsv",
        "eb350ecc77d47a7e31b5202bcbf48a86f0f8e16065d05bf71de0a0d1871b27dd",
        "MegaVeridicality 2.1 (White and Rawlins 2018), CC BY-SA 4.0",
    ),
    "bllip": Archive(
        "bllip_wsj_no_aux.zip",
        _NLTK + "models/bllip_wsj_no_aux.zip",
        r"bllip_wsj_no_aux/((?:parser|reranker)/\w[\w.]*?)(?:\.gz)?",
        "73465df32d0da99400f0ca2c20cfaba6f6dcba709352349800c833039b026bb5",
        "BLLIP's WSJ parsing model (Charniak and Johnson 2005)",
    ),
}


def _matching(path: Path, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], bytes]]:
    """Members are read into memory and never extracted, so an archive cannot choose where anything is written."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as zipped:
            for entry in zipped.infolist():
                if (match := pattern.fullmatch(entry.filename)) and entry.file_size <= _LARGEST_MEMBER:
                    yield match, zipped.read(entry)
        return
    with tarfile.open(path) as tarred:
        for member in tarred:
            match = pattern.fullmatch(member.name.removeprefix("./"))
            if match and member.isfile() and member.size <= _LARGEST_MEMBER and (stream := tarred.extractfile(member)):
                yield match, stream.read()


def digest_of(members: Members) -> str:
    """SHA-256 over the members' names and contents, whatever their order in the archive."""
    digest = hashlib.sha256()
    for name, content in sorted(members.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    return digest.hexdigest()


def unpack(archive: Archive, path: Path) -> Members:
    """The members that we read, decompressed but not yet verified."""
    try:
        return {
            match[1]: gzip.decompress(content) if match[0].endswith(".gz") else content
            for match, content in _matching(path, re.compile(archive.members))
            if re.match(archive.content, content)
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
    if digest_of(members) != archive.digest:
        raise InputError(f"its contents are not the expected ones; get it again from {archive.address}", origin)
    return members


def read_archive(archive: Archive, source: StrPath | None = None) -> Members:
    """The archive's verified members: from the folder `source`, else from CONLL05_MIRROR, else from its publisher."""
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
