"""Documents in which people marked what refers to what: GUM, LitBank and GAP. Every span is a range of characters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from conll05.core.frames import Span


class GoldMention(NamedTuple):
    """A phrase that refers to something. Mentions of one thing have the same `entity`."""

    start: int
    end: int
    head_start: int  # the head word, or all the words of a personal name
    head_end: int
    entity: str
    type: str  # GUM's word for it: person, organization, place, object, event, abstract and so on
    form: str  # pronoun, name, noun or clause


class Quotation(NamedTuple):
    """Quoted speech, and the entity that speaks it."""

    start: int
    end: int
    speaker: str


class Choice(NamedTuple):
    """One of the two names that GAP offers for a pronoun. Both may be wrong."""

    start: int
    end: int
    is_right: bool


@dataclass(frozen=True)
class GoldDocument:
    """A text with its mentions in order. A passage of GAP has one `pronoun` and its two `choices` in their place."""

    name: str
    corpus: str  # gum, litbank or gap
    genre: str
    text: str
    mentions: Sequence[GoldMention] = ()
    quotations: Sequence[Quotation] = ()
    pronoun: Span | None = None
    choices: Sequence[Choice] = ()

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "GoldDocument":
        """Return the document that `vars` turned into a line of JSON."""
        return cls(
            **{field: record[field] for field in ("name", "corpus", "genre", "text")},
            mentions=[GoldMention(*mention) for mention in record["mentions"]],
            quotations=[Quotation(*quotation) for quotation in record["quotations"]],
            pronoun=record["pronoun"] and tuple(record["pronoun"]),
            choices=[Choice(*choice) for choice in record["choices"]],
        )

    def mention_at(self, start: int, end: int) -> GoldMention | None:
        """Return the mention that a parser's noun phrase amounts to, with or without the modifiers after its head.

        The phrase must reach the mention's head, and end inside the mention or just after it. Of several, as in
        "Ann and Bob" and "Ann", the one that overlaps it most is meant.
        """

        def overlap(mention: GoldMention) -> float:
            shared = min(end, mention.end) - max(start, mention.start)
            return shared / (max(end, mention.end) - min(start, mention.start))

        fitting = [
            mention
            for mention in self.mentions
            if start < mention.head_end and mention.head_start < end <= mention.end + len("'s")
        ]
        return max(fitting, key=overlap, default=None)

    def choice_at(self, start: int, end: int) -> Choice | None:
        """Return which of GAP's two names a noun phrase is: the one that holds its last word, but for any "'s"."""
        fitting = (choice for choice in self.choices if start < choice.end and choice.start < end)
        return next((choice for choice in fitting if end <= choice.end + len("'s")), None)
