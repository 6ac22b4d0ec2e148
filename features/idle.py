"""Users' features that can teach a model nothing. Nearly always, such a feature has a slip in it."""

from collections.abc import Mapping

import numpy as np

from conll05._support.arrays import Array
from conll05._support.progress import log
from conll05.features.custom import YOURS
from conll05.features.vocabulary import Encoded, Vocabulary


def _fault(fired: Array, least: int) -> str:
    """Say why a feature is idle, or return "". `fired` has a row of its values' numbers for each example."""
    examples = f"{len(fired):,} training examples"
    counts = np.bincount(fired.ravel())[1:]  # 0 is no value
    if not counts.any():
        return f"never fires: it gives no value for any of the {examples}"
    if (fired == fired[0]).all():
        return f"never varies: it gives the same value for all {examples}"
    if counts.max() < least:
        return f"has only values that are too rare to be kept: none occurs {least} times in the {examples}"
    if np.all((counts < least) | (counts > len(fired) - least)):
        return f"hardly varies: in the {examples}, all but its usual value are too rare to be kept"
    return ""


def idle_features(vocabulary: Vocabulary, encoded: Encoded, least: int = 1) -> dict[str, str]:
    """Return each idle feature of a user's, with the reason. A value must occur `least` times to be kept."""
    faults = {}
    for name in vocabulary.own_features:
        fired = encoded.first[:, [vocabulary.column[name]]]
        if name in encoded.further:
            fired = np.hstack([fired, encoded.further[name]])
        if fault := _fault(fired, least):
            faults[name.removeprefix(YOURS)] = fault
    return faults


class IdleFeatures:
    """Warns of each idle feature once, however many models read it. If it `is_silent`, it only keeps the record."""

    def __init__(self, is_silent: bool = False) -> None:
        self.found: dict[str, str] = {}
        self._is_silent = is_silent

    def report(self, faults: Mapping[str, str]) -> None:
        for name, fault in faults.items():
            if name not in self.found and not self._is_silent:
                log.warning(f"Warning: your feature {name!r} {fault}. Check what it returns.")
            self.found.setdefault(name, fault)
