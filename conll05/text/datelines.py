"""The place, date and agency that open a news story: "MOSCOW, April 4 (Reuters) - Russia cut supplies"."""

from collections.abc import Iterator

import regex

from conll05._support.patterns import lazy_regex
from conll05.text.sentences import SENTENCE_BREAK
from conll05.text.traced import Edit
from conll05.text.words import OPENERS, UNFINISHED, may_be_finite

_DATELINE = lazy_regex(
    r"""
    (?(DEFINE)
        (?P<name> \p{Lu}[\p{L}.'’]*+ (?:(?:[ /-]|[ ](?:de|da|del|am|es|on|upon|and)[ ])\p{Lu}[\p{L}.'’]*+){0,4} )
        (?P<month> (?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec) \p{L}{0,6}+ \.? )
    )
    (?: (?P<opening>^|(?<=\u2029)) \s*+ | (?<=\n) [^\S\n]*+ )
    (?: (?P<place>(?&name)) (?:,[ ](?&name)){0,2}? )?
    (?P<date> ,?[ ]? \(? (?: (?&month)[ ]\d\d? | \d\d?[ ](?&month) ) (?:,?[ ]\d{4})? \)? )?
    (?P<agency> ,?[ ]? (?:(?:--|—)[ ]?)? (?: \(\p{Lu}[\p{L} ./&-]{1,30}\) | /\p{Lu}[\p{L} -]{1,30}/ ) )?
    (?P<dash> [ ]*+(?:—|--) | [ ]++[-–_](?=\s) | (?<=\))[ ]?[-–] | : | (?<=\d\d?,?[ ]\(\w+\))[ ] ) \s*+
    (?=["“‘'$£€]?(?:[\p{Lu}\d]|\p{Ll}\p{Lu}))
    """,
    regex.VERBOSE,
)
_SIGN = lazy_regex(r"[—–:)]|[- ][-_]")  # many paragraphs have none, and are spared the search
_LOWER_CASE_SOON = lazy_regex(r"(?=[^\n\u2029<]{0,60}\p{Ll})")  # so that it is not the rest of a headline
# A sentence that has no dash to pair with the dateline's.
_STORY = lazy_regex(_LOWER_CASE_SOON.pattern + r"(?:(?!--|\s-\s)[^—–.?!\u2029]){15,400}+[.?!]")
_LITTLE_WORDS = (OPENERS | UNFINISHED) - {"the"}  # THE HAGUE
_LONGEST_INITIALS = 3  # letters: IBM is no place, but ROME may be


def datelines(text: str) -> Iterator[Edit]:
    """Put a sentence break in place of each dateline. NLTK's IEER newswire has 68 of them."""
    for match in _DATELINE.finditer(text) if _SIGN.search(text) else ():
        if _is_dateline(match, text):
            yield Edit(*match.span(), SENTENCE_BREAK)


def _is_dateline(match: regex.Match[str], text: str) -> bool:
    """Tell a dateline by two of its signs. "NASA — America's space agency — left" and "Kim (CEO): We won" are none."""
    place = match["place"] or ""
    words = place.lower().split()
    opens_passage = match["opening"] is not None
    if match["date"] and match["agency"]:
        return _LITTLE_WORDS.isdisjoint(words[:1])
    if not place:
        return bool(match["agency"]) and opens_passage and match["dash"] != ":"
    if not _LITTLE_WORDS.isdisjoint(words) or any(map(may_be_finite, words[1:-1])):  # "MAN BITES DOG — Police say"
        return False
    opens_story = opens_passage and match["dash"] != ":" and _STORY.match(text, match.end()) is not None
    if match["date"] or match["agency"]:
        return opens_story or (place.isupper() and _LOWER_CASE_SOON.match(text, match.end()) is not None)
    return opens_story and place.isupper() and len(place) > _LONGEST_INITIALS
