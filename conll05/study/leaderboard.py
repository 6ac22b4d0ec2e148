"""The leaderboard: recipes are run on the two test sets and recorded, and the page is made from the records."""

import json
from pathlib import Path
from typing import Any

from conll05._support.files import StrPath
from conll05._support.tables import draw_table
from conll05.scoring.published import PUBLISHED, SYSTEMS
from conll05.study.recorded import TESTS, record_run

__all__ = ["format_leaderboard", "record_run"]

_OPENING = """# Leaderboard

F1 on the CoNLL-2005 test sets with gold predicates, and 95% bootstrap intervals over sentences. `conll05 leaderboard`
writes this page from the runs recorded in `data/results`; `--run RECIPE` trains, tests and records one.

Published scores are those of the original systems, which had the words of all 39,832 training sentences. Ours have
the words of 10,948. A row marked **open** uses resources that the closed challenge did not allow: EWT, WordNet,
VerbNet, frames 3.1, word clusters, or the built-in parser, which learned from other text and a neural teacher.
BLLIP was trained on sections 02–21, so the challenge's rules allow it, but it is better than the parsers that the
2005 systems had; `charniak-nbest` is its first stage alone, which is Charniak's parser. Training is in minutes of one
core, of an AMD EPYC or an Intel Xeon. [Reproducing the era](reproduction.md) draws the conclusions.
"""


def _row(record: dict[str, Any]) -> list[str]:
    scores = ["{:.2f} ({:.1f}–{:.1f})".format(record[test]["f1"], *record[test]["interval"]) for test in TESTS]
    original = PUBLISHED.get(record["name"])
    unpublished = "not recorded here" if record["name"] in SYSTEMS else "–"
    sizes = {source["set"]: source["sentences"] for source in reversed(record["data"])}
    if "train" in sizes:
        sizes.pop("train-words", None)  # the same sentences again, with other parses
    return [
        record["name"],
        record["syntax"].replace(",", ", "),
        *scores,
        f"{original.wsj:.2f} / {original.brown:.2f}" if original else unpublished,
        " + ".join(f"{size:,} {name}" for name, size in sorted(sizes.items(), reverse=True)),
        f"{record['training_seconds'] / 60:.1f}" if "training_seconds" in record else "–",
        "closed" if record["closed"] else "**open**",
    ]


def format_leaderboard(folder: StrPath) -> str:
    records = [json.loads(path.read_text(encoding="utf-8")) for path in sorted(Path(folder).glob("roles-*.json"))]
    records.sort(key=lambda record: -record["wsj"]["f1"])
    headers = [
        "Recipe",
        "Parses",
        "WSJ",
        "Brown",
        "Original, published",
        "Training sentences with propositions",
        "Training",
        "Resources",
    ]
    descriptions = {record["name"]: record["description"] for record in records}
    others = [
        (other.name, other.wsj, other.brown) for key, other in reversed(PUBLISHED.items()) if key not in descriptions
    ]
    parts = [
        _OPENING,
        draw_table(map(_row, records), headers, "markdown") + "\n",
        "## Other published results\n",
        draw_table(others, ["System", "WSJ", "Brown"], "markdown", digits=2, missing="–") + "\n",
        "## The recipes, and how they depart from their originals\n",
        "Each system has its own [types of feature](recipes.md#choosing-features), as this project spells them.\n",
        *(f"- **{name}.** {description}" for name, description in sorted(descriptions.items())),
    ]
    return "\n".join(parts) + "\n"
