"""The table of governors: what a word makes of the event under it. "Agree to" plans it, and "try to" attempts it."""

from functools import cache

from conll05.data import FOLDER
from conll05.features.word_tables import read_word_table


@cache
def _classes() -> dict[tuple[str, str], str]:
    """Return each word's class, by the word and the frame in which it takes an event."""
    table = {}
    for word, headings in read_word_table(FOLDER / "governors.txt").items():
        for heading in headings:
            frame, status = heading.split(" is ")
            table[word, frame] = status
    return table


def class_of(word: str, frame: str) -> str | None:
    """Return the status that a word gives to the event under it, if it is listed: "planned" for "agree" with "to"."""
    return _classes().get((word, frame))
