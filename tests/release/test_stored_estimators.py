"""Estimators that earlier releases kept with `joblib.dump` predict what they predicted then."""

import json
import sys

import joblib
import pytest

from conll05 import InputError, estimators
from conll05.corpora import load_corpus

# scikit-learn warns of any pickle from another version of itself.
pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
LABELERS = ["default.joblib.gz", "named.joblib.z", "scikit.joblib", "own.joblib.xz", "search.joblib.gz"]


@pytest.fixture(params=["84ebc7e", "a4d064b"])
def folder(request, stored, monkeypatch):
    monkeypatch.syspath_prepend(stored)  # for the user's own feature functions
    return stored / request.param / "estimators"


@pytest.fixture(scope="module")
def sentences(tiny):
    return load_corpus(tiny.test)[:8]


def opened_and_stored_again(path, tmp_path):
    estimator = estimators.load(path)
    joblib.dump(estimator, tmp_path / "again.joblib")
    return estimator, joblib.load(tmp_path / "again.joblib"), estimators.load(tmp_path / "again.joblib")


def predicted(folder, name):
    return json.loads((folder / "predicted.json").read_text(encoding="utf-8"))[name]


@pytest.mark.parametrize("name", LABELERS)
def test_a_labeler(folder, name, sentences, tmp_path):
    expected = [[*argument, pytest.approx(score, abs=1e-3)] for *argument, score in predicted(folder, name)]
    for labeler in opened_and_stored_again(folder / name, tmp_path):
        found = [
            [frame.predicate.roleset, argument.role, argument.text, argument.score]
            for frames in labeler.predict(sentences)
            for frame in frames
            for argument in frame.arguments
        ]
        assert found == expected


def test_a_vectorizer(folder, sentences, tmp_path):
    candidates, _ = estimators.candidates(sentences)
    for vectorizer in opened_and_stored_again(folder / "vectorizer.joblib", tmp_path):
        names = vectorizer.get_feature_names_out()
        fired = [names[row.indices].tolist() for row in vectorizer.transform(candidates[:12])]
        assert fired == predicted(folder, "vectorizer.joblib")


def test_a_pipeline(folder, sentences, tmp_path):
    candidates, _ = estimators.candidates(sentences)
    for pipeline in opened_and_stored_again(folder / "pipeline.joblib.gz", tmp_path):
        assert pipeline.predict(candidates).tolist() == predicted(folder, "pipeline.joblib.gz")


@pytest.mark.parametrize("load", [estimators.load, joblib.load])
def test_an_unfitted_labeler(folder, load):
    parameters = load(folder / "unfitted.joblib").get_params()
    assert (parameters["classifier__C"], parameters["threshold"]) == (3, 0.3)


def test_a_users_missing_function_is_named(stored, monkeypatch):
    monkeypatch.delitem(sys.modules, "estimator_features", raising=False)
    with pytest.raises(InputError, match="estimator_features.*import your own functions"):
        estimators.load(stored / "a4d064b" / "estimators" / "own.joblib.xz")
