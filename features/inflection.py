"""Guessing a verb's lemma from its spelling: undoing regular endings, British spellings and slips of the keyboard."""

import re
from collections.abc import Iterator

_TAKES_ES = re.compile(r"(?:ss|x|zz|ch|sh|o)es$")  # pass-es, fix-es, go-es
_ED_OR_ING = re.compile(r"(?P<stem>.*[aeiouy].*?)(?:ed|ing)")  # a stem has a vowel, so "sing" is not s-ing
_USUALLY_DOUBLED = re.compile(r"([bdgmnprtv])\1$")  # hopp-ing; the doubled letters of call-ing are the stem's own
# Stems that have lost a final e, for verbs that no word list has: googl-ing, monetiz-ed, skyp-ed.
_SILENT_E = re.compile(
    r"(?:[^aeiourlw]l|[cuvz]|[dr]g|[^s]s|[^aeiou](?:at|ur|[aiouy][bdkmp])|^[^aeiou]+[aeiouy][^aeiouwxy])$"
)


def possible_stems(word: str) -> Iterator[str]:
    """Yield what a regular verb's lemma may be, the likeliest first: "hoping" gives hope, then hop."""
    if word.endswith(("ies", "ied")) and len(word) > 4:
        yield word[:-3] + "y"
    if word.endswith("s") and not word.endswith("ss") and len(word) > 2:
        yield from _without_s(word)
    elif match := _ED_OR_ING.fullmatch(word):
        yield from _respelled(match["stem"])


def _without_s(word: str) -> list[str]:
    if _TAKES_ES.search(word):
        return [word[:-2], word[:-1]]
    return [word[:-1], word[:-2]] if word.endswith("es") else [word[:-1]]


def _respelled(stem: str) -> Iterator[str]:
    """Yield the stem's spellings. Before -ed and -ing, a last consonant may have been doubled, or a last e dropped."""
    if _USUALLY_DOUBLED.search(stem) and len(stem) > 3:
        yield stem[:-1]
    yield from (stem + "e", stem) if _SILENT_E.search(stem) else (stem, stem + "e")
    if stem[-1:] == stem[-2:-1]:
        yield stem[:-1]


_VARIANTS = {
    r"([iy])se$": r"\1ze",  # realise, analyse
    "our$": "or",  # honour
    "tre$": "ter",  # centre
    "(...[ai])l$": r"\1ll",  # fulfil
    "mould": "mold",
    "-": "",  # e-mail
}
_DROPPED_G = re.compile(r"(.{2,}in)'?")  # walkin'
_LONG_ENOUGH = re.compile("[a-z]{6,20}")  # a shorter word is a slip away from too many others


def variants(lemma: str) -> Iterator[str]:
    """Yield the lemma as Americans may spell it, and without its hyphen."""
    return (re.sub(pattern, other, lemma) for pattern, other in _VARIANTS.items() if re.search(pattern, lemma))


def corrections(word: str) -> Iterator[str]:
    """Yield what an unknown word may be a slip for.

    No letter is changed for another, or a new verb such as "stanning" would become "stunning".
    """
    if match := _DROPPED_G.fullmatch(word):
        yield match[1] + "g"
    elif _LONG_ENOUGH.fullmatch(word):
        for position in range(1, len(word)):
            before, letter, after = word[:position], word[position], word[position + 1 :]
            yield before + after[:1] + letter + after[1:]  # recieve
            if letter == before[-1]:
                yield before + after  # appologize
            else:
                yield before + letter + letter + after  # recomend
