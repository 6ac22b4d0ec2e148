"""Training and loading a proto-role system by name."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from conll05.corpora import store
from conll05.errors import InputError
from conll05.features.custom import FeatureSet
from conll05.files import StrPath
from conll05.models.labeling import RoleModel
from conll05.models.properties import PropertyModel
from conll05.protoroles.classic import ClassicSystem
from conll05.protoroles.data import Splits, load_pairs, property_names, sentences_of
from conll05.protoroles.system import System
from conll05.protoroles.training import cached_model, labeler_for, train_classic


def _classic_path(corpus: str, splits: Splits) -> Path:
    return cached_model(corpus, RoleModel.load().digest, store.digest_of(sentences_of(splits["train"])))


def train_system(corpus: str, system: str, path: StrPath | None, features: Sequence[StrPath], settings: dict[str, Any]) -> StrPath:
    """Returns where the model was written."""
    path = path or _classic_path(corpus, load_pairs(corpus))
    train_classic(corpus, FeatureSet(features)).save(path)
    return path


def load_system(corpus: str, system: str, path: StrPath | None, splits: Splits, features: Sequence[StrPath] = ()) -> System:
    """Without a path, SPR2's classic model is the bundled one, and SPR1's is trained if the cache lacks it."""
    if path is None and corpus == "spr1" and not (path := _classic_path(corpus, splits)).exists():
        train_classic(corpus).save(path)
    model = PropertyModel.load(path, FeatureSet(features))
    if model.names != property_names(splits["train"]):
        raise InputError(f"it does not predict {corpus.upper()}'s properties", path)
    return ClassicSystem(labeler_for(corpus, splits), model, corpus)
