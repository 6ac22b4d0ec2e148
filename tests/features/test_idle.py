"""A user's feature that can teach nothing is named in one warning, wherever a model is trained."""

import re

import pytest

from conll05.corpora import load_corpus
from conll05.estimators import CandidateVectorizer, RoleLabeler, candidates

MINE = """
def silent(candidate):
    return None

def constant(candidate):
    return candidate.words[0] == "no such word"

def useful(candidate):
    return len(candidate.words)
"""
EXPECTED = [("silent", "never fires"), ("constant", "never varies")]


def warned(text):
    return re.findall(r"your feature '(\w+)' (never fires|never varies|hardly varies|has only values)", text)


@pytest.fixture
def mine(offline, tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    return tmp_path / "mine.py"


@pytest.fixture
def recipe(tiny, tmp_path):
    (tmp_path / "small.toml").write_text(f"data = ['{tiny.train}']\n")
    return tmp_path / "small.toml"


@pytest.mark.parametrize(
    ("results", "fault"),
    [
        ([None, [], float("nan"), None], "never fires"),
        ([False] * 4, "never varies"),
        ([3] * 4, "never varies"),
        ([["a", "b"], ["b", "a"]] * 2, "never varies"),
        (["a", "b", "c", None], "has only values"),
        ([True, None, None, None], "has only values"),
        ([True, False, False, False], "hardly varies"),
        ([True, True, None, None], None),
        ([["a", "b"], ["a"]] * 2, None),
        ([0.1, 0.2, 0.3, 0.4], None),  # no number recurs, but its thresholds do
    ],
)
def test_what_makes_a_feature_idle(results, fault, tiny, caplog):
    some = candidates(load_corpus(tiny.train)[:3])[0][:4]

    def given(candidate):
        return results[some.index(candidate)]

    CandidateVectorizer([given, "path"], min_count=2).fit(some)
    assert warned(caplog.text) == ([("given", fault)] if fault else [])


def test_the_labeler_estimator_warns(tiny, caplog):
    def silent(candidate):
        return None

    RoleLabeler(features=["path", silent]).fit(load_corpus(tiny.train)[:20])
    assert warned(caplog.text) == EXPECTED[:1]


def test_training_warns_once_for_all_its_members(run, mine, recipe, tmp_path):
    recipe.write_text(recipe.read_text() + "[[members]]\n[[members]]\ncandidates = 'xue-palmer'\n")
    assert warned(run("train", "--recipe", recipe, "--features", mine, "-o", tmp_path / "m.zip").stderr) == EXPECTED


def test_a_study_warns_once_whether_it_runs_or_is_kept(run, mine, recipe, tiny):
    for kept in (0, 2):
        said = run("ablate", "--recipe", recipe, "--on", tiny.test, "--features", mine, "--without", "useful").stderr
        assert f"{kept} of 2 runs are kept" in said and warned(said) == EXPECTED


def test_a_study_warns_of_what_its_workers_found(run, mine, recipe, tiny):
    distributed = pytest.importorskip("distributed", reason="the dask extra is not installed")
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as local:
        study = ("--recipe", recipe, "--on", tiny.test, "--features", mine, "--without", "useful")
        assert warned(run("ablate", *study, "--scheduler", local.scheduler_address).stderr) == EXPECTED


def test_proto_role_training_and_studies_warn(few_ratings, run, tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    features = ("--features", tmp_path / "mine.py")
    assert warned(run("protoroles", "train", "spr2", *features, "-o", tmp_path / "m.zip").stderr) == EXPECTED
    assert warned(run("ablate", "--task", "spr2", "--jobs", 1, *features, "--without", "useful").stderr) == EXPECTED
