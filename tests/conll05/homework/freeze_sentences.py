"""Write part 5's sentences: `python tests/conll05/homework/freeze_sentences.py`. It needs NLTK's gutenberg corpus.

They are short sentences of novels, as the bundled labeler parses and labels them. One shuffle deals them out, so the
students' and the lecturer's are alike. Running this again changes the marks, so it calls for a new edition.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

import conll05
from conll05._support.files import write_text
from conll05.core.frames import Sentence
from conll05.core.tree import read_tree
from conll05.text import split_sentences
from conll05.training.plain_text import nltk_corpus

HOMEWORK = Path(conll05.__file__).parent / "homework"
AUTHORS = ("austen", "bryant", "burgess", "carroll", "chesterton", "edgeworth")
SIZES = {"sentences/train.tsv": 1800, "sentences/dev.tsv": 2400, "lecturer/sentences.tsv": 3600}  # in sentences
_SHORT_AND_PLAIN = re.compile(r"[A-Z][A-Za-z,']*( [A-Za-z,']+){4,14}[.?!]")
_SURE = 0.7  # an argument with a lower score is left out, as the labeler may well be wrong about it
_HEADING = """\
# Sentences by Austen, Bryant, Burgess, Carroll, Chesterton and Edgeworth: Project Gutenberg's public-domain texts.
# Their trees are the built-in parser's, and their roles are model-labelled.
# A line has a tree, a verb's lemma, its node, and each argument's node and role. Nodes are numbered as in Tree.nodes().
"""


def short_sentences() -> list[str]:
    """Return the novels' short sentences, each once, in a shuffled order."""
    found = set()
    for author in AUTHORS:
        for file in nltk_corpus("gutenberg").glob(f"{author}-*.txt"):
            for paragraph in re.split(r"\n\s*\n", file.read_text(encoding="latin-1")):
                for sentence in split_sentences(" ".join(paragraph.split())):
                    if _SHORT_AND_PLAIN.fullmatch(text := sentence.text.strip('"')):
                        found.add(text)
    return Random(0).sample(sorted(found), len(found))


def lines_of(sentence: Sentence) -> Iterator[str]:
    """Yield a line for each verb. An argument in several pieces, or one that is no constituent, is left out."""
    root = read_tree(sentence.tree)
    nodes, leaves = root.nodes(), root.leaves()
    highest = {(node.start, node.end): node for node in reversed(nodes)}
    for frame in sentence.frames:
        verb = leaves[frame.predicate.index]
        arguments = [
            f"{nodes.index(highest[argument.spans[0]])} {argument.role}"
            for argument in frame.arguments
            if len(argument.spans) == 1 and argument.spans[0] in highest and argument.score >= _SURE
        ]
        if arguments and verb.label.startswith("VB"):
            yield "\t".join([str(root), frame.predicate.lemma, str(nodes.index(verb)), *arguments]) + "\n"


def freeze() -> None:
    waiting, labeler = short_sentences(), conll05.load()
    assert len(waiting) >= sum(SIZES.values()), len(waiting)
    for name, size in SIZES.items():
        texts, waiting = waiting[:size], waiting[size:]
        labelled = [sentence for document in labeler.pipe(texts) for sentence in document if sentence.tree]
        write_text(HOMEWORK / name, _HEADING + "".join(line for sentence in labelled for line in lines_of(sentence)))


if __name__ == "__main__":
    freeze()
