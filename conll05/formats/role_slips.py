"""Finding a misspelt role in a user's file, and its line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from conll05._support.errors import InputError
from conll05._support.files import StrPath, read_lines
from conll05.core.roles import CORE, MEANINGS, VERB, respelt, role_of, to_propbank
from conll05.core.sentences import AnnotatedSentence

_SLIPS_OF_2005 = ("AM", "AM-TM")  # the shared task's own files have these


def _line_with(role: str, path: StrPath, first: int, encoding: str | None) -> int:
    """Return the first line that has the role, from a sentence's `first` on. A pipe cannot be read again."""
    spelt = re.compile(rf"[-(\[\"|] ?({re.escape(role)}|{re.escape(to_propbank(role))})(?!\w)")
    lines = islice(enumerate(read_lines(path, encoding), 1), first - 1, None) if Path(path).is_file() else ()
    return next((number for number, text in lines if spelt.search(text)), first)


def unknown_roles(
    labels: Iterable[str], own: Sequence[str], path: StrPath, first_line: int, encoding: str | None
) -> Iterator[InputError]:
    """Yield a fault for each of one sentence's roles that is neither PropBank's nor among the user's `own`."""
    known = [*sorted(CORE), *MEANINGS, *own]
    roles = {role_of(respelt(label)).removesuffix("-DSP") for label in labels}
    for role in sorted(roles - {*known, *_SLIPS_OF_2005, VERB}):
        likely = "".join(f"; did you mean {close}?" for close in get_close_matches(role.upper(), known, 1, 0.5))
        line = _line_with(role, path, first_line, encoding)
        yield InputError(f"{role} is not a known role{likely or '.'}", path, line)


def role_slips(
    sentences: Iterable[AnnotatedSentence], own: Sequence[str], encoding: str | None
) -> Iterator[InputError]:
    """Yield the unknown roles of a file's sentences, whose names give their places."""
    for sentence in sentences:
        path, _, line = sentence.name.rpartition(":")
        labels = (argument.role for frame in sentence.frames for argument in frame.arguments)
        yield from unknown_roles(labels, own, path, int(line), encoding)
