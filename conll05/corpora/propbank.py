"""PropBank's prop.txt, and its conversion to CoNLL-2005's conventions where the gold tree is at hand."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from conll05.core.frames import Frame, Piece, Span, frame_from_pieces
from conll05.core.sentences import AnnotatedSentence
from conll05.core.spelling import treebank_words
from conll05.core.tree import PUNCTUATION, TRACE, Tree, read_tree


class Proposition(NamedTuple):
    """One line of prop.txt. Terminals count traces too."""

    file: str
    sentence: int
    terminal: int
    roleset: str
    inflection: str
    arguments: tuple[str, ...]  # as in 0:2*17:0-ARG1 or 33:1-ARG2-to

    @property
    def lemma(self) -> str:
        return self.roleset.rpartition(".")[0]

    @property
    def key(self) -> str:
        """Names the proposition by its file, sentence and terminal, as in 0201_3:17."""
        return f"{self.file}_{self.sentence}:{self.terminal}"

    def prepositions(self) -> dict[str, str]:
        """Return the preposition that opens each numbered argument that has one."""
        matches = (re.search(r"-ARG(\d)-([a-z]+)$", argument) for argument in self.arguments)
        return {f"A{match[1]}": match[2] for match in matches if match}


def read_propositions(lines: Iterable[str]) -> dict[str, list[Proposition]]:
    """Return each section's propositions, in the order of the text."""
    sections = defaultdict(list)
    for line in filter(None, lines):
        path, sentence, terminal, _, roleset, inflection, *arguments = line.split()
        file = path[-8:-4]  # 0201 in wsj/02/wsj_0201.mrg; its first two digits are the section
        sections[file[:2]].append(Proposition(file, int(sentence), int(terminal), roleset, inflection, (*arguments,)))
    return {section: sorted(propositions) for section, propositions in sections.items()}


def _role(label: str) -> str:
    """Return the shared task's name for PropBank's label: ARG2-to is A2, ARGM-TMP is AM-TMP, and rel is V."""
    name, _, function = label.partition("-")
    if name == "rel":
        return "V"
    return "AM-" + function[:3].upper() if name == "ARGM" and function else "A" + name[3:]


class _Converter:
    """Turns pointers into a tree with traces into spans of the words alone."""

    def __init__(self, tree: Tree) -> None:
        self.leaves = tree.leaves()
        self.words_before = list(accumulate((leaf.label != TRACE for leaf in self.leaves), initial=0))
        self.tags = [leaf.label for leaf in self.leaves if leaf.label != TRACE]

    def _node(self, pointer: str) -> Tree:
        """Follow a pointer: 17:2 is the node two levels above the tag of terminal 17."""
        terminal, height = map(int, pointer.split(":"))
        return [self.leaves[terminal], *self.leaves[terminal].ancestors()][height]

    def _span(self, node: Tree) -> Span:
        return self.words_before[node.start], self.words_before[node.end]

    def _joined(self, spans: Iterable[Span]) -> list[Span]:
        """Neighbouring parts of a split argument are one piece."""
        joined: list[Span] = []
        for start, end in sorted(span for span in spans if span[0] < span[1]):
            if joined and start <= joined[-1][1]:
                joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
            else:
                joined.append((start, end))
        return joined

    def _without(self, span: Span, verb: Tree) -> list[Span]:
        """Return a node's pieces. A quotation that surrounds its own "he said" is those on each side."""
        if not span[0] <= self.words_before[verb.start] < span[1]:
            return [span]
        clause = next((node for node in verb.ancestors() if node.label == "PRN"), None)
        if clause is None:
            return []
        (start, end), (left, right) = span, self._span(clause)
        while left > start and self.tags[left - 1] in PUNCTUATION:
            left -= 1
        while right < end and self.tags[right] in PUNCTUATION:
            right += 1
        return [(start, left), (right, end)]

    def _pieces(self, argument: str, verb: Tree) -> Iterator[Piece]:
        """Read an argument's pointers: * joins the links of a trace's chain, and a comma the parts of a split one."""
        pointers, _, label = argument.partition("-")
        role = _role(label)
        links = [[self._node(pointer) for pointer in link.split(",")] for link in pointers.split("*")]
        spans = []
        for nodes in links:
            if len(links) > 1 and len(nodes) == 1 and nodes[0].label.startswith("WH"):
                yield from ((*span, f"R-{role}") for span in self._joined([self._span(nodes[0])]))
            elif role == "V":
                spans += [self._span(node) for node in nodes]
            else:
                spans += [part for node in nodes for part in self._without(self._span(node), verb)]
        # A piece does not begin with a comma or a colon.
        trimmed = [(start + int(self.tags[start] in (",", ":")), end) for start, end in self._joined(spans)]
        for number, span in enumerate(self._joined(trimmed)):
            yield *span, f"C-{role}" if number else role

    def frame(self, proposition: Proposition) -> Frame | None:
        """None for the propositions that the shared task dropped too: not on a verb, or with overlapping parts."""
        try:
            verb = self.leaves[proposition.terminal]
            pieces = sorted({piece for argument in proposition.arguments for piece in self._pieces(argument, verb)})
        except (IndexError, ValueError):
            return None
        index = self.words_before[proposition.terminal]
        overlap = any(start < end for (_, end, _), (start, _, _) in pairwise(pieces))
        covers_verb = any(start <= index < end for start, end, role in pieces if role == "V")
        if overlap or not covers_verb or not verb.label.startswith("VB"):
            return None
        roleset = None if proposition.roleset.endswith("XX") else proposition.roleset
        return frame_from_pieces(index, proposition.lemma, roleset, pieces)


def annotate(trees: Iterable[tuple[str, Tree]], propositions: Sequence[Proposition]) -> Iterator[AnnotatedSentence]:
    """Join named trees (as in 0201_3), traces and all, with their propositions."""
    by_sentence = defaultdict(list)
    for proposition in propositions:
        by_sentence[proposition.key.partition(":")[0]].append(proposition)
    for name, traced in trees:
        converter = _Converter(traced)
        frames = {found.key: frame for found in by_sentence[name] if (frame := converter.frame(found))}
        tree = read_tree(str(traced))
        words = treebank_words(tree.words())
        for leaf, word in zip(tree.leaves(), words, strict=True):
            leaf.word = word
        yield AnnotatedSentence(name, tuple(words), tuple(frames.values()), {"gold": str(tree)}, keys=tuple(frames))
