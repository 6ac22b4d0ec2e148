"""The Treebank's spelling of tokens, kept apart from the words as people wrote them."""

from collections.abc import Iterable

import regex

BRACKETS = {"(": "-LRB-", ")": "-RRB-", "{": "-LCB-", "}": "-RCB-", "[": "-LSB-", "]": "-RSB-"}
NO_WORD = "_"  # stands in a tree for a word that is licensed, and so unknown

LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
UNSEEN = regex.compile(
    r"""
      \x1b \[ [0-?]*+ [ -/]*+ [@-~] | \x1b \( B                 # a terminal's codes for colour and style
    | \x1b \] [^\x07\x1b\n]*+ (?:\x07|\x1b\\)                   # and for links and titles
    | [\u00ad\u034f\u200b\u200c\u2060-\u2064\ufeff]             # a soft hyphen, and characters of no width
    | [\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]            # direction marks
    | \u200d (?!\p{Extended_Pictographic})                      # a joiner, except within an emoji
    """,
    regex.VERBOSE,
)

_ESCAPES = str.maketrans(BRACKETS)
_SYMBOLS = {
    "“": "``",
    "„": "``",
    "«": "``",
    "”": "''",
    "»": "''",
    "‘": "`",
    "—": "--",
    "–": "--",
    "―": "--",
    "…": "...",
}
_LETTERS = str.maketrans({"’": "'", "ʼ": "'", "‘": "'", "‑": "-", "‐": "-", **LIGATURES})


def escape(token: str) -> str:
    """Spell a token so that it can stand in a bracketed tree."""
    if token.isalnum():
        return token
    return "_".join(token.translate(_ESCAPES).split()) or NO_WORD


def unescape(word: str) -> str:
    """Put back the brackets: -LRB- gives "("."""
    if "-" in word:
        for bracket, name in BRACKETS.items():
            word = word.replace(name, bracket)
    return word


def treebank_words(tokens: Iterable[str]) -> list[str]:
    """Spell tokens as the parsers and the features expect them: -LRB-, `` and '', n't, --."""
    words: list[str] = []
    in_quotation = False
    for written in tokens:
        if written.isascii() and (written.isalnum() or written in (",", ".")):
            words.append(written)
            continue
        token = written if written.isprintable() else UNSEEN.sub("", written)
        if token == '"':
            # A quotation that began in an earlier sentence closes after its final stop.
            closes = in_quotation or (bool(words) and words[-1] in (".", "?", "!"))
            word = "''" if closes else "``"
        else:
            word = _SYMBOLS.get(token) or escape(token.translate(_LETTERS).replace("\\/", "/").replace("\\*", "*"))
        if word in ("``", "''"):
            in_quotation = word == "``"
        words.append(word)
    return words
