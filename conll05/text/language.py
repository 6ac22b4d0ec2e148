"""Telling text that is not English: by its script, or else by how few of its words English has."""

from collections import Counter
from collections.abc import Sequence

import regex

from conll05._support.patterns import lazy_regex
from conll05.core.frames import Sentence
from conll05.data import word_list
from conll05.text.words import is_word, may_be_finite

_OTHER_LETTER = r"[\p{L}--\p{Latin}--\p{Common}]"
# A single letter is left out, since it is more often a symbol, such as α.
_OTHER_WORD = lazy_regex(rf"{_OTHER_LETTER}[{_OTHER_LETTER}\p{{M}}ー]+", regex.VERSION1)
_OTHER_PHRASE = lazy_regex(rf"{_OTHER_WORD.pattern}(?: {_OTHER_WORD.pattern})*", regex.VERSION1)
_LATIN_WORD = lazy_regex(r"\p{Latin}+")
_UNSPACED = lazy_regex(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_NAME_PARTICLES = lazy_regex(r"(?<=\p{Lu}\p{Ll}+ )(?:de|da|del|di|du|van|von)(?: (?:de[nr]|la))?(?= \p{Lu})")
_PARTICLES = frozenset("al bin da de del della den der di dos du el la le ten ter van von".split())  # noqa: SIM905
_LONGEST_NAME = 3  # in words: a given name, a middle name and a family name

_FOREIGN_WORDS = word_list("foreign")
_ENGLISH_WORDS = word_list("english")
_KNOWN_WORD, _ENOUGH = 0.75, 2  # chosen on EWT's training split, and on the European Parliament's proceedings
NOT_ENGLISH = "Some of the text is in another language or script, and got no frames: only English is labelled."


def is_foreign(tokens: Sequence[str]) -> bool:
    """Tell whether a sentence is plainly not English. Names count for nothing, and a word or two is never enough."""
    if _is_other_script(tokens):
        return True
    words = [token.lower() for place, token in enumerate(tokens) if token.islower() or not place]
    english = sum(word in _ENGLISH_WORDS for word in words)
    if english > len(words) / 6:  # most sentences are settled here, without the word lists
        return False
    if _is_english_between_names(tokens):
        return False
    words = [first for word in words if (first := word.replace("’", "'").partition("'")[0]).isalpha()]  # l'eau
    in_names = _NAME_PARTICLES.findall(" ".join(tokens))
    words = [
        word for word in (Counter(words) - Counter(" ".join(in_names).split())).elements() if _LATIN_WORD.match(word)
    ]
    foreign = sum(word in _FOREIGN_WORDS for word in words)
    known = sum(word not in _FOREIGN_WORDS and is_word(word) for word in words)
    unknown = len(words) - foreign - known
    return len(words) > 2 and 2 * (foreign - english) + unknown - _KNOWN_WORD * known > _ENOUGH


def _is_english_between_names(tokens: Sequence[str]) -> bool:
    """Tell whether English words are all that is left without the names, as in "Van der Berg met de Gaulle"."""
    left: list[str] = []
    in_name = False
    for token in reversed(tokens):  # a particle belongs to the name after it
        in_name = token[:1].isupper() or (in_name and token in _PARTICLES)
        if not in_name and token[:1].isalpha():
            left.append(token)
    # Other languages have some English verbs too: "met" is Dutch.
    return any(map(may_be_finite, left)) and all(
        may_be_finite(word) or (is_word(word) and word not in _FOREIGN_WORDS) for word in left
    )


def _is_other_script(tokens: Sequence[str]) -> bool:
    """Tell whether most of a sentence is in another script than Latin, not counting names within English."""
    text = " ".join(tokens)
    if text.isascii():
        return False
    latin = _LATIN_WORD.findall(text)
    if sum(map(len, _OTHER_WORD.findall(text))) <= sum(map(len, latin)):
        return False
    # Names can outweigh a short sentence, as in "Достоевский wrote it". Its verb is then in lower-case Latin.
    if not any(token.isascii() and token.isalpha() and token.islower() for token in tokens):
        return True
    return sum(map(_words_besides_names, _OTHER_PHRASE.findall(text))) > len(latin)


def _words_besides_names(phrase: str) -> int:
    """Count the words that are not names. Capitals show a name; in a script with none, any short phrase may be one."""
    words = phrase.split()
    if phrase.lower() != phrase.upper():
        return sum(not word.istitle() for word in words)
    # A script without spaces is counted at two characters a word.
    size = max(len(words), len(_UNSPACED.findall(phrase)) // 2)
    return size if size > _LONGEST_NAME else 0


def is_passed_over(labelled: Sentence) -> bool:
    """Tell whether a sentence came back from the labeler without frames because it is not English."""
    return not labelled.frames and is_foreign(labelled.tokens)
