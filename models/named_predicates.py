"""The predicates that a caller names, by word, lemma or position, in place of those that would be found."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from conll05._support.progress import log
from conll05.core.frames import Sentence
from conll05.core.spelling import treebank_words
from conll05.core.tree import read_tree
from conll05.features.lexicon import Lexicon
from conll05.parsers import get_parser
from conll05.parsers.builtin.parser import BuiltinParser

Name = int | str
# A word is no verb if the tagger gives verbs' tags less than this. In EWT's development set, that is so of 94% of
# the nouns and 0.4% of the verbs.
_LEAST_VERB_PROBABILITY = 0.02


class Named(NamedTuple):
    """What the names turned out to mean."""

    verbs: list[dict[int, str]]  # each sentence's, by position; their lemmas are left empty until they are tagged
    found: set[Name]  # the names that picked out a predicate
    not_verbs: set[Name]  # those that matched a word of another class


def _possible_verbs(sentence: Sentence, words: Sequence[str]) -> set[int]:
    """The positions that the tagger, or the caller's own tree, allows to be verbs."""
    parser = get_parser("builtin")
    assert isinstance(parser, BuiltinParser)
    probabilities = parser.tagger.probabilities([parser.facts.rows(words)])
    as_verbs = probabilities[:, [tag.startswith("VB") for tag in parser.grammar.tags]].sum(axis=1)
    leaves = read_tree(sentence.tree).leaves() if sentence.tree else []
    given = {leaf.start for leaf in leaves if leaf.label.startswith("VB")}
    return given | {index for index, probability in enumerate(as_verbs) if probability >= _LEAST_VERB_PROBABILITY}


def _lemmas(word: str, lexicon: Lexicon) -> tuple[str, str]:
    """In the writer's spelling, and in the frame files'."""
    return lexicon.lemma(word, "VBD"), lexicon.predicate_lemma(word, "VBD")


def find_named(sentences: Sequence[Sentence], names: Iterable[Name], lexicon: Lexicon) -> Named:
    """A word or lemma is taken wherever it can be a verb. A position is always taken, so it overrules the tagger."""
    wanted = {name.lower() if isinstance(name, str) else name for name in names}
    named, tokens_before = Named([], set(), set()), 0
    for sentence in sentences:
        words = treebank_words(sentence.tokens)
        matches = {
            index: hits
            for index, word in enumerate(map(str.lower, words))
            if (hits := wanted & {tokens_before + index, word, *_lemmas(word, lexicon)})
        }
        verbs = _possible_verbs(sentence, words) if matches else set()
        for index, hits in matches.items():
            if index not in verbs and tokens_before + index in hits:
                log.warning(f"The predicate {words[index]!r} does not look like a verb, so its frame may be nonsense.")
                verbs.add(index)
            (named.found if index in verbs else named.not_verbs).update(hits)
        named.verbs.append({index: "" for index in matches if index in verbs})
        tokens_before += len(words)
    return named
