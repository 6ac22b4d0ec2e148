"""What every experiment has: its study, the user's features, and a memory of what it has made."""

import hashlib
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from conll05.features.context import Candidate
from conll05.features.idle import IdleFeatures
from conll05.features.selection import FeatureSet
from conll05.recipes import Recipe


@dataclass(frozen=True)
class Study:
    """What is retrained, and what it is scored on."""

    task: str  # one of `runs.TASKS`
    recipe: Recipe
    test: str  # the set or split that is scored
    syntax: str = ""
    share: float = 1.0  # of the training data
    features: tuple[str, ...] = ()


class BaseExperiment:
    """Each task's experiment adds `score`, which retrains as a run says."""

    def __init__(self, study: Study) -> None:
        self.study, self.features = study, FeatureSet(study.features)
        self.features.idle = IdleFeatures(is_silent=True)  # outcomes carry the warnings, from a worker or the cache
        self._made: dict[object, Any] = {}
        self._locks: dict[object, threading.Lock] = {}

    def _once(self, key: object, make: Callable[[], Any]) -> Any:
        """Return what `make` gives, calling it only once for each key.

        Runs share an experiment from several threads, and the first to need a thing makes it.
        """
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._made:
                self._made[key] = make()
        return self._made[key]

    def _values_digest(self, key: object, candidates: Callable[[], Iterable[Candidate]]) -> str:
        """Return a digest of what the user's features give on these candidates.

        A feature may read anything, such as a word list, so a run is known by its values and not by its code.
        """

        def digest() -> str:
            total = hashlib.sha256()
            atoms = self.features.custom.values()
            for candidate in candidates():
                observations = [atom.function(candidate) for atom in atoms]
                values = [observed and (observed.items, observed.number) for observed in observations]
                total.update(ascii(values).encode())
            return total.hexdigest()

        return self._once(("values", key), digest) if self.features.custom else ""
