"""A parser trained for SRL (Yi and Palmer 2005): its trees say which phrases are arguments, as in NP+AN or PP+AM.

Having to predict the marks draws the parser's attention to the brackets that a labeler needs. They are dropped once a
sentence is parsed. It is the built-in parser's search, without its tagger or its word lists, so it is given the tags.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05.core.frames import Frame
from conll05.core.roles import PARSER_MARKS
from conll05.core.sentences import ParsedSentence, WeightedTree
from conll05.core.spelling import NO_WORD
from conll05.core.tree import Tree
from conll05.parsers.builtin.beam import Workspace, search
from conll05.parsers.builtin.parser import read_model
from conll05.parsers.builtin.sentence import HIDDEN, PADDING, SPELLING, describe_sentences
from conll05.parsers.builtin.tagger import WordFacts
from conll05.parsers.builtin.transitions import MARK, Grammar

BEAM = 8
_MARGIN = 300  # states this far behind the best are dropped, as by the bundled parser
_AS_VERB = {"NNS": "VBZ", "JJ": "VBN"}  # and any other tag of a target becomes VB
_SPELLING_ALONE = WordFacts({}, {}, {})


class Tagged(NamedTuple):
    """What the parser is given of a sentence."""

    words: list[str]
    tags: list[str]

    @classmethod
    def of(cls, sentence: ParsedSentence) -> "Tagged":
        """Return the corpus's own tags, or else those of the best parse. The targets are known to be verbs."""
        leaves = sentence.shallow_tree().leaves()
        tags = [leaf.label for leaf in leaves]
        for index in sentence.predicates:
            if not tags[index].startswith("VB"):
                tags[index] = _AS_VERB.get(tags[index], "VB")
        return cls([leaf.word for leaf in leaves], tags)

    def tag(self, tree: Tree) -> Tree:
        """Give these tags to a tree of the same words, in place."""
        for leaf, tag in zip(tree.leaves(), self.tags, strict=True):
            leaf.label = tag
        return tree

    def described(self, grammar: Grammar) -> Array:
        """Return the records that the search reads. A tag that the grammar lacks is read as a noun's."""
        numbers = {tag: number for number, tag in enumerate(grammar.tags)}
        certainties = np.eye(len(numbers))[[numbers.get(tag, numbers.get("NN", 0)) for tag in self.tags]]
        (records,) = describe_sentences([_SPELLING_ALONE.rows(self.words)], certainties, grammar.tags)
        if set(self.words) == {NO_WORD}:
            for field in SPELLING:
                records[field][:-PADDING] = HIDDEN
        return records


def marks_of(tree: Tree, frames: Sequence[Frame], mark: str) -> dict[Tree, str]:
    """Return the mark for each phrase that is such an argument of some verb.

    Of phrases with one span, the highest has it.
    """
    highest = {(node.start, node.end): node for node in reversed(tree.nodes()) if node.children}
    spans = {(start, end) for frame in frames for start, end, label in frame.pieces() if PARSER_MARKS[mark](label)}
    return {highest[span]: mark for span in spans if span in highest}


class MarkedParser:
    """`content` is what a model file keeps of it: its actions and their weights."""

    def __init__(self, content: dict[str, Any]) -> None:
        self.content = content
        self.grammar = Grammar(content["actions"])
        self._model = read_model(dict(content), self.grammar)

    def marked_tree(self, sentence: Tagged, beam: int = BEAM) -> Tree:
        """Return the best parse, with its marks."""
        words = sentence.described(self.grammar)
        ((_, actions),) = search(words, self._model, Workspace.of(words, beam), _MARGIN, wanted=1)
        return sentence.tag(self.grammar.build(actions, sentence.words))

    def reparse(self, sentence: ParsedSentence, beam: int = BEAM) -> ParsedSentence:
        """Return the sentence with this parser's tree, less its marks, in place of its own."""
        if not sentence.predicates:
            return sentence
        tree = self.marked_tree(Tagged.of(sentence), beam)
        for node in tree.nodes():
            node.label = node.label.partition(MARK)[0]
        return replace(sentence, trees=[WeightedTree(1.0, tree)], by_source={})
