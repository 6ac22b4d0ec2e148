"""What kind of thing a phrase names, where WordNet's first sense of its head misleads: "women", "a lot of people"."""

from collections.abc import Mapping

from conll05.features.context import Parse, Phrase
from conll05.features.lexicon import class_of

_COUNTING_TAGS = ("CD", "DT", "JJ", "JJR", "JJS", "RBS")  # three, each, many, more, most
_COUNTING = """
bunch couple crowd dozen gang group half handful heap hundred load lot majority million none number one pair pile
plenty remainder rest thousand
"""
_COUNTING_NOUNS = frozenset(_COUNTING.split())
_IN_A_NOUN_PHRASE = ("DT", "PDT", "JJ", "RB", "CD", "NN", "PRP", "POS")


def _everyday_class(parse: Parse, position: int, listed: Mapping[str, str]) -> str | None:
    """Return the table's class for a word, or else the lexicon's, or else "person" for another spelling of one."""
    word, tag = parse.words[position], parse.tags[position]
    if not word or tag not in ("NN", "NNS", "PRP", "WP"):
        return class_of(parse.lexicon, word, tag)
    if found := listed.get(word) or parse.lexicon.noun_class(word):
        return found
    singular = word.removesuffix("men") + "man" if word.endswith("men") else word.removesuffix("s")
    spellings = (singular, singular.title(), singular.rpartition("-")[2])  # women, americans, tax-writers
    classes = [listed.get(spelling) or parse.lexicon.noun_class(spelling) for spelling in spellings]
    return "person" if "person" in classes else None


def _what_is_counted(phrase: Phrase) -> int | None:
    """Return the position of the "boys" of "one of the boys". "The number of boys" is only a number."""
    words, tags, head = phrase.parse.words, phrase.parse.tags, phrase.content
    if head + 1 == phrase.end or words[head + 1] != "of":
        return None
    counts = tags[head] in _COUNTING_TAGS or (words[head] or "").removesuffix("s") in _COUNTING_NOUNS
    is_a_figure = words[head] in ("number", "numbers") and "the" in words[phrase.start : head]
    if not counts or is_a_figure:
        return None
    noun = None
    for position in range(head + 2, phrase.end):
        if not tags[position].startswith(_IN_A_NOUN_PHRASE):
            break
        if tags[position].startswith("NN") or tags[position] == "PRP":
            noun = position
    return noun


def class_of_referent(phrase: Phrase, listed: Mapping[str, str]) -> str | None:
    """Return one of the values of the atom `noun_class`. `listed` has the classes that WordNet gets wrong."""
    parse, head = phrase.parse, phrase.content
    if parse.words[head] == "one" and parse.words[phrase.start] == "no":
        return "person"
    return _everyday_class(parse, _what_is_counted(phrase) or head, listed)
