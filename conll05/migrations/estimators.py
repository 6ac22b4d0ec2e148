"""Estimators that `joblib.dump` stored at 84ebc7e and a4d064b, when a pickle named the classes inside a model.

Those classes are never imported. Each object of theirs is read as a `Record`, and the records are spelt as the model
file that their release would have written. From there on, the migrations of model files apply.
"""

import io
import marshal
import pickle
from itertools import pairwise
from typing import IO, Any

import numpy as np
from joblib.numpy_pickle import NumpyUnpickler
from joblib.numpy_pickle_utils import _validate_fileobject_and_memmap

from conll05._support import archive
from conll05._support.errors import InputError, unreadable
from conll05._support.files import StrPath
from conll05.migrations import Content

# A pickled lexicon has its tables in this order, without their names.
_LEXICON_TABLES = (
    *("rolesets", "irregular", "verb_classes", "clusters", "noun_classes"),
    *("prepositions", "functions", "slots", "particles"),
)
# The attributes that a model file holds, for each classifier that keeps them under the same names.
_ARRAYS = {
    "EncodedTree": ("shares", "columns", "nodes", "thresholds", "leaves"),
    "InstanceBase": ("examples", "labels", "weights", "classes", "distances", "decay"),
    "Memory": ("examples", "labels", "shape", "voters"),
    "RelevanceVectors": ("vectors", "weights", "bias", "feature_count", "width"),
    "SmallTrees": ("classes", "parents", "tested", "steps", "bias"),
    "SupportVectors": ("vectors", "coefficients", "slopes", "offsets"),
}
_STAGES = ("identification", "classification")


class Record:
    """What a pickle says of one object: the `arguments` that it was made with, and the `state` that it was given."""

    arguments: tuple[Any, ...]
    state: Any

    def __new__(cls, *arguments: Any) -> "Record":
        record = super().__new__(cls)
        record.arguments = arguments
        return record

    def __setstate__(self, state: Any) -> None:
        self.state = state


def _kind(value: Any) -> str:
    """Return the name of the class that a value had."""
    return type(value).__name__


def _table(table: Any) -> dict[Any, Any]:
    """Return a table as a dictionary. Large ones were packed into arrays."""
    if _kind(table) == "NumberTable":
        keys = marshal.loads(table.state["_keys"].tobytes())
        return dict(zip(keys, table.state["_values"][:-1].tolist(), strict=True))
    if _kind(table) == "PackedTable":
        content, starts, _ = table.arguments
        entries = (io.BytesIO(content[start:end].tobytes()) for start, end in pairwise(starts))
        return {marshal.load(entry): marshal.load(entry) for entry in entries}
    return dict(table)


def _weights(table: Any) -> Content:
    return archive.pack_weights(_table(table))


def _format(vocabulary: Record) -> int:
    """Return the format of the model files of the release that made a vocabulary."""
    return 2 if "own_features" in vocabulary.state else 1


def _users_functions(vocabulary: Record) -> dict[str, Any]:
    """Return the function behind each atom that was a user's, by the atom's name."""
    observers = {name: atom.arguments[3] for name, atom in vocabulary.state["atoms"].items()}
    return {name: observer.state["function"] for name, observer in observers.items() if _kind(observer) == "_Observer"}


def _vocabulary(vocabulary: Record) -> Content:
    values = {name: list(_table(numbers))[1:] for name, numbers in vocabulary.state["numbers"].items()}
    return {"vocabulary": values, "own_features": dict.fromkeys(_users_functions(vocabulary), "")}


def _index(index: Record) -> Content:
    return {"templates": index.state["templates"], "key_steps": np.diff(index.state["keys"], prepend=0)}


def _arrays(classifier: Record) -> Content:
    """Return what a model file holds of a classifier. A blank one takes the place of scikit-learn's."""
    state = classifier.state
    match _kind(classifier):
        case "Linear":
            weights = state["weights"].astype(np.float16)
            return {"counts": state["counts"], "classes": state["classes"], "weights": weights, "bias": state["bias"]}
        case "FittedEstimator":
            counts, bias = np.zeros(state["feature_count"], np.uint8), np.zeros(state["class_count"], np.float32)
            return {"counts": counts, "classes": counts[:0], "weights": np.zeros(0, np.float16), "bias": bias}
        case "Forest":
            return {"nodes": state["nodes"], "scores": state["leaf_scores"], "roots": state["roots"]}
        case "PatternDatabase":
            return _arrays(state["votes"])
        case "TreeField":
            return {"pair_scores": state["pair_scores"], **_arrays(state["linear"])}
    return {name: state[name] for name in _ARRAYS[_kind(classifier)]}


def _member(member: Record) -> Content:
    content = {**_vocabulary(member.state["vocabulary"]), "labels": member.state["labels"]}
    for name in _STAGES:
        stage = member.state[name]
        content[name] = stage and {**_index(stage.state["index"]), "arrays": _arrays(stage.state["classifier"])}
    return content


def _scikit_parts(member: Record) -> Content:
    """Return what scikit-learn made of a member, as `conll05.models.pickling` keeps it beside the model file."""
    parts = {}
    for name, learner in member.state["settings"].state.items():
        if _kind(learner) == "ScikitLearner":
            parts[name] = learner.state["estimator"]
    for name in _STAGES:
        stage = member.state[name]
        if stage and _kind(stage.state["classifier"]) == "FittedEstimator":
            fitted = stage.state["classifier"].state
            parts[name] = {**fitted, "calibration": fitted["calibration"] and fitted["calibration"].arguments}
    return parts


def _recipe(recipe: Record) -> Content:
    members = [
        {name: "adagrad" if _kind(value) == "ScikitLearner" else value for name, value in member.state.items()}
        for member in recipe.state["members"]
    ]
    return {**recipe.state, "members": members, "data": [source.state for source in recipe.state["data"]]}


def _labeler(model: Record) -> Content:
    """Return a fitted `RoleLabeler`'s part of a state. It had one member, and no re-ranker or parser of its own."""
    state = model.state
    (member,) = state["members"]
    vocabulary, senses = member.state["vocabulary"], state["senses"].state
    content = {
        "format": _format(vocabulary),
        "recipe": _recipe(state["recipe"]),
        "training": state["training"],
        "lexicon": dict(zip(_LEXICON_TABLES, map(_table, state["lexicon"].arguments), strict=False)),
        "members": [_member(member)],
        "reranker": None,
        "senses": {"weights": _weights(senses["weights"]), "commonest": senses["commonest"]},
        "patterns": {
            lemma: {" ".join(pattern): count for pattern, count in counts.items()}
            for lemma, counts in state["patterns"].state["counts"].items()
        },
        "finders": {name: _weights(table) for name, table in state.get("finders", {}).items()},
        "parsers": {},
    }
    data = {"file": archive.to_bytes("roles", content), "digest": state["digest"], "scikit": [_scikit_parts(member)]}
    return {"model_": data, "functions_": list(_users_functions(vocabulary).values())}


def _vectorizer(index: Record) -> Content:
    """Return a fitted `CandidateVectorizer`'s part of a state."""
    vocabulary = index.state["vocabulary"]
    content = {"format": _format(vocabulary), **_vocabulary(vocabulary), "index": _index(index)}
    functions = list(_users_functions(vocabulary).values())
    return {"index_": archive.to_bytes("vectorizer", content), "functions_": functions}


def _versioned(state: Content) -> Content:
    """Return an estimator's state in the first versioned format, unless it has a version already."""
    if "_format" in state:
        return state
    state = {**state, "_format": 1}
    if "model_" in state:
        state |= _labeler(state["model_"])
    if "index_" in state:
        state |= _vectorizer(state["index_"])
    return state


class _Unpickler(NumpyUnpickler):  # type: ignore[misc]
    """Reads as joblib does, but for what lies inside one of our estimators."""

    dispatch = NumpyUnpickler.dispatch.copy()

    def __init__(self, path: StrPath, file: IO[bytes], estimator_class: type) -> None:
        super().__init__(str(path), file, ensure_native_byte_order=True)
        self._estimator_class = estimator_class
        self._open_estimators = 0  # those that are made, but still wait for their state

    def find_class(self, module: str, name: str) -> Any:
        if self._open_estimators and module.startswith("conll05.") and module != "conll05.estimators":
            return type(name, (Record,), {})
        return super().find_class(module, name)

    def load_newobj(self) -> None:
        super().load_newobj()
        if isinstance(self.stack[-1], self._estimator_class):
            self._open_estimators += 1

    def load_build(self) -> None:
        made, state = self.stack[-2:]
        if isinstance(made, self._estimator_class):
            self.stack[-1] = _versioned(state)
            self._open_estimators -= 1
        super().load_build()

    dispatch[pickle.NEWOBJ[0]] = load_newobj
    dispatch[pickle.BUILD[0]] = load_build


def load_pickle(path: StrPath, estimator_class: type) -> Any:
    """Return what a joblib file holds, with the state of each instance of `estimator_class` brought up to date."""
    try:
        file = open(path, "rb")  # noqa: SIM115
    except OSError as error:
        raise unreadable(error, "name a file that joblib.dump wrote") from None
    try:
        with file, _validate_fileobject_and_memmap(file, str(path), None) as (uncompressed, _):
            return _Unpickler(path, uncompressed, estimator_class).load()
    except InputError as error:
        raise InputError(error.cause, path) from None
    except (ImportError, AttributeError) as error:
        remedy = "define or import your own functions and classes as when it was stored"
        raise InputError(f"it names code that is not here ({error}); {remedy}", path) from error
    except Exception as error:  # a damaged pickle can raise anything
        cause = f"{type(error).__name__}: {str(error)[:80]}"
        raise InputError(f"not a file that joblib.dump wrote, or a damaged one ({cause})", path) from error
