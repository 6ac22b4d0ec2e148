"""The feature-based system: the labeler, the property model and the coverage model, as the evaluation sees them.

Training and loading a proto-role system by name.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from conll05._support.archive import BUNDLED_MODELS
from conll05._support.errors import InputError
from conll05._support.files import StrPath, home
from conll05._support.loops import log
from conll05.core.frames import Argument, Frame, Span, sentence_from_tokens
from conll05.core.roles import CORE, REFERENCE
from conll05.core.sentences import AnnotatedSentence
from conll05.core.tree import read_tree
from conll05.corpora import store
from conll05.features.selection import FeatureSet
from conll05.models.protoroles.classic.coverage import Coverage
from conll05.models.protoroles.classic.fillers import fillers_of
from conll05.models.protoroles.classic.model import BUNDLED_PROPERTIES, PropertyModel
from conll05.models.protoroles.classic.plans import PLANS
from conll05.models.protoroles.classic.templates import TEMPLATES_BY_CORPUS
from conll05.models.protoroles.data import Pair, Splits, load_pairs, property_names, sentences_of
from conll05.models.protoroles.interface import UNITS, Found, Frames, System
from conll05.models.role_model import RoleModel
from conll05.parsers.builtin.parser import BUNDLED_PARSER
from conll05.pipeline import Labeler
from conll05.training.protoroles import cached_model, labeler_file_for, train_classic
from conll05.training.protoroles.meanings import meanings_for

# After one of these, the "preposition" is the argument's own: "about 20", "over $ 5", "to win", "at least".
_KEEPS_PREPOSITION = ("CD", "$", "VB", "JJS")


def _trimmed(span: Span, tags: Sequence[str]) -> Span:
    """Without an opening preposition or a closing comma, so long as a word is left."""
    start, end = span
    if end - start > 1 and tags[start] in ("IN", "TO") and tags[start + 1] not in _KEEPS_PREPOSITION:
        start += 1
    if end - start > 1 and tags[end - 1] in (",", ":"):
        end -= 1
    return start, end


def _found(argument: Argument, spans: tuple[Span, ...]) -> Found:
    return Found(spans, argument.head or 0, list(argument.properties.values()))


def as_dependents(frame: Frame, tags: Sequence[str]) -> list[Found]:
    """Our numbered arguments as SPR2 draws them, after Universal Dependencies.

    A relative pronoun stands in place of what it refers to, an opening preposition and a closing comma are left
    out, and a discontinuous argument is its first piece. A copula needs no rule: its subject is our A1.
    """
    labels = {argument.role for argument in frame.arguments}
    return [
        _found(argument, (_trimmed(argument.spans[0], tags),))
        for argument in frame.arguments
        if argument.properties and REFERENCE + argument.role not in labels
    ]


def as_propbank_arguments(frame: Frame) -> list[Found]:
    """Our numbered arguments as SPR1 draws them, which is as they are."""
    return [_found(argument, argument.spans) for argument in frame.arguments if argument.role in CORE]


class ClassicSystem:
    """The three as one `System`. With no model of coverage, its arguments are all those that the labeler finds."""

    units: tuple[str, ...] = UNITS
    settings: tuple[str, ...] = ("arguments", "predicates")

    def __init__(
        self,
        roles: RoleModel,
        properties: PropertyModel,
        corpus: str,
        coverage: Coverage | None = None,
        files: Sequence[StrPath] = (),
    ) -> None:
        self.roles, self.properties, self.corpus, self.coverage = roles, properties, corpus, coverage
        self.names, self.thresholds = properties.names, properties.thresholds
        self.files = files  # of its models, the parser and the labeler among them

    def describe(self) -> dict[str, Any]:
        """How it was trained, which parses each setting uses, and the size of its files."""
        given = "gold trees" if self.corpus == "spr2" else "gold trees where there are any, else Charniak's parses"
        size = sum(Path(file).stat().st_size for file in self.files)
        parses = {"gold": given, "gold_builtin": "built-in parser", "predicted": "built-in parser"}
        return {"system": "classic", **self.properties.training, "bytes": size, "parses": parses}

    def given(self, pairs: Sequence[Pair], unit: str, syntax: str = "best") -> np.ndarray:
        """Probabilities for gold arguments, whose roles the labeler predicts. `syntax` is as for `fillers_of`."""
        return self.properties.probabilities(fillers_of(self.roles, self.properties.meanings, pairs, unit, syntax))

    def find(self, sentences: Sequence[AnnotatedSentence], verbs: Sequence[Sequence[int]] | None) -> list[Frames]:
        """The arguments that the corpus is likely to have rated."""
        if self.coverage:
            return self.coverage.find(self.roles, self.properties, sentences, verbs)
        return self._labelled(sentences, verbs)

    def _labelled(self, sentences: Sequence[AnnotatedSentence], verbs: Sequence[Sequence[int]] | None) -> list[Frames]:
        """Exactly what `conll05 label --input tokens` prints."""
        labeler = Labeler(self.roles, properties=self.properties)
        tokenised = [sentence_from_tokens(sentence.words) for sentence in sentences]
        targets = None if verbs is None else [dict.fromkeys(indices, "") for indices in verbs]  # with no lemmas given
        results = []
        for sentence in labeler.label(tokenised, targets):
            tags = [leaf.label for leaf in read_tree(sentence.tree or "").leaves()]
            results.append({frame.predicate.index: self._arguments(frame, tags) for frame in sentence.frames})
        return results

    def _arguments(self, frame: Frame, tags: Sequence[str]) -> list[Found]:
        return as_dependents(frame, tags) if self.corpus == "spr2" else as_propbank_arguments(frame)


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


def train_system(
    corpus: str, system: str, path: StrPath | None, features: Sequence[StrPath], settings: dict[str, Any]
) -> StrPath:
    """Train the `classic` or the `neural` system, and return where it was written: `path`, or else the cache."""
    if system == "neural":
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
    own = FeatureSet(features)
    path = path or _classic_path(corpus, load_pairs(corpus), own)
    train_classic(corpus, own).save(path)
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
    """A neural model does spans or heads, so there may be two. Without a path, those in the cache are used.

    If the cache lacks a classic model, SPR2's is the bundled one, and SPR1's is trained.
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
