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

# Chat's spellings of common words. The parser has seen few of them, and takes "thru" or "tmrw" for a noun. Only
# lower case counts, since "BC" and "RN" are names. NLTK's webtext, nps_chat and twitter_samples have "u" 667 times,
# "bc" 76, "pls" 55, "ppl" 30, "cuz" 20, "thru" 19 and "doin" 18; "ur", which is "your" or "you're", stays.
_CASUAL = {
    **dict.fromkeys(("bc", "bcuz", "coz", "cus", "cuz"), "because"),
    **dict.fromkeys(("pls", "plz"), "please"),
    **dict.fromkeys(("tmr", "tmrw"), "tomorrow"),
    **dict.fromkeys(("tonite", "2nite"), "tonight"),
    **dict.fromkeys(("wat", "wht", "wut"), "what"),
    "2day": "today",
    "abt": "about",
    "hav": "have",
    "kno": "know",
    "luv": "love",
    "nite": "night",
    "ppl": "people",
    "rn": "now",
    "shud": "should",
    "teh": "the",
    "tho": "though",
    "thru": "through",
    "til": "until",
    "u": "you",
    "wud": "would",
}
# The verbs that lose their "g" most in that text, and others as common. No rule will do: think of "robin" and "basin".
_DROPPED_G = """askin bein callin chattin checkin chillin comin cookin cryin doin drinkin drivin droppin eatin feelin
    fishin fixin gettin givin goin hangin havin hearin holdin hopin kiddin laughin leavin listenin livin lookin lovin
    lyin makin missin movin pickin playin readin runnin sayin shoppin singin sittin sleepin standin stayin takin talkin
    tellin textin thinkin tryin typin usin waitin walkin washin watchin wearin wonderin workin"""
_CASUAL |= {word: f"{word}g" for word in _DROPPED_G.split()}
# "r" is "are" beside one of these, as in "r u ok" and "we r late". Elsewhere it is a letter.
_SUBJECTS_OF_ARE = frozenset({"u", "you", "we", "they"})


def _in_full(words: list[str], position: int) -> str:
    """Spell a casual word as the Treebank would: "thru" gives "through"."""
    word, beside = words[position], words[max(position - 1, 0) : position + 2]
    if word == "r":
        return word if _SUBJECTS_OF_ARE.isdisjoint(map(str.lower, beside)) else "are"
    is_date = word == "bc" and beside[0].isdigit()
    is_letter = word == "u" and not {"-", "-RRB-", "=", "/"}.isdisjoint(beside)
    return word if is_date or is_letter else _CASUAL[word]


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
    """Spell tokens as the parsers and the features expect them: -LRB-, `` and '', n't, --, through for thru."""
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
    return [_in_full(words, index) if word in _CASUAL or word == "r" else word for index, word in enumerate(words)]
