"""From text to frames and events: the labeler that `conll05.load()` returns.

text → sentences → parses → predicates → decisions → frames and properties → events → referents
       text/       stages.py             models/     stages.py               events/
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from conll05 import stages
from conll05._support.batching import batches
from conll05._support.files import StrPath
from conll05._support.progress import Notices
from conll05.batching import BATCH, label_in_batches
from conll05.core.frames import Sentence
from conll05.core.sentences import ParsedSentence
from conll05.events.drafts import Draft
from conll05.events.in_order import with_clues, with_referents
from conll05.events.lead_ins import ListItems
from conll05.events.stage import with_events
from conll05.loading import Choices
from conll05.models.named_predicates import Verbs, named_in
from conll05.models.protoroles.classic.model import PropertyModel
from conll05.models.role_model import RoleModel
from conll05.text.documents import Document, as_cell, each_document, sentences_in
from conll05.text.language import NOT_ENGLISH, is_passed_over


class Labeler:
    """Call it on a string to get its sentences, or stream many documents through `pipe`."""

    def __init__(
        self,
        model: StrPath | RoleModel | None = None,
        parser: str = "builtin",
        properties: StrPath | PropertyModel | bool = True,
        features: Iterable[StrPath] = (),
        system: str = "learned",
        pos: str = "verb",
        scheme: str | None = None,
        referents: bool = True,
    ) -> None:
        self.choices = Choices.checked(model, parser, properties, features, system, pos, scheme, referents)
        self.parser, self.system, self.pos = parser, system, pos
        self.model, self.properties, self.factuality, self.pronouns = self.choices.load_models()

    def __reduce__(self) -> tuple[Any, ...]:
        return Labeler, tuple(self.choices)  # another process opens the same files, and so shares their memory

    def __call__(self, document: Document, predicates: Iterable[int | str] | None = None) -> list[Sentence]:
        """Label a string, a list of tokens or an nltk.Tree. `predicates` names the verbs, in place of finding them."""
        notices = Notices()
        sentences = sentences_in(document, notices)
        named = None if predicates is None else named_in(sentences, predicates, self.model.lexicon, self.pos)
        return self.label_documents([sentences], notices, named)[0]

    def pipe(self, documents: Iterable[Document], batch_size: int = BATCH) -> Iterator[list[Sentence]]:
        """Yield what calling the labeler on each document would give. This is faster, and holds a batch at a time."""
        notices = Notices()
        read = (sentences_in(as_cell(document), notices) for document in each_document(documents))
        return chain.from_iterable(self.label_documents(batch, notices) for batch in batches(read, batch_size))

    def label_documents(
        self, documents: Sequence[Sequence[Sentence]], notices: Notices, named: Sequence[Verbs] | None = None
    ) -> list[list[Sentence]]:
        """Label the sentences of several documents together, and return each document's in order."""
        opens_document = [number == 0 for document in documents for number in range(len(document))]
        labelled = self.label(list(chain.from_iterable(documents)), named, opens_document)
        notices.say_if(any(map(is_passed_over, labelled)), NOT_ENGLISH)
        in_order = iter(labelled)
        return [list(islice(in_order, len(document))) for document in documents]

    def label(
        self, sentences: Sequence[Sentence], named: Sequence[Verbs] | None = None, opens_document: Sequence[bool] = ()
    ) -> list[Sentence]:
        """Label tokenised sentences. Each is a document of its own, unless `opens_document` says which begin one."""
        return with_referents(self.draft(sentences, named), opens_document or [True] * len(sentences), self.pronouns)

    def draft(self, sentences: Sequence[Sentence], named: Sequence[Verbs] | None = None) -> list[Draft]:
        """Do all that needs no other sentence. One that is too long or not English keeps its place, unlabelled."""
        items = self.list_items(sentences)
        labelled = label_in_batches(self._run_stages, sentences, items.predicates(named))
        return items.with_their_events(labelled)

    def list_items(self, sentences: Sequence[Sentence]) -> ListItems:
        """Read each item of a list behind its lead-in, as in "The tenant must not" + "keep a dog"."""
        wholes = label_in_batches(self._run_stages, ListItems.wholes(sentences))
        return ListItems(sentences, wholes, self.model.lexicon)

    def _run_stages(self, sentences: Sequence[Sentence], named: Sequence[Verbs]) -> list[Draft]:
        parsed = self.parse(sentences, named)
        labelled = self.label_parsed(sentences, parsed)
        for parses in parsed:
            parses.discard()  # or the trees would wait for the garbage collector
        return labelled

    def parse(self, sentences: Sequence[Sentence], named: Sequence[Verbs]) -> list[ParsedSentence]:
        """Parse the sentences that have no tree, and find the predicates of those that name none."""
        parsed = stages.parse_sentences(sentences, named, self.parser, self.model)
        return stages.with_predicates(parsed, named, self.model, self.pos)

    def label_parsed(self, sentences: Sequence[Sentence], parsed: Sequence[ParsedSentence]) -> list[Draft]:
        """Return the sentences with their trees, frames and events, and the clues to their referents."""
        sentences = stages.with_trees(sentences, parsed)
        if self.system == "baseline":
            framed, targets = stages.with_baseline_frames(sentences, parsed, self.model.lexicon)
        else:
            decisions = self.model.decide(parsed)  # candidates → features → identify → classify → re-rank → ILP
            framed, targets = stages.with_frames(sentences, decisions, self.properties)
        drafts = with_events(framed, targets, self.factuality)
        return with_clues(drafts, parsed, targets, self.model.lexicon) if self.pronouns else drafts
