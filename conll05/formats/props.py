"""The props format of CoNLL-2005: a column of target verbs, then a column of arguments for each target.

A target is a lemma. We mark a noun's with -n and an adjective's with -j, as PropBank does.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from conll05._support.errors import InputError
from conll05.core.frames import Frame, Piece, Predicate
from conll05.core.schemes import marked_lemma, split_mark
from conll05.formats.columns import Block, Column, format_columns, is_bracketed, start_end_column
from conll05.formats.written import Proposition, WrittenSentence

NO_TARGET = "-"


def target_column(columns: Sequence[Column]) -> int:
    """Find the targets: the last column with no brackets, as only arguments follow. In props, it is the first."""
    return max(i for i, column in enumerate(columns) if i == 0 or not is_bracketed(column))


def argument_pieces(block: Block, column: Column) -> list[Piece]:
    """Return a column's pieces, outer ones first. Of two around the same words, srl-eval.pl keeps the inner one."""
    labels: dict[tuple[int, int], str] = {}
    for start, end, label in block.pieces(column):
        labels.setdefault((start, end), label)
    return [(start, end, labels[start, end]) for start, end in sorted(labels, key=lambda span: (span[0], -span[1]))]


def read_propositions(
    block: Block, targets: Column, arguments: Sequence[Column], senses: Column | None = None
) -> list[Proposition]:
    """Give each target the next column of arguments. If the columns run out, it has none."""
    propositions: list[Proposition] = []
    for index, target in enumerate(targets):
        if target != NO_TARGET:
            lemma, pos = split_mark(target)
            number = len(propositions)
            pieces = argument_pieces(block, arguments[number]) if number < len(arguments) else []
            roleset = f"{lemma}.{senses[index]}" if senses and senses[index].isdigit() else None
            propositions.append(Proposition(index, lemma, roleset, pieces, pos))
    return propositions


def miscounted(block: Block, targets: int, arguments: Sequence[Column]) -> list[InputError]:
    """Return the fault of too few or too many columns, if any. AllenNLP's spare column of bare stars is none."""
    spare_cells = {cell for column in arguments[targets:] for cell in column}
    if len(arguments) >= targets and spare_cells <= {"*"}:
        return []
    return [block.error(f"the sentence has {targets} target verb(s) but {len(arguments)} argument column(s)")]


def read_sentence(block: Block) -> WrittenSentence:
    """Read one sentence of a props file, which has no words."""
    (targets, *arguments), ragged = block.padded_columns()
    propositions = read_propositions(block, targets, arguments)
    faults = (*ragged, *miscounted(block, len(propositions), arguments))
    return WrittenSentence(block.path, block.line, len(targets), None, propositions, faults=faults)


def read_frames(
    block: Block, targets: Column, arguments: Sequence[Column], senses: Column | None = None
) -> tuple[Frame, ...]:
    """Return the frames of the shared task's own files, as they stand: gold data breaks the decoder's constraints."""
    return tuple(proposition.frame() for proposition in read_propositions(block, targets, arguments, senses))


def target_cell(predicate: Predicate) -> str:
    """Return a predicate's marked lemma as a cell, which can be neither empty nor a bare "-", and holds no space."""
    lemma = "_".join(predicate.lemma.split()).strip(NO_TARGET) or "_"
    return marked_lemma(replace(predicate, lemma=lemma))


def props_columns(length: int, frames: Iterable[Frame]) -> list[list[str]]:
    """Return the column of targets, and then each one's arguments."""
    columns = [[NO_TARGET] * length]
    for frame in sorted(frames, key=lambda frame: frame.predicate.index):
        columns[0][frame.predicate.index] = target_cell(frame.predicate)
        columns.append(start_end_column(frame.pieces(), length))
    return columns


def format_props(length: int, frames: Iterable[Frame]) -> str:
    """Write one sentence. If it has no tokens, it still gets a line to keep its place."""
    return format_columns(props_columns(max(length, 1), frames))
