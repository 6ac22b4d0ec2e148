"""The official measure of CoNLL-2005 (Carreras and Màrquez 2005), as srl-eval.pl computes it. Its rules are:

1. A gold proposition pairs with the prediction at its target's position, unless their lemmas differ (`_paired`).
2. An argument is all its pieces together: a C-X extends the latest X (`_roles_by_spans`).
3. An argument is correct when its pieces and its role are. Any other is excess if predicted, and missed if gold. So
   one with a wrong role or boundary is both (`_counts_by_role`).
4. The verb is scored in a row of its own, and left out of the totals (`_is_argument`).
5. A proposition is perfect when nothing is excess and nothing is missed (`Score.add`).
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from conll05._support.files import StrPath
from conll05.core.frames import Frame, Piece, Span, join_pieces
from conll05.core.roles import VERB
from conll05.core.sentences import AnnotatedSentence
from conll05.scoring.alignment import aligned, read_side

NONE = "-NONE-"  # the role of spans that one side does not have as an argument
Gold = StrPath | Sequence[AnnotatedSentence]  # a file, or what `load_corpus` gives
Confusion = Counter[tuple[str, str]]  # how often spans with a gold role were given a predicted role


def percent(part: float, whole: float) -> float:
    """Return a share in percent. A share of nothing is 0, as in the official script."""
    return 100 * part / whole if whole else 0.0


@dataclass
class Counts:
    """How many things were rightly predicted, wrongly predicted (excess), and gold but not predicted (missed)."""

    correct: int = 0
    excess: int = 0
    missed: int = 0

    @property
    def precision(self) -> float:
        """The percentage of predictions that are correct."""
        return percent(self.correct, self.correct + self.excess)

    @property
    def recall(self) -> float:
        """The percentage of the gold that was predicted."""
        return percent(self.correct, self.correct + self.missed)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall, from 0 to 100."""
        return percent(2 * self.correct, 2 * self.correct + self.excess + self.missed)

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.correct + other.correct, self.excess + other.excess, self.missed + other.missed)

    def add_sets(self, gold: set[Any], predicted: set[Any]) -> None:
        """Count what the two sets share as correct, and the rest as excess or missed."""
        self.correct += len(gold & predicted)
        self.excess += len(predicted - gold)
        self.missed += len(gold - predicted)

    def to_json(self) -> dict[str, float]:
        """Return the three counts and the three percentages."""
        return {**vars(self), "precision": self.precision, "recall": self.recall, "f1": self.f1}


class SentenceCounts(NamedTuple):
    """One sentence's arguments. The bootstrap resamples these, and so need not score again."""

    correct: int
    excess: int
    missed: int


def _named(frame: Frame) -> str:
    verb = frame.predicate
    return repr(verb.lemma) if verb.lemma else f"the verb at word {verb.index + 1}"


def _paired(
    gold: Sequence[Frame], predicted: Sequence[Frame], warnings: list[str]
) -> Iterator[tuple[Frame, Frame | None]]:
    """Yield each gold proposition with its prediction, or with None. Whatever fails to pair adds to `warnings`."""
    guesses = {frame.predicate.index: frame for frame in predicted}
    for frame in gold:
        lemma, guess = frame.predicate.lemma, guesses.pop(frame.predicate.index, None)
        if guess is None:
            warnings.append(f"no prediction for {_named(frame)}; its arguments count as missed")
        elif lemma and guess.predicate.lemma not in (lemma, ""):  # BIO and AllenNLP give no lemmas
            warnings.append(f"{lemma!r} is predicted as {guess.predicate.lemma!r}; its arguments count as missed")
            guess = None
        yield frame, guess
    warnings += [f"{_named(guess)} is not a gold proposition, and is ignored" for guess in guesses.values()]


def _paired_strictly(gold: Sequence[Frame], predicted: Sequence[Frame]) -> Iterator[tuple[Frame | None, Frame | None]]:
    """Pair propositions by their positions alone. A predicted one with no gold one is paired with None."""
    truths, guesses = ({frame.predicate.index: frame for frame in side} for side in (gold, predicted))
    return ((truths.get(index), guesses.get(index)) for index in sorted(truths | guesses))


def _nested(pieces: Sequence[Piece]) -> dict[Span, tuple[Span, ...]]:
    """Return the spans directly inside each piece that has any. Our frames never nest, but others' files may."""
    inside: dict[Span, tuple[Span, ...]] = {}
    if any(start < end for (_, end, _), (start, _, _) in pairwise(pieces)):
        around: list[Span] = []
        for start, end, _ in sorted(pieces, key=lambda piece: (piece[0], -piece[1])):
            around = [(first, last) for first, last in around if end <= last]
            if around:
                inside[around[-1]] = (*inside.get(around[-1], ()), (start, end))
            around.append((start, end))
    return inside


def _roles_by_spans(frame: Frame | None) -> dict[tuple[Span, ...], str]:
    """Return each argument's role by its spans. Going by the pieces makes a frame score as it would from a file.

    To srl-eval.pl, brackets inside an argument are among its pieces, as well as being arguments themselves.
    """
    pieces = frame.pieces() if frame else []
    inside = _nested(pieces)
    return {(*spans, *inside.get(spans[0], ())): role for role, spans in join_pieces(pieces)}


def _confusion(gold: Frame | None, predicted: Frame | None) -> Confusion:
    """Match the two sides' arguments by their spans alone."""
    wanted, given = _roles_by_spans(gold), _roles_by_spans(predicted)
    return Counter((wanted.get(spans, NONE), given.get(spans, NONE)) for spans in wanted | given)


def _counts_by_role(confusion: Confusion) -> dict[str, Counts]:
    counts: dict[str, Counts] = defaultdict(Counts)
    for (truth, label), number in confusion.items():
        if truth == label:
            counts[truth].correct += number
        else:
            counts[truth].missed += number
            counts[label].excess += number
    return counts


def _is_argument(role: str) -> bool:
    return role not in (NONE, VERB)


def arguments_of(frame: Frame | None) -> set[tuple[str, tuple[Span, ...]]]:
    """Return the role and the spans of each argument that counts. Every analysis counts arguments by this."""
    return {(role, spans) for spans, role in _roles_by_spans(frame).items() if _is_argument(role)}


def oracle(gold: Iterable[Sequence[Frame]], systems: Sequence[Iterable[Sequence[Frame]]]) -> Counts:
    """Score the best choice among some systems' arguments: each right one that any proposed, and nothing else."""
    counts = Counts()
    for truth, *predictions in zip(gold, *systems, strict=True):
        for pairs in zip(*(_paired(truth, frames, []) for frames in predictions), strict=True):
            wanted = arguments_of(pairs[0][0])
            counts.add_sets(wanted, wanted & set().union(*(arguments_of(guess) for _, guess in pairs)))
    return counts


def _total(confusion: Confusion) -> Counts:
    return sum((counts for role, counts in _counts_by_role(confusion).items() if _is_argument(role)), Counts())


@dataclass
class Score:
    """The score of some sentences. Every F1 follows from the confusion matrix, and two scores can be added."""

    confusion: Confusion = field(default_factory=Counter)
    by_sentence: list[SentenceCounts] = field(default_factory=list)
    propositions: int = 0
    perfect: int = 0  # propositions with no mistake
    warnings: list[str] = field(default_factory=list)

    def add(self, gold: Sequence[Frame], predicted: Sequence[Frame], strict: bool = False) -> None:
        """Score one more sentence. If `strict`, a spurious predicate's arguments are excess, and not ignored."""
        sentence = Counts()
        warnings: list[str] = []
        for frame, guess in _paired_strictly(gold, predicted) if strict else _paired(gold, predicted, warnings):
            confusion = _confusion(frame, guess)
            counts = _total(confusion)
            self.confusion.update(confusion)
            self.propositions += 1
            if counts.excess == 0 and counts.missed == 0:
                self.perfect += 1
            sentence += counts
        self.by_sentence.append(SentenceCounts(sentence.correct, sentence.excess, sentence.missed))
        self.warnings += [f"sentence {len(self.by_sentence)}: {warning}" for warning in warnings]

    def __add__(self, other: "Score") -> "Score":
        return Score(**{name: value + getattr(other, name) for name, value in vars(self).items()})

    @property
    def roles(self) -> dict[str, Counts]:
        """Each role's counts, in alphabetical order."""
        return {role: counts for role, counts in sorted(_counts_by_role(self.confusion).items()) if _is_argument(role)}

    @property
    def verb(self) -> Counts:
        """The verb's own row. A verb is wrong when, say, its particle is left out."""
        return _counts_by_role(self.confusion)[VERB]

    @property
    def overall(self) -> Counts:
        """All roles together. Its `f1` is the figure that papers report."""
        return _total(self.confusion)

    @property
    def unlabelled(self) -> Counts:
        """Boundaries alone: an argument with the right spans is correct, whatever its role."""
        counts = Counts()
        for (truth, label), number in self.confusion.items():
            if _is_argument(truth) and _is_argument(label):
                counts.correct += number
            elif _is_argument(label):
                counts.excess += number
            elif _is_argument(truth):
                counts.missed += number
        return counts

    @property
    def labelling_accuracy(self) -> float:
        """Of the arguments with the right boundaries, the share with the right role."""
        return percent(self.overall.correct, self.unlabelled.correct)

    def to_json(self) -> dict[str, Any]:
        """Return what `conll05 score --json` prints."""
        confusion: dict[str, dict[str, int]] = defaultdict(dict)
        for (truth, label), number in sorted(self.confusion.items()):
            confusion[truth][label] = number
        return {
            "sentences": len(self.by_sentence),
            "propositions": self.propositions,
            "perfect": percent(self.perfect, self.propositions),
            "overall": self.overall.to_json(),
            "roles": {role: counts.to_json() for role, counts in self.roles.items()},
            "verb": self.verb.to_json(),
            "unlabelled": {**self.unlabelled.to_json(), "labelling_accuracy": self.labelling_accuracy},
            "confusion": dict(confusion),
        }


def score(gold: Iterable[Sequence[Frame]], predicted: Iterable[Sequence[Frame]]) -> Score:
    """Score the frames of each sentence."""
    result = Score()
    for wanted, given in zip(gold, predicted, strict=True):
        result.add(wanted, given)
    return result


def score_each(gold: Gold, files: Iterable[StrPath], encoding: str | None = None, strict: bool = False) -> list[Score]:
    """Score several files against the same gold, which is read once."""
    truth, scores = read_side(gold, encoding), []
    for file in files:
        result = Score()
        for wanted, given in aligned(truth, read_side(file, encoding), strict):
            result.add(wanted, given, strict)
        scores.append(result)
    return scores


def score_files(gold: Gold, predicted: StrPath, encoding: str | None = None, strict: bool = False) -> Score:
    """Score a file, in any format that we read, as `conll05 score` does."""
    return score_each(gold, [predicted], encoding, strict)[0]
