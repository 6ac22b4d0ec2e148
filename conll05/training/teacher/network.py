"""A neural chart parser (after Kitaev and Klein 2018): a pretrained encoder, and a classifier of every span."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from conll05._support.compiling import Array
from conll05._support.memo import Memo
from conll05.core.spelling import unescape
from conll05.core.tree import Tree
from conll05.models.protoroles.neural.instances import IGNORED
from conll05.models.protoroles.neural.network import best_device, has_bfloat16
from conll05.parsers.base import Words
from conll05.training.teacher.chart import NO_PHRASE, best_spans, chains_of, tree_of
from conll05.training.teacher.fine_tuning import fine_tune

_ENCODER_RATE, _HEADS_RATE = 1.2e-4, 2e-3
_HIDDEN = 512  # the size of a span's vector
_LEAST_USES = 3  # of a chain that is learned
_PIECES_A_WORD = 4  # a longer word, such as an address, is cut short
_AS_PRINTED = {"``": '"', "''": '"'}  # the encoder was pretrained on ordinary text


class _Example(NamedTuple):
    words: Words
    tags: list[int]
    phrases: list[tuple[int, int, int]]  # each one's start, end and chain


def _padded(rows: Sequence[Sequence[int]], filler: int, device: torch.device) -> torch.Tensor:
    """The rows as a matrix, with `filler` after the shorter ones."""
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], device=device)


def _right_chains(examples: Sequence[_Example]) -> Array:
    """The number of the chain at each [sentence, start, end]. Where that is no span of the sentence, it is ignored."""
    edges = max(len(example.words) for example in examples) + 1
    chains = np.full((len(examples), edges, edges), IGNORED)
    for chart, example in zip(chains, examples, strict=True):
        chart[np.triu_indices(len(example.words) + 1, 1)] = 0  # NO_PHRASE
        for start, end, chain in example.phrases:
            chart[start, end] = chain
    return chains


class ChartParser(nn.Module):
    """Knows the tags and chains of `trees`, but parses well only once it has learned from them."""

    def __init__(self, pretrained: str, trees: Sequence[Tree]) -> None:
        """`pretrained` names an encoder such as RoBERTa, or its folder."""
        super().__init__()
        uses = Counter(chain for tree in trees for chain in chains_of(tree).values())
        self.chains = [NO_PHRASE, *sorted(chain for chain, count in uses.items() if count >= _LEAST_USES)]
        self.tags = sorted({leaf.label for tree in trees for leaf in tree.leaves()})
        self.tokenizer = AutoTokenizer.from_pretrained(pretrained)
        self.encoder = AutoModel.from_pretrained(pretrained, dtype=torch.float32)
        size = self.encoder.config.hidden_size
        self.heads = nn.ModuleDict(
            {
                "tag": nn.Linear(size, len(self.tags)),
                "start": nn.Linear(2 * size, _HIDDEN),
                "end": nn.Linear(2 * size, _HIDDEN),
                "chain": nn.Sequential(nn.GELU(), nn.Linear(_HIDDEN, len(self.chains))),
            }
        )
        self._pieces = Memo(self._pieces_of)
        self.to(best_device()).eval()  # with no dropout even in training, which is too short to overfit

    def _pieces_of(self, word: str) -> list[int]:
        pieces = self.tokenizer.encode(" " + _AS_PRINTED.get(word, unescape(word)), add_special_tokens=False)
        return pieces[:_PIECES_A_WORD] or [self.tokenizer.unk_token_id]

    def _word_vectors(self, sentences: Sequence[Words]) -> torch.Tensor:
        """The vector of each word's last piece, between those of the marks that begin and end the sentence."""
        all_pieces, all_lasts = [], []
        for words in sentences:
            pieces, lasts = [self.tokenizer.cls_token_id], [0]
            for word in words:
                pieces += self._pieces[word]
                lasts.append(len(pieces) - 1)
            all_pieces.append([*pieces, self.tokenizer.sep_token_id])
            all_lasts.append([*lasts, len(pieces)])
        filler, device = self.tokenizer.pad_token_id, self.encoder.device
        numbers = _padded(all_pieces, filler, device)
        vectors = self.encoder(input_ids=numbers, attention_mask=numbers != filler).last_hidden_state
        return vectors[torch.arange(len(sentences), device=device)[:, None], _padded(all_lasts, 0, device)]

    def forward(self, sentences: Sequence[Words]) -> tuple[torch.Tensor, torch.Tensor]:
        """The scores of tags by [sentence, word, tag], and of chains by [sentence, start, end, chain]."""
        device = self.encoder.device
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
            vectors = self._word_vectors(sentences)
            gaps = torch.cat([vectors[:, :-1], vectors[:, 1:]], dim=2)  # a span's edge is the two words around it
            spans = self.heads["start"](gaps)[:, :, None] + self.heads["end"](gaps)[:, None, :]
            return self.heads["tag"](vectors[:, 1:-1]).float(), self.heads["chain"](spans).float()

    def _loss(self, examples: list[_Example]) -> torch.Tensor:
        """The cross-entropy of every tag and of every span's chain, for each word."""
        tag_scores, chain_scores = self([example.words for example in examples])
        tags = _padded([example.tags for example in examples], IGNORED, tag_scores.device)
        chains = torch.from_numpy(_right_chains(examples)).to(tags.device)
        of_tags = nn.functional.cross_entropy(tag_scores.flatten(0, 1), tags.flatten(), reduction="sum")
        of_chains = nn.functional.cross_entropy(chain_scores.flatten(0, 2), chains.flatten(), reduction="sum")
        return (of_tags + of_chains) / sum(len(example.words) for example in examples)

    def learn(self, trees: Sequence[Tree], epochs: int) -> None:
        """Fine-tune the encoder, all but its embeddings, and train the classifiers."""
        number_of = {chain: number for number, chain in enumerate(self.chains)}
        examples = [
            _Example(
                words=tree.words(),
                tags=[self.tags.index(leaf.label) for leaf in tree.leaves()],
                phrases=[(*span, number_of.get(chain, IGNORED)) for span, chain in chains_of(tree).items()],
            )
            for tree in trees
        ]
        self.encoder.embeddings.requires_grad_(False)
        groups = [{"params": self.encoder.parameters()}, {"params": self.heads.parameters(), "lr": _HEADS_RATE}]
        optimiser = torch.optim.AdamW(groups, _ENCODER_RATE, fused=True)
        fine_tune(optimiser, self._loss, examples, [len(example.words) for example in examples], epochs)

    @torch.inference_mode()
    def parse(self, sentences: Sequence[Words]) -> list[Tree]:
        """The best tree of each sentence in a batch. The encoder has room for about 120 words."""
        tag_scores, chain_scores = self(sentences)
        best_scores, best_chains = chain_scores[..., 1:].max(dim=3)
        # A span is a phrase if that gains over being none. Otherwise it costs nothing, and only makes the tree binary.
        all_gains = (best_scores - chain_scores[..., 0]).clamp(min=0).cpu().numpy()
        all_chains, all_tags = best_chains.cpu().numpy() + 1, tag_scores.argmax(dim=2).tolist()
        trees = []
        for words, gains, chains, tags in zip(sentences, all_gains, all_chains, all_tags, strict=True):
            spans = best_spans(gains[: len(words) + 1, : len(words) + 1])
            phrases = {span: self.chains[chains[span]] for span in spans if gains[span] or span == (0, len(words))}
            leaves = [Tree(self.tags[tags[index]], [], word, index) for index, word in enumerate(words)]
            trees.append(tree_of(phrases, leaves))
        return trees
