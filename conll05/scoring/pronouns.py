"""Scoring the links of third-person pronouns against the mentions that people marked."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from conll05.core.english import SUBJECT_FORM
from conll05.core.frames import PronounLink, Sentence, Span
from conll05.scoring.scorer import percent

if TYPE_CHECKING:
    from conll05.corpora.coreference import Choice, GoldDocument, GoldMention

HE_OR_SHE = "he, she"
GROUPS = {"he": HE_OR_SHE, "she": HE_OR_SHE, "it": "it", "they": "they"}
_SUBJECT_FORM = SUBJECT_FORM | {"hers": "she", "theirs": "they"}


class Verdict(NamedTuple):
    """What became of one pronoun."""

    group: str  # one of GROUPS' values
    genre: str
    has_earlier_noun: bool  # whether a name or a noun before it refers to the same thing
    is_linked: bool
    is_right: bool


class Tally(NamedTuple):
    """The counts for some pronouns."""

    links: int
    right: int
    with_earlier_noun: int
    found: int  # of those with an earlier noun, how many got a right link

    @classmethod
    def of(cls, verdicts: Iterable[Verdict]) -> "Tally":
        """Count some verdicts."""
        verdicts = list(verdicts)
        return cls(
            links=sum(verdict.is_linked for verdict in verdicts),
            right=sum(verdict.is_right for verdict in verdicts),
            with_earlier_noun=sum(verdict.has_earlier_noun for verdict in verdicts),
            found=sum(verdict.has_earlier_noun and verdict.is_right for verdict in verdicts),
        )

    @property
    def precision(self) -> float:
        """The percentage of the links that are right."""
        return percent(self.right, self.links)

    @property
    def recall(self) -> float:
        """The percentage of the pronouns with an earlier noun that get a right link."""
        return percent(self.found, self.with_earlier_noun)


def group_of(word: str) -> str | None:
    """Return the group of a third-person pronoun, as "he, she" for "Her"; None for any other word."""
    return GROUPS.get(_SUBJECT_FORM.get(word.lower(), ""))


def _links(sentences: Sequence[Sentence]) -> dict[Span, PronounLink]:
    """Return a document's links by their pronouns' characters."""
    return {sentence.offsets[link.index]: link for sentence in sentences for link in sentence.pronouns}


def verdicts_on(document: "GoldDocument", sentences: Sequence[Sentence]) -> Iterator[Verdict]:
    """Yield a verdict on each third-person pronoun that is marked, or linked, in a document of GUM or LitBank.

    A link is right if its noun phrase is a mention of the pronoun's entity. So any link is wrong for a pronoun that
    refers to nothing, as in "it rains". LitBank marks no things, so only its "he" and "she" are judged.
    """
    links = _links(sentences)
    marked = {(mention.head_start, mention.head_end): mention for mention in _longest_first(document)}
    first_noun: dict[str, int] = {}
    for mention in document.mentions:
        if mention.form in ("name", "noun"):
            first_noun[mention.entity] = min(mention.head_start, first_noun.get(mention.entity, mention.head_start))
    for start, end in sorted(marked.keys() | links.keys()):
        group = group_of(document.text[start:end])
        if group is None or (document.corpus == "litbank" and group != HE_OR_SHE):
            continue
        pronoun, link = marked.get((start, end)), links.get((start, end))
        chosen = link and document.mention_at(link.start, link.end)
        has_earlier_noun = pronoun is not None and first_noun.get(pronoun.entity, start) < start
        is_right = bool(pronoun and chosen and chosen != pronoun and chosen.entity == pronoun.entity)
        yield Verdict(group, document.genre, has_earlier_noun, link is not None, is_right)


def _longest_first(document: "GoldDocument") -> list["GoldMention"]:
    """Order the mentions so that "he" comes after "he and his wife", which has the same head."""
    return sorted(document.mentions, key=lambda mention: mention.start - mention.end)


def _choice_of(passage: "GoldDocument", link: PronounLink) -> "Choice | None":
    """Return the name that a link chooses: the one that it points at, or else the one that it spells."""
    if choice := passage.choice_at(link.start, link.end):
        return choice
    linked = set(re.findall(r"\w+", link.name))
    spelt = []
    for choice in passage.choices:
        words = set(re.findall(r"\w+", passage.text[choice.start : choice.end]))
        if linked and (words <= linked or linked <= words):
            spelt.append(choice)
    return spelt[0] if len(spelt) == 1 else None


def gap_counts(passage: "GoldDocument", sentences: Sequence[Sentence]) -> list[int]:
    """Return how many of a passage's two names are correct, excess and missed, as GAP's own scorer counts them."""
    link = _links(sentences).get(passage.pronoun or (0, 0))
    chosen = link and _choice_of(passage, link)
    correct = int(bool(chosen and chosen.is_right))
    return [correct, bool(chosen) - correct, sum(choice.is_right for choice in passage.choices) - correct]
