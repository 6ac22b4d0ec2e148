"""Where the sentences of a paragraph end.

The cases are those of Kiss and Strunk (2006): a stop ends a sentence unless it follows an abbreviation, an initial, a
number or more stops, and then the next word decides. They learn their word lists from a corpus; ours are fixed.
"""

from collections.abc import Iterator

from conll05._support.patterns import lazy_regex
from conll05.core.frames import Span
from conll05.text.stand_in import is_abbreviation, is_number_word
from conll05.text.words import OPENERS

SENTENCE_BREAK = "\u2029"  # Unicode's paragraph separator. Cleaning puts it where the layout ends a sentence.

_NEVER_FIRST = frozenset(",;:.?!")

_SEPARATORS = r"""?!;:*@"'‘()\[\]{}"""
# The last ., ? or ! between two spaces, of those that do not run straight on into a word.
_POSSIBLE_END = lazy_regex(rf"(?<![^ ])[^ ]*[.?!](?=[ {_SEPARATORS}])")
_WORD_START = lazy_regex(rf"(?=')|(?!')[{_SEPARATORS}]|--|\.\.+")  # the end of "Kim's." is "'s.", not an initial
_NEXT_WORD = lazy_regex(rf" *+((?:[^ {_SEPARATORS},.\-]|,(?=\w)|\.(?!\.)|-(?!-))++|\.+|[^ ])")
_CLOSING_MARKS = lazy_regex(r""" *+["'‘)\]}]++(?= |--|$)""")
_CONTINUATION = lazy_regex(r""" *+["')\]]* *+[\p{Ll},;:)]""")
_NUMBER = lazy_regex(r"[.,]?\d[\d,.-]*")
_INITIAL = lazy_regex(r"[^\W\d]\.")
_JOINED_INITIALS = lazy_regex(r"(?:[^\W\d]\.-?){2,}")  # J.P., J.-P.


def sentence_spans(paragraph: str) -> Iterator[Span]:
    """Cut a paragraph's stand-in into sentences, with the spaces around them."""
    start = 0
    for match in _POSSIBLE_END.finditer(paragraph):
        word, end = match[0], match.end()
        following = _NEXT_WORD.match(paragraph, end)
        if not following or not _ends_sentence(word, following[1]):
            continue
        if closing := _CLOSING_MARKS.match(paragraph, end):
            end = closing.end()
        # A bare full stop is final even before lower case. Other endings are not: "Why?" he asked.
        is_final = not closing and word.endswith(".") and not is_abbreviation(word)
        if is_final or not _CONTINUATION.match(paragraph, end):
            yield start, end
            start = end
    yield start, len(paragraph)


def _ends_sentence(written: str, following: str) -> bool:
    """Tell whether the ., ? or ! that ends `written` ends a sentence. `following` is the next word or mark."""
    if not written.endswith(".") or "?" in written or "!" in written:
        return True
    opens_sentence = following[:1].isupper() and following.lower().removesuffix(".") in OPENERS
    if written.endswith(".."):
        return opens_sentence
    word = _WORD_START.split(written)[-1].lstrip("`&#,-").lower()
    if is_number_word(word) and _NUMBER.fullmatch(following):
        return False
    goes_on = following[:1].islower() or following in _NEVER_FIRST
    is_initial = _INITIAL.fullmatch(word)
    if is_abbreviation(word.rpartition("-")[2]) or _JOINED_INITIALS.fullmatch(word):  # Mr., and also anti-U.S.
        return opens_sentence and not is_initial
    if is_initial:
        return not goes_on and not following[:1].isupper()
    if _NUMBER.fullmatch(word):
        return not goes_on
    return True
