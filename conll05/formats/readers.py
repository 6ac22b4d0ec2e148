"""The one way in for annotated files, behind scoring, training, evaluating and `label --input conll05`.

A file's content tells its format, whatever its name. Reading has two steps, so that workers can take the second:
`split_sentences` cuts the lines into sentences, and `read_sentence` makes sense of one.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice, tee
from math import inf
from pathlib import Path

from conll05._support.errors import InputError
from conll05._support.files import StrPath, read_lines
from conll05._support.limits import MAX_TOKENS
from conll05._support.overwriting import visible_files
from conll05._support.progress import log
from conll05.formats import bio, conll2005, conll2012, heads, inline, json_sentences, props, refusals
from conll05.formats.columns import Block, read_blocks
from conll05.formats.written import WrittenSentence

Unread = Block | bio.Lines | inline.Lines | json_sentences.JsonText
_OPENING_LINES = 4  # an indented JSON list shows its first key on its third line
_LINES_TO_A_BRACKET = 200  # a file in brackets may open with comments, and with sentences that have no verb


def _checked(blocks: Iterator[Block]) -> Iterator[Block]:
    """Give a file of another task's columns one refusal, and not one for each sentence."""
    for first in islice(blocks, 1):
        if name := heads.format_name(first.rows):
            remedy = f"`score` takes two such files, and `label` a .conllu; here, give {refusals.READABLE}"
            raise first.error(f"this is {name}, which marks the heads of arguments and not their spans; {remedy}")
        yield from chain([first], blocks)


def split_sentences(lines: Iterable[str], path: StrPath | None = None, longest: float = MAX_TOKENS) -> Iterator[Unread]:
    """Yield each sentence's part of a file. One of more lines than `longest` will be refused when it is read."""
    ahead, lines = tee(lines)
    first_lines = list(islice(dropwhile(str.isspace, ahead), _LINES_TO_A_BRACKET))
    opening = "".join(first_lines[:_OPENING_LINES])
    if json_sentences.is_json(opening):
        return json_sentences.split_sentences(lines, path)
    if bio.is_bio(opening.partition("\n")[0]):
        return bio.split_sentences(lines, path)
    if inline.is_inline(first_lines):
        return inline.split_sentences(lines, path)
    if opening and all(map(bio.is_untagged, filter(str.strip, opening.splitlines()))):
        return bio.split_sentences(lines, path, has_tags=False)
    refusals.check_opening(opening, path)
    return _checked(read_blocks(lines, path, longest))


def read_sentence(unread: Unread) -> WrittenSentence:
    if isinstance(unread, json_sentences.JsonText):
        return json_sentences.read_sentence(unread)
    if isinstance(unread, bio.Lines):
        return bio.read_sentence(unread)
    if isinstance(unread, inline.Lines):
        return inline.read_sentence(unread)
    if conll2012.is_conll2012(unread):
        return conll2012.read_sentence(unread)
    if bio.tag_columns(unread):
        return bio.read_columns(unread)
    columns, _ = unread.padded_columns()
    is_props = props.target_column(columns) == 0
    return props.read_sentence(unread) if is_props else conll2005.read_sentence(unread)


def read_file(path: StrPath, encoding: str | None = None) -> Iterator[WrittenSentence]:
    """Yield a file's or a folder's sentences, however long: our output keeps the place of one too long to label."""
    for file in column_files(Path(path)) if Path(path).is_dir() else [path]:
        yield from map(read_sentence, split_sentences(read_lines(file, encoding), file, longest=inf))


# What differs between one document's files: .gold_conll, .v4_auto_conll, .gold_parse_conll, .conll.gz
_EDITION = re.compile(r"(\.(v\d+_)?(gold|auto)\w*_conll)?(\.gz)?$")


def _named_conll(folder: Path) -> list[Path]:
    return [file for file in visible_files(folder) if file.name.endswith(("conll", "conll.gz"))]


def could_be_read(path: StrPath) -> bool:
    """Tell whether a path is a file, or a folder with a corpus in it."""
    return Path(path).is_file() or bool(_named_conll(Path(path)))


def column_files(folder: Path) -> list[Path]:
    """Return the files under a folder whose names end in `conll`, one for each document, but for hidden ones."""
    found = _named_conll(folder)
    if not found:
        raise InputError("no sentences were found: no file in the folder has a name that ends in conll", folder)
    chosen: dict[str, Path] = {}
    for file in sorted(found, key=lambda file: "auto" in file.name.removesuffix(".gz").rpartition(".")[2]):
        chosen.setdefault(_EDITION.sub("", str(file), count=1), file)
    if twins := len(found) - len(chosen):
        log.warning(f"{folder}: {twins} file(s) repeat a document and are passed over; gold is taken before auto")
    return sorted(chosen.values())
