"""Which pronoun a word suggests, before any document is read. It is a guess, and a document's own pronouns outweigh it.

`conll05 build genders` makes the tables.
"""

from functools import cache
from typing import NamedTuple

from conll05._support import archive

BUNDLED_GENDERS = archive.BUNDLED / "genders.zip"


class Genders(NamedTuple):
    """Tables of words in lower case."""

    of_first_names: dict[str, str]  # masculine, feminine or either
    of_nouns: dict[str, str]  # the pronoun that mostly follows, and in how many whole quarters of the cases: "it 3"
    people: frozenset[str]  # the nouns that are a person in any of their senses, as "head" is


@cache
def genders() -> Genders:
    """Return the bundled tables."""
    with archive.opened(BUNDLED_GENDERS, "genders") as content:
        return Genders(content["of_first_names"], content["of_nouns"], frozenset(content["people"]))
