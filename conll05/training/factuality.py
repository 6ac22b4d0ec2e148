"""Training the factuality model on UDS It-Happened, from words alone: the built-in parser gives the trees."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from conll05.core.sentences import AnnotatedSentence
from conll05.corpora import store
from conll05.corpora.prepare import require
from conll05.events.atoms import FACTUALITY_ATOMS
from conll05.events.factuality import FactualityModel
from conll05.events.mentions import EventMention, mention_of
from conll05.features.context import Parse, Target
from conll05.features.lexicon import bundled_lexicon
from conll05.features.templates import FACTUALITY, Template
from conll05.features.vectorise import FeatureIndex, to_sparse
from conll05.features.vocabulary import VocabularyBuilder
from conll05.parsers.syntax import parse

SUREST = 3  # scores run from minus this, for "surely not", to this
# These were chosen on the development split.
_C = 0.1  # the inverse of the L2 penalty
_WEIGHT_OF_NO = (
    1.25  # counting what was not done is the worse mistake. This gains a point of precision, for no accuracy.
)
_LEAST_COUNT = 2  # rarer features are dropped


class RatedEvent(NamedTuple):
    """A verb of a sentence, and how sure people are that its event happened."""

    words: tuple[str, ...]
    verb: int  # its position
    mention: EventMention
    score: float  # the raters' mean; above 0, it happened


def rated_events(split: str) -> list[RatedEvent]:
    """Return the events of `train`, `dev` or `test`. The parser is not told which words are rated."""
    records = [record for record in store.read_records(require("factuality")) if record["split"] == split]
    sentences = [AnnotatedSentence("", tuple(record["words"]), ()) for record in records]
    lexicon, events = bundled_lexicon(), []
    for record, parsed in zip(records, parse(sentences, "builtin"), strict=True):
        parsed_words = Parse(parsed.best_tree, lexicon)
        for verb, score in record["scores"]:
            mention = mention_of(Target(parsed_words, verb, ""))
            events.append(RatedEvent(tuple(record["words"]), verb, mention, score))
    return events


def train_factuality(events: Sequence[RatedEvent], keep: Callable[[Template], bool] = bool) -> FactualityModel:
    """Fit the templates that are kept.

    Each event is learned as partly yes and partly no. Its share of yes is half its score, scaled from 0 to 1, and half
    its verdict: the score tells how sure people are, and the verdict is what gets counted.
    """
    from scipy.sparse import vstack
    from sklearn.linear_model import LogisticRegression

    builder = VocabularyBuilder(FACTUALITY_ATOMS, FACTUALITY_ATOMS)
    builder.add([event.mention for event in events])
    vocabulary, encoded = builder.finish(_LEAST_COUNT)
    index = FeatureIndex.fit(vocabulary, list(filter(keep, FACTUALITY)), encoded, _LEAST_COUNT)
    matrix = to_sparse(index.transform(encoded), len(index), np.float64)
    scores = np.array([event.score for event in events])
    shares = ((scores + SUREST) / (2 * SUREST) + (scores > 0)) / 2
    answers = np.repeat([True, False], len(events))
    importances = np.concatenate([shares, _WEIGHT_OF_NO * (1 - shares)])
    fitted = LogisticRegression(C=_C, solver="liblinear").fit(vstack([matrix] * 2), answers, importances)
    weights = np.append(fitted.coef_[0], 0).astype(np.float16).astype(np.float32)
    return FactualityModel(index, weights, float(fitted.intercept_[0]))
