"""People's ratings of whether events happened: UDS It-Happened, and MegaVeridicality.

The first is by White et al. (2016) and Rudinger, White and Van Durme (2018), the second by White and Rawlins (2018).
"""

import csv
import json
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Any

from conll05.corpora.archives import Members, lines_of
from conll05.corpora.ewt import FORM, SPLITS, dependency_documents

_PER_LEVEL = 0.75  # of confidence, from 0 to 4, so that scores run from -3 to 3
_ANSWERS = {"yes": 1, "maybe": 0, "no": -1}
_ACCEPTABLE = 4  # of 7: below it, the verb does not take such a clause
_KINDS = {
    "NP Ved that S": "that",
    "NP was Ved that S": "passive that",
    "NP Ved to VP[+eventive]": "to",
    "NP Ved NP to VP[+eventive]": "object to",
    "NP was Ved to VP[+eventive]": "passive to",
    "NP Ved for NP to VP": "for to",
}
_CREDIT = """\
# Derived from MegaVeridicality 2.1 (White and Rawlins 2018), CC BY-SA 4.0, by `conll05 build veridicality`.
# A verb, its kind of clause, and the raters' mean from no (-1) to yes (1) when it is affirmed, and when negated.
"""


def read_happened(members: Members, ud: Members) -> Iterator[dict[str, Any]]:
    """Yield each rated sentence of EWT: its split, its words, and the position and score of each rated predicate."""
    rated = json.loads(members["factuality"])["data"]
    for split in SPLITS:
        sentences = (rows for _, document in dependency_documents(ud, split) for rows in document)
        for number, rows in enumerate(sentences, 1):
            scores = []
            for name, ratings in rated.get(f"ewt-{split}-{number}", {}).items():
                answers = ratings["factuality"]["factual"]
                signed = [(2 * value - 1) * answers["confidence"][rater] for rater, value in answers["value"].items()]
                scores.append((int(name.rpartition("-")[2]) - 1, _PER_LEVEL * fmean(signed)))
            if scores:
                yield {"split": split, "words": [row[FORM] for row in rows], "scores": sorted(scores)}


def veridicality_table(members: Members) -> str:
    """Return the text of data/veridicality.tsv.

    It is made from the raw answers, since the normalized file gives a verb one value for both of its polarities.
    """
    answers, acceptability = defaultdict(list), defaultdict(list)
    for row in csv.DictReader(lines_of(members["mega-veridicality"]), delimiter="\t"):
        if row["conditional"] == "False" and row["frame"] in _KINDS and row["veridicality"] in _ANSWERS:
            key = row["verb"], _KINDS[row["frame"]]
            answers[key, row["polarity"]].append(_ANSWERS[row["veridicality"]])
            acceptability[key].append(int(row["acceptability"]))
    lines = [
        "\t".join([*key, *(f"{fmean(answers[key, polarity]):.1f}" for polarity in ("positive", "negative"))]) + "\n"
        for key in sorted(acceptability)
        if fmean(acceptability[key]) >= _ACCEPTABLE
    ]
    return _CREDIT + "".join(lines)
