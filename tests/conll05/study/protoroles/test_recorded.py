import json
from pathlib import Path

import pytest

from conll05.study.protoroles.comparison import compare_reports, settings_table
from conll05.study.protoroles.recorded import RECORDED, read_report, recorded_report


@pytest.fixture
def seeds(tmp_path):
    """A folder with three seeds, whose strict micro F1s are 70, 72 and 74. The last gets 100 arguments wrong."""
    for seed, name in enumerate(["neural-spr2", "neural-spr2-seed1", "neural-spr2-seed2"]):
        report = read_report(RECORDED / "neural-spr2.json")
        report["seed"], report["strict"]["micro"] = seed, 70.0 + 2 * seed
        if seed:
            report["units"] = ["spans"]
        if seed == 2:
            report["predictions"][:100] = ["0" * 14] * 100
        (tmp_path / f"{name}.json").write_text(json.dumps(report))
    return tmp_path


def test_seeds_give_their_mean_and_spread(seeds, run):
    tables = json.loads(run("reproduce", "spaulding", "--results", seeds, "--json", "--plot", seeds / "a.svg").stdout)
    rows = {row["Measure"]: (row["neural"], row["neural, seeds"], row["neural, sd"]) for row in tables["end_to_end"]}
    assert rows["SPR2, spans, strict micro"] == (72, 3, 2) and rows["SPR2, heads, strict micro"][1:] == (1, None)
    assert "3 seeds" in (seeds / "a.svg").read_text()
    assert "72.0 ± 2.0" in settings_table(recorded_report("neural-spr2", seeds))
    assert recorded_report("neural-spr2-seed2", seeds)["strict"]["micro"] == 74


@pytest.mark.parametrize(("change", "message"), [({"seed": 0}, "same system and seed"), ({"epochs": 30}, "in epochs")])
def test_only_seeds_of_one_run_are_averaged(seeds, run, change, message):
    path = seeds / "neural-spr2-seed1.json"
    path.write_text(json.dumps(read_report(path) | change))
    assert message in run("reproduce", "spaulding", "--results", seeds, status=1).stderr


def test_a_gap_that_one_seed_makes_is_not_significant(mirror, seeds):
    first = read_report(seeds / "neural-spr2.json")
    of_every, of_last = (
        json.loads(compare_reports(first, recorded_report(name, seeds), "json"))["properties_spans"][0]
        for name in ("neural-spr2", "neural-spr2-seed2")
    )
    assert of_every["delta_f1"] == pytest.approx(of_last["delta_f1"] / 3)
    assert of_last["high"] < 0 < of_every["high"] and of_last["neural 1"] > of_last["neural 2"]


def test_runs_are_compared_by_name_in_any_folder_and_format(mirror, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    compare = ("protoroles", "compare", "classic-spr2", "neural-spr2")
    assert "| all (micro)" in run(*compare).stdout
    run(*compare, "-o", "out.tex")
    assert r"\begin{tabular}" in Path("out.tex").read_text()
    micro = recorded_report("classic-spr2")["gold"]["micro"]
    assert f"properties_spans,all (micro),classic,{str(micro)[:8]}" in run(*compare, "--format", "csv").stdout
    assert "they are classic-spr1, classic-spr2" in run(*compare[:3], "neural", status=1).stderr
    Path("neural-spr2").write_text("mine")
    assert "both a built-in name and a file" in run(*compare, status=1).stderr
