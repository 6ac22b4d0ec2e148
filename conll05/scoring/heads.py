"""The semantic score of CoNLL-2009 (Hajič et al. 2009), for files that mark arguments by their heads.

Each argument is a dependency from its predicate to its head word, and each roleset is one more. An argument is right
even if its predicate's sense is not. A predicate that only one file has counts against the score.

As in eval09.pl, senses are compared by their numbers alone: `sold.01` is right for `sell.01`.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice, zip_longest
from pathlib import Path

from conll05._support.errors import InputError
from conll05._support.files import StrPath, read_lines
from conll05._support.progress import log
from conll05.core.roles import LATER_ROLES, from_propbank
from conll05.formats.heads import HeadFrame, HeadSentence, format_name, read_sentences
from conll05.scoring.scorer import Counts


def marks_heads(source: object, encoding: str | None = None) -> bool:
    """Tell whether something to be scored is a file of CoNLL-U or CoNLL-2009."""
    if not (isinstance(source, str | Path) and Path(source).is_file()):
        return False
    first = next(read_sentences(islice(read_lines(source, encoding), 200)), None)
    return bool(first and (first.declared or format_name(first.rows)))


def _pairs(gold: StrPath, predicted: StrPath, encoding: str | None) -> list[tuple[HeadSentence, HeadSentence]]:
    for path, other in ((gold, predicted), (predicted, gold)):
        if not marks_heads(path, encoding):
            remedy = "`conll05 label --format conllu` writes heads"
            raise InputError(f"{other} marks heads, and this does not, so they cannot be compared; {remedy}", path)
    pairs = list(zip_longest(*(read_sentences(read_lines(path, encoding), path) for path in (gold, predicted))))
    for number, (truth, guess) in enumerate(pairs, 1):
        if not (truth and guess):
            raise InputError(
                f"it ends after {number - 1} sentence(s), but the other goes on", predicted if truth else gold
            )
        if truth.tokens() != guess.tokens():
            raise InputError(f"sentence {number} has other words than in {gold}", predicted, guess.line)
    return [(truth, guess) for truth, guess in pairs if truth.is_annotated]


def _sense(roleset: str) -> str:
    """Return what is compared of a roleset: `sell.01`, `sold.1` and `01` all give 1, and `take.LV` gives LV."""
    sense = roleset.rpartition(".")[2]
    return str(int(sense)) if sense.isdecimal() else sense


def _has_arguments(sentences: Iterable[dict[int, HeadFrame]]) -> bool:
    return any(frame.roles for frames in sentences for frame in frames.values())


def score_heads(gold: StrPath, predicted: StrPath, encoding: str | None = None) -> dict[str, Counts]:
    """Return the counts of `arguments`, of `senses`, of the two `together`, and then of each role."""
    pairs = [(truth.frames(), guess.frames()) for truth, guess in _pairs(gold, predicted, encoding)]
    if not _has_arguments(truth for truth, _ in pairs):
        raise InputError(
            "no argument was found in this gold file, so there is nothing to score. Give the gold file first, with a "
            "roleset column and then a column of roles for each predicate, or with UP:PRED and UP:ARGHEADS",
            gold,
        )
    if not _has_arguments(guess for _, guess in pairs):
        log.warning(f"Warning: {predicted} has no arguments, so their F1 is 0")
    has_later_roles = any(
        role in LATER_ROLES for truth, _ in pairs for frame in truth.values() for role in frame.roles.values()
    )
    senses, by_role = Counts(), defaultdict[str, Counts](Counts)
    for pair in pairs:
        senses.add_sets(*({(index, _sense(frame.roleset)) for index, frame in side.items()} for side in pair))
        wanted, given = (
            {
                (role if has_later_roles else from_propbank(role), index, head)
                for index, frame in side.items()
                for head, role in frame.roles.items()
            }
            for side in pair
        )
        for role in {role for role, _, _ in wanted | given}:
            by_role[role].add_sets(*({item for item in side if item[0] == role} for side in (wanted, given)))
    arguments = sum(by_role.values(), Counts())
    return {"arguments": arguments, "senses": senses, "together": arguments + senses, **dict(sorted(by_role.items()))}
