"""Gold trees: NLTK's sample of the Penn Treebank, or a user's licensed copy."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from conll05._support.errors import InputError, located
from conll05._support.files import StrPath, read_lines
from conll05.core.sentences import AnnotatedSentence
from conll05.core.tree import Tree, read_tree
from conll05.corpora.archives import Members, lines_of
from conll05.formats.brackets import split_trees

_FILE_NAME = re.compile(r"wsj_(\d{4})\.mrg(?:\.gz)?", re.IGNORECASE)


def named_trees(number: str, lines: Iterable[str], path: StrPath) -> Iterator[tuple[str, Tree]]:
    """Yield the trees of one Treebank file, with their traces, named as PropBank names them."""
    for position, (line, brackets) in enumerate(split_trees(lines)):
        with located(path, line):
            tree = read_tree(brackets, keep_traces=True)
        yield f"{number}_{position}", tree


def sample_trees(members: Members, section: str) -> Iterator[tuple[str, Tree]]:
    """Yield the named trees of section 00 or 01 of NLTK's sample."""
    for number in sorted(members):
        if number.startswith(section):
            yield from named_trees(number, lines_of(members[number]), f"wsj_{number}.mrg")


def licensed_files(folder: StrPath) -> dict[str, dict[str, Path]]:
    """Return each section's files, in release 2's layout or release 3's, in capitals or not."""
    sections: dict[str, dict[str, Path]] = defaultdict(dict)
    for path in sorted(Path(folder).rglob("*")):
        if match := _FILE_NAME.fullmatch(path.name):
            sections[match[1][:2]][match[1]] = path
    if not sections:
        raise InputError("no Penn Treebank here: expected files such as parsed/mrg/wsj/02/wsj_0200.mrg", folder)
    return sections


def licensed_trees(files: dict[str, Path]) -> Iterator[tuple[str, Tree]]:
    """Yield the named trees of one of the sections that `licensed_files` found."""
    for number, path in sorted(files.items()):
        yield from named_trees(number, read_lines(path, "latin-1"), path)


def check_alignment(
    gold: Sequence[AnnotatedSentence], section: Sequence[AnnotatedSentence], files: dict[str, Path]
) -> None:
    """Refuse a Treebank whose trees do not match the shared task's layers. It may stop early in a section."""
    for number, sentence in enumerate(gold):
        expected = len(section[number].words) if number < len(section) else 0
        if len(sentence.words) != expected:
            file, position = sentence.name.split("_")
            raise InputError(
                f"tree {int(position) + 1} has {len(sentence.words)} words, but sentence {number + 1} of the shared "
                f"task's section has {expected}; is an earlier file of the section missing?",
                files[file],
            )


def fill_in(sentence: AnnotatedSentence, gold: AnnotatedSentence) -> AnnotatedSentence:
    """Give a sentence its gold tree and, if it lacks them, its words."""
    if not sentence.wordless:
        return replace(sentence, trees={**sentence.trees, **gold.trees})
    trees = dict(gold.trees)
    for name, brackets in sentence.trees.items():
        tree = read_tree(brackets)
        for leaf, word in zip(tree.leaves(), gold.words, strict=True):
            leaf.word = word
        trees[name] = str(tree)
    return replace(sentence, words=gold.words, trees=trees, wordless=False, passives=())
