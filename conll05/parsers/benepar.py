"""The Berkeley Neural Parser (Kitaev and Klein 2018), with its trees brought to the classic conventions."""

import warnings
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

from conll05._support.errors import Conll05Error, missing_extra
from conll05.core.conventions import make_classic
from conll05.core.spelling import unescape
from conll05.core.tree import Tree, read_tree
from conll05.corpora.prepare import PARSER_MODELS, fetched_model
from conll05.parsers.base import Parser, Ranked, Verbs, Words, with_words

if not find_spec("benepar"):
    raise missing_extra("benepar")

with warnings.catch_warnings(action="ignore"):
    from benepar import InputSentence
    from benepar.integrations.downloader import locate_model
    from benepar.parse_chart import ChartParser

from conll05._support.fine_tuning import best_device, half_precision

_QUOTES = {"``": '"', "''": '"', "`": "'"}
_NO_SPACE_BEFORE = frozenset({",", ".", ";", ":", "?", "!", "%", "''", "n't", "-RRB-", "-RCB-", "-RSB-"})
_NO_SPACE_AFTER = frozenset({"``", "`", "$", "-LRB-", "-LCB-", "-LSB-"})
# The encoder reads two marks in a row, as in `?"`, as one piece, and so the network gives both the same tag.
_TAG_OF_MARK = {",": ",", ".": ".", "?": ".", "!": ".", ";": ":", "--": ":", "%": "NN", "``": "``", "''": "''"}
_PIECES_AT_ONCE = 2500  # of words, in one pass through the encoder
_PUBLISHED = PARSER_MODELS["benepar"].folder
# How benepar fails on a sentence: the first three if it is too long, and the others if the tokenizer drops its end.
_FAILURES = (ValueError, RuntimeError, IndexError, AssertionError, StopIteration)


def as_printed(words: Words) -> dict[str, list[Any]]:
    """Return words with real brackets, quotes and spacing, since the encoder was pretrained on ordinary text."""
    return {
        "words": [_QUOTES.get(word, unescape(word)) for word in words],
        "space_after": [
            word not in _NO_SPACE_AFTER and after not in _NO_SPACE_BEFORE and not after.startswith("'")
            for word, after in zip(words, [*words[1:], "."], strict=True)
        ],
    }


def make_fast(network: Any) -> Any:
    """Move benepar's network to the best device. Its encoder may work in half precision, but not its chart."""
    network.to(best_device()).eval()
    if encoder := network.pretrained_model:
        encoder.forward = half_precision(network.device)(encoder.forward)
    return network


def best_trees(network: Any, sentences: Sequence[Words]) -> list[Tree]:
    """Return the tree that benepar's network gives each sentence."""
    inputs = [InputSentence(**as_printed(words), escaped_words=list(words)) for words in sentences]
    with warnings.catch_warnings(action="ignore"):
        parses = network.parse(inputs, subbatch_max_tokens=_PIECES_AT_ONCE)
    trees = [read_tree(parse.pformat(), keep_traces=True) for parse in parses]
    trees = [with_words(tree, words) for tree, words in zip(trees, sentences, strict=True)]
    for leaf in (leaf for tree in trees for leaf in tree.leaves()):
        leaf.label = _TAG_OF_MARK.get(leaf.word, leaf.label)
    return [make_classic(tree) for tree in trees]


class _Network(ChartParser):
    """benepar's network, which also takes the weights that it saved in 2021."""

    def load_state_dict(self, weights: dict[str, Any]) -> Any:
        """Load all but `position_ids`, the numbers 0, 1, 2…, which transformers then saved and now refuses."""
        needed = self.state_dict().keys()
        kept = {name: value for name, value in weights.items() if name in needed or not name.endswith(".position_ids")}
        return super().load_state_dict(kept)


def _load(model: str) -> Any:
    """Return the network in a folder, or that of a published model, given its name."""
    if model == _PUBLISHED and not Path(model).exists():
        if not (folder := fetched_model("benepar")):
            raise Conll05Error("benepar's model is missing; run: conll05 data fetch benepar")
        model, remedy = str(folder), "Delete it, and run: conll05 data fetch benepar"
    else:
        remedy = (
            "Name a model's folder, as in benepar:FOLDER, which `conll05 build benepar` makes, "
            f"or run: python -c \"import benepar; benepar.download('{model}')\""
        )
    try:
        return _Network.from_trained(locate_model(model))
    except (LookupError, OSError, ValueError, AttributeError, RuntimeError, EOFError, UnpicklingError):
        raise Conll05Error(f"benepar could not load the model {model!r}. {remedy}") from None


class BeneparParser(Parser):
    """Gives one parse of each sentence. It needs the `benepar` extra and a model."""

    def __init__(self, model: str | None = None) -> None:
        """Load a model: a folder, one that `benepar.download` fetched, or else that of `conll05 data fetch benepar`."""
        model = model or _PUBLISHED
        self._network = make_fast(_load(model))
        weights = Path(model, "benepar_model.bin")
        self.name = f"benepar-{Path(model).name}" + (f"-{weights.stat().st_mtime_ns}" if weights.exists() else "")

    def parse(self, sentences: Sequence[Words], verbs: Verbs = ()) -> list[Ranked]:
        try:
            return [[(0.0, tree)] for tree in best_trees(self._network, sentences)]
        except _FAILURES:
            if len(sentences) <= 1:
                return [[] for _ in sentences]
        # Only the sentence at fault should fail. Halving finds it, and leaves the others in batches.
        middle = len(sentences) // 2
        return self.parse(sentences[:middle]) + self.parse(sentences[middle:])
