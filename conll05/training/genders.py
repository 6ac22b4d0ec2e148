"""Learning which pronoun a word suggests, from unlabelled text, WordNet's definitions and a list of first names.

A pronoun often stands for the noun just before it: "the company said *it*", "the girl lost *her*". It does not always,
but over many sentences the noun's own pronoun is the commonest (Bergsma and Lin 2006).

The first names are from the Names Corpus, by Mark Kantrowitz with additions by Bill Ross.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile

from conll05._support import archive
from conll05._support.files import StrPath
from conll05.core.english import ARTICLES, PERSONAL_PRONOUNS, POSSESSIVE_DETERMINERS, SUBJECT_FORM
from conll05.features.lexicon import Lexicon, bundled_lexicon
from conll05.training.plain_text import SOURCES_WITH_WEB_TEXT, nltk_corpus
from conll05.training.wordnet import WordNet, read_wordnet

# No novels, since LitBank's test set has some of NLTK's.
_SOURCES = ("reuters", "brown", "abc", "state_union", "webtext", "movie_reviews")
# An object is left out: in "the girl saw him", he is somebody else.
_TELLING_FORMS = frozenset(
    form
    for pronoun in PERSONAL_PRONOUNS
    if pronoun.person == 3
    for form in (pronoun.subject, pronoun.possessive, pronoun.reflexive)
)
_LONGEST_GAP = 3  # words between the noun and the pronoun
_LEAST_COUNT = 3
_USUAL_SENSES = 4
_DEFINING_WORDS = {
    **dict.fromkeys(("man", "male", "boy", "husband", "father", "brother", "son", "nobleman"), "he"),
    **dict.fromkeys(("woman", "female", "girl", "wife", "mother", "sister", "daughter", "noblewoman"), "she"),
}
_AFTER_THE_HEAD = ("of", "who", "whose", "that", "in", "to", "with", "for")


def nouns_with_pronouns(words: Sequence[str], lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """Yield each noun that a pronoun closely follows, if a verb or "and" and no other noun phrase comes between.

    "The girl lost her keys" gives ("girl", "she").
    """
    for position, word in enumerate(words):
        if word not in _TELLING_FORMS:
            continue
        is_linked = False
        for before in reversed(words[max(position - _LONGEST_GAP - 1, 0) : position]):
            if before in SUBJECT_FORM or before in ARTICLES | POSSESSIVE_DETERMINERS or not before.isalpha():
                break
            if is_linked and lexicon.noun_class(before) and before not in lexicon.irregular:
                yield before, SUBJECT_FORM[word]
                break
            is_linked = is_linked or before == "and" or lexicon.is_verb(lexicon.lemma(before, "VBD"))


def usual_pronouns(sentences: Iterable[Sequence[str]]) -> dict[str, str]:
    """Return the pronoun that mostly follows each noun, and in how many whole quarters of the cases."""
    lexicon = bundled_lexicon()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for words in sentences:
        for noun, pronoun in nouns_with_pronouns([word.lower() for word in words], lexicon):
            counts[noun][pronoun] += 1
    table = {}
    for noun, of_noun in sorted(counts.items()):
        if of_noun.total() >= _LEAST_COUNT:
            ((pronoun, count),) = of_noun.most_common(1)
            table[noun] = f"{pronoun} {4 * count // (of_noun.total() + 1)}"  # the 1 makes a rare noun less sure
    return table


def defined_pronouns(wordnet: WordNet) -> dict[str, str]:
    """Return the pronoun of each person whose definition opens with a gender: a niece is "a daughter of…"."""
    table = {}
    for noun, senses in wordnet.senses["n"].items():
        synsets = [wordnet.synsets[name] for name in senses]
        person = next((synset for synset in synsets if synset.field == "person" and noun in synset.words), None)
        if person and "_" not in noun:
            opening = takewhile(lambda word: word not in _AFTER_THE_HEAD, re.findall(r"[\w']+", person.definition))
            pronouns = {_DEFINING_WORDS[word] for word in islice(opening, 5) if word in _DEFINING_WORDS}
            if len(pronouns) == 1:
                table[noun] = f"{pronouns.pop()} by definition"
    return table


def people(wordnet: WordNet) -> frozenset[str]:
    """Return the nouns that are a person in one of their first few senses."""
    return frozenset(
        noun
        for noun, senses in wordnet.senses["n"].items()
        for synset in map(wordnet.synsets.__getitem__, senses[:_USUAL_SENSES])
        if synset.field == "person" and noun in synset.words and "_" not in noun
    )


def first_names() -> dict[str, str]:
    """Return the gender of each first name: masculine, feminine or either."""
    folder = nltk_corpus("names")
    men, women = (set((folder / name).read_text().lower().split()) for name in ("male.txt", "female.txt"))
    table = dict.fromkeys(men, "masculine") | dict.fromkeys(women, "feminine") | dict.fromkeys(men & women, "either")
    return dict(sorted(table.items()))


def build_genders(path: StrPath) -> None:
    """Write the tables, with the notice that the Names Corpus asks for."""
    sentences = chain.from_iterable(SOURCES_WITH_WEB_TEXT[name].read() for name in _SOURCES)
    wordnet = read_wordnet(nltk_corpus("wordnet"))
    tables = {
        "of_first_names": first_names(),
        "of_nouns": usual_pronouns(sentences) | defined_pronouns(wordnet),
        "people": sorted(people(wordnet)),
        "names_corpus_readme": (nltk_corpus("names") / "README").read_text(),
    }
    archive.save(path, "genders", tables)
