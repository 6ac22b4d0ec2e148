"""Write the homework's sentences: `python tests/conll05/homework/freeze.py`.

They are data/everyday's, with the built-in parser's trees. The trees are stored so that a better parser changes
nobody's marks. Running this again changes them, so do not do it in the middle of a course.
"""

from collections.abc import Iterator

from conll05._support.files import write_text
from conll05.core.frames import Frame
from conll05.core.sentences import AnnotatedSentence
from conll05.core.tree import Tree
from conll05.corpora import load_corpus
from conll05.evaluation import label_corpus
from conll05.homework.toolkit import SENTENCES
from conll05.models.role_model import RoleModel
from conll05.parsers.syntax import parse

# Half the training sentences are enough to learn from in a second or two. The others are for marking with a seed.
_SPLITS = {"train": ("train", 0, 2), "held-out": ("train", 1, 2), "dev": ("dev", 0, 1)}
_HEADING = """\
# Model-labelled sentences of data/everyday, parsed by the built-in parser.
# tests/conll05/homework/freeze.py writes this file.
# A line has a tree, a verb's lemma, its node, and each argument's node and role. Nodes are numbered as in Tree.nodes().
"""


def _lines(sentence: AnnotatedSentence, tree: Tree) -> Iterator[str]:
    """A line for each verb. An argument in several pieces, or one that is no constituent, is left out."""
    nodes, leaves = tree.nodes(), tree.leaves()
    highest = {(node.start, node.end): node for node in reversed(nodes)}
    for frame in sentence.frames:
        whole = [argument for argument in frame.arguments if len(argument.spans) == 1 and argument.spans[0] in highest]
        if arguments := [f"{nodes.index(highest[argument.spans[0]])} {argument.role}" for argument in whole]:
            verb = nodes.index(leaves[frame.predicate.index])
            yield "\t".join([str(tree), frame.predicate.lemma, str(verb), *arguments]) + "\n"


def _spelled(frame: Frame) -> str:
    return ", ".join(f"{start}-{end} {label}" for start, end, label in frame.pieces() if "V" not in label.split("-"))


def freeze() -> None:
    """Write each split's arguments, and the bundled model's frames for the development sentences."""
    for name, (split, first, step) in _SPLITS.items():
        sentences = load_corpus(f"everyday-{split}")[first::step]
        pairs = zip(sentences, parse(sentences, "builtin", best_only=True), strict=True)
        lines = [line for sentence, parsed in pairs for line in _lines(sentence, parsed.best_tree)]
        write_text(SENTENCES / f"{name}.tsv", _HEADING + "".join(lines))
    lines = [
        f"{parsed.best_tree}\t{gold.predicate.lemma}\t{_spelled(gold)}\t{_spelled(decision.frame())}\n"
        for sentence, parsed, decisions in label_corpus(RoleModel.load(), sentences, "builtin")
        for gold, decision in zip(sentence.frames, decisions, strict=True)
    ]
    write_text(
        SENTENCES / "system.tsv", "# A tree, a lemma, its model-labelled frame, and the labeler's.\n" + "".join(lines)
    )


if __name__ == "__main__":
    freeze()
