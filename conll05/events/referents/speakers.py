"""Who "I" is inside a quotation: the speaker, where the sentence names one."""

from collections.abc import Sequence

from conll05.core.english import SUBJECT_FORM
from conll05.core.frames import Span
from conll05.core.tree import Tree
from conll05.events.names import names_of
from conll05.events.subjects import subject_of
from conll05.features.context import Parse, Target

PRECISION = 0.96  # the share of these speakers that are right in LitBank's training novels
_LONGEST_SUBJECT = 5  # in tokens, between a quotation and its verb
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
    quotations = _quotations(parse, tokens)
    speakers = {}
    for start, end in quotations:
        inside = [place for place in pronouns if start <= place < end]
        if inside and (speaker := _speaker((start, end), quotations, parse, tokens)) is not None:
            speakers.update(dict.fromkeys(inside, speaker))
    return speakers


def _quotations(parse: Parse, tokens: Sequence[str]) -> list[Span]:
    """Return the spans in quotation marks. The first may have opened in an earlier sentence, and the last stay open."""
    spans: list[Span] = []
    start = None
    for place, tag in enumerate(parse.tags):
        if tag == "``":
            if start is not None:  # one inside another has a speaker of its own
                return []
            start = place
        elif tag == "''" or (start is not None and _closes_single_marks(tokens[start], tokens[place], tag)):
            if start is None and spans:
                return []
            spans.append((start or 0, place + 1))
            start = None
    return spans if start is None else [*spans, (start, len(parse.tags))]


def _closes_single_marks(opening: str, token: str, tag: str) -> bool:
    """Tell whether a token closes a quotation in single marks, though the tagger took it for other punctuation."""
    return (opening, token) in (("‘", "’"), ("'", "'")) and tag in (".", ":", ",")


def _speaker(quotation: Span, quotations: list[Span], parse: Parse, tokens: Sequence[str]) -> int | None:
    """Return the head of the one who speaks, by the nearest verb of speech in the words beside a quotation."""
    start, end = quotation
    first = max((other_end for _, other_end in quotations if other_end <= start), default=0)
    last = min((other_start for other_start, _ in quotations if other_start >= end), default=len(parse.tags))
    verbs = [
        place
        for place in (*range(first, start), *range(end, last))
        if parse.words[place] in _VERBS_OF_SPEECH and parse.tags[place].startswith("VB")
    ]
    if parse.words[end - 2] == ",":  # any verb reports it then: `"I know," breathed the lady`
        verbs += [place for place in range(end, min(last, end + _LONGEST_SUBJECT)) if parse.tags[place] == "VBD"]
    if not verbs:
        return None
    verb = Target(parse, min(verbs, key=lambda place: max(start - place, place - end)), "")
    subject = None if verb.passive else _inverted_subject(verb, quotations) or subject_of(verb)
    names = names_of(subject, parse, tokens) if subject else []
    if len(names) != 1 or any(opening <= names[0].head < closing for opening, closing in quotations):
        return None
    return None if names[0].text in ("i", "we", "you") else names[0].head


def _inverted_subject(verb: Target, quotations: list[Span]) -> Tree | None:
    """Return "Marsh" in `"I will," said Marsh`, which the parser may have taken for an object."""
    word = verb.spine[0]
    ends = (word.start, word.start - 1) if verb.parse.tags[word.start - 1] == "," else (word.start,)
    follows_a_quotation = any(end in ends for _, end in quotations)
    if not follows_a_quotation or word.end == len(verb.parse.tags):
        return None
    phrase = verb.parse.leaves[word.end].parent
    if phrase and phrase.children[-1].label == "POS":  # "said the child's nurse"
        phrase = phrase.parent
    return phrase if phrase and phrase.label == "NP" and phrase.start == word.end else None
