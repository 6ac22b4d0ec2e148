"""Where the errors are, and how far the annotators themselves agree."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from conll05.models.protoroles.data import HIGHEST, LIKELY, LOWEST, Pair, Rating
from conll05.scoring.properties import cohen_kappa, score_properties
from conll05.scoring.scorer import percent

_KAPPA_FLOORS = (0.0, 0.4, 0.5, 0.6, 0.7)


def kappas(pairs: Sequence[Pair]) -> dict[str, dict[str, float | None]]:
    """Return Cohen's kappa on "4 or more", for each property, and for each annotator against their partners."""
    by_property, by_annotator = defaultdict(list), defaultdict(list)
    for pair in pairs:
        for name, ratings in pair.ratings.items():
            if len(ratings) > 1:
                first, second = ratings[0].value >= LIKELY, ratings[1].value >= LIKELY
                by_property[name].append((first, second))
                by_annotator[ratings[0].annotator].append((first, second))
                by_annotator[ratings[1].annotator].append((second, first))
    groups = {"properties": by_property, "annotators": by_annotator}
    return {kind: {name: cohen_kappa(found[name]) for name in sorted(found)} for kind, found in groups.items()}


def _all_applicable(ratings: list[Rating]) -> bool:
    return all(rating.applicable for rating in ratings)


def _gap(ratings: list[Rating]) -> int:
    values = [rating.value for rating in ratings]
    return max(values) - min(values) if values else 0


def analyse(
    pairs: Sequence[Pair], names: Sequence[str], gold: np.ndarray, predicted: np.ndarray, found: np.ndarray | None
) -> dict[str, Any]:
    """Score the gold setting's predictions on subsets of the labels. `found` marks the arguments found end to end."""

    def each_label(measure: Callable[[list[Rating]], float]) -> np.ndarray:
        return np.array([[measure(pair.ratings.get(name, [])) for name in names] for pair in pairs])

    def subset(counted: np.ndarray) -> dict[str, float]:
        counted = np.broadcast_to(counted, gold.shape)
        scores = score_properties(gold, predicted, names, counted)
        # Ratings that differ by 3 or 4 never make a true label, so there only accuracy says anything.
        accuracy = percent(int(((gold == predicted) & counted).sum()), int(counted.sum()))
        return {"labels": int(counted.sum()), "micro": scores["micro"], "macro": scores["macro"], "accuracy": accuracy}

    subsets = {"applicable ratings only": subset(each_label(_all_applicable))}
    if found is not None:
        subsets |= {
            "arguments that were found": subset(found[:, None]),
            "arguments that were missed": subset(~found[:, None]),
        }
    agreement = kappas(pairs)

    def weakest_kappa(ratings: list[Rating]) -> float:
        return min((agreement["annotators"].get(rating.annotator) or 0 for rating in ratings), default=0)

    if agreement["annotators"]:  # SPR1 has one rating for each label
        gaps, weakest = each_label(_gap), each_label(weakest_kappa)
        subsets |= {f"ratings differ by {gap}": subset(gaps == gap) for gap in range(HIGHEST - LOWEST + 1)}
        subsets |= {f"both annotators' kappa at least {floor}": subset(weakest >= floor) for floor in _KAPPA_FLOORS}
    return {"subsets": subsets, "kappa": agreement}
