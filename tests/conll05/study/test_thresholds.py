import json
from dataclasses import replace

from conll05.corpora import load_corpus
from conll05.evaluation import evaluate
from conll05.recipes import Recipe, Source
from conll05.study.thresholds import choose_thresholds
from conll05.training import train


def test_the_chosen_thresholds_give_the_figure_that_was_reported(run, tiny, tmp_path, offline):
    model = train(Recipe(data=(Source(str(tiny.train), share=0.3),)))
    model.save(tmp_path / "model.zip")
    report = json.loads(run("thresholds", tiny.test, "--model", tmp_path / "model.zip", "--json").stdout)
    tuned = replace(model, recipe=replace(model.recipe, **report["best"]))
    figures = [row["mean"] for row in report["settings"]]
    (chosen,) = [row["mean"] for row in report["settings"] if report["best"].items() <= row.items()]
    assert evaluate(tuned, load_corpus(tiny.test)).score.overall.f1 == chosen >= max(figures) - 0.1 > min(figures)

    as_good = [row for row in report["settings"] if row["mean"] == chosen]
    own = {name: as_good[-1][name] for name in report["best"]}
    assert own != report["best"]
    assert choose_thresholds(replace(model, recipe=replace(model.recipe, **own)), [str(tiny.test)])["best"] == own


def test_a_test_set_is_refused(run):
    assert "brown is a test set" in run("thresholds", "brown:collins", status=1).stderr
