"""Gradient descent on batches of sentences, with learning rates that rise and then fall to nothing."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

import numpy as np
import torch
from transformers import get_linear_schedule_with_warmup

from conll05._support.progress import batches, log, progress

Example = TypeVar("Example")
_BATCH = 32  # sentences
_WARM_UP = 0.06  # the share of the steps over which the learning rates rise
_LENGTH_NOISE = 0.15  # a batch has sentences of about one length, but not the same ones in each epoch


def fine_tune(
    optimiser: torch.optim.Optimizer,
    loss_of: Callable[[list[Example]], torch.Tensor],
    examples: Sequence[Example],
    lengths: Sequence[int],
    epochs: int,
) -> None:
    """Lower the loss of the examples, which have these lengths, by changing the optimiser's parameters."""
    generator = np.random.default_rng(0)
    steps = epochs * ceil(len(examples) / _BATCH)
    rates = get_linear_schedule_with_warmup(optimiser, int(_WARM_UP * steps), steps)
    parameters = [parameter for group in optimiser.param_groups for parameter in group["params"]]
    for epoch in range(epochs):
        order = np.argsort(np.log(lengths) + generator.normal(0, _LENGTH_NOISE, len(lengths)))
        groups, losses = list(batches(order, _BATCH)), []
        for group in progress(generator.permutation(len(groups)), f"Teacher's epoch {epoch + 1}", unit="batch"):
            loss = loss_of([examples[number] for number in groups[group]])
            loss.backward()
            torch.nn.utils.clip_grad_norm_(parameters, 1.0)
            optimiser.step()
            rates.step()
            optimiser.zero_grad()
            losses.append(loss.item())
        log.info(f"The mean loss is {np.mean(losses):.2f}")
