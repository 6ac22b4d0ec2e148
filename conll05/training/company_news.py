"""Examples of "it" for a company, which GUM, LitBank and GAP nearly lack. A rule labels them, in Reuters' stories.

A story that opens "Norvik Corp said…" is Norvik's announcement, and an "it" that acts or owns in it is mostly Norvik.
The rule is not used in labelling: the model learns from its examples beside the marked ones, and weighs them all.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from conll05.events.referents.candidates import Entity, Pair
from conll05.events.referents.discourse import Reading
from conll05.events.referents.mentions import Mention
from conll05.training.plain_text import reuters_stories

_STORIES = 400  # give about as many examples as GUM has of an "it" that stands for a noun
_LONGEST = 1200  # characters. A longer story soon turns to other companies.
_OPENING = re.compile(r"[A-Z][^\n]{2,120}? said (it|its) ")


def announcement_texts(files: str = "training/*") -> list[str]:
    """Return short stories whose first sentence has "said it" or "said its"."""
    texts = ("\n\n".join(paragraphs) for paragraphs in reuters_stories(files))
    return list(islice((text for text in texts if len(text) <= _LONGEST and _OPENING.match(text)), _STORIES))


def guessed_answers(story: Sequence[Reading]) -> Iterator[tuple[Sequence[Pair], list[bool]]]:
    """Yield the candidates of each pronoun that the rule can label, and which of them are right."""
    company = _announcer(story[0])
    if company is None:
        return
    for reading in story:
        for ranking in reading.rankings:
            pronoun, candidates = ranking.pairs[0].target.mention, ranking.pairs[1:]
            if _acts_or_owns(pronoun):
                is_right = [_stands_for(pair, company) for pair in candidates]
                if any(is_right):
                    yield ranking.pairs, [False, *is_right]


def _announcer(opening: Reading) -> Entity | None:
    """Return the named subject of the first sentence's "said"."""
    for seen in opening.seen:
        mention = seen.mention
        if mention.kind == "name" and mention.place.function == "subject" and mention.place.governor == "say":
            return seen.beliefs[0].entity
    return None


def _acts_or_owns(pronoun: Mention) -> bool:
    """Tell whether a pronoun is "its", or "it" as in "it bought"."""
    is_an_agent = pronoun.word == "it" and pronoun.role == "agent" and pronoun.place.function == "subject"
    return is_an_agent or pronoun.word == "its"


def _stands_for(pair: Pair, company: Entity) -> bool:
    candidate = pair.phrase
    if candidate.mention.kind == "pronoun":
        return _acts_or_owns(candidate.mention)
    return candidate.beliefs[0].entity is company
