"""Labelling the documents of GUM, LitBank and GAP from their text alone, as a user's would be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from conll05._support.progress import progress
from conll05.core.frames import Sentence
from conll05.corpora.coreference import GoldDocument
from conll05.events.drafts import Draft
from conll05.events.in_order import with_referents
from conll05.events.referents.discourse import Discourse
from conll05.events.referents.mentions import SentenceMentions
from conll05.pipeline import Labeler
from conll05.text.documents import sentences_in


def drafted(documents: Sequence[GoldDocument], labeler: Labeler) -> Iterator[list[Draft]]:
    """Yield each document's sentences with their frames and mentions, but no referents yet."""
    for document in progress(documents, "Labelling", unit="document"):
        yield labeler.draft(sentences_in(document.text))


def mentions_of(drafts: Sequence[Draft]) -> list[SentenceMentions]:
    """Return what a `Discourse` reads of each sentence."""
    return [draft.clues.mentions for draft in drafts]


def with_links(drafts: Sequence[Draft], discourse: Discourse) -> list[Sentence]:
    """Return one document's sentences, with the links that a new `discourse` gives their pronouns."""
    resolutions = discourse.resolve(mentions_of(drafts))
    return [
        replace(draft.sentence, pronouns=resolution.pronouns)
        for draft, resolution in zip(drafts, resolutions, strict=True)
    ]


def labelled(documents: Sequence[GoldDocument], labeler: Labeler | None = None) -> Iterator[list[Sentence]]:
    """Yield each document's labelled sentences, whose offsets count the characters of its text."""
    labeler = labeler or Labeler(properties=False)
    for drafts in drafted(documents, labeler):
        yield with_referents(drafts, [True], labeler.pronouns)
