"""What Markdown, HTML and social media leave in a text: marks of emphasis, tags, handles, links, emoji and hashtags.

None of them is a word of the sentence. Each step gives edits, as those of `cleaning` do.
"""

import html
from collections.abc import Iterator
from itertools import dropwhile

import regex

from conll05._support.patterns import lazy_regex
from conll05.core.english import FINITE_AUXILIARIES, SUBJECT_PRONOUNS
from conll05.text.sentences import SENTENCE_BREAK
from conll05.text.traced import Edit
from conll05.text.words import (
    OPENERS,
    UNFINISHED,
    awaits_object,
    is_adverb,
    is_only_adjective,
    may_be_finite,
    may_be_verb,
    uncontracted,
    words_before,
)

BLOCK_TAGS = """address article aside blockquote body br caption dd div dl dt figcaption figure footer form h1 h2 h3 h4
h5 h6 header hr html li main nav ol option p pre section table tbody td th thead tr ul""".split()  # noqa: SIM905
_INLINE_TAGS = "a|abbr|b|big|center|cite|code|del|em|font|i|img|ins|mark|q|s|small|span|strong|sub|sup|time|tt|u"
_ATTRIBUTES = r"""(?:\s++[\w:-]++=(?:"[^"<>]*+"|'[^'<>]*+'|[^\s<>]++))*+\s*+/?"""  # so "x<a and b>y" has no tag
_TAG = lazy_regex(
    rf"""
      <(?P<hidden>script|style)\b[^<>]*+>.*?</(?P=hidden)> | <!--.*?-->
    | </?(?: (?P<block>{"|".join(BLOCK_TAGS)}) | {_INLINE_TAGS} ){_ATTRIBUTES}>
    | (?P<entity>&(?:[a-z]\w{{1,9}}|\#\d{{1,7}}|\#x[0-9a-f]{{1,6}});)
    """,
    regex.VERBOSE | regex.IGNORECASE | regex.DOTALL,
)
_EMPHASIS = lazy_regex(
    r"(?<![\w*\\])(?P<mark>\*{1,3}+|_{1,3}+)(?=[^\s*_])[^*_]{1,500}+(?<!\s)(?P<end>(?P=mark))(?![\w*])"
)
_LINK = lazy_regex(r"(?P<start>!?\[)[^\[\]\n]*+(?P<end>\]\((?:https?://|www\.|/)[^\s()]*+\))")
_EMOJI = lazy_regex(
    r"(?:(?=\p{Emoji_Presentation}|\p{Extended_Pictographic}\ufe0f|[❤♥☺])\X[ ]?)++(?=(?P<next>\p{Lu}\p{Ll}*+)\b)?"
)
_HANDLES = lazy_regex(
    r"(?:^|(?<=[\n.?!]\s?))(?:RT |\.)?(?P<handle>@\w++)(?:[ ,]++(?P<handle>@\w++))*+(?P<after>[:,]?\s*+)"
    r"(?=(?P<next>(?:[\w'’&]++\s*+){0,4}))"
)
# What stands between a subject and its verb: "@kim, a nurse, said".
_DESCRIPTION = lazy_regex(r"(?:who|whose|an?|the) [^,.?!\n]{1,80}+, (?:\p{Ll}+ed|has|is|was|said)\b")
_TRAILER = r"(?:\#\p{L}\w*+|@\w++|(?:https?://|www\.|pic\.twitter\.com/)\S++)"
_TRAILERS = lazy_regex(rf"(?<!\S)(?P<item>{_TRAILER})(?:[ ]++(?P<item>{_TRAILER}))*+(?=[^\S\n]*+(?:\n(?!\p{{Ll}})|$))")
_HASH = lazy_regex(r"(?<!\S)\#(?=\p{L}\w)")


def tags(text: str) -> Iterator[Edit]:
    """Take out HTML's tags, and read its entities. A tag such as <br> or <p> ends a sentence."""
    for match in _TAG.finditer(text) if "<" in text or "&" in text else ():
        if not match["entity"]:
            yield Edit(*match.span(), SENTENCE_BREAK if match["block"] else "")
        elif len(character := html.unescape(match[0])) == 1:
            yield Edit(*match.span(), character)


def emphasis(text: str) -> Iterator[Edit]:
    """Take the marks from around `_never_` and `**not**`."""
    for match in _EMPHASIS.finditer(text) if "*" in text or "_" in text else ():
        yield from (Edit(*match.span("mark")), Edit(*match.span("end")))


def links(text: str) -> Iterator[Edit]:
    """Keep only the words of Markdown's `[a goat](https://example.org)`."""
    for match in _LINK.finditer(text) if "](" in text else ():
        yield from (Edit(*match.span("start")), Edit(*match.span("end")))


def emoji(text: str) -> Iterator[Edit]:
    """Put a space in place of each. Before a word such as "The", it stands for a full stop."""
    for match in () if text.isascii() else _EMOJI.finditer(text):
        yield Edit(*match.span(), SENTENCE_BREAK if (match["next"] or "i").lower() in OPENERS - {"i"} else " ")


def addressees(text: str) -> Iterator[Edit]:
    """Take out the handles that open a post, unless the last is the subject, as in "@bbc reported it"."""
    for match in _HANDLES.finditer(text) if "@" in text else ():
        is_subject = not match["after"].strip() and _lacks_subject(match["next"].split())
        is_described = match["after"].startswith(",") and _DESCRIPTION.match(text, match.end())
        yield Edit(match.start(), match.starts("handle")[-1] if is_subject or is_described else match.end())


def _lacks_subject(words: list[str]) -> bool:
    """Tell whether the words after a handle need it: "never paid the fine" does, and "did you pay" does not."""
    if words and words[0] in ("and", "&", "of", "'s", "’s"):
        return words[:2] != ["of", "course"]
    first, second, *_ = *dropwhile(is_adverb, words), "", ""
    verb = uncontracted(first)
    if verb in FINITE_AUXILIARIES:
        return verb != "do" and verb != "am" and second.lower() not in SUBJECT_PRONOUNS
    is_plural_subject = verb.endswith("s") and (second.endswith("ed") or second in FINITE_AUXILIARIES)
    return may_be_finite(verb) and verb != "thanks" and not is_plural_subject


def trailers(text: str) -> Iterator[Edit]:
    """Take out the hashtags, handles and links that end a line. The first stays if the sentence needs it."""
    for match in _TRAILERS.finditer(text) if any(sign in text for sign in ("#", "@", "://", "www.", "pic.")) else ():
        first, words = match.captures("item")[0], words_before(text, match.start())
        if words and words[-1] in UNFINISHED:  # "go to www.example.org"
            needs_first = True
        elif text.endswith("\n", 0, match.start()):  # on a line of their own, they follow a whole post
            needs_first = False
        elif first.startswith(("#", "@")):  # "police arrested @john", but not "the shop closed #sad"
            needs_first = awaits_object(words) and not is_only_adjective(first.removeprefix("#").lower())
        else:  # most links are appended to a whole post, so only a plain verb takes one: "please visit"
            needs_first = awaits_object(words) and may_be_verb(words[-1]) and _opens_clause(words[:-1])
        yield Edit(match.ends("item")[0] if needs_first else match.start(), match.end())


def _opens_clause(words: list[str]) -> bool:
    return not words or words[-1] in SUBJECT_PRONOUNS | FINITE_AUXILIARIES | {"to", "please"}


def hashes(text: str) -> Iterator[Edit]:
    """Read a hashtag inside a sentence as its word."""
    return (Edit(*match.span()) for match in (_HASH.finditer(text) if "#" in text else ()))
