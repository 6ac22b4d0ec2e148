"""The labeler as scikit-learn's estimators, for `Pipeline`, `cross_val_score` and `GridSearchCV`.

They are thin: the pruning, features, training and decoding are those of `conll05 train` and `conll05 evaluate`.
"""

from collections.abc import Iterable, Sequence
from numbers import Integral, Real
from typing import Any, ClassVar

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from conll05._support import archive
from conll05._support.errors import InputError, check_choice
from conll05._support.files import StrPath
from conll05.core.frames import Frame
from conll05.core.schemes import scheme_for
from conll05.core.sentences import AnnotatedSentence
from conll05.corpora.own_files import pos_of_sentences
from conll05.evaluation import label_corpus, syntax_for
from conll05.features.context import Candidate
from conll05.features.custom import Function
from conll05.features.idle import idle_features
from conll05.features.lexicon import bundled_lexicon
from conll05.features.pruning import PRUNERS
from conll05.features.selection import FeatureSet
from conll05.features.vectorise import FeatureIndex, to_sparse
from conll05.features.vocabulary import Vocabulary, VocabularyBuilder
from conll05.migrations import open_model
from conll05.migrations.estimators import load_pickle
from conll05.models.candidates import gold_labels
from conll05.models.learners._scikit_learn import ScikitLearner
from conll05.models.learners.interface import Learner
from conll05.models.pickling import model_from_data, model_to_data, vocabulary_to_pickle
from conll05.models.role_model import RoleModel
from conll05.recipes import Member, Recipe, Source
from conll05.scoring import scorer
from conll05.training.data import TrainingSet
from conll05.training.labeler import fit_model

__all__ = ["CandidateVectorizer", "RoleLabeler", "candidates", "load"]

_PICKLE_FORMAT = 1  # of an estimator's state; the model file inside it has a version of its own

Features = Sequence[str | Function] | None


def _listed(items: Iterable[Any], kind: type, remedy: str) -> list[Any]:
    items = list(items)
    if wrong := [item for item in items if not isinstance(item, kind)]:
        raise InputError(f"expected {kind.__name__} objects, not {type(wrong[0]).__name__}; get them from {remedy}")
    return items


def _sentences(sentences: Iterable[AnnotatedSentence]) -> list[AnnotatedSentence]:
    return _listed(sentences, AnnotatedSentence, "conll05.corpora.load_corpus")


def _candidates(found: Iterable[Candidate]) -> list[Candidate]:
    return _listed(found, Candidate, "conll05.estimators.candidates")


def _feature_choice(features: Features) -> tuple[FeatureSet, tuple[str, ...]]:
    """Return the set that knows the caller's own functions, and the names of all that was chosen."""
    if features is None:
        return FeatureSet(), ()
    chosen: list[Any] = [features] if isinstance(features, str) or callable(features) else list(features)
    if not chosen:
        raise InputError("features is empty; name some, or pass None for the usual ones")
    names = tuple(feature if isinstance(feature, str) else feature.__name__ for feature in chosen)
    return FeatureSet(functions=[feature for feature in chosen if not isinstance(feature, str)]), names


def candidates(
    sentences: Iterable[AnnotatedSentence], pruner: str = "repaired", syntax: str = ""
) -> tuple[list[Candidate], np.ndarray]:
    """Return X and y: every verb's pruned candidates, and their gold labels. One that is no argument is "O"."""
    check_choice("pruner", pruner, PRUNERS)
    sentences, prune = _sentences(sentences), PRUNERS[pruner]
    data = TrainingSet.of(Source(syntax=syntax), sentences, scheme_for(None, pos_of_sentences(sentences)))
    found, labels = [], []
    for _, frame, target in data.propositions(bundled_lexicon(data.scheme), prune.is_shallow):
        kept = prune(target)
        found += kept
        labels += gold_labels(kept, frame)
    return found, np.array(labels, str)


class _Estimator(BaseEstimator):
    """An estimator whose pickle is versioned data. It names none of our other classes, so they are free to change."""

    _fitted: ClassVar[str]  # the attribute that holds what `fit` learned

    def _to_data(self, fitted: Any) -> Any:
        raise NotImplementedError

    def _from_data(self, data: Any, features: FeatureSet) -> Any:
        raise NotImplementedError

    def __getstate__(self) -> dict[str, Any]:
        state = {**vars(self), "_format": _PICKLE_FORMAT}
        if self._fitted in state:
            state[self._fitted] = self._to_data(state[self._fitted])
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = dict(state)
        version = state.pop("_format", 0)
        if version > _PICKLE_FORMAT:
            raise InputError(f"the estimator has format {version}, from a later release; upgrade conll05")
        if self._fitted in state:
            if version < _PICKLE_FORMAT:
                raise InputError("an earlier release stored this estimator; open it with conll05.estimators.load(path)")
            features = FeatureSet(functions=state.get("functions_", ()))
            state[self._fitted] = self._from_data(state[self._fitted], features)
        super().__setstate__(state)


def load(path: StrPath) -> Any:
    """Open what `joblib.dump` stored, with any release: an estimator, or a `Pipeline` or a search that holds some.

    Like any pickle, the file can run code, so open only those that you trust.
    """
    return load_pickle(path, _Estimator)


class CandidateVectorizer(TransformerMixin, _Estimator):
    """Turns candidates into a sparse matrix of features, with names such as `path=NP↑S↓VP↓VBD`.

    `features` lists single features, groups, conjunctions such as "lemma+voice", and functions of your own; None is
    all that the labeler uses. A feature must occur `min_count` times in `fit`.
    """

    _fitted = "index_"

    def __init__(self, features: Features = None, min_count: int = 1) -> None:
        self.features = features
        self.min_count = min_count

    def fit(self, X: Iterable[Candidate], y: object = None) -> "CandidateVectorizer":
        """Learn which features there are."""
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[Candidate], y: object = None, **unused: Any) -> Any:
        """Fit and transform, computing each atom once."""
        known, chosen = _feature_choice(self.features)
        X = _candidates(X)
        only_verbs = all(candidate.target.pos == "verb" for candidate in X)
        templates = known.templates(chosen, pos="verb" if only_verbs else "all")
        builder = VocabularyBuilder(templates.atom_names(), known.atoms)
        builder.add(X)
        vocabulary, encoded = builder.finish()
        known.idle.report(idle_features(vocabulary, encoded, self.min_count))
        self.index_ = FeatureIndex.fit(vocabulary, templates.together(), encoded, self.min_count)
        self.functions_ = known.functions
        return self._matrix(self.index_.transform(encoded))

    def transform(self, X: Iterable[Candidate]) -> Any:
        """Return a row for each candidate, with 1 for each known feature that fires."""
        check_is_fitted(self)
        return self._matrix(self.index_.transform(self.index_.vocabulary.encode(_candidates(X))))

    def _matrix(self, features: np.ndarray) -> Any:
        return to_sparse(features, len(self.index_), np.float64).sorted_indices()

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        """Return each column's name."""
        check_is_fitted(self)
        return np.array(self.index_.names(range(len(self.index_))), object)

    def _to_data(self, fitted: FeatureIndex) -> bytes:
        return archive.to_bytes("vectorizer", {**vocabulary_to_pickle(fitted.vocabulary), "index": fitted.to_json()})

    def _from_data(self, data: bytes, features: FeatureSet) -> FeatureIndex:
        with open_model(archive.MemoryFile(data), "vectorizer") as content:
            return FeatureIndex.from_json(content["index"], Vocabulary.from_json(content).connect(features.atoms))


def _learner(classifier: Any) -> str | Learner:
    return classifier if isinstance(classifier, str) else ScikitLearner(classifier)


class _BySentence(list[list[Frame]]):
    """Each sentence's frames. numpy sees one object for each sentence, so `cross_val_predict` can join the folds'."""

    def __array__(self, dtype: Any = None, copy: Any = None) -> np.ndarray:
        return np.fromiter(self, object, len(self))


class RoleLabeler(_Estimator):
    """Prune, identify, classify and decode, with any scikit-learn classifiers. It is fitted to sentences.

    `classifier` may also name one of our learners, and None is the default one. So may `identifier`, for the first
    stage; if it is None, the classifier does both. `features` is as for `CandidateVectorizer`. The rest are as in a
    recipe; a `seed` of None is 0. After `fit`, `model_` is the `RoleModel`, which `conll05.load` takes.
    """

    _fitted = "model_"

    def __init__(
        self,
        classifier: Any = None,
        identifier: Any = None,
        features: Features = None,
        decoder: str = "ilp",
        pruner: str = "repaired",
        threshold: float = Recipe.threshold,
        syntax: str = "",
        seed: int | None = 0,
    ) -> None:
        self.classifier = classifier
        self.identifier = identifier
        self.features = features
        self.decoder = decoder
        self.pruner = pruner
        self.threshold = threshold
        self.syntax = syntax
        self.seed = seed

    def fit(self, X: Iterable[AnnotatedSentence], y: object = None) -> "RoleLabeler":
        """Train a labeler. The sentences carry their own gold frames, so there is no `y`."""
        known, chosen = _feature_choice(self.features)
        member = Member(
            candidates=self.pruner,
            learner=Member.learner if self.classifier is None else _learner(self.classifier),
            identifier="" if self.identifier is None else _learner(self.identifier),
        )
        sentences = _sentences(X)
        pos = pos_of_sentences(sentences)
        data = TrainingSet.of(Source("sentences", self.syntax), sentences, scheme_for(None, pos))
        recipe = Recipe(
            pos=pos,
            data=(data.source,),
            members=(member,),
            features=chosen,
            decoder=self.decoder,
            threshold=float(self.threshold) if isinstance(self.threshold, Real) else self.threshold,
            seed=int(self.seed) if isinstance(self.seed, Integral) else self.seed or 0,
        )
        self.model_ = fit_model(recipe, [data], bundled_lexicon(data.scheme), known)
        self.functions_ = known.functions
        return self

    def predict(self, X: Iterable[AnnotatedSentence]) -> list[list[Frame]]:
        """Return each sentence's frames. As in the shared task, its verbs are given."""
        check_is_fitted(self)
        sentences = _sentences(X)
        labelled = label_corpus(self.model_, sentences, self.syntax or syntax_for(self.model_.recipe, sentences))
        return _BySentence([decision.frame() for decision in sentence.decisions] for sentence in labelled)

    def score(self, X: Iterable[AnnotatedSentence], y: object = None) -> float:
        """Return the official F1, from 0 to 1."""
        sentences = _sentences(X)
        return scorer.score([sentence.frames for sentence in sentences], self.predict(sentences)).overall.f1 / 100

    def _to_data(self, fitted: RoleModel) -> dict[str, Any]:
        return model_to_data(fitted)

    def _from_data(self, data: dict[str, Any], features: FeatureSet) -> RoleModel:
        return model_from_data(data, features)
