"""One instance for each candidate predicate: the candidate, a separator, then the sentence."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import torch

from conll05.core.frames import Span
from conll05.core.sentences import AnnotatedSentence
from conll05.core.spelling import treebank_words
from conll05.models.protoroles.data import Pair, sentences_of
from conll05.parsers import get_parser

OUTSIDE, INSIDE, END = range(3)  # IOE tags
IGNORED = -100  # the tag of padding, and of the words of a candidate that is no predicate


@dataclass
class Instance:
    """A sentence with one candidate predicate and, in training, its rated arguments."""

    words: Sequence[str]  # cut to the longest that is allowed
    verb: int
    is_predicate: bool = False
    arguments: list[Span] = field(default_factory=list)  # a head is a span of one word
    pairs: list[int] = field(default_factory=list)  # each argument's number among the pairs


def candidate_verbs(sentences: Sequence[AnnotatedSentence]) -> list[list[int]]:
    """Return each token tagged VB*. The tags are the built-in parser's, as the classic system's are."""
    parses = get_parser("builtin").parse([treebank_words(sentence.words) for sentence in sentences])
    return [[leaf.start for leaf in ranked[0][1].leaves() if leaf.label.startswith("VB")] for ranked in parses]


def gold_instances(pairs: Sequence[Pair], unit: str, longest: int, with_others: bool = False) -> list[Instance]:
    """Return the gold predicates and, if asked, the candidates that are none. What truncation cuts off is left out."""
    by_sentence: dict[str, dict[int, Instance]] = defaultdict(dict)
    for number, pair in enumerate(pairs):
        if pair.verb < longest:
            new = Instance(pair.sentence.words[:longest], pair.verb, True)
            instance = by_sentence[pair.sentence.name].setdefault(pair.verb, new)
            span = pair.spans[0] if unit == "spans" else (pair.head, pair.head + 1)
            if span[1] <= longest:
                instance.arguments.append(span)
                instance.pairs.append(number)
    sentences = sentences_of(pairs) if with_others else []
    for sentence, verbs in zip(sentences, candidate_verbs(sentences), strict=True):
        for verb in (verb for verb in verbs if verb < longest):
            by_sentence[sentence.name].setdefault(verb, Instance(sentence.words[:longest], verb))
    return [instance for instances in by_sentence.values() for instance in instances.values()]


def ioe_tags(spans: Sequence[Span], length: int) -> list[int]:
    """Return a tag for each word: END for the last of a span, INSIDE for its others, OUTSIDE for the rest."""
    tags = [OUTSIDE] * length
    for start, end in spans:
        tags[start:end] = [INSIDE] * (end - start - 1) + [END]
    return tags


class _Path(NamedTuple):
    """A way of tagging the words so far. Paths compare by score first."""

    score: float
    spans: list[Span]  # those that have ended
    start: int  # of the span that the next word would be in


def spans_of(log_probabilities: np.ndarray) -> list[Span]:
    """Return the spans of the likeliest IOE tags in which every run of I ends in an E, by Viterbi's algorithm."""
    closed, opened = _Path(0.0, [], 0), _Path(-np.inf, [], 0)  # the best with no span open, and with one
    for word, (outside, inside, end) in enumerate(log_probabilities.tolist()):
        best = max(opened, closed)
        stays_outside = _Path(closed.score + outside, closed.spans, word + 1)
        ends_span = _Path(best.score + end, [*best.spans, (best.start, word + 1)], word + 1)
        closed = max(stays_outside, ends_span)
        opened = _Path(best.score + inside, best.spans, best.start)
    return closed.spans


def encode(tokenizer: Any, instances: Sequence[Instance]) -> tuple[Any, torch.Tensor]:
    """Return the encoder's input, and the position of each word's first piece.

    Column 0 is the prepended candidate's.
    """
    candidates = [[instance.words[instance.verb]] for instance in instances]
    sentences = [list(instance.words) for instance in instances]
    encoded = tokenizer(
        candidates, sentences, is_split_into_words=True, padding=True, truncation="only_second", return_tensors="pt"
    )
    positions = np.zeros((len(instances), 1 + max(map(len, sentences))), np.int64)
    for row in range(len(instances)):
        pieces = list(enumerate(zip(encoded.sequence_ids(row), encoded.word_ids(row), strict=True)))
        for position, (part, word) in reversed(pieces):  # so that a word's first piece is written last
            if part is not None:  # part 0 is the candidate, and part 1 the sentence
                positions[row, part + word] = position
    return encoded, torch.from_numpy(positions)
