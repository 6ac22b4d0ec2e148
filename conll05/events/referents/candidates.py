"""The *candidates* of a pronoun: the noun phrases near it that could agree with it, and "none"."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from conll05.core.frames import Span
from conll05.events.referents.cast import Referent
from conll05.events.referents.genders import genders
from conll05.events.referents.mentions import THIRD_PERSON, Mention
from conll05.events.referents.places import Place

EARLIER = 20  # candidates before a pronoun
LATER = 2  # and after it in its sentence, as in "When she left, Kim waved"
_ALIVE = ("person", "animal", "Tops", "")  # WordNet's classes, and that of a noun that it lacks
_COLLECTIVE = ("group", "location", "artifact")  # may be "they": the team, the town, the shop


@dataclass(eq=False, slots=True)
class Entity:
    """Whoever or whatever some mentions stand for: one of the cast, or all that go by one common noun."""

    text: str
    referent: Referent | None = None
    members: tuple["Entity", ...] = ()  # of a list
    gender: str = ""  # as its title or its first name suggests
    nouns: int = 0  # how many noun phrases have mentioned it
    subjects: int = 0  # and how many of those were subjects or owners
    salience: float = 0.0  # as of the sentence `last`; see `histories.py`
    last: int = 0
    last_noun: int = 0  # the sentence in which a noun phrase last mentioned it
    last_spoke: int = -100  # and that in which it was last the subject of a verb of saying
    pronouns: dict[str, float] = field(default_factory=dict)  # how many of "he", "she"… are thought to stand for it

    @property
    def name(self) -> str:
        """Its fullest name so far."""
        if self.members:
            return " | ".join([member.name for member in self.members])
        return self.referent.name if self.referent else self.text


class Belief(NamedTuple):
    """Something that a mention may stand for."""

    entity: Entity
    probability: float
    characters: Span  # of the likeliest noun phrase by which it was reached


@dataclass(eq=False, slots=True)
class Seen:
    """A mention in its document. A noun phrase has one belief, and a pronoun has a few, the likeliest first."""

    mention: Mention
    sentence: int
    is_quoted: bool
    beliefs: Sequence[Belief] = ()


_NOWHERE = Place("", "", 0, 0, -1, 0, 0, "", "", "")
NONE = Seen(Mention("", 0, 0, 0, (0, 0), "none", "", "", "", "", "", "", "", None, _NOWHERE, None), -1, False)


class History(NamedTuple):
    """What the document so far has shown of a candidate's entity. `atoms.py` explains each."""

    gender: str = "none"
    pronouns_so_far: str = "none"
    prominence: int = -1
    times_subject: int = -1
    salience: int = -1
    since_noun: int = -1
    standing: str = "none"
    entity_rank: str = "none"
    sureness: int = -1


NO_HISTORY = History()


@dataclass(eq=False, slots=True)
class Pair:
    """A pronoun and one candidate. The fields are named as the scopes of atoms are."""

    target: Seen  # the pronoun
    phrase: Seen  # the candidate
    rank: int  # 1 for the nearest before the pronoun, -1 for the nearest after it, and 0 for "none"
    history: History = NO_HISTORY  # is known only once the earlier pronouns are resolved


def agreeing_pronouns(mention: Mention) -> tuple[str, ...]:
    """Return the pronouns that could stand for a mention. Any singular may be "they": a firm, a team, "someone"."""
    if mention.kind == "pronoun":
        return (mention.text,) if mention.text in THIRD_PERSON else ()
    if mention.tag == "EX":  # "there is"
        return ()
    if mention.kind == "list":
        return ("it", "they")  # "Marks and Spencer"
    if mention.tag == "NNS":
        return ("they",)
    if mention.kind == "noun" and mention.noun_class not in _ALIVE and mention.word not in genders().people:
        return ("it", "they") if mention.noun_class in _COLLECTIVE else ("it",)
    if mention.kind == "other" and mention.word != "one":
        return ("it", "they")
    return ("he", "she", "it", "they")


class Window:
    """The latest mentions that each pronoun could stand for."""

    def __init__(self) -> None:
        self._latest: dict[str, deque[Seen]] = {pronoun: deque(maxlen=EARLIER) for pronoun in sorted(THIRD_PERSON)}

    def pairs_in(self, sentence: Sequence[Seen]) -> list[list[Pair]]:
        """Take in a sentence's mentions, and return the pairs of each third-person pronoun, with "none" first."""
        choices = []
        for position, seen in enumerate(sentence):
            mention = seen.mention
            if mention.kind == "pronoun" and mention.text in THIRD_PERSON:
                choices.append(self._pairs(seen, sentence[position + 1 :]))
            for pronoun in agreeing_pronouns(mention):
                self._latest[pronoun].appendleft(seen)
        return choices

    def _pairs(self, pronoun: Seen, following: Sequence[Seen]) -> list[Pair]:
        wanted = pronoun.mention.text
        pairs = [Pair(pronoun, NONE, 0)]
        pairs += [Pair(pronoun, seen, rank) for rank, seen in enumerate(self._latest[wanted], 1)]
        later = [
            seen
            for seen in following
            if seen.mention.place.function == "subject"
            and seen.mention.kind != "pronoun"
            and wanted in agreeing_pronouns(seen.mention)
        ]
        return pairs + [Pair(pronoun, seen, -rank) for rank, seen in enumerate(later[:LATER], 1)]
