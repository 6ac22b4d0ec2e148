import pytest

from conll05 import InputError
from conll05.recipes import Recipe, load_recipe, recipe_names


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('seed = 1\nlearner = "svn"', "line 2: unknown learner 'svn'; choose from adagrad"),
        ("\nlerner = 'svm'", "line 2: unknown setting 'lerner'; did you mean 'learner'"),
        ("threshold = 'high'", "line 1: threshold must be a number"),
        ("threshold = 7", "line 1: threshold must lie between"),
        ("seed = 1\nseed = ", "line 2: not valid TOML"),
        ("learner = 'svm'\nsettings = { c = 1 }", "line 2: unknown setting 'c'; the settings are C, tolerance"),
        ("\nsettings = { dropout = 1 }", "line 2: dropout must lie between"),
        ("settings = { epochs = 1.5 }", "line 1: epochs must be a whole number"),
        ("combination = 'vote'", "line 1: unknown combination 'vote'; choose from ilp"),
        ("data = []", "line 1: data must be a list"),
        ("[[members]]\nlabelling = 'bio'", "line 2: BIO tagging needs"),
        ("combination = 'stack'", "line 1: stacking needs"),
    ],
)
def test_a_malformed_recipe_names_file_line_and_cause(text, message, tmp_path):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(InputError, match=f"bad.toml, {message}"):
        load_recipe(tmp_path / "bad.toml")


def test_no_bundled_recipe_trains_on_development_or_test_data():
    assert {s.set for name in recipe_names() for s in load_recipe(name).data} == {
        "train",
        "train-words",
        *(f"wsj{section:02}" for section in range(2, 22)),
        "ewt-train",
        "examples-train",
        "everyday-train",
        "framenet",
    }


def test_a_recipe_made_in_python_is_checked_too():
    with pytest.raises(InputError, match="nbest must lie between 2 and 100"):
        Recipe(nbest=5000)
