"""GAP (Webster et al. 2018): passages of Wikipedia, each with one hard "he" or "she" and two names to choose from."""

import csv

from conll05.core.frames import Span
from conll05.corpora.archives import Members, lines_of
from conll05.corpora.coreference import Choice, GoldDocument

_FILES = {"train": "development", "dev": "validation", "test": "test"}


def _span(row: dict[str, str], column: str) -> Span:
    start = int(row[f"{column}-offset"])
    return start, start + len(row[column])


def read_passages(lines: list[str]) -> list[GoldDocument]:
    """Return a document for each row of one of GAP's files."""
    passages = []
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        choices = [Choice(*_span(row, name), row[f"{name}-coref"] == "TRUE") for name in "AB"]
        pronoun = _span(row, "Pronoun")
        passages.append(GoldDocument(row["ID"], "gap", "wikipedia", row["Text"], pronoun=pronoun, choices=choices))
    return passages


def read_splits(members: Members) -> dict[str, list[GoldDocument]]:
    """Return the passages by split. GAP has no file for training, so its development file serves."""
    return {split: read_passages(lines_of(members[file])) for split, file in _FILES.items()}
