"""What the text says of one event: whether it happened, why, and which word decides that."""

from typing import NamedTuple


class Verdict(NamedTuple):
    """The examples are for "buy" in "Police said that she agreed to buy it"."""

    implied: str  # YES, it happened; NO, it did not; or the text leaves it OPEN: OPEN
    status: str  # one of `status.STATUSES`: planned
    governor: str = ""  # the lemma of the word above that decides the status: agree
    speaker: int | None = None  # the position of the word that attributes it to someone: that of "said"
