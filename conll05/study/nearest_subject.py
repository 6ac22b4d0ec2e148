"""A baseline for pronouns that learns nothing: each stands for the nearest subject before it that agrees with it."""

from collections.abc import Sequence
from dataclasses import replace

from conll05.core.frames import PronounLink, Sentence
from conll05.events.drafts import Draft
from conll05.events.referents.mentions import THIRD_PERSON, Mention


def _agreeing(mention: Mention) -> tuple[str, ...]:
    """Return the pronouns that agree with a noun phrase in number, and in whether it is a person. Gender is unknown."""
    if mention.kind == "list" or mention.tag in ("NNS", "NNPS"):
        return ("they",)
    if mention.noun_class == "person":
        return ("he", "she")
    return ("he", "she", "it") if mention.kind == "name" else ("it",)


def with_nearest_subjects(drafts: Sequence[Draft]) -> list[Sentence]:
    """Return one document's sentences with their pronouns linked. Only nouns and names count as subjects."""
    nearest: dict[str, Mention] = {}  # by pronoun
    linked = []
    for draft in drafts:
        links = []
        for mention in draft.clues.mentions.mentions:
            if mention.kind != "pronoun":
                if mention.place.function == "subject":
                    nearest |= dict.fromkeys(_agreeing(mention), mention)
            elif mention.text in THIRD_PERSON and (subject := nearest.get(mention.text)):
                links.append(PronounLink(mention.head, subject.text, *subject.characters, 1.0))
        linked.append(replace(draft.sentence, pronouns=tuple(links)))
    return linked
