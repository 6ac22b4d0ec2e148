"""One sentence, labelled once, with the parse and the decisions that `label` would throw away."""

from collections.abc import Sequence

from conll05.core.frames import Sentence
from conll05.events.drafts import Draft
from conll05.events.in_order import with_clues
from conll05.events.stage import with_events
from conll05.models.decision import Decision
from conll05.models.named_predicates import Verbs
from conll05.pipeline import Labeler
from conll05.stages import with_frames
from conll05.text.language import is_foreign


class Labelled:
    """What the stages made of a sentence. One that is empty or not English has no parse, and no decisions."""

    def __init__(self, labeler: Labeler, sentence: Sentence, verbs: Verbs = None) -> None:
        self._labeler, self._sentence = labeler, sentence
        self._items = labeler.list_items([sentence])
        (named,) = self._items.predicates([verbs])
        self.has_named_predicates = verbs is not None
        (self.finished,) = self._items.finished  # the frames that take their events from the sentence's lead-in
        is_english = bool(sentence.tokens) and not is_foreign(sentence.tokens)
        self.parsed = labeler.parse([sentence], [named]) if is_english else []
        self.decisions = labeler.model.decide(self.parsed)[0] if is_english else []
        self.draft = self.draft_of(self.decisions) if is_english else Draft(sentence)

    def draft_of(self, decisions: Sequence[Decision]) -> Draft:
        """Return the sentence with these decisions as its frames, each with its properties and event."""
        labeler = self._labeler
        framed, targets = with_frames([self._sentence], [decisions], labeler.properties)
        drafts = with_events(framed, targets, labeler.factuality)
        if labeler.pronouns and decisions is self.decisions:  # the document is read with the usual answer alone
            drafts = with_clues(drafts, self.parsed, targets, labeler.model.lexicon)
        (draft,) = self._items.with_their_events(drafts)
        return draft
