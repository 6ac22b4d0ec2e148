"""An item of a list may finish its lead-in's clause. Its events are then those of the whole sentence.

In "The tenant must not: - keep a dog", the item alone is a command. So the *whole*, "The tenant must not keep a dog.",
is labelled too. The item keeps its own arguments, since spans cannot reach outside it, and takes the whole's events.
"""

from collections.abc import Sequence
from dataclasses import replace

from conll05.core.english import ARTICLES, NEGATORS, POSSESSIVE_DETERMINERS, QUANTIFIERS, WEEKDAYS
from conll05.core.frames import Frame, Sentence, sentence_from_tokens
from conll05.core.roles import CORE, MODAL, NEGATION
from conll05.core.schemes import entry_of
from conll05.events.drafts import Draft
from conll05.events.names import Name
from conll05.features.lexicon import Lexicon
from conll05.models.named_predicates import Verbs
from conll05.text.lead_ins import UNFINISHED_CLAUSE
from conll05.text.words import may_be_finite, may_be_verb

_DETERMINERS = ARTICLES | QUANTIFIERS | POSSESSIVE_DETERMINERS | {"this"}
_HEADINGS = WEEKDAYS | {"today", "yesterday", "day", "following", "follows"}  # the last word of "The next day:"
_ENDS_AN_ITEM = frozenset({";", ",", ".", "and", "or"})
_REACH = 3  # tokens before an item's first verb, as in "will not knowingly sublet"


class ListItems:
    """What the labelled `wholes` show of some sentences. There is one whole for each that has a lead-in."""

    def __init__(self, sentences: Sequence[Sentence], wholes: Sequence[Draft], lexicon: Lexicon) -> None:
        self.finished: list[dict[int, Frame]] = [{} for _ in sentences]  # each sentence's `finished_frames`
        numbers = [number for number, sentence in enumerate(sentences) if sentence.lead_in]
        self._wholes = dict(zip(numbers, wholes, strict=True))
        for number, whole in self._wholes.items():
            self.finished[number] = finished_frames(sentences[number], whole.sentence, lexicon)

    @staticmethod
    def wholes(sentences: Sequence[Sentence]) -> list[Sentence]:
        """Return the sentences to label first: each item behind its lead-in."""
        return [sentence_from_tokens(completed_tokens(sentence)) for sentence in sentences if sentence.lead_in]

    def predicates(self, named: Sequence[Verbs] | None) -> list[Verbs]:
        """Return the caller's predicates, or else the whole's: "paint the walls" is sure of its verb only there."""
        predicates = list(named or [None] * len(self.finished))
        for number, frames in enumerate(self.finished):
            if frames and predicates[number] is None:
                predicates[number] = {index: entry_of(frame) for index, frame in frames.items()}
        return predicates

    def with_their_events(self, labelled: Sequence[Draft]) -> list[Draft]:
        """Return the labelled sentences, in which each item has the events of its whole."""
        return [
            _with_events_of(self._wholes[number], draft) if finished else draft
            for number, (draft, finished) in enumerate(zip(labelled, self.finished, strict=True))
        ]


def _with_events_of(whole: Draft, item: Draft) -> Draft:
    size = len((item.sentence.lead_in or "").split())
    in_the_whole = {frame.predicate.index - size: number for number, frame in enumerate(whole.sentence.frames)}
    frames, participants = list(item.sentence.frames), list(item.participants)
    for number, frame in enumerate(frames):
        if (other := in_the_whole.get(frame.predicate.index)) is not None:
            frames[number] = replace(frame, **whole.sentence.frames[other].event())
            agents, patients = whole.participants[other]
            participants[number] = _shifted(agents, size), _shifted(patients, size)
    return Draft(replace(item.sentence, frames=tuple(frames)), tuple(participants), item.clues)


def _shifted(names: Sequence[Name], size: int) -> list[Name]:
    """Count the whole's names from the item's first token, which comes after `size` others."""
    return [name._replace(head=name.head - size, span=(name.span[0] - size, name.span[1] - size)) for name in names]


def completed_tokens(item: Sentence) -> list[str]:
    """Return an item's tokens behind those of its lead-in, as one sentence."""
    first, *rest = item.tokens
    while rest and rest[-1].lower() in _ENDS_AN_ITEM:
        rest.pop()
    word = first.lower()
    if may_be_verb(word) or may_be_finite(word) or word in NEGATORS or word == "to":
        first = word  # its capital only marked the start of the item
    return [*(item.lead_in or "").split(), first, *rest, "."]


def _is_a_subject(words: list[str], lexicon: Lexicon) -> bool:
    """Tell "The council" or "Alice" from a heading such as "Changes" or "Monday", before "closed the library"."""
    head = words[-1].lower()
    if head in _HEADINGS or not head[0].isalpha():
        return False
    return words[0].lower() in _DETERMINERS or lexicon.noun_class(head) in (None, "person", "group")


def finished_frames(item: Sentence, whole: Sentence, lexicon: Lexicon) -> dict[int, Frame]:
    """Return the frames of the labelled `whole` that lie in the item, by their position in it.

    There are none if the item does not finish its lead-in's clause, as in "Instructions: 1. Close the door".
    """
    lead_in = (item.lead_in or "").split()
    size = len(lead_in)
    frames = {frame.predicate.index - size: frame for frame in whole.frames if frame.predicate.index >= size}
    if not frames or min(frames) > _REACH:
        return {}
    first = frames[min(frames)]
    inherited = [argument for argument in first.arguments if argument.spans[-1][1] <= size]
    if lead_in[-1].lower() in UNFINISHED_CLAUSE or any(argument.role in (MODAL, NEGATION) for argument in inherited):
        return frames
    subjects = [argument.spans[0] for argument in inherited if argument.role in CORE and argument.spans[0][1] == size]
    is_finite = may_be_finite(whole.tokens[size]) or may_be_finite(whole.tokens[first.predicate.index])
    return frames if is_finite and any(_is_a_subject(lead_in[start:], lexicon) for start, _ in subjects) else {}
