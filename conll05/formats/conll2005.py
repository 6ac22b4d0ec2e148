"""Full CoNLL-2005 column files. The words come first and the propositions last; other layers may be in any order."""

import math
from collections.abc import Sequence
from dataclasses import replace

from conll05.core.conventions import make_classic, raise_punctuation
from conll05.core.frames import Frame, Sentence
from conll05.core.spelling import escape
from conll05.core.tree import ROOT_LABELS, Tree, bare_label, flat_tree, lacks_tags, read_tree
from conll05.formats.columns import Block, Column, format_columns, is_bracketed, tree_columns
from conll05.formats.props import NO_TARGET, miscounted, props_columns, read_propositions, target_column
from conll05.formats.refusals import READABLE
from conll05.formats.written import Layers, WrittenSentence

UNKNOWN_SENSE = "XX"
_PHRASES = ROOT_LABELS | {"S", "NP", "VP", "PP", "FRAG", "X", "ADVP", "ADJP", "INTJ", "SBAR", "SQ", "SINV", "PRT"}


def entity_types(block: Block, column: Sequence[str]) -> tuple[str, ...]:
    types = ["O"] * len(column)
    for start, end, label in block.pieces(column):
        types[start:end] = [label] * (end - start)
    return tuple(types)


def _is_full_parse(labels: list[str], spans_sentence: bool) -> bool:
    """Tell a parse from chunks, which do not span the sentence, and from clauses, which are all S."""
    return spans_sentence and set(labels) != {"S"}


def given_tree(block: Block, words: Column, tags: Column, parse: Column) -> Tree:
    """Return a file's parse in the classic conventions. Tags that are mere stand-ins stay so, for the tagger."""
    tree = block.tree([escape(word) for word in words], tags, parse)
    return tree if lacks_tags(tags) else make_classic(tree)


def _layers(block: Block, words: Column, between: Sequence[Column], frames: tuple[Frame, ...]) -> Layers:
    """Read the columns `between` the words and the propositions. The first full parse is the one that counts."""
    tags = entities = brackets = None
    for column in between:
        if not is_bracketed(column):
            tags = column
        elif not (pieces := block.pieces(column)):
            continue
        elif not _PHRASES.intersection(bare_label(label) for _, _, label in pieces):
            entities = entity_types(block, column)
        elif not brackets and _is_full_parse([piece[2] for piece in pieces], pieces[-1][:2] == (0, len(words))):
            if not tags:
                raise block.error("a column of tags must come before the parse")
            tree = given_tree(block, words, tags, column)
            is_collins = any(label.endswith("-A") for _, _, label in pieces)
            brackets = str(raise_punctuation(tree) if is_collins else tree)
    return Layers(frames, brackets, entities)


def _check_layout(block: Block, columns: Sequence[Column], at: int) -> None:
    """Refuse what would be misread: an id taken for the words, or other text taken for targets."""
    first, second, length = columns[0], columns[1], len(block.rows)
    counts = list(first) in ([str(start + row) for row in range(length)] for start in (0, 1))
    second_has_words = at > 1 and not is_bracketed(second) and any(cell != cell.upper() for cell in second)
    if length > 1 and (counts or len(set(first)) == 1) and second_has_words:
        what = "a word number" if counts else "a document id"
        raise block.error(f"the first column is {what}, but in CoNLL-2005 the words come first; remove that column")
    # "Stop stop" over "talking talk" is the most that targets alone will fill.
    is_too_big = length > 2 or len(columns) > 3
    if is_too_big and at == len(columns) - 1 and NO_TARGET not in columns[at]:
        raise block.error(f"the last column is neither arguments nor target verbs (and -); give {READABLE}")


def read_sentence(block: Block) -> WrittenSentence:
    """Read one sentence. Its targets may have no columns of arguments, as in the shared task's test files."""
    columns, faults = block.padded_columns()
    words, at = columns[0], target_column(columns)
    _check_layout(block, columns, at)
    has_senses = at > 1 and all(cell in ("-", UNKNOWN_SENSE, "LV") or cell.isdigit() for cell in columns[at - 1])
    arguments, between = columns[at + 1 :], columns[1 : at - has_senses]
    propositions = read_propositions(block, columns[at], arguments, columns[at - 1] if has_senses else None)
    if arguments:
        faults += miscounted(block, len(propositions), arguments)
    tags = next((column for column in between if not is_bracketed(column)), None)
    sentence = WrittenSentence(block.path, block.line, len(words), words, propositions, faults=tuple(faults), tags=tags)
    return replace(sentence, read_layers=lambda: _layers(block, words, between, sentence.frames()))


def tree_of(sentence: Sentence) -> Tree:
    """Return the sentence's parse, or a flat tree if it has none."""
    if sentence.tree:
        return read_tree(sentence.tree, deepest=math.inf)  # the limit is on input, not on our own parser's trees
    return flat_tree(map(escape, sentence.tokens), ["XX"] * len(sentence.tokens))


def cell_words(sentence: Sentence) -> list[str]:
    return ["_".join(token.split()) or "_" for token in sentence.tokens]


def sense_column(sentence: Sentence) -> list[str]:
    senses = ["-"] * len(sentence.tokens)
    for frame in sentence.frames:
        senses[frame.predicate.index] = (frame.predicate.roleset or UNKNOWN_SENSE).rpartition(".")[2]
    return senses


def format_sentence(sentence: Sentence) -> str:
    """Write word, tag, parse, sense, target, and a column for each frame."""
    syntax = tree_columns(tree_of(sentence), "S1")
    props = props_columns(len(sentence.tokens), sentence.frames)
    return format_columns([cell_words(sentence), *syntax, sense_column(sentence), *props])
