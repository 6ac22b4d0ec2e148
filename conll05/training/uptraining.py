"""Uptraining (Petrov et al. 2010): benepar learns from good trees, then parses plain text for the built-in parser.

Only 23,000 sentences have both public words and a good tree. That is few for a linear parser, but enough for one with a
pretrained encoder, which can then make as many trees as are wanted.
"""

import sys
from collections.abc import Iterator

from conll05._support.batching import batches
from conll05.core.spelling import unescape
from conll05.core.tree import Tree, read_tree
from conll05.corpora import TEST_SETS, load_corpus
from conll05.corpora.leaks import HeldOutText
from conll05.features.lexicon import bundled_lexicon
from conll05.parsers import get_parser
from conll05.parsers.cache import cached_parses
from conll05.training.parser_trees import ewt_trees, wsj_trees
from conll05.training.plain_text import SOURCES_WITH_WEB_TEXT, headlines, mixed_sample
from conll05.training.restyling import Restyler, as_people_type

_HELD_OUT = (*TEST_SETS, "dev", "ewt-dev", "examples-dev", "everyday-dev")
_LONGEST_LEARNED, _LONGEST_TAUGHT = 60, 40  # words; a chart grows with the square of the length
_RESTYLED_FOR_TEACHER = 400  # trees in each style


def teacher_trees(jobs: int) -> list[Tree]:
    """Return what benepar learns from: the WSJ and EWT, and some of their sentences again in other styles."""
    trees = [*wsj_trees(jobs), *ewt_trees()]
    trees += [*as_people_type(trees)[::2], *Restyler(trees, bundled_lexicon()).sample(_RESTYLED_FOR_TEACHER)]
    return [tree for tree in trees if tree.end <= _LONGEST_LEARNED]


def development_trees() -> list[Tree]:
    """Return every fourth tree of EWT's development split, which is enough to watch training by."""
    return [read_tree(sentence.trees["gold"]) for sentence in load_corpus("ewt-dev")[::4]]


def unquoted_text(size: int) -> list[list[str]]:
    """Return at most `size` sentences of plain text, headlines first. None quotes a test or development set."""
    held_out = HeldOutText(sentence for name in _HELD_OUT for sentence in load_corpus(name))
    sample = [*headlines(), *mixed_sample(sys.maxsize, SOURCES_WITH_WEB_TEXT, _LONGEST_TAUGHT)]
    return [words for words in sample if not held_out.is_quoted_in(unescape(" ".join(words)))][:size]


def taught_trees(teacher: str, size: int) -> Iterator[Tree]:
    """Yield a benepar model's parses of that text. They are cached, so a stopped run goes on."""
    parser = get_parser(f"benepar:{teacher}")
    for sentences in batches(unquoted_text(size), 5000):
        yield from (ranked[0][1] for ranked in cached_parses(parser, sorted(sentences, key=len), 1) if ranked)
