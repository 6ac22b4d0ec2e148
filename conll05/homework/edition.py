"""Which homework a folder was set: its files, its cases and its scale, as editions/editions.toml lists them."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from conll05._support.errors import InputError
from conll05._support.files import StrPath, read_lines

_HOME = Path(__file__).parent
_TABLE = tomllib.loads((_HOME / "editions" / "editions.toml").read_text(encoding="utf-8"))
NEWEST = max(map(int, _TABLE["edition"]))
EDITION_SET = "edition.txt"  # in a student's folder: the number of its edition
KEY = (
    _HOME / "lecturer"
)  # the cases and sentences that marks for credit depend on. A clone has it, and a wheel does not.


class FeatureRules(NamedTuple):
    """How part 5 is marked."""

    gains: Sequence[int]  # a mark for each: the percentage of the classifier's mistakes that the feature mends
    in_points: bool = False  # the gains are points of accuracy instead
    knows_words: bool = True  # the classifier has the phrase's first, last and head words, and the lemma
    budget: int | None = None  # the most different strings that the feature may return
    seeded_split: str = ""  # the sentences that are scored with a seed, if there is no key


class Edition(NamedTuple):
    """One version of the homework."""

    number: int
    folders: Sequence[str]
    markers: Sequence[str]
    usual: str
    has_key: bool
    feature: FeatureRules

    def file(self, name: str) -> Path:
        """Return this edition's copy of a file, such as "train.tsv" or "README.md"."""
        copies = (_HOME / folder / name for folder in self.folders)
        return next(copy for copy in copies if copy.exists())

    def rows(self, name: str) -> list[list[str]]:
        """Return the rows of one of its tables, such as "train"."""
        return read_rows(self.file(f"{name}.tsv"))


def read_rows(path: Path) -> list[list[str]]:
    """Return the fields of each line of a table, without its comments."""
    return [line.rstrip("\n").split("\t") for line in read_lines(path) if line.strip() and not line.startswith("#")]


def numbered(number: int | str = NEWEST, path: Path | None = None) -> Edition:
    """Return an edition. `path` is the file that named it."""
    if (settings := _TABLE["edition"].get(str(number))) is None:
        remedy = "correct the number or, if the homework is newer, upgrade conll05"
        raise InputError(f"the editions are 1 to {NEWEST}, not {str(number)[:40]!r}; {remedy}", path)
    return Edition(int(number), **{**settings, "feature": FeatureRules(**settings["feature"])})


def edition_of(folder: StrPath) -> Edition:
    """Return the edition that a folder was started with, or the newest if it holds no homework."""
    if (file := Path(folder, EDITION_SET)).is_file():
        return numbered("".join(read_lines(file)).strip(), file)
    for sign in _TABLE["signs"]:
        files = filter(Path.is_file, Path(folder).glob(sign["files"]))
        if any(sign["text"].encode() in file.read_bytes() for file in files):
            return numbered(sign["edition"])
    return numbered()
