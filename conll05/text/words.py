"""What the rules for reading text know of English words, before any is tagged."""

from functools import cache
from typing import Any

from conll05._support.patterns import lazy_regex
from conll05.core.english import (
    ARTICLES,
    DEMONSTRATIVES,
    FINITE_AUXILIARIES,
    FORMS_OF_BE,
    NEGATORS,
    POSSESSIVE_DETERMINERS,
    SUBJECT_PRONOUNS,
)

INFLECTIONS = ("s", "es", "ed", "ing", "er", "est", "ly")

# Words that are seldom capitalised except at the start of a sentence. "Your" also opens a title: Your Honour.
_OTHER_OPENERS = """after although and as at but for however if in many most now on since so some then there what when
while"""
_DETERMINERS = ARTICLES | DEMONSTRATIVES | (POSSESSIVE_DETERMINERS - {"your"})
OPENERS = SUBJECT_PRONOUNS | _DETERMINERS | frozenset(_OTHER_OPENERS.split())

# Words that seldom end a sentence. "Her" often does, as an object.
_CONNECTIVES = """about after against and as at because before between but by during for from if in into nor of on or
than that through to under until via when where whether which while who whose with"""
UNFINISHED = FINITE_AUXILIARIES | ARTICLES | (POSSESSIVE_DETERMINERS - {"her"}) | frozenset(_CONNECTIVES.split())

# Prepositions that may also end a sentence, though seldom one that a name follows.
_LOOSE_PREPOSITIONS = frozenset("across among behind like near over toward towards versus vs without".split())  # noqa: SIM905
_PARTICLES = frozenset({"up", "down", "out", "off", "back"})
_ADVERBS = NEGATORS | frozenset("already also always even ever just now often once still then".split())  # noqa: SIM905
_BEFORE_PARTICIPLE = FORMS_OF_BE | frozenset("'m 're get gets got getting feel feeling so very too".split())  # noqa: SIM905
_BEFORE_PLAIN_VERB = SUBJECT_PRONOUNS | (FINITE_AUXILIARIES - FORMS_OF_BE) | {"to", "please", "'ll", "'d"}
_SAME_IN_THE_PAST = frozenset("beat bet cast cost cut hit hurt put quit read set shut split spread upset".split())  # noqa: SIM905
_LAST_CLAUSE = lazy_regex(r"(?r)(?:(?P<word>[\p{L}\d@\#_'’-]++)\s*+){1,12}")


@cache
def _lists() -> dict[str, Any]:
    """Read the word lists when they are first asked for, since most texts never need them."""
    from conll05.text.word_lists import load_word_lists

    return load_word_lists()


def _stems(word: str, endings: tuple[str, ...], shortest: int) -> list[str]:
    stems = [word.removesuffix(ending) for ending in endings if word.endswith(ending)]
    return [spelling for stem in stems if len(stem) >= shortest for spelling in (stem, stem + "e")]


def is_word(spelling: str) -> bool:
    """Tell whether WordNet, or the common words of plain text, have a word or the stem that it inflects."""
    word, lists = spelling.lower(), _lists()
    spellings = (word, *_stems(word, INFLECTIONS, 4))
    return any(spelling in lists["parts_of_speech"] or spelling in lists["clusters"] for spelling in spellings)


def may_be_verb(word: str) -> bool:
    """Tell whether a lower-case word is a verb's plain form, such as "sell"."""
    return word in _lists()["verb_classes"]


def may_be_finite(word: str) -> bool:
    """Tell whether a lower-case word could be the verb after a singular subject: "is", "sells" or "sold"."""
    is_irregular = (word in _lists()["irregular"] and not word.endswith("ing")) or word in _SAME_IN_THE_PAST
    return word in FINITE_AUXILIARIES or is_irregular or any(map(may_be_verb, _stems(word, ("s", "es", "ed"), 2)))


def is_adverb(word: str) -> bool:
    """Tell whether a lower-case word is an adverb that may stand before a verb, such as "never" or "quickly"."""
    return word in _ADVERBS or (word.endswith("ly") and not may_be_verb(word) and word != "family")


def uncontracted(word: str) -> str:
    """Return the auxiliary in a contraction: "didn't" gives "did", and "we'll" gives "'ll"."""
    word = word.replace("’", "'")
    if word.endswith("n't"):
        return {"wo": "will", "ca": "can", "sha": "shall", "ai": "is"}.get(word[:-3], word[:-3])
    return "can" if word == "cannot" else word[max(word.find("'"), 0) :]


def words_before(text: str, position: int) -> list[str]:
    """Return the last few words before a position, in lower case, back to the nearest punctuation."""
    match = _LAST_CLAUSE.match(text, 0, position)  # (?r) matches backwards
    return [uncontracted(word.lower()) for word in reversed(match.captures("word"))] if match else []


def awaits_object(words: list[str]) -> bool:
    """Tell whether a clause breaks off before an object, as "go to" and "police arrested" do."""
    if not words:
        return False
    if words[-1] in UNFINISHED or words[-1] in _LOOSE_PREPOSITIONS:
        return True
    if len(words) > 1 and words[-1] in _PARTICLES:  # "locked up"
        words = words[:-1]
    last, earlier = words[-1], [word for word in words[:-1] if not is_adverb(word)]
    previous = earlier[-1] if earlier else ""
    if previous in ARTICLES or previous in POSSESSIVE_DETERMINERS:
        return False
    if last.endswith("ing") and (previous in FORMS_OF_BE or previous in ("", "'m", "'re", "'s")):
        return any(may_be_verb(stem) or may_be_verb(stem[:-1]) for stem in _stems(last, ("ing",), 2))
    if previous in _BEFORE_PARTICIPLE:  # "was arrested" is whole
        return False
    if may_be_finite(last) and not last.endswith("s"):
        return True
    if previous in _BEFORE_PLAIN_VERB or not earlier:
        return may_be_verb(last) or may_be_finite(last)
    # "Blames" and "row" may be nouns. They are taken for verbs only after a bare subject that agrees with them.
    is_subject = not any(may_be_finite(word) or word in UNFINISHED for word in earlier[1:])
    is_plural = previous.endswith("s") or previous in ("people", "police", "men", "women", "children")
    return is_subject and (may_be_finite(last) or (is_plural and may_be_verb(last)))


def is_only_adjective(word: str) -> bool:
    """Tell whether WordNet has a lower-case word, such as "sad", but not as a noun."""
    return "n" not in _lists()["parts_of_speech"].get(word, "n")
