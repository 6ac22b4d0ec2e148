import pytest

from conll05.features.selection import FeatureSet

ORIGINAL = """
from functools import cache
from pathlib import Path

SHORT = 3
EARLY = set((Path(__file__).parent / "early.txt").read_text().split())

@cache
def _late():
    return (Path(__file__).parent / "late.txt").read_text().split()

def _is_listed(word):
    return word in EARLY or word in _late()

def listed(candidate):
    return _is_listed(candidate.words[0]) and len(candidate.words) < SHORT

def other(candidate):
    return candidate.before
"""


def write(folder, code=ORIGINAL, early="the a", late="she"):
    folder.mkdir(exist_ok=True)
    for name, text in (("mine.py", code), ("early.txt", early), ("late.txt", late)):
        (folder / name).write_text(text)
    return folder / "mine.py"


def digests(file):
    return {name: atom.digest for name, atom in FeatureSet([file]).custom.items()}


@pytest.mark.parametrize(
    "edit",
    [
        {"code": ORIGINAL.replace("words[0]", "words[-1]")},
        {"code": ORIGINAL.replace(" or word", " and word")},
        {"code": ORIGINAL.replace("SHORT = 3", "SHORT = 4")},
        {"early": "the an"},
        {"late": "he"},
    ],
)
def test_an_edit_changes_the_feature_that_it_bears_on(edit, tmp_path):
    before, after = digests(write(tmp_path)), digests(write(tmp_path, **edit))
    assert before["listed"] != after["listed"] and before["other"] == after["other"]


def test_comments_layout_and_place_change_nothing(tmp_path):
    tidied = "# Mine.\n" + ORIGINAL.replace("(word):", '(word):\n    """Say so."""  # quickly\n').replace(
        "[0]", "[ 0 ]"
    )
    assert digests(write(tmp_path / "here")) == digests(write(tmp_path / "there", tidied, early="a\nthe\n"))


def test_a_model_stops_when_its_feature_has_changed(run, tiny, tmp_path, offline):
    mine, model = write(tmp_path), tmp_path / "mine.zip"
    (tmp_path / "listed.toml").write_text(f"data = ['{tiny.test}']\nfeatures = ['path']")
    run("train", "--recipe", tmp_path / "listed.toml", "--features", mine, "-o", model)
    scoring = ("evaluate", tiny.test, "--model", model, "--features", mine)
    first = run(*scoring).stdout
    write(tmp_path, "# A comment.\n" + ORIGINAL)
    assert run(*scoring).stdout == first
    write(tmp_path, late="he")
    assert "the feature 'listed', or something that it reads, has changed" in run(*scoring, status=1).stderr


def test_a_users_feature_adds_to_a_listed_recipe_unless_the_list_names_it(tmp_path):
    templates = FeatureSet([write(tmp_path)]).templates(["voice", "other+lemma"]).together()
    assert templates[:3] == [("voice",), ("other", "lemma"), ("listed",)] and ("other",) not in templates
