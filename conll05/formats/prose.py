"""Telling prose from other kinds of text, such as subtitles or a program, which would be labelled as nonsense."""

import re

from conll05._support.errors import InputError
from conll05._support.files import StrPath
from conll05.text.words import UNFINISHED

_CONVERT = "save it as .txt or .docx, or convert it with pandoc"
_ONLY_WORDS = "keep only its words, in a .txt file"
# How other kinds of text begin, what they are called, and what to do about them.
_OPENINGS = (
    (r'\[\s*[{"].*?"\s*[:,\]]|\{\s*"[^"\n]*"\s*:', "JSON", "give --input json"),
    (r"(<\?xml[^>]*>\s*|<!--.*?-->\s*)*<(!doctype html|html|head|body)\b", "a web page", "give --input html"),
    (r"<\?xml\b|<([\w:-]+)[^<>]*>\s*<[\w:!-].*</\1>\s*$", "XML or HTML", f"give --input html, or {_ONLY_WORDS}"),
    (r"\{\\rtf", "RTF", _CONVERT),
    (r"(%[^\n]*\n\s*)*\\(documentclass|begin|section|chapter)\b", "LaTeX", _CONVERT),
    (r"%!PS", "PostScript", "convert it to PDF"),
    (r"WEBVTT|\[Script Info\]|(\d+\s*\n)?[\d:]+[.,]\d+ ?(-->|,) ?[\d:]+[.,]\d+", "subtitles", _ONLY_WORDS),
    (r"BEGIN:V[A-Z]+\s", "a calendar or an address book", _ONLY_WORDS),
    (r"(?=.*^(MIME-Version|Received|Message-ID):)(From |[\w-]+: )", "a mail message with its headers", _ONLY_WORDS),
    (r"\(\s*(?-i:[A-Z0-9]*\s*\([A-Z][^\s()]*\s[^)]*\)\s*[()])", "bracketed trees", "give --input trees"),
    (r"\d+ [^\n]+ \|\|\| [BIO]\b", "BIO lines", "give --input conll05"),
    (r"[^\n]*\[(?-i:A[0-5] [^\[\]\n]+\] \[[a-z_]+\.\d\d )", "a draft in brackets", "give --input conll05"),
    (r"#!/|<\?php", "a program", "label only its comments, in a .txt file"),
)
# What most lines of other kinds of text look like.
_LINES = (
    (
        r".*(\s\([A-Z][\w-]*\*|\s\*\)*(\s|$)|\s[BI]-[A-Z]|\s[O_-]$)|#(begin|end) document|\d+\t([^\t]+\t){8}",
        "columns",
        "give --input conll05, or conllu",
    ),
    (r"[^\t]+(\t+[^\t]+)+$|([^,;]*[,;](?! )){2}|[^\s,;]+[,;]\S", "a table", "give --input csv"),
    (r"\s*([\w.-]+ *= *\S|\[[\w.-]+\]$|[\w-]+:( \S*[^\s.?!])?$)", "a program's settings", _ONLY_WORDS),
)
_MOST = 0.6  # of the lines
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
# What a tab follows in prose: a list's marker, or a time and a speaker. A bare number is more often a table's id.
_MARKER = r"\(?(?:\d+(?:\.\d+)*|[A-Za-z]|[ivxIVX]+)[.)]|\d+(?:\.\d+)+|\[\d+\]|[^\w\s]|o"
_TIME = r"[\[(]?\d+:\d\d(?::\d\d)?[\])]?"
_SPEAKER = rf"[^\W\d][\w.,'’#()&/ -]{{0,60}}(?:{_TIME})?:|[QA]"
_LABEL_AND_TAB = re.compile(
    rf"^[ \t]*(?:{_MARKER}|(?:{_TIME}[ \t]+)?(?:{_SPEAKER})|{_TIME}) *\t+(?=[^\t\n]*[^\W\d][^\t\n]*\t*$)", re.M
)
# What looks like code, but is at home in a sentence: addresses, handles, hashtags, and figures such as p=0.03.
_NOT_CODE = re.compile(
    r"(?<!\S)(?:\S*://\S*|[\w.+-]+@\w\S*)|(?<!\w)[@#](?!if|endif|include|define)\w+\b(?![(.]\w)"
    r"|(?<=[^\s=] )[(\[]?(?:[^\W\d_][^\W_]{0,4}(?:\([\d, ]+\))? ?[=<>] ?[-−]?\.?\d[\d.–%-]*[,;]?)+(?=[ )\]]|(?<=\.)$)",
    re.M,
)
_CODE_WORD = re.compile(
    r"[{}]|\w=|^=$|[a-z]_[a-z]|[a-z][(\[](?!s\)|\d)|\);$|^(//|/\*|\*/|#(if\w*|include|define))$", re.I
)
_MUCH_CODE = 0.2  # of the characters. NLTK's speeches, novels, news, reviews and web text have at most 0.15
_LITTLE_WORDS = 0.1  # of the words. English has more, so a few lines about code are not taken for code


def _is_code(opening: str) -> bool:
    """Tell whether much of a text is in words such as `f(x);` and `file_name`."""
    words = _NOT_CODE.sub("word", opening).split()
    in_code = sum(len(word) for word in words if _CODE_WORD.search(word))
    is_short_prose = len(words) < 100 and sum(word.lower() in UNFINISHED for word in words) > _LITTLE_WORDS * len(words)
    return len(opening) > 40 and in_code > _MUCH_CODE * sum(map(len, words)) and not is_short_prose


def refuse_unless_prose(opening: str, path: StrPath) -> None:
    """Raise an InputError that names the kind of a text which is plainly not prose, given its first lines."""
    flags = re.IGNORECASE | re.DOTALL | re.MULTILINE
    kinds = [kind for pattern, *kind in _OPENINGS if re.match(pattern, opening.lstrip(), flags)]
    unlabelled = _LABEL_AND_TAB.sub("", _THOUSANDS.sub("", opening))
    lines = [line.rstrip()[:200] for line in unlabelled.splitlines() if line.strip()]
    for pattern, *kind in _LINES if len(lines) > 1 else ():
        if sum(bool(re.match(pattern, line)) for line in lines) > _MOST * len(lines):
            kinds.append(kind)
    if _is_code(opening):
        kinds.append(["a program", "label only its comments, in a .txt file"])
    if kinds:
        name, remedy = kinds[0]
        raise InputError(f"this looks like {name}, and not prose; {remedy} (or --input text, if it is prose)", path)
