"""Rated arguments, joined to our sentences, and the recipes that turn ratings into labels.

SPR1 (Reisinger et al. 2015) rates PropBank's arguments, and SPR2 (White et al. 2016) the English Web Treebank's.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from conll05._support.errors import check_choice
from conll05.core.frames import Frame, Span
from conll05.core.roles import REFERENCE
from conll05.core.sentences import AnnotatedSentence
from conll05.core.tree import read_tree
from conll05.corpora import load_corpus, store
from conll05.corpora.prepare import require
from conll05.features.context import Parse, Target
from conll05.features.lexicon import Lexicon
from conll05.features.pruning import candidate_for

CORPORA = ("spr1", "spr2")
LABELS = {
    "paper": "inapplicable or missing ratings count as 1; a mean of 4 or more is true",
    "jiant": "inapplicable ratings are dropped before the mean",
}
LOWEST, HIGHEST = 1, 5  # a rating runs from "very unlikely" to "very likely"
LIKELY = 4  # a mean of this or more makes the label true


class Rating(NamedTuple):
    """One annotator's answer to how likely it is that an argument has a property."""

    annotator: str
    response: int | None
    applicable: bool

    @property
    def value(self) -> int:
        """Return the response, with an inapplicable or missing one counted as the lowest."""
        return self.response if self.applicable and self.response else LOWEST


@dataclass(frozen=True)
class Pair:
    """A predicate and one of its arguments, with each property's ratings."""

    sentence: AnnotatedSentence
    verb: int
    spans: tuple[Span, ...]
    head: int
    ratings: dict[str, list[Rating]]

    def mean(self, name: str, labels: str = "paper") -> float:
        """Return a property's mean rating, by one of the recipes in `LABELS`."""
        ratings = self.ratings.get(name, [])
        if labels != "paper":
            ratings = [rating for rating in ratings if rating.applicable and rating.response]
        return sum(rating.value for rating in ratings) / len(ratings) if ratings else float(LOWEST)


Splits = dict[str, list[Pair]]  # train, dev and test


def property_names(pairs: Sequence[Pair]) -> list[str]:
    """Return every property that was rated, in the order of the columns of every array of labels."""
    return sorted({name for pair in pairs for name in pair.ratings})


def mean_ratings(pairs: Sequence[Pair], names: Sequence[str], labels: str = "paper") -> np.ndarray:
    """Return a row for each pair and a column for each property."""
    return np.array([[pair.mean(name, labels) for name in names] for pair in pairs]).reshape(len(pairs), len(names))


def gold_labels(pairs: Sequence[Pair], names: Sequence[str], labels: str = "paper") -> np.ndarray:
    """Return whether each pair (a row) has each property (a column)."""
    return mean_ratings(pairs, names, labels) >= LIKELY


def sentences_of(pairs: Sequence[Pair]) -> list[AnnotatedSentence]:
    """Return the pairs' sentences, each once."""
    return list({pair.sentence.name: pair.sentence for pair in pairs}.values())


def verbs_of(pairs: Sequence[Pair]) -> dict[str, list[int]]:
    """Return the positions of the rated predicates, in order, by the sentence's name."""
    verbs = defaultdict(set)
    for pair in pairs:
        verbs[pair.sentence.name].add(pair.verb)
    return {name: sorted(positions) for name, positions in verbs.items()}


def with_words(pairs: Sequence[Pair]) -> list[Pair]:
    """Return the pairs whose sentences have words. Much of SPR1 is in sentences whose words are licensed."""
    return [pair for pair in pairs if not pair.sentence.wordless]


def best_tree(sentence: AnnotatedSentence) -> str:
    """Return the gold tree, where there is one, or else Charniak's parse."""
    return sentence.trees.get("gold") or sentence.trees["charniak"]


def _ratings(record: dict) -> dict[str, list[Rating]]:
    return {name: [Rating(*rating) for rating in ratings] for name, ratings in record["ratings"].items()}


def _spr2() -> Iterator[tuple[str, Pair]]:
    sentences = {sentence.name: sentence for name in ("ewt-train", "ewt-dev", "ewt") for sentence in load_corpus(name)}
    for record in store.read_records(require("spr2")):
        sentence = sentences[record["sentence"]]
        spans = (tuple(record["span"]),)
        yield record["split"], Pair(sentence, record["verb"], spans, record["head"], _ratings(record))


def _propbank_sentences(training_sections_only: bool) -> list[AnnotatedSentence]:
    """Return the WSJ sentences at hand, with the keys by which SPR1 names their frames."""
    sentences = list(load_corpus("train"))
    if training_sections_only:
        return sentences
    sentences += [*load_corpus("wsj24"), *load_corpus("dev")]
    test_keys = store.read_records(require("spr1-section23"))
    for sentence, keys in zip(load_corpus("wsj"), test_keys, strict=True):
        sentences.append(replace(sentence, keys=tuple(keys)))
    if store.path_of("ptb22").exists():
        sentences += store.read_sentences("ptb22")
    return sentences


def _spans_of(frame: Frame, role: str) -> tuple[Span, ...] | None:
    """Return where the role's argument is or, failing that, a pronoun that refers to it."""
    for label in (role, REFERENCE + role):
        for argument in frame.arguments:
            if argument.role == label:
                return argument.spans
    return None


def _spr1(training_sections_only: bool) -> Iterator[tuple[str, Pair]]:
    frames = {
        key: (sentence, frame)
        for sentence in _propbank_sentences(training_sections_only)
        for key, frame in zip(sentence.keys, sentence.frames, strict=True)
    }
    lexicon = Lexicon()  # heads are found from tags alone
    for record in store.read_records(require("spr1")):
        if record["key"] not in frames:
            continue
        sentence, frame = frames[record["key"]]
        if spans := _spans_of(frame, record["role"]):
            verb = frame.predicate.index
            target = Target(Parse(read_tree(best_tree(sentence)), lexicon, wordless_passives=()), verb, "")
            head = candidate_for(target, *spans[0]).phrase.content
            yield record["split"], Pair(sentence, verb, spans, head, _ratings(record))


def load_pairs(corpus: str, training_sections_only: bool = False) -> Splits:
    """Return the train, dev and test pairs. SPR1 reaches as far as the data at hand does."""
    check_choice("proto-role corpus", corpus, CORPORA)
    splits: Splits = {"train": [], "dev": [], "test": []}
    rated = _spr2() if corpus == "spr2" else _spr1(training_sections_only)
    for split, pair in rated:
        splits[split].append(pair)
    return splits
