"""Training a benepar model (Kitaev and Klein 2018), with benepar's own network, margin loss and chart decoder."""

import warnings
import zlib
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

# This comes first, since it names the extra if that is missing.
from conll05.parsers.benepar import as_printed, best_trees, make_fast

# isort: split
import nltk
import torch
from benepar.decode_chart import ChartDecoder
from benepar.nkutil import HParams
from benepar.parse_chart import ChartParser
from torch.nn.attention import SDPBackend, sdpa_kernel

from conll05._support.errors import Conll05Error
from conll05._support.files import StrPath, replacing
from conll05._support.fine_tuning import FineTuning, History
from conll05.core.tree import Tree
from conll05.scoring.brackets import score_brackets

# The new layers start from nothing and have few steps to learn in, so their rate is far above the encoder's.
_TUNING = FineTuning(
    epochs=0, batch_size=32, encoder_rate=1e-4, head_rate=1e-3, decay=True, frozen_layers=3, longest_gradient=1.0
)
# The published models add two layers of attention above the encoder, which a short run has no time to train.
_NETWORK = {"use_pretrained": True, "use_chars_lstm": False, "use_encoder": False, "force_root_constituent": True}
_HEADS = {"d_model": 512, "d_label_hidden": 256, "d_tag_hidden": 256, "predict_tags": True, "tag_loss_scale": 5.0}


def _example(tree: Tree) -> SimpleNamespace:
    """Return a tree as benepar's network takes it for training."""
    rooted = nltk.Tree.fromstring(f"(TOP {tree})")
    return SimpleNamespace(**as_printed(tree.words()), tree=rooted, pos=rooted.pos)


def _untrained(examples: Sequence[SimpleNamespace], encoder: str) -> Any:
    tags = ["UNK", *sorted({tag for example in examples for _, tag in example.pos()})]
    labels = ChartDecoder.build_vocab(example.tree for example in examples)
    torch.manual_seed(_TUNING.seed)
    try:
        settings = HParams(pretrained_model=encoder, **_NETWORK, **_HEADS)
        return ChartParser({tag: number for number, tag in enumerate(tags)}, labels, None, settings)
    except (OSError, ValueError) as error:
        raise Conll05Error(f"could not load the encoder {encoder!r}; name a folder or a model's id. {error}") from None


def _save(network: Any, folder: Path) -> None:
    """Write the folder in the form of benepar's published models. The weights come last, and mark it as whole."""
    network.pretrained_model.config.benepar = network.config
    network.pretrained_model.config.save_pretrained(folder)
    network.retokenizer.tokenizer.save_pretrained(folder)
    with replacing(folder / "benepar_model.bin") as temporary:
        torch.save(network.state_dict(), temporary)


def train_benepar(trees: Sequence[Tree], dev: Sequence[Tree], folder: StrPath, encoder: str, epochs: int) -> History:
    """Fine-tune a pretrained encoder as a parser. Each epoch is saved, and scored on the `dev` trees."""
    examples = list(map(_example, trees))
    network = make_fast(_untrained(examples, encoder))  # with no dropout: the run is too short to overfit
    tuning = replace(_TUNING, epochs=epochs)

    def loss_of(numbers: list[int]) -> torch.Tensor:
        ((_, batch),) = network.encode_and_collate_subbatches([examples[number] for number in numbers], float("inf"))
        with sdpa_kernel(SDPBackend.MATH):  # for texts as short as sentences, plain attention is the quickest
            return network.compute_loss(batch)

    def after_epoch(history: History) -> None:
        history[-1]["dev_brackets"] = score_brackets(dev, best_trees(network, [tree.words() for tree in dev])).f1
        _save(network, Path(folder))

    identity = [asdict(tuning), encoder, zlib.crc32("".join(map(str, trees)).encode())]
    lengths = [len(network.retokenizer(example.words, example.space_after)["input_ids"]) for example in examples]
    with warnings.catch_warnings(action="ignore"):
        return tuning.run(network, network.pretrained_model, lengths, loss_of, after_epoch, Path(folder), identity)
