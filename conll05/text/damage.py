"""What keyboards, wrong character sets and hasty typing do to a text: `hasn´t`, `didnâ€™t`, `branch.Customers`.

Each step gives edits, as those of `cleaning` do.
"""

from collections.abc import Iterator

import regex

from conll05._support.patterns import lazy_regex
from conll05.text.stand_in import is_abbreviation
from conll05.text.tokens import BEFORE_NT
from conll05.text.traced import Edit
from conll05.text.words import OPENERS, is_word

# How a character of UTF-8 begins when it is read as Windows-1252 or Latin-1, as Mac Roman, or by a DOS console.
_GARBLED = lazy_regex(r"(?:[Â-Åâïð][\x80-\xbfŒœŠšŸŽžƒˆ˜–-›€™]|‚Ä|√[^\x00-\x7f]|ΓÇ)[^\x00-\x7f]*+")
_CUT_QUOTE = "â€"  # is left of ”, whose last byte Windows-1252 lacks

_FALSE_APOSTROPHE = r"""[´`′‘‛＇"\x92\ufffd]"""
# NLTK's Reuters, web text and tweets, with EWT's training split, have 71 damaged apostrophes.
_BEFORE_CLITIC = lazy_regex(rf"{_FALSE_APOSTROPHE}(?<=\p{{L}}.)(?=(?i:s|d|m|ll|re|ve)(?![\w`\"´]))")
# Between "didn" and "t" more can be trusted to be an apostrophe, even a space.
_IN_NEGATION = lazy_regex(
    rf"""
      n (?P<gap> [ ]?(?:{_FALSE_APOSTROPHE}|\\?['’]){{1,3}}[ ]? | \?{{1,3}} | [ ;] ) t (?![\w-])
    | (?P<swapped>['’]n) t \b
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_LAST_LETTERS = lazy_regex(r"(?r)\p{L}*+")

_UNSPACED_STOP = lazy_regex(
    r"""
    [.?!] (?=\p{Lu})
    (?<= (?<!\S) ["“‘(]? (?P<before> \p{L}[\p{L}'’-]{0,30}\p{Ll} | [$£€]?\d[\d,]{0,12}\d%? ) ["”)]? [?!]{0,2} [.?!] )
    (?= (?P<after> \p{Lu}\p{Ll}*+ ) (?:['’]\p{Ll}++)? [,:]? \s++ \S )
    """,
    regex.VERBOSE,
)
_SHORT_LAST_WORDS = frozenset({"be", "do", "go", "in", "is", "it", "me", "on", "so", "to", "up", "us"})
_DOMAINS_AND_FILES = frozenset({"com", "net", "org", "gov", "edu", "txt", "doc", "pdf", "exe", "js"})


def mojibake(text: str) -> Iterator[Edit]:
    """Restore UTF-8 that was read in another character set: `â€™` gives ’, and `Ã©` gives é."""
    for match in _GARBLED.finditer(text):
        from ftfy import fix_encoding  # slow to import, and clean text never needs it

        start, end = match.span()
        # ftfy judges by the neighbouring characters too. They are ASCII, so it leaves them as they are.
        before, after = (side if side.isascii() else "" for side in (text[start - 1 : start], text[end : end + 1]))
        garbled = match[0] + "\x9d" * match[0].endswith(_CUT_QUOTE)
        mended = fix_encoding(before + garbled + after).removeprefix(before).removesuffix(after)
        if len(mended.encode(errors="replace")) == len(garbled) > len(mended):  # each byte became one character
            for character in mended:
                size = len(character.encode(errors="replace"))
                yield Edit(start, min(start + size, end), character)
                start += size
        elif mended != garbled:
            yield Edit(start, end, mended)


def apostrophes(text: str) -> Iterator[Edit]:
    """Put an apostrophe where one was meant: in `hasn´t`, `didn 't`, `did'nt` and ``Kim`s``."""
    edits = [Edit(*match.span(), "'") for match in _BEFORE_CLITIC.finditer(text)]
    for match in _IN_NEGATION.finditer(text):
        if match["gap"] in ("'", "’"):
            continue
        verb = _LAST_LETTERS.match(text, 0, match.start())  # (?r) matches backwards
        if verb and verb[0].lower() in BEFORE_NT:
            swapped = match["swapped"]
            edits.append(Edit(*match.span("swapped"), swapped[::-1]) if swapped else Edit(*match.span("gap"), "'"))
    yield from sorted(edits)


def missing_spaces(text: str) -> Iterator[Edit]:
    """Put a space after the stop in `the branch.Customers lost`, but not in an address or in `os.Path`."""
    for match in _UNSPACED_STOP.finditer(text):
        if _are_two_words(match["before"], match["after"]):
            yield Edit(match.end(), match.end(), " ")


def _are_two_words(before: str, after: str) -> bool:
    """Tell whether what stands around a stop is two words, and not one name such as Amazon.Com."""
    if after.lower() in OPENERS:
        return True
    if len(after) == 1 or after.lower() in _DOMAINS_AND_FILES:
        return False
    if is_abbreviation(before + "."):  # Mr.Smith
        return True
    if before.islower():
        return (len(before) > 2 or before in _SHORT_LAST_WORDS) and is_word(regex.split("['’-]", before)[-1])
    return is_word(after) and (not before[0].isalpha() or before.istitle())
