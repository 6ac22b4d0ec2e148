"""The predicates that a caller names, by word, lemma or position, in place of those that would be found."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from conll05._support.errors import InputError
from conll05._support.progress import log
from conll05._support.settings import several
from conll05.core.frames import Sentence
from conll05.core.schemes import SUFFIXES, pos_of_tag
from conll05.core.spelling import treebank_words
from conll05.core.tree import read_tree
from conll05.features.lexicon import Lexicon
from conll05.parsers import get_parser
from conll05.parsers.builtin.parser import BuiltinParser

Name = int | str
Verbs = Mapping[int, str] | None  # a sentence's predicates and their entries (empty if unknown), or None to find them
# A word is no verb if the tagger gives verbs' tags less than this. In EWT's development set, that is so of 94% of
# the nouns and 0.4% of the verbs.
_LEAST_PROBABILITY = 0.02


class Named(NamedTuple):
    """What the names turned out to mean."""

    verbs: list[dict[int, str]]  # each sentence's, by position; their lemmas are left empty until they are tagged
    found: set[Name]  # the names that picked out a predicate
    not_verbs: set[Name]  # those that matched a word of another class


def _possible_predicates(sentence: Sentence, words: Sequence[str], pos: str) -> dict[int, str]:
    """Return the positions that the tagger, or the caller's own tree, allows to be predicates, with their entries.

    A verb's entry is left empty, and a noun's is its bare suffix.
    """
    parser = get_parser("builtin")
    assert isinstance(parser, BuiltinParser)
    probabilities = parser.tagger.probabilities([parser.facts.rows(words)])
    parts = [pos_of_tag(tag) for tag in parser.grammar.tags]
    wanted = [part for part in ("verb", *SUFFIXES) if pos in (part, "all")]
    by_part = np.column_stack([probabilities[:, np.array(parts) == part].sum(axis=1) for part in wanted])
    found = {index: wanted[row.argmax()] for index, row in enumerate(by_part) if row.max() >= _LEAST_PROBABILITY}
    if sentence.tree:
        for leaf in read_tree(sentence.tree).leaves():
            if (part := pos_of_tag(leaf.label)) in wanted:
                found[leaf.start] = part
    return {index: SUFFIXES.get(part, "") for index, part in found.items()}


def _lemmas(word: str, lexicon: Lexicon) -> tuple[str, str]:
    """Return a word's lemma in the writer's spelling, and in the frame files'."""
    return lexicon.lemma(word, "VBD"), lexicon.predicate_lemma(word, "VBD")


def find_named(sentences: Sequence[Sentence], names: Iterable[Name], lexicon: Lexicon, pos: str = "verb") -> Named:
    """Find the named predicates.

    A word or lemma is taken wherever it can be a verb. A position is always taken, so it overrules the tagger.
    """
    wanted = {name.lower() if isinstance(name, str) else name for name in names}
    named, tokens_before = Named([], set(), set()), 0
    for sentence in sentences:
        words = treebank_words(sentence.tokens)
        matches = {
            index: hits
            for index, word in enumerate(map(str.lower, words))
            if (hits := wanted & {tokens_before + index, word, *_lemmas(word, lexicon)})
        }
        verbs = _possible_predicates(sentence, words, pos) if matches else {}
        for index, hits in matches.items():
            if index not in verbs and tokens_before + index in hits:
                part = pos.replace("all", "predicate")
                log.warning(
                    f"The predicate {words[index]!r} does not look like a {part}, so its frame may be nonsense."
                )
                verbs[index] = SUFFIXES.get(pos, "")
            (named.found if index in verbs else named.not_verbs).update(hits)
        named.verbs.append({index: verbs[index] for index in matches if index in verbs})
        tokens_before += len(words)
    return named


def named_in(sentences: Sequence[Sentence], names: Iterable[Name], lexicon: Lexicon, pos: str) -> Sequence[Verbs]:
    """Return each sentence's predicates that the names pick out, or raise an error if a name picks none."""
    names = [name.lower() if isinstance(name, str) else name for name in several(names)]
    named = find_named(sentences, names, lexicon, pos)
    for name in names:
        if name in named.not_verbs - named.found:
            remedy = "name a verb or, if it is one, give its position among the tokens"
            raise InputError(f"the predicate {name!r} is not a verb here, nor a word that `pos` takes in; {remedy}")
        if name not in named.found:
            tokens = sum(len(sentence.tokens) for sentence in sentences)
            raise InputError(f"the predicate {name!r} is not a word, lemma or position of the {tokens} tokens")
    return named.verbs
