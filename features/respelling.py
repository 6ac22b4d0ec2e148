"""Other ways to spell a verb, for finding the frame file of one that was not typed as PropBank has it."""

import re
from collections.abc import Iterator

# realise, analyse, honour, centre, fulfil, mould and e-mail
_VARIANTS = {r"([iy])se$": r"\1ze", "our$": "or", "tre$": "ter", "(...[ai])l$": r"\1ll", "mould": "mold", "-": ""}
_DROPPED_G = re.compile(r"(.{2,}in)'?")  # walkin'
_LONG_ENOUGH = re.compile("[a-z]{6,20}")  # a shorter word is a slip away from too many others


def variants(lemma: str) -> Iterator[str]:
    """The lemma as Americans may spell it, and without its hyphen."""
    return (re.sub(pattern, other, lemma) for pattern, other in _VARIANTS.items() if re.search(pattern, lemma))


def corrections(word: str) -> Iterator[str]:
    """What an unknown word may be a slip for.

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
