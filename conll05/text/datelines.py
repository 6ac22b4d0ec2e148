"""The place, date and agency that open a news story: "MOSCOW, April 4 (Reuters) - Russia cut supplies"."""

from collections.abc import Iterator

import regex

from conll05.text.sentences import SENTENCE_BREAK
from conll05.text.traced import Edit
from conll05.text.words import OPENERS, UNFINISHED

_DATELINE = regex.compile(
    r"""
    (?(DEFINE)
        (?P<name> \p{Lu}[\p{L}.'’]*+ (?:(?:[ /-]|[ ](?:de|da|del|am|es|on|upon|and)[ ])\p{Lu}[\p{L}.'’]*+){0,4} )
        (?P<month> (?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec) \p{L}{0,6}+ \.? )
    )
    (?:^|(?<=[\n\u2029])) [^\S\n]*+
    (?: (?P<place>(?&name)) (?:,[ ](?&name)){0,2}? )?
    (?P<date> ,?[ ]? \(? (?: (?&month)[ ]\d\d? | \d\d?[ ](?&month) ) (?:,?[ ]\d{4})? \)? )?
    (?P<agency> ,?[ ]? (?:(?:--|—)[ ]?)? (?: \(\p{Lu}[\p{L} ./&-]{1,30}\) | /\p{Lu}[\p{L} -]{1,30}/ ) )?
    (?P<dash> [ ]*+(?:—|--) | [ ]++[-–_](?=\s) | (?<=\))[ ]?[-–] | : | (?<=\d\d?,?[ ]\(\w+\))[ ] ) \s*+
    (?=["“‘'$£€]?(?:[\p{Lu}\d]|\p{Ll}\p{Lu}))
    """,
    regex.VERBOSE,
)
_SIGN = regex.compile(r"[—–:)]|[- ][-_]")  # many paragraphs have none, and are spared the search
_STORY = regex.compile(r"(?:(?!--|\s-\s)[^—–.?!]){15,400}+[.?!]")  # a sentence with no dash to pair with the first
_LONGEST_INITIALS = 3  # letters: IBM is no place, but ROME may be


def datelines(text: str) -> Iterator[Edit]:
    """Put a sentence break in place of each dateline."""
    for match in _DATELINE.finditer(text) if _SIGN.search(text) else ():
        if _is_dateline(match, text):
            yield Edit(*match.span(), SENTENCE_BREAK)


def _is_dateline(match: regex.Match[str], text: str) -> bool:
    """Tell a dateline by two of its signs. "NASA — America's space agency — left" and "Kim (CEO): We won" are none."""
    place = match["place"] or ""
    if match["date"] and match["agency"]:
        return True
    if not place:
        return bool(match["agency"]) and not match.start() and match["dash"] != ":"
    if not (OPENERS | UNFINISHED).isdisjoint(place.lower().split()):
        return False
    if match["date"] or match["agency"]:
        return place.isupper() or (match["dash"] != ":" and _opens_a_story(match, text))
    is_place = place.isupper() and len(place) > _LONGEST_INITIALS
    return is_place and match["dash"] != ":" and _opens_a_story(match, text)


def _opens_a_story(match: regex.Match[str], text: str) -> bool:
    opens_passage = not match.start() or text[match.start() - 1] == SENTENCE_BREAK
    return opens_passage and _STORY.match(text, match.end()) is not None
