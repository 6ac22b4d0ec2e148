import json
from dataclasses import replace

import pytest

from conll05.corpora import load_corpus
from conll05.evaluation import evaluate, syntax_for
from conll05.models.role_model import RoleModel
from conll05.recipes import load_recipe
from conll05.study.predictions import recorded_runs


@pytest.fixture
def printed(run):
    return lambda *arguments: json.loads(run(*arguments, "--json").stdout)


@pytest.fixture
def rules(run, tiny, tmp_path):
    run("evaluate", tiny.test, "--system", "baseline", "--props", tmp_path / "rules.test.props")
    return tmp_path / "rules.test.props"


def test_files_are_matched_by_content_and_grouped_by_name(run, printed, tiny, rules, tmp_path):
    files = [tmp_path / name for name in ("gold.train.bio", "gold.test.bio")]
    for corpus, file in zip((tiny.train, tiny.test), files, strict=True):
        run("data", "export", corpus, "--format", "bio", "-o", file)
    given = [part for file in (rules, *files) for part in ("--predictions", file)]
    rows = printed("tabulate", tiny.test, tiny.train, *given)["rows"]
    f1, gold = printed("score", tiny.test, rules)["overall"]["f1"], str(tmp_path / "gold.*.bio")
    assert [(row["model"], row["set"], row["f1"]) for row in rows] == [
        (str(rules), str(tiny.test), f1),
        (gold, str(tiny.test), 100),
        (gold, str(tiny.train), 100),
    ]
    assert rows[1]["delta_f1"] == pytest.approx(100 - f1)


def test_a_mismatch_is_an_error(run, tiny, rules):
    assert "is not of" in run("tabulate", tiny.train, "--predictions", rules, status=1).stderr
    assert "none of the predictions" in run("analyse", tiny.test, tiny.train, "--predictions", rules, status=1).stderr
    assert "recorded run" in run("compare", tiny.test, rules, "nobody", status=1).stderr
    assert "no effect" in run("analyse", tiny.test, "--predictions", rules, "--syntax", "gold", status=2).stderr
    rules.write_text(rules.read_text() * 2)
    assert "is not of" in run("analyse", tiny.test, "--predictions", rules, status=1).stderr


def test_predictions_get_the_breakdowns_of_their_model(run, printed, tiny, tmp_path):
    file = tmp_path / "ours.props"
    run("evaluate", tiny.test, "--props", file)
    arguments = ("analyse", tiny.test, "--model", "bundled", "--predictions", file)
    of_model, of_file = printed(*arguments).values()
    assert of_model.keys() - of_file.keys() == {"errors"}
    assert all(of_file[part] == of_model[part] for part in ("overall", "roles", "frequency", "entropy"))
    assert "not known" in run(*arguments).stdout


def test_recall_by_construction_of_a_file(run, printed, mirror, tmp_path):
    run("data", "export", "dev01", "--format", "props", "-o", tmp_path / "gold")
    constructions = printed("analyse", "dev01", "--predictions", tmp_path / "gold")["dev01"]["constructions"]
    assert {found["recall"] for found in constructions.values()} == {100}


def test_recorded_runs_by_name(run, printed, mirror, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    compared = printed("compare", "brown", "ponzetto", "bundled")
    assert compared["first_f1"] == json.loads(recorded_runs()["ponzetto"].read_text())["brown"]["f1"]
    assert [row["syntax"] for row in compared["rows"]] == ["collins", "charniak"]
    assert "is of wsj and brown" in run("tabulate", "dev01", "--model", "ponzetto", status=1).stderr


@pytest.mark.parametrize(
    ("name", "expected"),
    [("t.tex", r"a\_1\&\%\textbar{}"), ("t.md", r"a_1&%\|"), ("t.csv", "model,set,"), ("t.JSON", '"first_f1"')],
)
def test_the_suffix_chooses_the_format(run, tiny, rules, tmp_path, name, expected):
    odd = rules.rename(tmp_path / "a_1&%|")
    run("compare", tiny.test, odd, tiny.test, "-o", tmp_path / name)
    assert expected in (tmp_path / name).read_text(encoding="utf-8")


def test_a_model_is_scored_on_the_parses_of_its_recipe(mirror, tiny):
    sentences, model = load_corpus("wsj20")[:5], RoleModel.load()
    assert syntax_for(load_recipe("ponzetto"), sentences) == "collins"
    assert syntax_for(load_recipe("ponzetto"), load_corpus(tiny.test)) == "given"
    assert evaluate(model, sentences).syntax == "charniak"
    for_collins = RoleModel.load()
    for_collins.recipe = replace(model.recipe, syntax="collins")
    assert "syntax:collins" in evaluate(for_collins, sentences).signature
