"""Atoms of the systems of 2005 that have several values at once: the parts of a word, a phrase or a path.

A whole path may be new, and still be made of parts that training saw. In the examples, the verb is *starred* and the
phrase [bracketed].
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache, wraps
from operator import attrgetter
from typing import Any

from conll05.features.atoms import ATOMS, Atom, bucket
from conll05.features.context import Candidate, Phrase
from conll05.features.user_values import Observation, observe

Bag = Callable[[Any], Iterator[str]]
Observer = Callable[[Candidate], Observation | None]
Path = tuple[str, str]  # a candidate's `up` and `down`

_PHRASE, _PATH = attrgetter("phrase"), attrgetter("up", "down")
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
