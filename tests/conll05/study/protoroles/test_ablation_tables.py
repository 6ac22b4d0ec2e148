import csv
import json
from statistics import fmean

import pytest

from conll05.study.tables import format_study


def test_an_ablation_gives_every_measure_with_its_interval_in_every_format(few_ratings, run):
    study = json.loads(run("ablate", "--task", "spr2", "--jobs", 1, "--without", "role", "--json").stdout)
    (ablated,) = study["runs"]
    micro, macro, *properties = ablated["measures"].values()
    assert len(properties) == 14 and macro["f1"] == pytest.approx(fmean(scores["f1"] for scores in properties))
    assert all(micro[key] == pytest.approx(ablated[key]) for key in ("f1", "delta_f1", "low", "high", "p_value"))
    assert macro["f1_low"] < macro["f1"] < macro["f1_high"]
    full, row = csv.DictReader(format_study(study, "csv").splitlines())
    assert float(row["macro_f1"]) - float(full["macro_f1"]) == pytest.approx(float(row["macro_delta_f1"]))
    assert float(row["volition_f1_low"]) == pytest.approx(ablated["measures"]["volition"]["f1_low"])
    for style in ("table", "markdown", "latex"):
        text = format_study(study, style)
        assert all(f"{name} F1" in text for name in ("Full micro", "macro", "volition"))
        assert f"{macro['f1_low']:.1f} to {macro['f1_high']:.1f}" in text
