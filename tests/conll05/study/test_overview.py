"""The nineteen systems' records, and the overview that is rebuilt from them."""

import json

import pytest

from conll05.data import FOLDER
from conll05.recipes import Recipe, load_recipe
from conll05.scoring.published import PUBLISHED, SYSTEMS
from conll05.study.overview.plots import plot_overview
from conll05.study.overview.results import Entries, measure
from conll05.study.overview.tables import overview_tables
from conll05.study.recorded import record_path
from conll05.study.report import format_report

SOME = ("punyakanok", "cohn")  # the overview gives every figure of one, and only the overall ones of the other


def record_of(name):
    return json.loads(record_path(FOLDER / "results", name, load_recipe(name).syntax).read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", SYSTEMS)
def test_each_record_is_of_todays_recipe_and_keeps_to_the_closed_challenge(name):
    record = record_of(name)
    assert Recipe.from_json(record["recipe"]) == load_recipe(name)
    assert record["closed"] and "Departure" in record["description"]


@pytest.fixture(scope="module")
def entries(mirror):
    return Entries.load(systems=SOME)


@pytest.fixture(scope="module")
def figures(entries):
    return measure(entries)


def test_the_recorded_predictions_give_the_recorded_scores(figures):
    for name in SOME:
        for test in ("wsj", "brown"):
            assert figures[name][f"{test} f1"] == pytest.approx(record_of(name)[test]["f1"], abs=0.005)


def test_written_props_give_the_same_score(entries, run, tmp_path):
    entries.write_props(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {f"{n}.{t}.props" for n in SOME for t in ("wsj", "brown")}
    printed = run("score", "brown", tmp_path / "cohn.brown.props").stdout
    assert f"{record_of('cohn')['brown']['f1']:.2f}" in printed


def test_each_published_figure_stands_beside_ours(entries, figures, tmp_path):
    only_brown = dict.fromkeys(entries.tests, entries.tests["brown"])  # voting on WSJ would be slow
    voters = {name: dict.fromkeys(only_brown, by_test["brown"]) for name, by_test in entries.predictions.items()}
    tables = overview_tables(Entries(only_brown, voters), figures)
    ranking = {row["System"]: row for row in json.loads(format_report(tables, "json"))["ranking"]}
    assert ranking["punyakanok"]["WSJ, published"] == PUBLISHED["punyakanok"].wsj
    assert ranking["cohn"]["WSJ, published"] == 73.10
    assert "cohn, published" in format_report(tables[1:2]) and "cohn, published" not in format_report(tables[2:3])
    assert all(oracle > max(best, vote) for _, best, vote, oracle, *_ in tables[-1].rows)
    plot_overview(figures, tmp_path / "overview.svg")
    assert "Sense ambiguity" in (tmp_path / "overview.svg").read_text(encoding="utf-8")
