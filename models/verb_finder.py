"""What an adapted model has learned of which words are predicates, as "Season" is in "Season chicken with salt".

It corrects the tagger: a word's log-odds of being a main verb are the tagger's, plus the weights of its features.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conll05.core.english import FINITE_AUXILIARIES
from conll05.core.spelling import treebank_words
from conll05.models.choice import Weights, total_weights
from conll05.parsers import get_parser
from conll05.parsers.builtin.parser import BuiltinParser

_SUREST = 4.0  # log-odds; the tagger is often surer, but then a few examples could never move it
_CLEAR_CHANGE = 0.5  # a smaller correction leaves the choice to the parser


class Word(NamedTuple):
    """A word that may be a main verb."""

    position: int
    log_odds: float  # the tagger's
    features: list[str]


def _verb_form(parts: str) -> tuple[bool, str]:
    """Return whether a word can be a verb, and with what ending, given its parts of speech in WordNet."""
    return "v" in parts.lower(), parts.partition("+")[2]


def possible_verbs(tokens: Sequence[str]) -> list[Word]:
    """Return a sentence's words, but for auxiliaries and marks, of which the parser is the better judge."""
    words = treebank_words(tokens)
    parser = get_parser("builtin")
    assert isinstance(parser, BuiltinParser)
    shares = parser.tagger.probabilities([parser.facts.rows(words)])
    as_verbs = shares[:, [tag.startswith("VB") for tag in parser.grammar.tags]].sum(axis=1).clip(1e-9, 1 - 1e-6)
    log_odds = np.log(as_verbs / (1 - as_verbs)).clip(-_SUREST, _SUREST).tolist()
    best_tags = [parser.grammar.tags[best] for best in shares.argmax(axis=1)]
    tags = ["", *best_tags, ""]  # padded, so that every word has neighbours
    lower = ["", *map(str.lower, words)]
    forms = [_verb_form(parser.facts.attributes(word).parts) for word in lower[1:]]
    # Each kind of text has its style: a recipe opens with a bare verb, and has few articles and no auxiliary.
    style = f"{forms[0]} {'DT' in tags[:3]} {'MD' in tags or not FINITE_AUXILIARIES.isdisjoint(lower)}"
    found = []
    for position, word in enumerate(lower[1:]):
        if word[0].isalpha() and word not in FINITE_AUXILIARIES:
            before = f"before={lower[position]}"
            clues = [before, f"{before} next={tags[position + 2]}", f"tag before={tags[position]}"]
            clues += [f"style={style} first={position == 0}", f"style={style} {before}"]
            features = [word, *(f"{subject} {clue}" for subject in (word, forms[position]) for clue in clues)]
            found.append(Word(position, log_odds[position], features))
    return found


def corrected_verbs(tokens: Sequence[str], weights: Weights) -> dict[int, bool]:
    """Return, for each word of which the weights have a clear opinion, whether it is a predicate."""
    words = possible_verbs(tokens)
    (changes,) = total_weights(weights, [[word.features for word in words]])
    return {
        word.position: change > 0
        for word, change in zip(words, changes, strict=True)
        if abs(change) > _CLEAR_CHANGE and (word.log_odds + change > 0) == (change > 0)
    }
