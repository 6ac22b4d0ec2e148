"""Micro F1, macro F1 and each property's own, with intervals, and their change from another system's."""

from collections.abc import Sequence

import numpy as np

from conll05.scoring.bootstrap import MIDDLE_95, difference_of, f1_of, resampled_totals

MEANS = ("micro", "macro")


def f1s_of(totals: np.ndarray) -> np.ndarray:
    """Return micro F1, macro F1 and each property's. The last two axes are properties and (correct, excess, missed)."""
    micro = f1_of(totals.sum(axis=-2, keepdims=True))
    by_property = f1_of(totals)
    return np.concatenate([micro, by_property.mean(axis=-1, keepdims=True), by_property], axis=-1)


def resampled_f1s(counts: np.ndarray) -> np.ndarray:
    """Return a row for each measure: its F1 on the arguments as they are, and then on each resample of them.

    `counts` is what `outcomes` returns. Every call draws the same resamples, so two systems' rows are paired.
    """
    flat = counts.reshape(len(counts), -1).astype(float)
    totals = np.array([flat.sum(axis=0), *resampled_totals(flat, seed=0)])
    return f1s_of(totals.reshape(-1, *counts.shape[1:])).T


def with_interval(f1s: Sequence[float]) -> dict[str, float]:
    """Return the F1 and its 95% interval, from a row of `resampled_f1s`."""
    low, high = np.percentile(f1s[1:], MIDDLE_95)
    return {"f1": float(f1s[0]), "f1_low": float(low), "f1_high": float(high)}


def property_measures(
    by_property: dict[str, list[list[int]]], full: dict[str, list[list[int]]] | None = None
) -> dict[str, dict[str, float]]:
    """Return an ablation run's F1 and interval under each measure's name, with its change from the `full` model's.

    Each property has (correct, excess, missed) for each argument.
    """
    names = [*MEANS, *by_property]
    of_run = resampled_f1s(np.stack(list(by_property.values()), axis=1))
    measures = {name: with_interval(f1s) for name, f1s in zip(names, of_run, strict=True)}
    if full:
        of_full = resampled_f1s(np.stack([full[name] for name in by_property], axis=1))
        for name, before, after in zip(names, of_full, of_run, strict=True):
            measures[name] |= difference_of(after - before)._asdict()
    return measures
