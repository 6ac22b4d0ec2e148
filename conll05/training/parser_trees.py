"""The trees that the built-in parser first learns from. None comes from the NLTK sample or from a test set."""

from collections.abc import Iterator

from conll05._support.batching import batches
from conll05.core.frames import Span
from conll05.core.sentences import AnnotatedSentence
from conll05.core.spelling import treebank_words
from conll05.core.tree import Tree, read_tree
from conll05.corpora import load_corpus
from conll05.parsers.bllip import BllipParser
from conll05.parsers.cache import cached_parses
from conll05.training.plain_text import mixed_sample


def _argument_spans(sentence: AnnotatedSentence) -> set[Span]:
    return {(start, end) for frame in sentence.frames for start, end, _ in frame.pieces()}


def _agreement(tree: Tree, sentence: AnnotatedSentence) -> int:
    """Return how many of PropBank's arguments are constituents of the tree.

    People marked those spans on the gold trees.
    """
    spans = {(node.start, node.end) for node in tree.nodes()}
    return len(spans & _argument_spans(sentence))


def _is_whole(tree: Tree, sentence: AnnotatedSentence) -> bool:
    return _agreement(tree, sentence) == len(_argument_spans(sentence))


def _bllip(jobs: int) -> BllipParser:
    return BllipParser(nbest=20, overparsing=7, jobs=jobs)  # over three times as fast as its defaults


def wsj_trees(jobs: int) -> list[Tree]:
    """Return a tree for each public sentence of the WSJ.

    It is the shared task's own, by Charniak's parser, if that has all of PropBank's arguments as constituents.
    Otherwise BLLIP's ten best are tried too, and the first that has the most is taken.
    """
    sentences = [sentence for sentence in load_corpus("train") if not sentence.wordless]
    trees = [read_tree(sentence.trees["charniak"]) for sentence in sentences]
    faulty = [number for number, sentence in enumerate(sentences) if not _is_whole(trees[number], sentence)]
    parses = cached_parses(_bllip(jobs), [treebank_words(sentences[number].words) for number in faulty], 10)
    for number, ranked in zip(faulty, parses, strict=True):
        choices = [*(tree for _, tree in ranked), trees[number]]
        trees[number] = max(choices, key=lambda tree: _agreement(tree, sentences[number]))
    return trees


def ewt_trees() -> Iterator[Tree]:
    """Yield EWT's training trees, with hyphenated words both split and joined."""
    for sentence in load_corpus("ewt-train"):
        yield from (read_tree(brackets) for brackets in sentence.trees.values())


def training_trees(extra: int, jobs: int) -> Iterator[Tree]:
    """Yield the first stage's trees: WSJ with and without words, EWT, and `extra` sentences of other text."""
    yield from wsj_trees(jobs)
    for sentence in load_corpus("train"):
        if sentence.wordless and sentence.frames:
            tree = read_tree(sentence.trees["charniak"])
            if _is_whole(tree, sentence):  # the others are known to be wrong
                yield tree
    yield from ewt_trees()
    bllip = _bllip(jobs)
    for texts in batches(mixed_sample(extra), 2000):
        yield from (ranked[0][1] for ranked in cached_parses(bllip, texts, 1) if ranked)
