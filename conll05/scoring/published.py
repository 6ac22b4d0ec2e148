"""Published F1 on CoNLL-2005, with gold predicates and all 39,832 training sentences. None of it was measured here."""

from typing import NamedTuple

from conll05.data import read_rows

# The roles that the overview of the task reports.
CORE_ROLES = ("A0", "A1", "A2", "A3", "A4", "R-A0", "R-A1")
ADJUNCTS = ("AM-ADV", "AM-CAU", "AM-DIS", "AM-LOC", "AM-MNR", "AM-MOD", "AM-NEG", "AM-TMP")


class Published(NamedTuple):
    """A system's F1 on the WSJ test set, on the Brown one, and on the two together, where we have it."""

    name: str
    wsj: float
    brown: float | None = None
    pooled: float | None = None


def _figures(row: dict[str, str]) -> dict[str, float]:
    return {name: float(cell) for name, cell in row.items() if name not in ("system", "key", "name")}


PUBLISHED = {row["key"]: Published(row["name"], **_figures(row)) for row in read_rows("published.tsv")}
# The figures of Carreras and Màrquez's overview, by names such as "wsj f1", "A0" and "frequency 1–20". It has only the
# overall ones for the last nine systems.
OVERVIEW = {row["system"]: _figures(row) for row in read_rows("overview.tsv")}
SYSTEMS = tuple(OVERVIEW)  # the nineteen of 2005, as it names and ranks them
