"""A sentence that is labelled, but has yet to be read in its document."""

from typing import NamedTuple

from conll05.core.frames import Sentence
from conll05.events.referents.mentions import Participants, SentenceMentions


class Clues(NamedTuple):
    """All that the reader of a document needs of one sentence."""

    mentions: SentenceMentions = SentenceMentions()
    lead_in: str | None = None  # the words that it finishes, if it is an item of a list
    as_lead_in: str | None = None  # the words that the items of a list under it would finish


class Draft(NamedTuple):
    """A sentence with its frames and events, whose referents are still as it words them.

    An item of a list may have a participant in its lead-in. That one's position is negative, and counts back from
    the lead-in's end.
    """

    sentence: Sentence
    participants: tuple[Participants, ...] = ()  # of each frame
    clues: Clues = Clues()
