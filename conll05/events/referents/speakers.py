"""Who "I" is inside a quotation: the speaker, where the sentence names one."""

from collections.abc import Sequence

from conll05.core.english import SUBJECT_FORM
from conll05.core.frames import Span
from conll05.core.tree import Tree
from conll05.features.context import Parse

PRECISION = 0.95
_SPEECH = """
add admit answer argue ask begin call complain conclude continue cry declare demand exclaim explain inquire insist
interrupt murmur mutter note observe plead protest recall remark repeat reply respond resume retort return say shout
sigh state tell think whisper write
"""
_VERBS_OF_SPEECH = frozenset(_SPEECH.split())


def speakers_in(parse: Parse, tokens: Sequence[str]) -> dict[int, int]:
    """Return the speaker's head word for each quoted "I", "me" or "my": {1: 6} for `"I will," said Marsh`."""
    if not parse.has_quotes:
        return {}
    pronouns = [
        place
        for place, word in enumerate(parse.words)
        if SUBJECT_FORM.get(word or "") == "i" and parse.tags[place].startswith("PRP")
    ]
    if not pronouns:
        return {}
    quotations = _quotations(parse)
    speakers = {}
    for start, end in quotations:
        inside = [place for place in pronouns if start <= place < end]
        if inside and (speaker := _speaker((start, end), quotations, parse)) is not None:
            speakers.update(dict.fromkeys(inside, speaker))
    return speakers


def _quotations(parse: Parse) -> list[Span]:
    """Return the spans in quotation marks. The first may have opened in an earlier sentence, and the last stay open."""
    spans: list[Span] = []
    start = None
    for place, tag in enumerate(parse.tags):
        if tag == "``":
            if start is not None:  # one inside another has a speaker of its own
                return []
            start = place
        elif tag == "''":
            if start is None and spans:
                return []
            spans.append((start or 0, place + 1))
            start = None
    return spans if start is None else [*spans, (start, len(parse.tags))]


def _speaker(quotation: Span, quotations: list[Span], parse: Parse) -> int | None:
    """Return the head of the subject of the nearest verb of speech outside the quotations."""
    verbs = [
        place
        for place, word in enumerate(parse.words)
        if word in _VERBS_OF_SPEECH
        and parse.tags[place].startswith("VB")
        and not any(start <= place < end for start, end in quotations)
    ]
    if not verbs:
        return None
    verb = min(verbs, key=lambda place: max(quotation[0] - place, place - quotation[1]))
    subject = _subject(verb, parse)
    return None if subject is None else subject.head


def _subject(verb: int, parse: Parse) -> Tree | None:
    if verb and parse.tags[verb - 1] == "''":
        following = parse.leaves[verb + 1].parent if verb + 1 < len(parse.tags) else None
        return following if following and following.label == "NP" else None
    before = parse.leaves[verb - 1].parent
    return before if verb and before and before.label == "NP" else None
