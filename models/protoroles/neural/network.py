"""One shared encoder, and three linear heads."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from conll05._support.fine_tuning import half_precision
from conll05.core.frames import Span
from conll05.models.protoroles.neural.instances import IGNORED, Instance, encode, ioe_tags, spans_of
from conll05.models.protoroles.neural.settings import REGIMES, Settings


class JointNetwork(nn.Module):
    """Its heads say whether a word is a predicate, where its arguments are, and what properties each has."""

    def __init__(self, encoder: Any, tokenizer: Any, settings: Settings, properties: int) -> None:
        super().__init__()
        self.encoder, self.tokenizer, self.settings = encoder, tokenizer, settings
        width = encoder.config.hidden_size
        self.heads = nn.ModuleDict(
            {
                "predicate": nn.Linear(width, 1),
                "argument": nn.Linear(2 * width, 3 if settings.unit == "spans" else 1),
                "properties": nn.Linear(2 * width, properties),
            }
        )

    @property
    def device(self) -> torch.device:
        return self.encoder.device

    def forward(self, instances: Sequence[Instance]) -> tuple[Tensor, Tensor]:
        """Return the predicate head's logits, and each word's vector joined with the predicate's own in context."""
        encoded, positions = encode(self.tokenizer, instances)
        with half_precision(self.device, wanted=self.training):
            pieces = self.encoder(**encoded.to(self.device)).last_hidden_state.float()
        rows = torch.arange(len(instances), device=self.device)
        vectors = pieces[rows[:, None], positions.to(self.device)]
        prepended, words = vectors[:, 0], vectors[:, 1:]
        verbs = words[rows, [instance.verb for instance in instances]]
        return self.heads["predicate"](prepended)[:, 0], torch.cat([words, verbs[:, None].expand_as(words)], dim=-1)

    def property_logits(self, joined: Tensor, arguments: Sequence[Sequence[Span]]) -> Tensor:
        """Return a row for each argument of each instance, from the mean of its words' vectors."""
        pooled = [joined[row, start:end].mean(dim=0) for row, spans in enumerate(arguments) for start, end in spans]
        return self.heads["properties"](torch.stack(pooled) if pooled else joined[:0, 0])

    def find_arguments(self, joined: Tensor, instances: Sequence[Instance]) -> list[list[Span]]:
        """Return each instance's predicted spans. A head word is a span of one."""
        logits = self.heads["argument"](joined).cpu()
        rows = [logits[row, : len(instance.words)] for row, instance in enumerate(instances)]
        if self.settings.unit == "spans":
            return [spans_of(row.log_softmax(dim=-1).numpy()) for row in rows]
        return [[(word, word + 1) for word in (row[:, 0] > 0).nonzero()[:, 0].tolist()] for row in rows]

    def _argument_loss(self, joined: Tensor, instances: Sequence[Instance]) -> Tensor:
        tags = torch.full(joined.shape[:2], IGNORED)
        for row, instance in enumerate(instances):
            if instance.is_predicate:
                tags[row, : len(instance.words)] = torch.tensor(ioe_tags(instance.arguments, len(instance.words)))
        tags = tags.to(self.device)
        logits = self.heads["argument"](joined)[tags != IGNORED]
        wanted = tags[tags != IGNORED]
        if self.settings.unit == "spans":
            return functional.cross_entropy(logits, wanted)
        return functional.binary_cross_entropy_with_logits(logits[:, 0], (wanted > 0).float())

    def loss(self, instances: Sequence[Instance], labels: Tensor, weights: Tensor) -> Tensor:
        """Return the loss.

        `labels` has a row for each rated pair. The argument and property losses ignore non-predicates.
        """
        is_predicate, joined = self(instances)
        learned = REGIMES[self.settings.regime]
        total = joined.sum() * 0  # a zero that has a gradient, for a batch with nothing to learn from
        if "predicates" in learned:
            wanted = torch.tensor([float(instance.is_predicate) for instance in instances], device=self.device)
            total = total + functional.binary_cross_entropy_with_logits(is_predicate, wanted)
        if "arguments" in learned and any(instance.is_predicate for instance in instances):
            total = total + self._argument_loss(joined, instances)
        if pairs := [number for instance in instances for number in instance.pairs]:
            logits = self.property_logits(joined, [instance.arguments for instance in instances])
            total = total + functional.binary_cross_entropy_with_logits(logits, labels[pairs], weights)
        return total
