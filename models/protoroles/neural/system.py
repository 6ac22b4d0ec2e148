"""The trained network as a proto-role system, and its folder."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from transformers import AutoConfig, AutoModel, AutoTokenizer

from conll05._support.errors import Conll05Error, InputError
from conll05._support.files import StrPath, replacing, write_text
from conll05._support.fine_tuning import best_device, by_length
from conll05.core.sentences import AnnotatedSentence
from conll05.models.protoroles.data import Pair
from conll05.models.protoroles.interface import Found, Frames
from conll05.models.protoroles.neural.instances import Instance, candidate_verbs, gold_instances
from conll05.models.protoroles.neural.network import JointNetwork
from conll05.models.protoroles.neural.settings import REGIMES, Settings

FORMAT_VERSION = 1
_BATCH_SIZE = 32  # in prediction


class _Batch(NamedTuple):
    """Some instances, and what the network made of them."""

    numbers: list[int]  # their places among all the instances
    instances: list[Instance]
    predicate_logits: torch.Tensor
    joined: torch.Tensor  # each word's vector, joined with the predicate's


def pretrained_network(settings: Settings, properties: int) -> JointNetwork:
    """Return a pretrained encoder under three new heads."""
    try:
        tokenizer = AutoTokenizer.from_pretrained(settings.encoder, add_prefix_space=True)
        encoder = AutoModel.from_pretrained(settings.encoder)
    except (OSError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise Conll05Error(
            f"cannot load the encoder {settings.encoder!r}; give --encoder a hub name or a folder ({reason})"
        ) from None
    return JointNetwork(encoder, tokenizer, settings, properties).to(best_device())


@dataclass
class NeuralSystem:
    """The network, with the thresholds that were tuned for it, as a `System`."""

    network: JointNetwork
    names: list[str]
    thresholds: dict[str, list[float]]
    record: dict[str, Any]  # how it was trained
    predicate_threshold: float = 0.5

    def __post_init__(self) -> None:
        self.units: tuple[str, ...] = (self.network.settings.unit,)
        self.settings: tuple[str, ...] = REGIMES[self.network.settings.regime]

    def describe(self) -> dict[str, Any]:
        """Describe its settings, the record of its training, and its size at four bytes a weight."""
        size = 4 * sum(parameter.numel() for parameter in self.network.parameters())
        parses = {"gold": "none", "predicted": "none, but candidate verbs are the built-in parser's"}
        return {"system": "neural", **asdict(self.network.settings), **self.record, "bytes": size, "parses": parses}

    def _batches(self, instances: Sequence[Instance]) -> Iterator[_Batch]:
        self.network.eval()
        for numbers in by_length([len(instance.words) for instance in instances], _BATCH_SIZE):
            batch = [instances[number] for number in numbers]
            yield _Batch(numbers, batch, *self.network(batch))

    @torch.no_grad()
    def predicate_probabilities(self, instances: Sequence[Instance]) -> np.ndarray:
        """Return how likely each instance's candidate is to be a predicate."""
        probabilities = np.zeros(len(instances))
        for batch in self._batches(instances):
            probabilities[batch.numbers] = batch.predicate_logits.sigmoid().cpu().numpy()
        return probabilities

    @torch.no_grad()
    def given(self, pairs: Sequence[Pair], unit: str) -> np.ndarray:
        """Return probabilities for gold arguments. One that `max_tokens` cuts off has a row of NaN."""
        probabilities = np.full((len(pairs), len(self.names)), np.nan)
        for batch in self._batches(gold_instances(pairs, unit, self.network.settings.max_tokens)):
            logits = self.network.property_logits(batch.joined, [instance.arguments for instance in batch.instances])
            rows = [number for instance in batch.instances for number in instance.pairs]
            probabilities[rows] = logits.sigmoid().cpu().numpy()
        return probabilities

    @torch.no_grad()
    def find(self, sentences: Sequence[AnnotatedSentence], verbs: Sequence[Sequence[int]] | None) -> list[Frames]:
        """Return each sentence's arguments, for the given verbs or for those that the predicate head accepts."""
        longest = self.network.settings.max_tokens
        candidates = candidate_verbs(sentences) if verbs is None else verbs
        owners = [(number, verb) for number, found in enumerate(candidates) for verb in found if verb < longest]
        instances = [Instance(sentences[number].words[:longest], verb) for number, verb in owners]
        frames: list[Frames] = [{} for _ in sentences]
        for batch in self._batches(instances):
            arguments = self.network.find_arguments(batch.joined, batch.instances)
            rows = iter(self.network.property_logits(batch.joined, arguments).sigmoid().tolist())
            is_predicate = batch.predicate_logits.sigmoid().tolist()
            for number, probability, spans in zip(batch.numbers, is_predicate, arguments, strict=True):
                found = [Found(((start, end),), start, next(rows)) for start, end in spans]
                if verbs is not None or probability >= self.predicate_threshold:
                    sentence, verb = owners[number]
                    frames[sentence][verb] = found
        return frames

    def save(self, folder: StrPath) -> None:
        """Write the system to a folder. The folder holds the encoder too, and no pickle."""
        self.network.encoder.config.save_pretrained(folder)
        self.network.tokenizer.save_pretrained(folder)
        with replacing(Path(folder, "weights.safetensors")) as temporary:
            save_file({name: value.contiguous() for name, value in self.network.state_dict().items()}, temporary)
        about = {name: getattr(self, name) for name in ("names", "thresholds", "record", "predicate_threshold")}
        write_text(
            Path(folder, "system.json"),
            json.dumps({"format": FORMAT_VERSION, "settings": asdict(self.network.settings), **about}),
        )

    @classmethod
    def load(cls, folder: StrPath) -> "NeuralSystem":
        """Read a folder that `save` wrote. Nothing is downloaded."""
        try:
            about = json.loads(Path(folder, "system.json").read_text(encoding="utf-8"))
            if about.pop("format") > FORMAT_VERSION:
                raise ValueError("it is from a later release")
            encoder = AutoModel.from_config(AutoConfig.from_pretrained(folder))
            tokenizer = AutoTokenizer.from_pretrained(folder)
            network = JointNetwork(encoder, tokenizer, Settings(**about.pop("settings")), len(about["names"]))
            network.load_state_dict(load_file(Path(folder, "weights.safetensors")))
            return cls(network.to(best_device()), **about)
        except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
            cause = f"no neural model can be read here ({type(error).__name__})"
            raise InputError(
                f"{cause}; train one with `conll05 protoroles train CORPUS --system neural`", folder
            ) from None
