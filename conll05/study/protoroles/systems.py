"""Training and loading a proto-role system by name."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from conll05._support.archive import BUNDLED_MODELS
from conll05._support.errors import InputError
from conll05._support.files import StrPath, home
from conll05._support.progress import log
from conll05.corpora import store
from conll05.features.selection import FeatureSet
from conll05.models.protoroles.classic.coverage import Coverage
from conll05.models.protoroles.classic.model import BUNDLED_PROPERTIES, PropertyModel
from conll05.models.protoroles.classic.plans import PLANS
from conll05.models.protoroles.classic.templates import TEMPLATES_BY_CORPUS, property_templates
from conll05.models.protoroles.data import Splits, load_pairs, property_names, sentences_of
from conll05.models.protoroles.interface import UNITS, System
from conll05.models.role_model import RoleModel
from conll05.parsers.builtin.parser import BUNDLED_PARSER
from conll05.study.inventory import Inventory
from conll05.study.protoroles.classic import ClassicSystem
from conll05.training.protoroles import LeftOut, cached_model, labeler_file_for, train_classic
from conll05.training.protoroles.meanings import meanings_for


def _classic_path(corpus: str, splits: Splits, own: FeatureSet) -> Path:
    """Return a model's place in the cache. One with other features, settings, sentences or labeler lies elsewhere."""
    plan = PLANS[corpus]
    settings = [view.penalty for view in plan.views], plan.readings, plan.stacking
    features = TEMPLATES_BY_CORPUS[corpus], meanings_for(corpus)
    data = store.digest_of(sentences_of(splits["train"]))
    digests = [(atom.name, atom.digest) for atom in own.custom.values()]
    return cached_model(corpus, RoleModel.load().digest, features, settings, data, *digests)


def _neural_path(corpus: str, unit: str) -> Path:
    return home() / "models" / f"neural-{corpus}-{unit}"


def property_inventory(corpus: str, features: FeatureSet) -> Inventory:
    """Return the groups and the features that a corpus's property model can do without."""
    return Inventory(property_templates(corpus, features), features.property_atoms, ["role", *features.groups])


def _left_out(corpus: str, features: FeatureSet, without: Sequence[str]) -> LeftOut:
    inventory = property_inventory(corpus, features)
    names = inventory.named(",".join(without)) if without else ()
    return LeftOut(names, inventory.keeper(names))


def train_system(
    corpus: str,
    system: str,
    path: StrPath | None,
    features: Sequence[StrPath],
    settings: dict[str, Any],
    without: Sequence[str] = (),
) -> StrPath:
    """Train the `classic` or the `neural` system, and return where it was written: `path`, or else the cache.

    `without` names the groups and features that the classic model must do without, as `ablate` takes them.
    """
    if system == "neural":
        if without:
            raise InputError("--without is a setting of --system classic, since the neural system has no features")
        from conll05.models.protoroles.neural.settings import Settings
        from conll05.models.protoroles.neural.training import train_neural

        chosen = Settings(**settings)
        path = path or _neural_path(corpus, chosen.unit)
        if Path(path).is_file():
            raise InputError("this is a file, and the neural model is a folder; name another", path)
        train_neural(load_pairs(corpus), chosen, path)
        return path
    if settings:
        raise InputError(f"--{next(iter(settings)).replace('_', '-')} is a setting of --system neural")
    if path and Path(path).is_dir():
        raise InputError("this is a folder, and the classic model is one file; name a file such as spr2.zip", path)
    if without and not path:  # in the cache, `evaluate` would take it for the full model
        raise InputError("a model with --without needs a file of its own; add one, such as -o ablated.zip")
    own = FeatureSet(features)
    path = path or _classic_path(corpus, load_pairs(corpus), own)
    train_classic(corpus, own, left_out=_left_out(corpus, own, without)).save(path)
    return path


def _load_neural(corpus: str, folders: Sequence[StrPath]) -> list[System]:
    from conll05.models.protoroles.neural.system import NeuralSystem

    usual = [_neural_path(corpus, unit) for unit in UNITS]
    cached = [folder for folder in usual if (folder / "system.json").exists()]
    # With none cached, loading the first usual folder gives the message that says how to train one.
    return [NeuralSystem.load(folder) for folder in folders or cached or usual[:1]]


def _load_classic(corpus: str, path: StrPath | None, splits: Splits, features: Sequence[StrPath]) -> System:
    own = FeatureSet(features)
    if path is None:
        cached = _classic_path(corpus, splits, own)
        if features and not cached.exists():
            remedy = f"run `conll05 protoroles train {corpus}` with the same --features, or name a --model"
            raise InputError(f"no model has been trained with these features as they are now; {remedy}")
        if corpus == "spr1" and not cached.exists():
            train_classic(corpus).save(cached)
        if cached.exists():
            log.info(f"Using {cached}")
            path = cached
    properties, coverage = PropertyModel.load(path, own), Coverage.load(path or BUNDLED_PROPERTIES)
    labeler_file = labeler_file_for(corpus, splits)
    files = [BUNDLED_PARSER, labeler_file or BUNDLED_MODELS["2005"], path or BUNDLED_PROPERTIES]
    return ClassicSystem(RoleModel.load(labeler_file), properties, corpus, coverage, files)


def load_systems(
    corpus: str, system: str, paths: Sequence[StrPath], splits: Splits, features: Sequence[StrPath] = ()
) -> list[System]:
    """Load the systems of a kind from `paths`, or else from the cache.

    A neural model does spans or heads, so there may be two. If the cache lacks a classic model, SPR2's is the bundled
    one, and SPR1's is trained.
    """
    if system != "neural" and len(paths) > 1:
        raise InputError(f"the classic system takes one --model, not {len(paths)}; run it once for each")
    last_path = paths[-1] if paths else None
    systems = (
        _load_neural(corpus, paths) if system == "neural" else [_load_classic(corpus, last_path, splits, features)]
    )
    if any(loaded.names != property_names(splits["train"]) for loaded in systems):
        raise InputError(f"the model does not predict {corpus.upper()}'s properties", last_path)
    return systems
