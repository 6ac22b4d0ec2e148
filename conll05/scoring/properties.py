"""Scoring proto-role properties as Spaulding et al. (2023) do. Rows are arguments; columns, properties."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from conll05.scoring.bootstrap import MIDDLE_95, f1_of, resampled_totals


def outcomes(gold: np.ndarray, predicted: np.ndarray, counted: np.ndarray | bool = True) -> np.ndarray:
    """Tell whether each label is correct, excess or missed. True negatives are none of these."""
    correct, excess, missed = gold & predicted, ~gold & predicted, gold & ~predicted
    return np.stack([correct & counted, excess & counted, missed & counted], axis=-1).astype(int)


def micro_and_macro(by_property: np.ndarray) -> tuple[float, float]:
    """Return the F1 of all properties' outcomes together, and the mean of each property's own F1."""
    return float(f1_of(by_property.sum(axis=0))), float(f1_of(by_property).mean())


def score_properties(
    gold: np.ndarray, predicted: np.ndarray, names: Sequence[str], counted: np.ndarray | bool = True
) -> dict[str, Any]:
    """F1 in percent. `counted` picks the labels to score."""
    by_property = outcomes(gold, predicted, counted).sum(axis=0)
    micro, macro = micro_and_macro(by_property)
    return {"micro": micro, "macro": macro, "properties": dict(zip(names, f1_of(by_property).tolist(), strict=True))}


def intervals(gold: np.ndarray, predicted: np.ndarray) -> dict[str, list[float]]:
    """Return the 95% intervals of micro and macro F1, by resampling the arguments."""
    counts = outcomes(gold, predicted).astype(float)
    totals = np.array(list(resampled_totals(counts.reshape(len(counts), -1), seed=0))).reshape(-1, *counts.shape[1:])
    micro, macro = f1_of(totals.sum(axis=1)), f1_of(totals).mean(axis=1)
    return {"micro": np.percentile(micro, MIDDLE_95).tolist(), "macro": np.percentile(macro, MIDDLE_95).tolist()}


def lenient(predicted: np.ndarray, found: np.ndarray) -> np.ndarray:
    """Give "false" for every property of a gold argument that the system missed."""
    return predicted & found[:, None]


def strict(predicted: np.ndarray, found: np.ndarray, gold: np.ndarray) -> np.ndarray:
    """Give the wrong label for every property of a gold argument that the system missed."""
    return np.where(found[:, None], predicted, ~gold)


def cohen_kappa(judgements: Sequence[tuple[bool, bool]]) -> float | None:
    """Agreement beyond chance between the first and second judges. None where chance leaves no room."""
    if not judgements:
        return None
    first, second = np.array(judgements).T
    chance = first.mean() * second.mean() + (1 - first.mean()) * (1 - second.mean())
    return float(((first == second).mean() - chance) / (1 - chance)) if chance < 1 else None
