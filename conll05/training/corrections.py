"""What a user corrected in a model's drafts, and how much learning it gains.

A file does not say which of its labels were edited, so the model drafts its sentences again, and the two are compared.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from conll05._support.limits import MAX_TOKENS
from conll05._support.progress import log, progress
from conll05.core.frames import Frame, Piece
from conll05.core.roles import LATER_ROLES, is_propbank
from conll05.core.schemes import CLASSIC, PROPBANK, SCHEMES, in_scheme
from conll05.core.sentences import AnnotatedSentence
from conll05.corpora.own_files import pos_of_sentences
from conll05.corpora.predicates import annotated_sentences
from conll05.evaluation import evaluate
from conll05.formats.readers import read_file
from conll05.models.candidates import gold_pieces
from conll05.models.role_model import RoleModel
from conll05.scoring.bootstrap import Difference, f1_of, paired
from conll05.scoring.scorer import SentenceCounts
from conll05.text.language import is_foreign

_FOLDS = 5  # each model learns from four fifths of the sentences; more folds would only take longer
_SAMPLE, _CLEAR_MAJORITY = 200, 4  # sentences of each file, and the odds, that tell whose drafts they are
_FEWEST = 10  # different sentences, below which a bootstrap's interval means little


class Review(NamedTuple):
    """A user's sentence, and how it differs from the model's draft."""

    sentence: AnnotatedSentence
    has_other_verbs: bool  # a verb was added or taken away
    has_other_roles: bool
    counts: SentenceCounts  # the draft's right, excess and missed arguments

    @property
    def is_corrected(self) -> bool:
        return self.has_other_verbs or self.has_other_roles


def verbs_of(frames: Iterable[Frame]) -> set[int]:
    """Return the positions of the predicates that are verbs."""
    return {frame.predicate.index for frame in frames if frame.predicate.pos == "verb"}


def _pieces(frames: Iterable[Frame]) -> dict[int, list[Piece]]:
    return {frame.predicate.index: sorted(gold_pieces(frame)) for frame in frames}


def _would_be_labelled(sentence: AnnotatedSentence) -> bool:
    """Tell whether `label` looks for verbs in a sentence. If it does not, a draft with none says nothing."""
    return len(sentence.words) <= MAX_TOKENS and not is_foreign(sentence.words)


def reviewed(model: RoleModel, sentences: Sequence[AnnotatedSentence]) -> list[Review]:
    """Compare each sentence with the model's draft of it.

    A frame is unchanged if the model gives it, either unaided or when it is told the predicates, as it is in a list's
    items. A file of nouns alone leaves its verbs unmarked, so no verbs are looked for.
    """
    sentences = [sentence for sentence in sentences if sentence.frames or _would_be_labelled(sentence)]
    unaided = evaluate(model, sentences, "builtin", predicates="predicted")
    told = evaluate(model, sentences, "builtin")
    reviews = []
    for number, sentence in enumerate(sentences):
        found = unaided.predictions[number].frames
        drafts = _pieces(found), _pieces(told.predictions[number].frames)
        has_other_roles = any(
            all(pieces != draft.get(index) for draft in drafts) for index, pieces in _pieces(sentence.frames).items()
        )
        has_other_verbs = verbs_of(found) != verbs_of(sentence.frames)
        reviews.append(Review(sentence, has_other_verbs, has_other_roles, unaided.score.by_sentence[number]))
    return reviews


def scheme_of_drafts(paths: Sequence[str], encoding: str | None) -> str:
    """Tell which bundled model drafted some files of verbs: `label` uses today's PropBank for some formats.

    Its drafts have labels such as ARG0 or AM-PRP, and side with it nearly wherever the two models differ.
    """
    files = [path for path in paths if Path(path).is_file()]  # a pipe could not be read a second time
    written = [sentence for path in files for sentence in islice(read_file(path, encoding), _SAMPLE)]
    labels = {label for sentence in written for given in sentence.propositions for _, _, label in given.pieces}
    if not any(is_propbank(label) or label in LATER_ROLES for label in labels):
        return CLASSIC
    agreeing = {}
    for scheme in SCHEMES:
        sentences = [in_scheme(sentence, scheme) for sentence in annotated_sentences(written, scheme)]
        reviews = reviewed(RoleModel.load(scheme=scheme), [sentence for sentence in sentences if sentence.frames])
        agreeing[scheme] = {review.sentence.name for review in reviews if not review.has_other_roles}
    only_later, only_classic = agreeing[PROPBANK] - agreeing[CLASSIC], agreeing[CLASSIC] - agreeing[PROPBANK]
    if len(agreeing[PROPBANK]) <= len(reviews) / 2 or len(only_later) < _CLEAR_MAJORITY * len(only_classic):
        return CLASSIC
    log.info("These are drafts of the model of today's PropBank, so that one is adapted; --scheme 2005 takes the other")
    return PROPBANK


class Gain(NamedTuple):
    """F1 before and after adapting, with the predicates to find, and how many sentences got better and worse."""

    before: float
    after: float
    difference: Difference
    better: int
    worse: int


def cross_validated(reviews: Sequence[Review], learn: Callable[[Sequence[Review]], RoleModel]) -> Gain | None:
    """Score every sentence with a model that has learned from the other folds. None if there is too little to judge.

    The copies of a repeated sentence are held out together, and are one unit of the bootstrap.
    """
    units = {words: unit for unit, words in enumerate(dict.fromkeys(review.sentence.words for review in reviews))}
    if len(units) < _FEWEST or not any(review.is_corrected for review in reviews):
        return None
    pos = pos_of_sentences(review.sentence for review in reviews)
    before, after = np.zeros((2, len(units), len(SentenceCounts._fields)), int)
    for fold in progress(range(_FOLDS), "Cross-validating", total=_FOLDS, unit="fold"):
        held_out = [review for review in reviews if units[review.sentence.words] % _FOLDS == fold]
        model = learn([review for review in reviews if units[review.sentence.words] % _FOLDS != fold])
        result = evaluate(model, [review.sentence for review in held_out], "builtin", 1, "predicted", pos)
        for review, counts in zip(held_out, result.score.by_sentence, strict=True):
            before[units[review.sentence.words]] += review.counts
            after[units[review.sentence.words]] += counts
    mended = before[:, 1:].sum(axis=1) - after[:, 1:].sum(axis=1)  # the excess and missed arguments
    scores = (float(f1_of(counts.sum(axis=0))) for counts in (before, after))
    return Gain(next(scores), next(scores), paired(before, after), int(sum(mended > 0)), int(sum(mended < 0)))


def verdict(difference: Difference) -> str:
    """Say in plain words whether adapting helped, and what to do next."""
    if difference.low > 0:
        return "That is a real gain: use the adapted model for this kind of text."
    if difference.high < 0:
        return (
            "That is a loss: keep the model that you started from. Check that every sentence in the file is "
            "corrected, with all its verbs, and that like cases have like roles."
        )
    if difference.delta_f1 > 0:
        return (
            "That is no clear gain, as it may be chance. Correct as many sentences again and adapt on them all; "
            "until then, keep the model that you started from."
        )
    return (
        "That is no gain: keep the model that you started from. Adapting mends mistakes that recur, so look for one "
        "with `conll05 analyse` on your file, and correct ten more sentences that have it."
    )


def log_gain(reviews: Sequence[Review], gain: Gain | None) -> None:
    """Tell the user how many sentences were corrected, and whether learning them helps with other sentences."""
    corrected = sum(review.is_corrected for review in reviews)
    if not corrected:
        log.warning(
            "No sentence differs from the model's own draft, so there is nothing to learn and no gain. "
            "Correct the draft's mistakes, save it, and adapt again."
        )
        return
    log.info(f"{corrected:,} of {len(reviews):,} sentences differ from the model's own draft")
    if not gain:
        log.info(f"The gain is not measured, as that takes {_FEWEST} different sentences")
        return
    delta, low, high, _ = gain.difference
    log.info(
        f"F1 by {_FOLDS}-fold cross-validation on all {len(reviews):,} sentences: {gain.before:.1f} before, "
        f"{gain.after:.1f} after, a change of {delta:+.1f} (95% interval {low:+.1f} to {high:+.1f}). "
        f"{gain.better:,} got better and {gain.worse:,} worse."
    )
    say = log.info if low > 0 else log.warning
    say(verdict(gain.difference))
