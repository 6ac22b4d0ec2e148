"""Training the pronoun model on GUM, LitBank and GAP, from text alone: the built-in labeler gives the mentions."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from conll05.core.frames import Span
from conll05.corpora import load_documents
from conll05.corpora.coreference import GoldDocument
from conll05.events.referents.atoms import PRONOUN_ATOMS
from conll05.events.referents.candidates import Pair
from conll05.events.referents.discourse import Discourse
from conll05.events.referents.mentions import SentenceMentions
from conll05.events.referents.ranker import PronounModel
from conll05.events.referents.templates import PRONOUN_TEMPLATES
from conll05.features.templates import Template
from conll05.features.vectorise import FeatureIndex
from conll05.features.vocabulary import VocabularyBuilder
from conll05.models.choice import Schedule, fit_ranking
from conll05.pipeline import Labeler
from conll05.text.documents import sentences_in
from conll05.training.company_news import announcement_texts, guessed_answers
from conll05.training.gold_documents import drafted, mentions_of

TRAINING_SETS = ("gum-train", "litbank-train", "gap-train")
# These were chosen on the development sets.
_SCHEDULE = Schedule(epochs=4, rate=0.025, damping=1.0, smallest=0.005)
_ROUNDS = 2
_ONE_COPY_IN = 3  # examples; see `_with_nobody_fitting`
_LEAST_COUNT = 5  # rarer values and features are dropped

Document = tuple[GoldDocument, Sequence[SentenceMentions]]


class Example(NamedTuple):
    """One pronoun's candidates, and which of them are right."""

    pairs: Sequence[Pair]
    is_right: Sequence[bool]


class AnswerKey:
    """What people marked in one document, as answers about the mentions that the parser found."""

    def __init__(self, document: GoldDocument) -> None:
        self._document = document
        self._entities: dict[Span, str | None] = {}

    def example(self, pairs: Sequence[Pair]) -> Example | None:
        """Return the example that a pronoun gives, or None if its corpus does not say what it stands for."""
        pronoun = pairs[0].target.mention
        if self._document.corpus == "gap":
            return self._gap_example(pairs) if pronoun.characters == self._document.pronoun else None
        entity = self._entity(pronoun.characters)
        if self._document.corpus == "litbank" and (entity is None or pronoun.text == "it"):  # it marks no things
            return None
        is_right = [entity is not None and self._entity(pair.phrase.mention.characters) == entity for pair in pairs[1:]]
        return Example(pairs, [not any(is_right), *is_right])

    def _entity(self, characters: Span) -> str | None:
        if characters not in self._entities:
            marked = self._document.mention_at(*characters)
            self._entities[characters] = marked and marked.entity
        return self._entities[characters]

    def _gap_example(self, pairs: Sequence[Pair]) -> Example | None:
        """GAP marks one mention of the right name. Others of its entity are right too, and pronouns are left out."""
        named = [pair for pair in pairs if pair.phrase.mention.kind != "pronoun"]
        right = [
            pair.phrase.beliefs[0].entity
            for pair in named[1:]
            if (choice := self._document.choice_at(*pair.phrase.mention.characters)) and choice.is_right
        ]
        if not right:
            return None
        return Example(named, [False, *(pair.phrase.beliefs[0].entity in right for pair in named[1:])])


def _examples(key: AnswerKey, sentences: Sequence[SentenceMentions], model: PronounModel) -> Iterator[Example]:
    """Yield a document's examples, with the histories that come of this model's own links."""
    for reading in Discourse(model).readings(sentences):
        for ranking in reading.rankings:
            if example := key.example(ranking.pairs):
                yield example


def _story_examples(sentences: Sequence[SentenceMentions], model: PronounModel) -> Iterator[Example]:
    """Yield the examples of a company's announcement, which a rule labels."""
    for pairs, is_right in guessed_answers(list(Discourse(model).readings(sentences))):
        yield Example(pairs, is_right)


def _with_nobody_fitting(example: Example) -> Example | None:
    """Return a copy of an example of "he" or "she" with only wrong candidates of another gender, so "none" is right.

    In a long document somebody nearly always fits. Without these copies "he" would be linked to a lone "Helen Marsh".
    """
    none = example.pairs[0]
    misfits = [
        pair
        for pair, is_right in zip(*example, strict=True)
        if not is_right and pair.history.gender.startswith(("opposite", "it "))
    ]
    if none.target.mention.text not in ("he", "she") or not misfits:
        return None
    return Example([none, *misfits], [True] + [False] * len(misfits))


def fit_pronouns(examples: Sequence[Example], templates: Sequence[Template]) -> PronounModel:
    """Return the model that makes the examples' right candidates likely."""
    builder = VocabularyBuilder(PRONOUN_ATOMS, PRONOUN_ATOMS)
    builder.add([pair for example in examples for pair in example.pairs])
    vocabulary, encoded = builder.finish(_LEAST_COUNT)
    index = FeatureIndex.fit(vocabulary, templates, encoded, _LEAST_COUNT)
    lengths = [len(example.pairs) for example in examples]
    is_right = np.fromiter(chain.from_iterable(example.is_right for example in examples), bool)
    weights = fit_ranking(index.transform(encoded), lengths, is_right, len(index), _SCHEDULE)
    kept = np.flatnonzero(np.abs(weights) > _SCHEDULE.smallest)
    return PronounModel(index.subset(kept), np.append(weights[kept], 0).astype(np.float32))


def train_pronouns(
    documents: Sequence[Document],
    keep: Callable[[Template], bool] = bool,
    announcements: Sequence[Sequence[SentenceMentions]] = (),
) -> PronounModel:
    """Fit the templates that are kept, on marked documents and on any unmarked `announcements` of companies.

    A candidate's history depends on how earlier pronouns were linked. So that the model learns how far to trust its own
    links, each round reads the documents with the last round's model, and fits a new one.
    """
    templates = list(filter(keep, PRONOUN_TEMPLATES))
    keyed = [(AnswerKey(document), sentences) for document, sentences in documents]
    model = PronounModel.blank()
    for _ in range(_ROUNDS):
        examples = [example for key, sentences in keyed for example in _examples(key, sentences, model)]
        examples += filter(None, map(_with_nobody_fitting, examples[::_ONE_COPY_IN]))
        examples += [example for story in announcements for example in _story_examples(story, model)]
        model = fit_pronouns(examples, templates)
    return model


def train_bundled_pronouns() -> PronounModel:
    """Label the training sets and some of Reuters' stories, and train on them all."""
    labeler = Labeler(properties=False)
    marked = [document for name in TRAINING_SETS for document in load_documents(name)]
    documents = list(zip(marked, map(mentions_of, drafted(marked, labeler)), strict=True))
    stories = [mentions_of(labeler.draft(sentences_in(story))) for story in announcement_texts()]
    return train_pronouns(documents, announcements=stories)
