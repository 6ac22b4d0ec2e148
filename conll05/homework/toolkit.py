"""What a student's files import: trees, the ILP's records, and sentences to learn from."""

import re
from pathlib import Path
from typing import NamedTuple

from conll05._support.errors import check_choice
from conll05.core.tree import PUNCTUATION, Tree, read_tree
from conll05.features.heads import mark_heads
from conll05.homework.edition import edition_of

__all__ = ["PUNCTUATION", "Tree"]

_WIDEST = 50  # characters of a phrase that is printed on one line


class Option(NamedTuple):
    """A label that the words from `start` up to, but not including, `end` might take: one of the ILP's variables."""

    start: int
    end: int
    label: str


class Row(NamedTuple):
    """One inequality: the members chosen number at most `limit`, plus one for each supporter chosen."""

    members: list[int]
    limit: int
    supporters: tuple[int, ...] | list[int] = ()


class Example(NamedTuple):
    """An argument of a verb, and its role."""

    tree: Tree
    verb: Tree
    phrase: Tree
    lemma: str
    role: str


class Result(NamedTuple):
    """One verb's true arguments, and those that a system gave it."""

    tree: Tree
    lemma: str
    gold: list[Option]
    predicted: list[Option]


def tree(brackets: str) -> Tree:
    """Read a tree, and give each node its head word."""
    root = read_tree(brackets)
    mark_heads(root)
    return root


def describe(node: Tree) -> str:
    """Return a node's label and words, as in "NP the bridge"."""
    return " ".join([node.label, *node.words()])


def find(root: Tree, description: str) -> Tree:
    """Return the one node that has this label and these words."""
    found = [node for node in root.nodes() if describe(node) == description]
    if len(found) != 1:
        raise LookupError(f'{len(found)} nodes are {description!r}; give a label and its words, as in "NP the bridge"')
    return found[0]


def indented(node: Tree) -> str:
    """Return the tree in brackets, with the children of a long phrase one under another."""
    if len(str(node)) <= _WIDEST or not any(child.children for child in node.children):
        return str(node)
    new_line = "\n" + " " * len(f"({node.label} ")
    children = "\n".join(map(indented, node.children))
    return f"({node.label} " + children.replace("\n", new_line) + ")"


def read_options(spelled: str) -> list[Option]:
    """Read labelled spans, as in "0-2 A0, 3-5 A1"."""
    return [Option(int(start), int(end), label) for start, end, label in re.findall(r"(\d+)-(\d+) ([\w-]+)", spelled)]


def examples(split: str = "train") -> list[Example]:
    """Return the arguments of the "train" or the "dev" sentences, for the homework in the current folder."""
    check_choice("split", split, ("train", "dev"))
    return examples_in(edition_of(Path.cwd()).rows(split))


def examples_in(rows: list[list[str]]) -> list[Example]:
    """Return the arguments in rows that have a tree, a lemma, the verb's node, and each argument's node and role."""
    found = []
    for brackets, lemma, verb, *arguments in rows:
        nodes = tree(brackets).nodes()
        for argument in arguments:
            number, role = argument.split()
            found.append(Example(nodes[0], nodes[int(verb)], nodes[int(number)], lemma, role))
    return found


def results() -> list[Result]:
    """Return what a real system made of each verb in the development sentences, beside the right answers."""
    return [
        Result(tree(brackets), lemma, read_options(gold), read_options(predicted))
        for brackets, lemma, gold, predicted in edition_of(Path.cwd()).rows("system")
    ]
