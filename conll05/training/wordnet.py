"""Reading WordNet's database files (Miller 1995): each sense, its definition, and its links to others."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
HYPERNYM, HYPONYM, ANTONYM, SIMILAR, DERIVED, PERTAINS = "@", "~", "!", "&", "+", "\\"


class Link(NamedTuple):
    kind: str  # WordNet's own symbol for it
    synset: str


class Synset(NamedTuple):
    """One meaning, which several words may have."""

    field: str  # its lexicographer file, as in "motion"
    words: list[str]  # "_" stands for a space
    links: list[Link]
    definition: str


@dataclass
class WordNet:
    """A synset is named by its part of speech and its place in the file, as in "r00040547"."""

    synsets: dict[str, Synset]
    senses: dict[str, dict[str, list[str]]]  # by part of speech, then by lower-case word; the commonest first

    def ancestry(self, name: str) -> list[str]:
        """Return a synset, its first hypernym, that one's, and so on to the most general."""
        line = [name]
        while above := [link.synset for link in self.synsets[line[-1]].links if link.kind == HYPERNYM]:
            if above[0] in line:  # WordNet 3.0 has one such loop
                break
            line.append(above[0])
        return line


def lines_in(path: Path) -> Iterator[list[str]]:
    """Return the cells of each line of a WordNet file. The lines of its licence begin with a space."""
    return (line.split() for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith(" "))


def _synset(cells: list[str], fields: dict[str, str]) -> Synset:
    _, file, _, hex_count, *rest = cells
    after_words = 2 * int(hex_count, 16)  # each spelling is followed by an id
    pointers = rest[after_words + 1 :]
    links = [
        Link(pointers[at], pointers[at + 2].replace("s", "a") + pointers[at + 1])  # "s" is a kind of adjective
        for at in range(0, 4 * int(rest[after_words]), 4)
    ]
    definition, _, _examples = " ".join(rest[rest.index("|") + 1 :]).partition('"')
    return Synset(fields[file], rest[:after_words:2], links, definition)


def read_wordnet(folder: Path) -> WordNet:
    fields = {number: name.partition(".")[2] for number, name, _ in lines_in(folder / "lexnames")}
    wordnet = WordNet({}, {})
    for letter, part in PARTS.items():
        for cells in lines_in(folder / f"data.{part}"):
            wordnet.synsets[letter + cells[0]] = _synset(cells, fields)
        wordnet.senses[letter] = {
            word: [letter + offset for offset in rest[-int(count) :]]
            for word, _, count, *rest in lines_in(folder / f"index.{part}")
        }
    return wordnet
