"""The cast of a document: the people, companies and other things that it has named so far.

"Marsh", "Judge Marsh" and "Helen Marsh" are one referent, but "Mr Bennet" and "Mrs Bennet" are two.
"""

from dataclasses import dataclass

from conll05.events.referents.namings import Naming, naming_of, plain

__all__ = ["Cast", "Naming", "Referent", "naming_of"]

MOST_REFERENTS = 500


@dataclass(eq=False, slots=True)
class Referent:
    """Somebody or something with a name."""

    name: str
    words: tuple[str, ...]
    kind: str = ""
    gender: str = ""
    mentions: int = 0
    last_sentence: int = 0


class Cast:
    """The referents of one document."""

    def __init__(self) -> None:
        self._referents: dict[tuple[tuple[str, ...], str], Referent] = {}

    def meet(self, naming: Naming, sentence: int) -> Referent | None:
        """Return the referent of the document's next name or description, or None if it is in doubt."""
        if not naming.text:
            return None
        key = (naming.words, plain(naming.title))
        referent = self._referents.pop(key, None) or Referent(naming.text, naming.words, naming.kind, naming.gender)
        self._referents[key] = referent
        if len(self._referents) > MOST_REFERENTS:
            del self._referents[next(iter(self._referents))]
        self.hear(referent, "", sentence)
        return referent

    def hear(self, referent: Referent, gender: str, sentence: int) -> None:
        """Count a pronoun of this gender as a mention of the referent."""
        referent.gender = referent.gender or gender
        referent.mentions += 1
        referent.last_sentence = sentence
