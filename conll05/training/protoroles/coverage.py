"""Training the model of which verbs and arguments a proto-role corpus covers."""

from collections.abc import Sequence

import numpy as np

from conll05._support.progress import log
from conll05.features.vectorise import FeatureIndex
from conll05.features.vocabulary import VocabularyBuilder
from conll05.models.learners.adagrad import AdaGrad
from conll05.models.learners.interface import Dataset
from conll05.models.protoroles.classic.coverage import Coverage, propose
from conll05.models.protoroles.classic.model import PropertyModel
from conll05.models.protoroles.classic.proposals import COVERAGE_ATOMS, COVERAGE_TEMPLATES
from conll05.models.protoroles.data import Pair, Splits, sentences_of, with_words
from conll05.models.role_model import RoleModel
from conll05.models.stage import Stage

# A missed argument costs far more than a spare one. So the threshold is as low as keeps this argument precision on the
# development set, which is about the paper's.
LEAST_PRECISION = 0.68
# SPR1 rates a sample of the verbs, so that precision is out of reach there, and must not be bought with every argument.
LEAST_RECALL = 0.9  # of the rated arguments that are proposed at all
_LEARNER = AdaGrad(epochs=8, rate=0.07, runs=3)  # chosen on SPR2's development set
_LEAST_COUNT = 2  # of a feature


def _places(pairs: Sequence[Pair]) -> set[tuple[str, int, tuple[int, int]]]:
    return {(pair.sentence.name, pair.verb, pair.spans[0]) for pair in pairs}


def lowest_threshold(probabilities: Sequence[float], is_rated: Sequence[bool]) -> float:
    """Return the lowest threshold that keeps `LEAST_PRECISION`, or lower still if `LEAST_RECALL` needs it."""
    order = np.argsort(-np.array(probabilities), kind="stable")
    right = np.cumsum(np.array(is_rated)[order])
    precise_enough = np.flatnonzero(right / np.arange(1, len(order) + 1) >= LEAST_PRECISION)
    first_with_recall = np.argmax(right >= LEAST_RECALL * right[-1])
    return probabilities[order[max([first_with_recall, *precise_enough])]]


def train_coverage(corpus: str, roles: RoleModel, properties: PropertyModel, splits: Splits) -> Coverage:
    """Learn from the built-in parser's trees of the sentences with words."""
    sentences = sentences_of(with_words(splits["train"]))
    rated = _places(splits["train"])
    log.info(f"Learning which arguments are rated, from {len(sentences):,} sentences")
    builder = VocabularyBuilder((name for template in COVERAGE_TEMPLATES for name in template), COVERAGE_ATOMS)
    labels = []
    for batch in propose(roles, properties, sentences, None, best_only=True):
        builder.add([proposed.proposal for proposed in batch])
        for number, _, proposal, _ in batch:
            labels.append((sentences[number].name, proposal.target.index, proposal.span) in rated)
    vocabulary, encoded = builder.finish(_LEAST_COUNT)
    index = FeatureIndex.fit(vocabulary, COVERAGE_TEMPLATES, encoded, _LEAST_COUNT)
    examples = Dataset(index.transform(encoded), np.array(labels, np.int32), len(index), class_count=2)
    coverage = Coverage(corpus, Stage(index, _LEARNER.fit(examples, seed=0)).compact())

    sentences = sentences_of(with_words(splits["dev"]))
    rated = _places(splits["dev"])
    found = list(coverage.ranked(roles, properties, sentences, None))
    is_rated = [(sentences[ranked.sentence].name, ranked.verb, ranked.found.spans[0]) in rated for ranked in found]
    coverage.threshold = lowest_threshold([ranked.probability for ranked in found], is_rated)
    return coverage
