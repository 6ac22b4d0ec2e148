"""What the models of factuality and of pronouns share: a weight for each feature, and a file to keep them in."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import ClassVar, Self

import numpy as np

from conll05._support import archive
from conll05._support.arrays import Array
from conll05._support.cache import unpacked
from conll05._support.files import StrPath
from conll05.features.atoms import Atom
from conll05.features.vectorise import FeatureIndex
from conll05.features.vocabulary import Vocabulary


@dataclass
class WeightedFeatures:
    """A subclass names its kind and its atoms. Any further fields of its own are saved too."""

    kind: ClassVar[str]  # what its file says that it is, and the name of the bundled one
    atoms: ClassVar[Mapping[str, Atom]]

    index: FeatureIndex
    weights: Array  # one for each feature, then a zero for those that do not fire

    def save(self, path: StrPath) -> None:
        content = {field.name: getattr(self, field.name) for field in fields(self)}
        content |= {"index": self.index.to_json(), "weights": self.weights.astype(np.float16)}
        archive.save(path, self.kind, content | self.index.vocabulary.to_json())

    @classmethod
    def load(cls, path: StrPath | None = None) -> Self:
        """Read a model's file, or the bundled one."""
        model = unpacked(path or archive.BUNDLED / f"{cls.kind}.zip", cls._read)
        model.index.vocabulary.connect(cls.atoms)
        return model

    @classmethod
    def _read(cls, path: StrPath) -> Self:
        with archive.opened(path, cls.kind) as content:
            stored = {field.name: content[field.name] for field in fields(cls)}
            stored["index"] = FeatureIndex.from_json(content["index"], Vocabulary.from_json(content))
            stored["weights"] = content["weights"].astype(np.float32)
            return cls(**stored)
