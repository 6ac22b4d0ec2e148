"""The manual's how-tos, run as they are printed."""

import re
from pathlib import Path

import pytest

from conll05.corpora import load_corpus
from conll05.evaluation import evaluate
from conll05.features.atoms import ATOMS
from conll05.inference.constraints import CONSTRAINTS
from conll05.models.learners import LEARNERS
from conll05.models.role_model import RoleModel
from conll05.recipes import load_recipe
from conll05.training import train

ROOT = Path(__file__).parents[1]
CONTRIBUTING = (ROOT / "docs" / "contributing.md").read_text(encoding="utf-8")


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.fixture
def how_to(tiny, tmp_path, offline):
    """Runs a section's code, trains its recipe, and gives the stored model with its evaluation."""

    def follow(title):
        section = CONTRIBUTING.partition(f"## {title}\n")[2].partition("\n## ")[0]
        names = {"__name__": __name__}
        exec(blocks(section, "python")[0], names)
        (tmp_path / "recipe.toml").write_text(f"data = ['{tiny.train}']\n{blocks(section, 'toml')[0]}")
        train(load_recipe(tmp_path / "recipe.toml")).save(tmp_path / "model.zip")
        model = RoleModel.load(tmp_path / "model.zip")
        return model, evaluate(model, load_corpus(tiny.test))

    yield follow
    for table, name in ((ATOMS, "has_comma"), (LEARNERS, "bayes"), (CONSTRAINTS, "one_time")):
        table.pop(name, None)


def test_adding_a_feature(how_to):
    model, _ = how_to("Adding a feature")
    index = model.members[0].classification.index
    assert "has_comma=no & position=before" in index.names(range(len(index)))


def test_adding_a_learner(how_to):
    model, result = how_to("Adding a learner")
    assert model.members[0].settings.classification_learner().smoothing == 0.05 and result.score.overall.f1 > 40


def test_adding_a_constraint(how_to):
    _, result = how_to("Adding a constraint")
    frames = [frame for prediction in result.predictions for frame in prediction.frames]
    assert max([argument.role for argument in frame.arguments].count("AM-TMP") for frame in frames) == 1


@pytest.mark.filterwarnings("ignore:The least populated class")
def test_the_scikit_learn_page(tiny, capsys):
    for code in blocks((ROOT / "docs" / "scikit-learn.md").read_text(encoding="utf-8"), "python"):
        exec(code, {"sentences": load_corpus(tiny.train)})
    printed = capsys.readouterr().out
    assert "{'classifier__C': 1}" in printed and "text='The boy'" in printed


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_the_files_that_a_page_names_exist(page):
    text = page.read_text(encoding="utf-8")
    sources = re.findall(r"`((?:conll05|features|models|inference|benchmarks)/[\w/]+\.py)`", text)
    assert [name for name in sources if not (ROOT / name).exists()] == []
    assert [link for link in re.findall(r"\]\(([\w./-]+)[#)]", text) if not (page.parent / link).exists()] == []
