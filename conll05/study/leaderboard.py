"""The leaderboard: a page that is made from the recorded runs, with the published scores beside them."""

import json
from collections.abc import Mapping
from pathlib import Path

from conll05._support.files import StrPath
from conll05._support.templates import render
from conll05.scoring.published import PUBLISHED, SYSTEMS

_NEAR = 2  # points of F1


def agreement(ours: Mapping[str, float]) -> str:
    """Say how well our systems' scores on WSJ agree with their originals'."""
    from scipy.stats import spearmanr

    pairs = [(score, PUBLISHED[name].wsj) for name, score in ours.items()]
    near_count = sum(abs(score - theirs) <= _NEAR for score, theirs in pairs)
    near = f"On WSJ, {near_count} of {len(pairs)} are within {_NEAR} F1 of their originals."
    ranks = f" Spearman's rank correlation is {spearmanr(pairs).statistic:.2f}." if len(pairs) > 2 else ""
    return near + ranks


def format_leaderboard(folder: StrPath) -> str:
    """Return the page, in Markdown."""
    records = [json.loads(path.read_text(encoding="utf-8")) for path in sorted(Path(folder).glob("roles-*.json"))]
    records.sort(key=lambda record: -record["wsj"]["f1"])
    of_2005 = {record["name"]: record["wsj"]["f1"] for record in records if record["name"] in SYSTEMS}
    # A recipe is described by its run on its own parses, since one on a slow parser's may be of an earlier build.
    own_first = sorted(records, key=lambda record: record["syntax"] != record["recipe"]["syntax"])
    return render(
        "leaderboard.md",
        records=records,
        described=own_first,
        systems=SYSTEMS,
        published=PUBLISHED,
        agreement=agreement(of_2005),
    )
