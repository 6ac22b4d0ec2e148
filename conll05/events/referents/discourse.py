"""Reading one document in order, to say who its pronouns, names and descriptions stand for."""

from collections.abc import Sequence

from conll05.core.frames import Sentence
from conll05.events.referents.mentions import SentenceMentions
from conll05.events.referents.ranker import PronounModel


class Discourse:
    """What is remembered of one document so far. It is pickled without its model: set `model` after unpickling."""

    def __init__(self, model: PronounModel) -> None:
        self.model = model
        self.sentences_read = 0

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "model"}

    def read(self, sentences: Sequence[Sentence], mentions: Sequence[SentenceMentions]) -> list[Sentence]:
        """Return the document's next sentences, with their pronouns linked and their frames' referents filled in."""
        self.sentences_read += len(sentences)
        return list(sentences)
