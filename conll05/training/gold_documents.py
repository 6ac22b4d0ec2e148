"""Labelling the documents of GUM, LitBank and GAP as a user's text would be, but with the parses kept on disk."""

from collections.abc import Iterator, Sequence

from conll05._support.batching import batches
from conll05._support.progress import Notices
from conll05.core.frames import Sentence
from conll05.core.sentences import AnnotatedSentence, ParsedSentence
from conll05.corpora.coreference import GoldDocument
from conll05.models.named_predicates import Verbs
from conll05.parsers.syntax import parse
from conll05.pipeline import Labeler
from conll05.stages import with_predicates
from conll05.text.documents import sentences_in

_AT_ONCE = 50  # documents


class CachingLabeler(Labeler):
    """The labeler, parsing only the sentences that it has never parsed before."""

    def parse(self, sentences: Sequence[Sentence], named: Sequence[Verbs]) -> list[ParsedSentence]:
        """Parse the sentences through the cache, and find their predicates."""
        unlabelled = [self.model.with_likely_verbs(AnnotatedSentence("", each.tokens, (), {})) for each in sentences]
        return with_predicates(parse(unlabelled, self.parser), named, self.model, self.pos)


def labelled(documents: Sequence[GoldDocument], labeler: Labeler | None = None) -> Iterator[list[Sentence]]:
    """Yield each document's labelled sentences, whose offsets count the characters of its text."""
    labeler = labeler or CachingLabeler(properties=False)
    for batch in batches(documents, _AT_ONCE):
        yield from labeler.label_documents([sentences_in(document.text) for document in batch], Notices())
