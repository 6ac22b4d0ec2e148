"""Fine-tuning a pretrained encoder with torch. benepar and the neural proto-role model both train in this loop."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from conll05._support.batching import batches
from conll05._support.errors import InputError
from conll05._support.files import replacing
from conll05._support.progress import log, progress

History = list[dict[str, float]]  # each epoch's loss, development scores and seconds
_WARM_UP = 0.06  # with `decay`, the share of the steps over which the rates rise
_LENGTH_NOISE = 2  # in words; it makes each epoch's batches differ


def best_device() -> torch.device:
    """Return a GPU if there is one, and otherwise the CPU."""
    return torch.device("cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu")


def half_precision(device: torch.device, wanted: bool = True) -> torch.autocast:
    """Return a context that multiplies in bfloat16 where the hardware can, which is several times as fast."""
    if device.type == "cuda":
        wanted &= torch.cuda.is_bf16_supported()
    else:
        wanted &= device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=wanted)


def by_length(lengths: Sequence[int], size: int, generator: np.random.Generator | None = None) -> list[list[int]]:
    """Return batches of examples' numbers, shuffled if there is a generator. Like lengths need little padding."""
    noise = generator.uniform(-_LENGTH_NOISE, _LENGTH_NOISE, len(lengths)) if generator else 0
    groups = list(batches(np.argsort(np.array(lengths) + noise, kind="stable").tolist(), size))
    return [groups[number] for number in generator.permutation(len(groups))] if generator else groups


@dataclass(frozen=True)
class FineTuning:
    """How to train: AdamW, with one learning rate for the encoder and one for the new layers above it."""

    epochs: int
    batch_size: int
    encoder_rate: float
    head_rate: float
    decay: bool  # warm the rates up, then lower them to 0
    frozen_layers: int  # if any, the embeddings and this many lower layers are not tuned
    seed: int = 0
    longest_gradient: float = math.inf

    def _optimiser(self, network: torch.nn.Module, encoder: Any, steps: int) -> tuple[Any, Any]:
        """Return the optimiser, and the schedule of its rates."""
        if self.frozen_layers:
            layers = next(module for module in encoder.modules() if isinstance(module, torch.nn.ModuleList))
            embeddings = getattr(encoder, "embeddings", encoder.get_input_embeddings())
            for module in (embeddings, *layers[: self.frozen_layers]):
                module.requires_grad_(False)
        pretrained = set(encoder.parameters())
        groups = [
            {"params": [weights for weights in encoder.parameters() if weights.requires_grad]},
            {
                "params": [weights for weights in network.parameters() if weights not in pretrained],
                "lr": self.head_rate,
            },
        ]
        optimiser = torch.optim.AdamW(groups, self.encoder_rate, fused=True)

        def factor(step: int) -> float:
            rising, falling = (step + 1) / (_WARM_UP * steps), 1 - step / (steps + 1)
            return min(rising, falling) if self.decay else 1.0

        return optimiser, torch.optim.lr_scheduler.LambdaLR(optimiser, factor)

    def run(
        self,
        network: torch.nn.Module,
        encoder: torch.nn.Module,
        lengths: Sequence[int],
        loss_of: Callable[[list[int]], torch.Tensor],
        after_epoch: Callable[[History], None],
        folder: Path,
        identity: list[Any],
    ) -> History:
        """Lower the loss of examples that have these lengths. `loss_of` takes the numbers of a batch of them.

        `after_epoch` may add scores to the history's last entry. A checkpoint is kept in the folder, and a run with
        the same `identity`, which stands for the settings and the data, goes on from it.
        """
        optimiser, schedule = self._optimiser(network, encoder, self.epochs * math.ceil(len(lengths) / self.batch_size))
        parts = {"network": network, "optimiser": optimiser, "schedule": schedule}
        folder.mkdir(parents=True, exist_ok=True)
        checkpoint = folder / "checkpoint.pt"
        history = _resume(checkpoint, identity, parts) if checkpoint.exists() else []
        for epoch in range(len(history), self.epochs):
            started, cpu_started, losses = time.perf_counter(), time.process_time(), []
            torch.manual_seed(self.seed + epoch)  # so that a resumed run is like an unbroken one
            groups = by_length(lengths, self.batch_size, np.random.default_rng([self.seed, epoch]))
            for numbers in progress(groups, f"Epoch {epoch + 1} of {self.epochs}", unit="batch"):
                loss = loss_of(numbers)
                loss.backward()
                if self.longest_gradient < math.inf:
                    torch.nn.utils.clip_grad_norm_(network.parameters(), self.longest_gradient)
                optimiser.step()
                schedule.step()
                optimiser.zero_grad()
                losses.append(loss.item())
            times = {"seconds": time.perf_counter() - started, "cpu_seconds": time.process_time() - cpu_started}
            history.append({"loss": float(np.mean(losses)), **times})
            after_epoch(history)
            log.info(", ".join(f"{name} {value:.2f}" for name, value in history[-1].items()))
            with replacing(checkpoint) as temporary:
                states = {name: part.state_dict() for name, part in parts.items()}
                torch.save({"run": identity, "history": history, **states}, temporary)
        checkpoint.unlink(missing_ok=True)
        return history


def _resume(checkpoint: Path, identity: list[Any], parts: dict[str, Any]) -> History:
    """Restore the network, the optimiser and the schedule, and return the epochs that are done."""
    saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
    if saved["run"] != identity:
        cause = "it is from an unfinished run with other settings; delete it, or choose another -o"
        raise InputError(cause, checkpoint)
    for name, part in parts.items():
        part.load_state_dict(saved[name])
    log.info(f"Resuming after epoch {len(saved['history'])}")
    return saved["history"]
