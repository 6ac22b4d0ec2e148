"""The trees that the built-in parser learns from. None comes from the NLTK sample or from a test set."""

from collections.abc import Iterator

from conll05._support.progress import batches
from conll05.core.frames import Span
from conll05.core.sentences import AnnotatedSentence
from conll05.core.spelling import treebank_words
from conll05.core.tree import Tree, read_tree
from conll05.corpora import load_corpus
from conll05.parsers.base import Ranked
from conll05.parsers.bllip import BllipParser
from conll05.parsers.cache import cached_parses
from conll05.training.plain_text import mixed_sample


def _argument_spans(sentence: AnnotatedSentence) -> set[Span]:
    return {(start, end) for frame in sentence.frames for start, end, _ in frame.pieces()}


def _agreement(tree: Tree, sentence: AnnotatedSentence) -> int:
    """How many of PropBank's arguments are constituents of the tree. People marked those spans on the gold trees."""
    spans = {(node.start, node.end) for node in tree.nodes()}
    return len(spans & _argument_spans(sentence))


def _best_for(ranked: Ranked, sentence: AnnotatedSentence) -> Tree:
    """Of BLLIP's parses and the shared task's own, the first that agrees most with PropBank."""
    trees = [tree for _, tree in ranked] + [read_tree(sentence.trees["charniak"])]
    return max(trees, key=lambda tree: _agreement(tree, sentence))


def _bllip(jobs: int) -> BllipParser:
    return BllipParser(nbest=20, overparsing=7, jobs=jobs)  # over three times as fast as its defaults


def wsj_trees(jobs: int) -> Iterator[Tree]:
    """The public sentences of the WSJ. BLLIP's parses are cached as they come."""
    bllip = _bllip(jobs)
    for batch in batches((sentence for sentence in load_corpus("train") if not sentence.wordless), 2000):
        parses = cached_parses(bllip, [treebank_words(sentence.words) for sentence in batch], 10)
        yield from map(_best_for, parses, batch)


def ewt_trees() -> Iterator[Tree]:
    """EWT's training trees, with hyphenated words both split and joined."""
    for sentence in load_corpus("ewt-train"):
        yield from (read_tree(brackets) for brackets in sentence.trees.values())


def training_trees(extra: int, jobs: int) -> Iterator[Tree]:
    """The first stage's: WSJ with and without words, EWT, and `extra` sentences of other text."""
    yield from wsj_trees(jobs)
    for sentence in load_corpus("train"):
        if sentence.wordless and sentence.frames:
            tree = read_tree(sentence.trees["charniak"])
            if _agreement(tree, sentence) == len(_argument_spans(sentence)):  # the others are known to be wrong
                yield tree
    yield from ewt_trees()
    bllip = _bllip(jobs)
    for texts in batches(mixed_sample(extra), 2000):
        yield from (ranked[0][1] for ranked in cached_parses(bllip, texts, 1) if ranked)
