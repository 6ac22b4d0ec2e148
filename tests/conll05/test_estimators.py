import io
import pickle
import re
from copy import deepcopy

import joblib
import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression, RidgeClassifier, SGDClassifier
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score, cross_validate
from sklearn.naive_bayes import BernoulliNB, GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

import conll05
from conll05 import InputError
from conll05.corpora import load_corpus
from conll05.estimators import CandidateVectorizer, RoleLabeler, candidates, load
from conll05.evaluation import evaluate
from conll05.recipes import Recipe, Source
from conll05.training import train

pytestmark = pytest.mark.filterwarnings("ignore:The least populated class")
FEW = ["path", "voice", "phrase_type", "path+voice", "head_word"]


@pytest.fixture(scope="module")
def sentences(tiny):
    return load_corpus(tiny.train)


def test_feature_names_read_as_in_the_papers(sentences):
    X, y = candidates(sentences)
    vectorizer = CandidateVectorizer(features=["path", "voice", "phrase_type"])
    matrix, names = vectorizer.fit_transform(X), vectorizer.get_feature_names_out()
    assert matrix.shape == (len(y), len(names)) and set(matrix.sum(axis=1).flat) == {3}
    assert {name.partition("=")[0] for name in names} == {"path", "voice", "phrase_type"}
    subjects = y[matrix[:, list(names).index("path=NP↑S↓VP↓VBD")].toarray().ravel() > 0]
    assert (subjects == "A0").mean() > 0.7
    assert (vectorizer.transform(X) != matrix).nnz == 0


def test_a_pipeline_is_cross_validated_and_pickled(sentences):
    X, y = candidates(sentences)
    pipeline = make_pipeline(CandidateVectorizer(FEW), SGDClassifier(random_state=0))
    assert cross_val_score(pipeline, X, y, cv=3).mean() > (y == "O").mean() + 0.15
    copy, copied = pickle.loads(pickle.dumps((pipeline.fit(X, y), X)))
    assert (copy.predict(copied) == pipeline.predict(X)).all()


def test_a_function_that_returns_a_number_generalises(sentences):
    def where(candidate):  # never the same twice
        return 1000 + candidate.before + id(candidate) % 9973 / 1e5

    X, _ = candidates(sentences)
    pipeline = make_pipeline(CandidateVectorizer([where]), LogisticRegression())
    assert cross_val_score(pipeline, X, [candidate.before for candidate in X], cv=2).min() > 0.9


def test_a_grid_search_tells_settings_apart(sentences):
    search = GridSearchCV(RoleLabeler(LogisticRegression(), features=FEW), {"classifier__C": [1e-4, 1]}, cv=2)
    assert search.fit(sentences).best_params_ == {"classifier__C": 1} and 0.5 < search.best_score_ < 1


@pytest.mark.parametrize(
    "classifier",
    [LinearSVC(), RidgeClassifier(), BernoulliNB(alpha=0.1), GaussianNB(), DecisionTreeClassifier(), "svm"],
)
def test_any_classifier_will_do(classifier, sentences, tiny):
    labeler = clone(RoleLabeler(classifier, identifier=LogisticRegression(), features=FEW, decoder="greedy"))
    assert pickle.loads(pickle.dumps(labeler.fit(sentences))).score(load_corpus(tiny.test)) > 0.3


def test_it_is_the_products_own_labeler(sentences, tiny, tmp_path):
    fitted, test = RoleLabeler().fit(sentences), load_corpus(tiny.test)
    trained = evaluate(train(Recipe(data=(Source(str(tiny.train)),))), test)
    assert fitted.predict(test) == [prediction.frames for prediction in trained.predictions]
    assert fitted.score(test) == trained.score.overall.f1 / 100
    assert conll05.load(fitted.model_)("The cook slept.")[0].frames[0].arguments[0].text == "The cook"


def test_mistakes_name_their_remedy(sentences, tmp_path):
    with pytest.raises(NotFittedError):
        RoleLabeler().predict(sentences)
    with pytest.raises(conll05.InputError, match="estimators.candidates"):
        CandidateVectorizer().fit(sentences)
    with pytest.raises(conll05.InputError, match="unknown decoder 'best'"):
        RoleLabeler(decoder="best").fit(sentences)
    with pytest.raises(conll05.Conll05Error, match="joblib.dump"):
        RoleLabeler(BernoulliNB(), features="path").fit(sentences).model_.save(tmp_path / "model.zip")


@pytest.mark.parametrize("seed", [None, np.int64(0)])
def test_cross_val_predict_gives_each_sentences_frames(tiny, seed):
    sentences = load_corpus(tiny.test)
    predicted = cross_val_predict(RoleLabeler(features=["path", "voice"], seed=seed), sentences, cv=2)
    verbs = [[frame.predicate.index for frame in frames] for frames in predicted]
    assert verbs == [[frame.predicate.index for frame in sentence.frames] for sentence in sentences]


def test_a_seed_that_is_no_number_is_refused(tiny):
    with pytest.raises(InputError, match="seed must be a whole number"):
        RoleLabeler(seed=np.random.RandomState(0)).fit(load_corpus(tiny.test))


def test_a_pickle_names_only_the_public_classes(sentences):
    class Watcher(pickle.Unpickler):
        def find_class(self, module, name):
            named.add(f"{module}.{name}")
            return super().find_class(module, name)

    named = set()
    labeler = RoleLabeler(LinearSVC(), identifier="maxent", features=FEW).fit(sentences[:60])
    vectorizer = CandidateVectorizer(FEW).fit(candidates(sentences[:9])[0])
    Watcher(io.BytesIO(pickle.dumps([labeler, vectorizer]))).load()
    ours = {name for name in named if name.startswith("conll05")}
    assert ours == {"conll05.estimators.RoleLabeler", "conll05.estimators.CandidateVectorizer"}


def test_copies_and_workers_predict_the_same(sentences):
    def width(candidate):
        return len(candidate.words)

    few = sentences[:60]
    labeler = RoleLabeler(LogisticRegression(), features=[*FEW, width])
    folds = [(np.arange(60), np.arange(9))]
    (from_worker,) = cross_validate(labeler, few, cv=folds, n_jobs=2, return_estimator=True)["estimator"]
    copy = deepcopy(labeler.fit(few))
    assert copy.predict(few) == from_worker.predict(few) == labeler.predict(few)
    assert copy.model_.name == labeler.model_.name and not hasattr(clone(copy), "model_")


def test_a_state_of_another_release_names_the_remedy():
    with pytest.raises(InputError, match="conll05.estimators.load"):
        RoleLabeler().__setstate__({"model_": object()})
    with pytest.raises(InputError, match="upgrade conll05"):
        RoleLabeler().__setstate__({"_format": 99})


@pytest.mark.parametrize("kept", [0, 40])
def test_a_missing_or_damaged_file_is_named(kept, tmp_path):
    path = tmp_path / "labeler.joblib"
    with pytest.raises(InputError, match="name a file"):
        load(path)
    joblib.dump(RoleLabeler(), path)
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(InputError, match=f"{re.escape(str(path))}: .*damaged"):
        load(path)
