"""Descriptions that stand for a name, as "the company" does for "Norvik Corp"."""

from typing import TYPE_CHECKING

from conll05.events.names import Name
from conll05.features.context import Parse

if TYPE_CHECKING:
    from conll05.events.referents.cast import Referent

# In 1,650 Reuters stories of takeovers, "the company" is a subject 517 times and "the firm" 13. "The group" (56) is as
# often a group of investors, so like "the bank" (12) and "the airline" (6) it needs a name with that word in it.
COMPANY_NOUNS = frozenset({"company", "firm", "corporation"})
REACH = 5  # how many sentences back a description's referent may last have been mentioned
_REACH_OF_A_TOPIC = 2  # and how many for it to win over other companies
_MOST_RECENT = 10


def is_bare_description(name: Name, parse: Parse) -> bool:
    """Tell whether a mention is "the" and a noun, with nothing after it to say which, as "that bought it" would."""
    if name.head == 0 or parse.words[name.head - 1] != "the":
        return False
    return parse.words[name.head + 1 : name.head + 2] not in (["of"], ["that"], ["which"], ["whose"])


class Companies:
    """The companies that a document has lately spoken of, one of which "the company" means."""

    def __init__(self) -> None:
        self._recent: list[Referent] = []
        self._topic: Referent | None = None  # the last company to be a sentence's first named subject
        self._subject: Referent | None = None  # the last name of any kind to be one
        self._sentence = -1  # where that was
        self._contested = -1  # the last sentence whose subject was one company, while another was the topic

    def note(self, referent: "Referent", is_subject: bool, sentence: int) -> None:
        """Take in the document's next name or description."""
        if referent.kind == "company" and referent not in self._recent:
            self._recent = [*self._in_reach(sentence), referent]
        if is_subject and sentence > self._sentence:
            self._subject, self._sentence = referent, sentence
            is_a_rival = referent is not self._topic and (referent.kind == "company" or _may_be_a_company(referent))
            if is_a_rival and self._has_a_topic(sentence):
                self._contested = sentence
        if is_subject and referent.kind == "company" and (referent is self._subject or self._topic is None):
            self._topic = referent

    def meant(self, is_subject: bool, sentence: int) -> "Referent | None":
        """Return the company last spoken of, or None if there is a doubt.

        After "Norvik Corp bought Halden Inc", "*The company* said" goes on with the subject, Norvik. But "Police
        searched *the company*" could mean either.
        """
        if sentence == self._contested:  # "Halden Inc will run the mill, the company said" may be Norvik's news
            return None
        recent = self._in_reach(sentence)
        if is_subject and self._has_a_topic(sentence):
            return self._topic
        if (
            is_subject
            and not recent
            and self._subject
            and self._sentence == sentence - 1
            and _may_be_a_company(self._subject)
        ):
            return self._subject
        return recent[0] if len(recent) == 1 else None

    def _has_a_topic(self, sentence: int) -> bool:
        return self._topic is not None and sentence - self._topic.last_sentence <= _REACH_OF_A_TOPIC

    def _in_reach(self, sentence: int) -> "list[Referent]":
        return [company for company in self._recent if sentence - company.last_sentence <= REACH][-_MOST_RECENT:]


def _may_be_a_company(referent: "Referent") -> bool:
    """Tell whether a name with no legal form, such as "Google", shows no sign of being a person's or a place's."""
    name = referent.fullest
    if referent.kind or name.gender_of_first_name:
        return False
    return len(name.words) == 1 or name.ends_with_a_thing or referent.gender == "neuter"
