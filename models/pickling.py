"""A `RoleModel` as versioned data, which a pickle can hold without naming any of our classes.

The data are the bytes of a model file, so they are migrated as files are. A model file cannot hold scikit-learn's
classifiers: blank ones take their places in it, and they are kept beside it.
"""

from dataclasses import replace
from typing import Any

from conll05._support.archive import MemoryFile
from conll05.features.selection import FeatureSet
from conll05.features.vocabulary import Vocabulary
from conll05.linear import Linear
from conll05.models.learners._calibration import Calibration
from conll05.models.learners._scikit_learn import FittedEstimator, ScikitLearner
from conll05.models.local import LocalModel
from conll05.models.role_model import RoleModel

_LEARNERS = ("learner", "identifier")
_STAGES = ("identification", "classification")
_LINEAR_LEARNER = "adagrad"  # any whose classifier is a `Linear` would do


def vocabulary_to_pickle(vocabulary: Vocabulary) -> dict[str, Any]:
    """Return a vocabulary's entries without the digests of a user's features.

    The pickle brings the functions themselves, and a worker process may lack the source that a digest is made from.
    """
    return {**vocabulary.to_json(), "own_features": dict.fromkeys(vocabulary.own_features, "")}


def _without_scikit(member: LocalModel) -> tuple[LocalModel, dict[str, Any]]:
    """Return a copy of a member that a model file can hold, and scikit-learn's parts by the names of their places."""
    member = replace(member, vocabulary=Vocabulary.from_json(vocabulary_to_pickle(member.vocabulary)))
    parts: dict[str, Any] = {}
    for name in _LEARNERS:
        learner = getattr(member.settings, name)
        if isinstance(learner, ScikitLearner):
            parts[name] = learner.estimator
            change: dict[str, Any] = {name: _LINEAR_LEARNER}
            member.settings = replace(member.settings, **change)
    for name in _STAGES:
        stage = getattr(member, name)
        if stage and isinstance(fitted := stage.classifier, FittedEstimator):
            parts[name] = {**vars(fitted), "calibration": fitted.calibration and tuple(fitted.calibration)}
            setattr(member, name, replace(stage, classifier=Linear.blank(fitted.feature_count, fitted.class_count)))
    return member, parts


def _put_back(member: LocalModel, parts: dict[str, Any]) -> None:
    """Put scikit-learn's parts in the places of the blank ones."""
    learners: dict[str, Any] = {name: ScikitLearner(parts[name]) for name in _LEARNERS if name in parts}
    member.settings = replace(member.settings, **learners)
    for name in _STAGES:
        if fitted := parts.get(name):
            calibration = fitted["calibration"] and Calibration(*fitted["calibration"])
            getattr(member, name).classifier = FittedEstimator(**{**fitted, "calibration": calibration})


def _with_members(model: RoleModel, members: list[LocalModel]) -> RoleModel:
    """Return the model with other members, whose settings its recipe then has."""
    recipe = replace(model.recipe, members=tuple(member.settings for member in members))
    return replace(model, recipe=recipe, members=members)


def model_to_data(model: RoleModel) -> dict[str, Any]:
    """Return a model as bytes, strings, arrays and scikit-learn's own objects."""
    members, parts = zip(*map(_without_scikit, model.members), strict=True)
    file: Any = MemoryFile()
    _with_members(model, list(members)).save(file)
    return {"file": file.getvalue(), "digest": model.digest, "scikit": list(parts)}


def model_from_data(data: dict[str, Any], features: FeatureSet | None = None) -> RoleModel:
    """Return the model that `model_to_data` was given, in this release or an earlier one. `features` has a user's."""
    file: Any = MemoryFile(data["file"])
    model = RoleModel.load(file, features)
    for member, parts in zip(model.members, data["scikit"], strict=True):
        _put_back(member, parts)
    return replace(_with_members(model, model.members), digest=data["digest"])
