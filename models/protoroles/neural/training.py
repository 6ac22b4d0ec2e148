"""Training the joint model, and choosing its epoch and thresholds on the development split."""

import platform
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch

from conll05._support.files import StrPath
from conll05._support.fine_tuning import FineTuning, History
from conll05.corpora import store
from conll05.models.protoroles.classic.fitting import tune_thresholds
from conll05.models.protoroles.data import LABELS, Pair, Splits, gold_labels, property_names, sentences_of, with_words
from conll05.models.protoroles.neural.instances import Instance, gold_instances
from conll05.models.protoroles.neural.settings import REGIMES, Settings
from conll05.models.protoroles.neural.system import NeuralSystem, pretrained_network
from conll05.scoring.properties import score_properties

PREDICATE_RECALL = 0.97  # of the development set's predicates; see `_tune_predicates`


def property_weights(labels: np.ndarray) -> np.ndarray:
    """Return the properties' weights.

    Each property's loss is weighted by its inverse frequency. The weights average 1.
    """
    inverse = 1 / np.maximum(labels.sum(axis=0), 1)
    return inverse / inverse.mean()


def _tune(system: NeuralSystem, pairs: list[Pair]) -> dict[str, Any]:
    """Set the thresholds on the development pairs, as the classic system's are, and score with them."""
    probabilities = np.nan_to_num(system.given(pairs, system.units[0]))
    system.thresholds = {
        labels: tune_thresholds(probabilities, gold_labels(pairs, system.names, labels)) for labels in LABELS
    }
    predicted = probabilities >= np.array(system.thresholds["paper"])
    return score_properties(gold_labels(pairs, system.names), predicted, system.names)


def _tune_predicates(system: NeuralSystem, predicates: list[Instance]) -> None:
    """Tune the predicate head's threshold.

    Only some true predicates were rated, so "not rated" is weak evidence of "no predicate". Aim for high recall.
    """
    if "predicates" in system.settings and predicates:
        keeps_enough = np.quantile(system.predicate_probabilities(predicates), 1 - PREDICATE_RECALL)
        system.predicate_threshold = min(0.5, float(keeps_enough))


def _hardware(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    return f"{platform.machine()} {device.type}, {torch.get_num_threads()} thread(s)"


def train_neural(splits: Splits, settings: Settings, folder: StrPath) -> NeuralSystem:
    """Keep in `folder` the epoch with the best development macro F1. An interrupted run goes on from its last epoch."""
    training, dev = with_words(splits["train"]), with_words(splits["dev"])
    names = property_names(training)
    torch.manual_seed(settings.seed)
    network = pretrained_network(settings, len(names))
    instances = gold_instances(training, settings.unit, settings.max_tokens, "predicates" in REGIMES[settings.regime])
    labels = gold_labels(training, names)
    targets = torch.tensor(labels, dtype=torch.float32, device=network.device)
    weights = torch.tensor(property_weights(labels), dtype=torch.float32, device=network.device)
    system = NeuralSystem(network, names, {}, {})

    def loss_of(numbers: list[int]) -> torch.Tensor:
        return network.train().loss([instances[number] for number in numbers], targets, weights)

    def after_epoch(history: History) -> None:
        scores = _tune(system, dev)
        history[-1].update(dev_micro=scores["micro"], dev_macro=scores["macro"])
        if scores["macro"] >= max(entry["dev_macro"] for entry in history):
            _tune_predicates(system, gold_instances(dev, settings.unit, settings.max_tokens))
            system.record = {"best_epoch": len(history), "hardware": _hardware(network.device), "history": history}
            system.save(folder)

    tuning = FineTuning(
        epochs=settings.epochs,
        batch_size=settings.batch_size,
        encoder_rate=settings.learning_rate,
        head_rate=settings.head_rate or settings.learning_rate,
        decay=settings.decay,
        frozen_layers=settings.frozen_layers,
        seed=settings.seed,
    )
    lengths = [len(instance.words) for instance in instances]
    identity = [asdict(settings), store.digest_of(sentences_of(training))]
    history = tuning.run(network, network.encoder, lengths, loss_of, after_epoch, Path(folder), identity)

    best = NeuralSystem.load(folder)
    best.record.update(
        history=history,
        training_seconds=sum(entry["seconds"] for entry in history),
        training_cpu_seconds=sum(entry.get("cpu_seconds", entry["seconds"]) for entry in history),
        arguments_trained_on=len(training),
    )
    best.save(folder)
    return best
