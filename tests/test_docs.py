"""The manual's how-tos, run as they are printed."""

import re
import shlex
from pathlib import Path

import click
import pytest

import conll05
from conll05.cli import main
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
FOLDER_TO_FIGURE = (ROOT / "docs" / "documents.md").read_text(encoding="utf-8")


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


def test_the_api_page(capsys):
    pytest.importorskip("pandas", reason="the dev extra is not installed")
    before_spacy = (ROOT / "docs" / "api.md").read_text(encoding="utf-8").partition("## spaCy")[0]
    exec("".join(blocks(before_spacy, "python")), {})
    assert re.search(r"thank +Helen Marsh +Tom Reed", capsys.readouterr().out)


every_page = pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)


@every_page
def test_the_files_that_a_page_names_exist(page):
    folders = "conll05|features|models|inference|data|benchmarks|tests|events"
    names = re.findall(rf"`(?:python )?((?:{folders})/[\w/.-]*)[` ]", page.read_text(encoding="utf-8"))
    assert [name for name in names if not (ROOT / name).exists()] == []


def anchors_of(page):
    """Return the page's headings as GitHub links to them."""
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8")))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_the_links_of_a_page_lead_somewhere(page):
    broken = []
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []


@every_page
def test_the_commands_and_options_of_a_page_exist(page):
    text = page.read_text(encoding="utf-8")
    listings = "".join(re.findall(r"(?s)```(?:sh)?\n(.*?)```\n", text))
    unknown = []
    for line in [*re.findall(r"`conll05 ([^`]+)`", text), *re.findall(r"(?m)^(?:\$ )?conll05 ([^#\n]+)", listings)]:
        command, words = main, line.split()
        while isinstance(command, click.Group) and words:
            command = command.commands.get(words.pop(0))
        offered = {name for option in getattr(command, "params", ()) for name in option.opts + option.secondary_opts}
        if command is None or {word for word in words if re.fullmatch(r"--?[a-z][\w-]*", word)} - offered:
            unknown.append(line)
    assert unknown == []


def test_the_examples_of_events(labeler):
    table = re.search(r"(?s)\| text .*?\n\n", FOLDER_TO_FIGURE)[0]
    header, _, *shown = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.strip().splitlines())
    events = conll05.to_events(labeler(" ".join(row[0] for row in shown)))
    found = [[str(event[name]) for name in header[:-1]] + [str(event["happened"]).lower()] for event in events]
    assert len(shown) == 4 and all(row in found for row in shown)


def test_the_way_from_a_folder_to_a_figure(run, tmp_path, monkeypatch):
    pytest.importorskip("pandas", reason="the dev extra is not installed")
    monkeypatch.chdir(tmp_path)
    (folder := Path("corpora/gutenberg")).mkdir(parents=True)
    story = "Emma Woodhouse met Mr Knightley. She thanked him. Emma blamed herself. Mr Knightley did not thank Emma."
    (folder / "austen-emma.txt").write_text(story)
    run(*shlex.split(*blocks(FOLDER_TO_FIGURE, "sh"))[1:])
    exec("".join(blocks(FOLDER_TO_FIGURE, "python")), names := {})
    assert (names["shares"]["agent"], names["shares"]["agent_referent"]) == (0.75, 1)
    assert names["cast"].T.to_dict("list") == {"Emma Woodhouse": [3, 1], "Knightley": [0, 2]}
    assert Path("edges.csv").read_text() == "Source,Target,Weight\nEmma Woodhouse,Knightley,2\n"
    assert names["share_of"]("Knightley", names["events"]) == (25, 25, 25) and Path("emma.png").exists()
