"""Plain text with the teacher's trees. The teacher and its parses are kept in the cache, so a stopped run goes on."""

import sys
import zlib
from collections.abc import Iterator, Sequence

import torch

from conll05._support.files import home, replacing
from conll05._support.progress import batches
from conll05.core.spelling import unescape
from conll05.core.tree import Tree
from conll05.corpora import TEST_SETS, load_corpus
from conll05.corpora.leaks import HeldOutText
from conll05.parsers.base import Parser, Ranked, Verbs, Words
from conll05.parsers.cache import cached_parses
from conll05.training.everyday_trees import as_people_type
from conll05.training.parser_trees import ewt_trees, wsj_trees
from conll05.training.plain_text import SOURCES_WITH_WEB_TEXT, mixed_sample
from conll05.training.teacher.network import ChartParser

ENCODER = "distilbert/distilroberta-base"  # small enough to be fine-tuned without a GPU
_EPOCHS = 2
_LONGEST_LEARNED, _LONGEST_PARSED = 60, 48  # words
_HELD_OUT = (*TEST_SETS, "dev", "ewt-dev", "examples-dev", "everyday-dev")
_BATCH = 5000  # sentences, which are sorted by length so that little is spent on padding


class Teacher(Parser):
    """A chart parser that learns from `trees`, unless the cache has one that already did."""

    def __init__(self, trees: Sequence[Tree], encoder: str = ENCODER, epochs: int = _EPOCHS) -> None:
        lessons = "\n".join([encoder, str(epochs), *map(str, trees)])
        self.name = f"teacher-{zlib.crc32(lessons.encode()):08x}"
        torch.manual_seed(0)
        self.network = ChartParser(encoder, trees)
        path = home() / f"{self.name}.pt"
        if not path.exists():
            self.network.learn(trees, epochs)
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as temporary:
                torch.save(self.network.state_dict(), temporary)
        self.network.load_state_dict(torch.load(path, map_location="cpu", weights_only=True))

    def parse(self, sentences: Sequence[Words], verbs: Verbs = ()) -> list[Ranked]:
        return [[(0.0, tree)] for tree in self.network.parse(sentences)]


def known_trees(jobs: int) -> list[Tree]:
    """What the teacher learns from: the WSJ and EWT, and half of their short sentences again as people type them."""
    trees = [*wsj_trees(jobs), *ewt_trees()]
    trees += list(as_people_type(trees))[::2]
    return [tree for tree in trees if tree.end <= _LONGEST_LEARNED]


def unquoted_text(size: int) -> list[list[str]]:
    """At most `size` sentences of plain text. None quotes a test set or a development set."""
    held_out = HeldOutText(sentence for name in _HELD_OUT for sentence in load_corpus(name))
    sample = mixed_sample(sys.maxsize, SOURCES_WITH_WEB_TEXT, _LONGEST_PARSED)
    return [words for words in sample if not held_out.is_quoted_in(unescape(" ".join(words)))][:size]


def taught_trees(size: int, jobs: int) -> Iterator[Tree]:
    """The teacher's parses of that text."""
    teacher = Teacher(known_trees(jobs))
    for sentences in batches(unquoted_text(size), _BATCH):
        yield from (tree for ((_, tree),) in cached_parses(teacher, sorted(sentences, key=len), 1))
