"""Two systems' predictions for one set, and whether they differ by more than chance."""

import json
from typing import Any

from conll05._support.errors import InputError
from conll05.scoring.bootstrap import Difference
from conll05.study.model_table import format_models, row_of
from conll05.study.predictions import NINETEEN, read_gold, score_predictions


def compare(gold: str, first: str, second: str, encoding: str | None = None) -> list[dict[str, Any]]:
    """Return two rows like those of `compare_models`. Each system is a file of predictions, or a recorded run."""
    if NINETEEN in (first, second):
        raise InputError(f"compare takes two systems; for all {NINETEEN}, use `conll05 tabulate`")
    systems = score_predictions([first, second], {gold: read_gold(gold, encoding)}, encoding)
    baseline = systems[first][gold]
    return [
        row_of(first, gold, baseline.score, baseline.syntax),
        row_of(second, gold, systems[second][gold].score, systems[second][gold].syntax, baseline.score),
    ]


def format_compared(rows: list[dict[str, Any]], style: str = "table") -> str:
    """Lay out the two rows as `tabulate` does. JSON also has the two F1s and their difference at its top."""
    if style != "json":
        return format_models(rows, style)
    first, second = rows
    difference = {name: second[name] for name in Difference._fields}
    return json.dumps({"first_f1": first["f1"], "second_f1": second["f1"], **difference, "rows": rows}, indent=2)
