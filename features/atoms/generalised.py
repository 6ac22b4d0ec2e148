"""Atoms of the systems of 2005 that have several values at once: the parts of a word, a phrase or a path.

A whole path may be new, and still be made of parts that training saw. In the examples, the verb is *starred* and the
phrase [bracketed].
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache, wraps
from operator import attrgetter
from typing import Any

from conll05.features.atoms import ATOMS, Atom, bucket
from conll05.features.atoms.tagging import flat_steps
from conll05.features.context import Candidate, Phrase
from conll05.features.user_values import Observation, observe

Bag = Callable[[Any], Iterator[str]]
Observer = Callable[[Candidate], Observation | None]
Path = tuple[str, str]  # a candidate's `up` and `down`

_PHRASE, _PATH = attrgetter("phrase"), attrgetter("up", "down")
_STEP = re.compile("[↑↓]?[^↑↓]+")
_MOST_TRIGRAMS = 10
_REMEMBERED = 1024  # a sentence's verbs share their phrases, and most paths are common ones


def _bag_of(part: Callable[[Candidate], Hashable], *groups: str) -> Callable[[Bag], Observer]:
    """Declare an atom that is given one part of a candidate, and yields its values."""

    def declare(function: Bag) -> Observer:
        remembered = lru_cache(_REMEMBERED)(lambda subject: observe(function(subject)))

        @wraps(function)
        def observer(candidate: Candidate) -> Observation | None:
            return remembered(part(candidate))

        ATOMS[function.__name__] = Atom(function.__name__, frozenset(groups), "candidate", observer, is_bag=True)
        return observer

    return declare


def _endings(word: str | None) -> Iterator[str]:
    return (word[-length:] for length in (2, 3, 4) if word)


@_bag_of(_PHRASE, "head_word", "words")
def head_endings(phrase: Phrase) -> Iterator[str]:
    """The head word's last two, three and four letters.

    Source: Surdeanu and Turmo 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives ["er", "ner", "wner"].
    """
    return _endings(phrase.parse.words[phrase.head])


@_bag_of(_PHRASE, "content_word", "words")
def content_endings(phrase: Phrase) -> Iterator[str]:
    """The same of the content word.

    Source: Surdeanu and Turmo 2005.
    Example: "The owner of Rex will *pay* the fine [in March]" gives ["arch", "ch", "rch"].
    """
    return _endings(phrase.parse.words[phrase.content])


@_bag_of(_PHRASE, "boundaries")
def inner_counts(phrase: Phrase) -> Iterator[str]:
    """How many phrases of each category lie inside the phrase.

    Source: Surdeanu and Turmo 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives ["NP 2", "PP 1"].
    """
    counts = Counter(node.label for node in phrase.node.nodes() if node.children and node is not phrase.node)
    return (f"{label} {bucket(count)}" for label, count in counts.items())


@_bag_of(_PATH, "path", "partial_path")
def path_templates(path: Path) -> Iterator[str]:
    """The path cut down to its two ends, its top, and any one of the nodes between those.

    Source: Surdeanu and Turmo 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives ["NP↑S↓VP↓V"].
    """
    _, *above_verb, top = path[0].split("↑")
    _, *above_phrase, label = path[1].split("↓")
    yield from (f"{label}↑{top}↓{node}↓V" for node in above_verb)
    yield from (f"{label}↑{node}↑{top}↓V" for node in above_phrase)


def _ngrams(sequence: Sequence[str], lengths: Sequence[int] = (2, 3, 4)) -> Iterator[Sequence[str]]:
    for length in lengths:
        for start in range(len(sequence) - length + 1):
            yield sequence[start : start + length]


@_bag_of(_PHRASE, "first_last")
def tag_ngrams(phrase: Phrase) -> Iterator[str]:
    """Each run of two, three or four parts of speech in the phrase. Such a run is called an n-gram.

    Source: Màrquez et al. 2005.
    Example: "The house was *sold* [to a teacher]" gives ["DT NN", "TO DT", "TO DT NN"].
    """
    return map(" ".join, _ngrams(phrase.parse.tags[phrase.start : phrase.end]))


@_bag_of(_PHRASE, "phrase_type")
def child_ngrams(phrase: Phrase) -> Iterator[str]:
    """The same of the categories of the phrase's children.

    Source: Màrquez et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives ["NP PP"].
    """
    return map(" ".join, _ngrams([child.label for child in phrase.node.children]))


@_bag_of(_PHRASE, "content_word", "words")
def open_class_words(phrase: Phrase) -> Iterator[str]:
    """The phrase's nouns, adjectives and adverbs.

    Source: Màrquez et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives ["owner", "rex"].
    """
    inside = slice(phrase.start, phrase.end)
    tagged = zip(phrase.parse.words[inside], phrase.parse.tags[inside], strict=True)
    return (word for word, tag in tagged if word and tag.startswith(("NN", "JJ", "RB")))


@_bag_of(_PHRASE, "content_word", "words")
def other_words(phrase: Phrase) -> Iterator[str]:
    """The phrase's words besides its head. The part of speech stands for a word that is not public.

    Source: Ponzetto and Strube 2005.
    Example: "The house was *sold* [to a teacher]" gives ["a", "teacher"].
    """
    parse = phrase.parse
    tokens = (token for token in range(phrase.start, phrase.end) if token != phrase.head)
    return (parse.words[token] or parse.tags[token] for token in tokens)


@_bag_of(_PATH, "path", "partial_path")
def path_trigrams(path: Path) -> Iterator[str]:
    """Each run of three nodes in the path, up to the tenth from the verb.

    Source: Pradhan et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives ["V↑VP↑VP", "↑VP↑S↓NP", "↑VP↑VP↑S"].
    """
    steps = _STEP.findall("".join(path))
    return map("".join, _ngrams(steps[: _MOST_TRIGRAMS + 2], lengths=[3]))


def _ends(steps: Sequence[str], between: str) -> Iterator[str]:
    """Yield a path's first three, four and five steps, and its last."""
    for length in range(3, min(len(steps), 5) + 1):
        yield between.join(steps[:length]) + "…"
        yield "…" + between.join(steps[-length:])


@_bag_of(_PATH, "path", "partial_path")
def path_ends(path: Path) -> Iterator[str]:
    """The first three, four and five nodes of the path, from the verb's end and from the phrase's.

    Source: Màrquez et al. 2005.
    Example: "The owner of Rex will *pay* [the fine] in March" gives ["V↑VP↓NP…", "…V↑VP↓NP"].
    """
    return _ends(_STEP.findall("".join(path)), between="")


@_bag_of(flat_steps, "path", "partial_path")
def flat_path_ends(steps: Sequence[str]) -> Iterator[str]:
    """The same of the `flat_path`, from its left end and from its right.

    Source: Màrquez et al. 2005.
    Example: "[The] owner of Rex will *pay* the fine in March" gives ["PP NP VP…", "…PP NP VP"].
    """
    return _ends(steps, between=" ")
