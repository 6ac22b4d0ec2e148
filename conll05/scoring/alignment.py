"""Lining up a gold file's sentences with a predicted file's, whatever their formats."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from conll05._support.errors import InputError
from conll05._support.files import StrPath
from conll05._support.progress import log
from conll05.core.frames import Argument, Frame, Predicate, join_pieces
from conll05.core.roles import LATER_ROLES, VERB, from_propbank, is_propbank, to_propbank
from conll05.core.sentences import AnnotatedSentence
from conll05.core.spelling import NO_WORD, treebank_words
from conll05.formats.conll2012 import plain_word
from conll05.formats.readers import read_file
from conll05.formats.role_slips import unknown_roles
from conll05.formats.written import Proposition, WrittenSentence

_QUOTATION_MARKS = {"``": '"', "''": '"', "`": "'"}


class Side(NamedTuple):
    """The gold sentences or the predicted ones, and what to call them in a message."""

    name: str
    sentences: Sequence[WrittenSentence]

    def labels(self) -> set[str]:
        propositions = (proposition for sentence in self.sentences for proposition in sentence.propositions)
        return {label for proposition in propositions for _, _, label in proposition.pieces}

    def has_arguments(self) -> bool:
        return not self.labels() <= {VERB, f"C-{VERB}"}


def _as_written(sentence: AnnotatedSentence) -> WrittenSentence:
    propositions = [
        Proposition(frame.predicate.index, frame.predicate.lemma, None, frame.pieces(), frame.predicate.pos)
        for frame in sentence.frames
    ]
    return WrittenSentence(None, 0, len(sentence.words), None if sentence.wordless else sentence.words, propositions)


def read_side(source: StrPath | Sequence[AnnotatedSentence], encoding: str | None) -> Side:
    """Read a file, or take a corpus, and warn of faults and unknown roles in it."""
    if isinstance(source, str | Path):
        side = Side(str(source), list(read_file(source, encoding)))
    else:
        side = Side("the gold set", list(map(_as_written, source)))
    for fault in (fault for sentence in side.sentences for fault in sentence.faults):
        log.warning(f"Warning: {fault}")
    for sentence in (sentence for sentence in side.sentences if sentence.is_typed):
        labels = (label for proposition in sentence.propositions for _, _, label in proposition.pieces)
        for slip in unknown_roles(labels, (), side.name, sentence.line, encoding):
            log.warning(f"Warning: {slip}")
    return side


def _warn_if_empty(predicted: Side) -> None:
    if not any(sentence.propositions for sentence in predicted.sentences):
        log.warning(f"Warning: {predicted.name} has no propositions, so every figure is 0")
    elif not predicted.has_arguments():
        log.warning(f"Warning: {predicted.name} has no arguments, so F1 is 0")


def _spelling(word: str) -> str:
    """Return what stays of a word however a tool spells its brackets, quotation marks and capitals."""
    (spelt,) = treebank_words([plain_word(word)])
    return _QUOTATION_MARKS.get(spelt, spelt.casefold())


def _difference(gold: WrittenSentence, predicted: WrittenSentence) -> str | None:
    """Say how the prediction shows itself to be of another sentence, if it does."""
    if gold.is_placeholder or predicted.is_placeholder:
        return None
    if gold.length != predicted.length:
        return f"has {predicted.length} tokens, but {gold.length}"
    for number, (wanted, given) in enumerate(zip(gold.words or (), predicted.words or (), strict=False), 1):
        if wanted != given and NO_WORD not in (wanted, given) and _spelling(wanted) != _spelling(given):
            return f"has {given[:40]!r} as word {number}, but {wanted[:40]!r}"
    return None


def _may_be_the_same(whole: WrittenSentence, listed: WrittenSentence) -> bool:
    """Tell whether two sentences may be one. Without words, an equal length is not enough: they must share a verb."""
    if whole.words and listed.words and not (whole.is_placeholder or listed.is_placeholder):
        return not _difference(whole, listed)
    positions = [{proposition.position for proposition in sentence.propositions} for sentence in (whole, listed)]
    is_verbless_by_chance = positions[1] and not positions[0]
    has_other_verbs = listed.words is None and all(positions) and positions[0].isdisjoint(positions[1])
    return not (is_verbless_by_chance or has_other_verbs or _difference(whole, listed))


def _places(listed: Sequence[WrittenSentence], whole: Sequence[WrittenSentence]) -> list[int] | None:
    """Return where each sentence of a file that omits the verbless is in a longer file, or None if it is no such file.

    BIO omits them, and so does whatever was made from BIO files, such as their combination.
    """
    places: list[int] = []
    for place, sentence in enumerate(whole):
        if len(places) < len(listed) and _may_be_the_same(sentence, listed[len(places)]):
            places.append(place)
    if len(places) < len(listed) or any(later.propositions for later in whole[places[-1] + 1 :]):
        return None  # it has other sentences, or was cut short
    omitted = [whole[place] for place in set(range(len(whole))) - set(places)]
    return places if listed[0].may_omit_verbless or not all(sentence.propositions for sentence in omitted) else None


def _predictions_in_place(gold: Side, predicted: Side) -> Sequence[WrittenSentence]:
    """Make up for the sentences that either file omits as verbless."""
    truth, guesses = gold.sentences, predicted.sentences
    if len(guesses) < len(truth) and (places := _places(guesses, truth)):
        found = dict(zip(places, guesses, strict=True))
        return [found.get(place) or replace(sentence, propositions=[]) for place, sentence in enumerate(truth)]
    if len(truth) < len(guesses) and (places := _places(truth, guesses)):
        if ignored := sum(len(guesses[place].propositions) for place in set(range(len(guesses))) - set(places)):
            log.warning(f"Warning: {ignored} proposition(s) are in sentences that {gold.name} lacks, and are ignored")
        return [guesses[place] for place in places]
    return guesses


def _frames(sentence: WrittenSentence, names: dict[str, str]) -> list[Frame]:
    """Make frames in which the verb is one more argument. So a column with two V's has two, as in srl-eval.pl."""
    frames = []
    for proposition in sentence.propositions:
        groups = join_pieces((start, end, names.get(label, label)) for start, end, label in proposition.pieces)
        arguments = tuple(Argument(role, spans) for role, spans in groups)
        predicate = Predicate(proposition.position, proposition.lemma, pos=proposition.pos or "verb")
        frames.append(Frame(predicate, arguments))
    return frames


def common_names(sides: Sequence[Side]) -> dict[str, str]:
    """Return the labels to respell: none, unless ARG0 meets A0, or a later role such as AM-PRP meets 2005's AM-PNC.

    Then each takes the nearest name that 2005 has.
    """
    labels = set().union(*(side.labels() for side in sides))
    later = {label for label in labels if is_propbank(label)}
    has_2005 = any("AM-PNC" in own and own.isdisjoint(LATER_ROLES) for own in map(Side.labels, sides))
    mixes_schemes = has_2005 and not labels.isdisjoint(LATER_ROLES)
    if not mixes_schemes and (not later or all(to_propbank(label) == label for label in labels - later)):
        return {}
    return {label: from_propbank(label) for label in labels}


def aligned(
    gold: Side, predicted: Side, strict: bool = False, names: dict[str, str] | None = None
) -> Iterator[tuple[list[Frame], list[Frame]]]:
    """Yield each gold sentence's frames, with those predicted for it.

    If `strict`, a predicted sentence that the gold omits as verbless counts too, against no frames.
    """
    for side in (gold, predicted):
        if not side.sentences:
            raise InputError("it ends after 0 sentences, so there is nothing to score", side.name)
    if not gold.has_arguments():
        cause = "no argument was found in the gold sentences, so there is nothing to score"
        raise InputError(f"{cause}; give the gold file first, with its columns of roles", gold.name)
    _warn_if_empty(predicted)
    names = common_names([gold, predicted]) if names is None else names
    if strict and len(gold.sentences) < len(predicted.sentences):
        gold = gold._replace(sentences=_predictions_in_place(predicted, gold))
    guesses = _predictions_in_place(gold, predicted)
    for number, (wanted, given) in enumerate(zip(gold.sentences, guesses, strict=False), 1):
        if difference := _difference(wanted, given):
            raise given.error(f"sentence {number} {difference} in {gold.name}; both must have the same tokens in order")
        yield _frames(wanted, names), _frames(given, names)
    if len(guesses) < len(gold.sentences):
        raise InputError(f"it ends after {len(guesses)} sentence(s), but {gold.name} goes on", predicted.name)
    if extra := len(guesses) - len(gold.sentences):
        log.warning(f"Warning: {gold.name} ends first, so the last {extra} sentence(s) of {predicted.name} are ignored")


def side_by_side(sides: Sequence[Side]) -> Iterator[tuple[WrittenSentence, ...]]:
    """Yield each sentence as each of several files has it. None is the gold one, so all must have every sentence."""
    for side in sides:
        if not side.sentences:
            raise InputError("it has no sentences", side.name)
        _warn_if_empty(side)
    fullest = max(sides, key=lambda side: len(side.sentences))
    in_place = [_predictions_in_place(fullest, side) for side in sides]
    for number, versions in enumerate(zip(*in_place, strict=False), 1):
        for (side, one), (_, other) in combinations(zip(sides, versions, strict=True), 2):
            if difference := _difference(one, other):
                raise other.error(f"sentence {number} {difference} in {side.name}; all must have the same tokens")
        yield versions
    for side, sentences in zip(sides, in_place, strict=True):
        if len(sentences) < len(fullest.sentences):
            raise InputError(f"it ends after {len(sentences)} sentence(s), but {fullest.name} goes on", side.name)
