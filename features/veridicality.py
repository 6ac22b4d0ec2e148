"""What a word implies of the clause that it takes: its *signature* (Nairn, Condoravdi and Karttunen 2006).

"She managed to pay" implies that she paid, and "She did not manage to pay" that she did not. So the signature of
"manage to" is (YES, NO). That of "fail to" is (NO, YES). "Know that" is *factive*, with (YES, YES), and "hope to"
leaves it OPEN. The verbs come from people's ratings in MegaVeridicality (White and Rawlins 2018).
"""

from functools import cache
from typing import NamedTuple

from conll05._support.files import read_lines
from conll05.data import FOLDER
from conll05.features.word_tables import read_word_table

YES, NO, OPEN = "yes", "no", "open"
RATINGS = FOLDER / "veridicality.tsv"
_COMMITTED = 0.6  # a mean of yes (1), maybe (0) and no (-1): most of the ten raters must agree


class Signature(NamedTuple):
    """What a word implies of its complement when the word is affirmed, and when it is negated."""

    affirmed: str
    negated: str


FACTIVE, SILENT = Signature(YES, YES), Signature(OPEN, OPEN)


def _implied(rating: str) -> str:
    if abs(float(rating)) < _COMMITTED:
        return OPEN
    return YES if float(rating) > 0 else NO


@cache
def signatures() -> dict[tuple[str, str], Signature]:
    """Return each word's signature, by the word and the kind of clause, such as ("fail", "to").

    A verb that takes "that" and commits to nothing, as "say" does, has none: it reports.
    """
    table = {}
    for line in read_lines(RATINGS):
        if not line.startswith("#"):
            verb, kind, affirmed, negated = line.split("\t")
            signature = Signature(_implied(affirmed), _implied(negated))
            only_reports = "that" in kind and signature.affirmed == OPEN
            if not only_reports:
                table[verb, kind] = signature
    for word, headings in read_word_table(FOLDER / "complements.txt").items():
        for kind, affirmed, negated in (heading.rsplit(" ", 2) for heading in headings):
            table[word, kind] = Signature(affirmed, negated)
    return table
