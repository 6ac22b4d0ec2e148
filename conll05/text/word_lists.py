"""Opening the lists of English words that the rules for reading text consult."""

from typing import Any

from conll05._support import archive
from conll05._support.cache import unpacked
from conll05._support.files import StrPath
from conll05._support.packed import packed

_CONSULTED = ("parts_of_speech", "clusters", "verb_classes", "irregular")


def _read(path: StrPath) -> dict[str, Any]:
    with archive.opened(path, "words") as lists:
        return {name: packed(lists[name]) for name in _CONSULTED}


def load_word_lists() -> dict[str, Any]:
    """Return the bundled lists by name. Each maps a word to what is known of it."""
    return unpacked(archive.BUNDLED / "words.zip", _read)
