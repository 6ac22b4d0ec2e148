"""What is noted of each parse while it is at hand, so that its tree can go before the next is read.

A batch of trees is thousands of objects, and Python's garbage collector would walk them again and again.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from conll05.features.context import Target
from conll05.features.lexicon import Lexicon

Question = Callable[[Target], Any]  # such as an atom of the verb
WIDEST_PHRASE = 50  # children; the arrays of a syntactic frame grow with the cube of this


@dataclass(slots=True)
class BareParse:
    """A `Parse` without its tree. Definitions that read only words and tags take it in place of one."""

    lexicon: Lexicon
    words: list[str | None]
    tags: list[str]
    entities: Sequence[str] | None
    wordless: bool


@dataclass(slots=True)
class BareTarget:
    """A `Target` likewise."""

    parse: BareParse
    index: int
    lemma: str
    passive: bool
    particle: int | None
    group: int


@lru_cache(maxsize=1000)
def _is_plain(label: str) -> bool:
    """The readable atoms shorten a path by patterns, which take a label to be capitals alone."""
    return bool(re.fullmatch("[A-Z]+", label))


class Notes:
    """Some parses, with their nodes end to end. Each one's come from its root down, and so sisters lie together."""

    def __init__(self, questions: Iterable[Question]) -> None:
        self.parses: list[BareParse] = []
        self.targets: list[Any] = []  # bare ones
        self.verb_counts: list[int] = []  # of each parse
        self.node_counts: list[int] = []
        self.labels: list[str] = []  # of each node
        self.child_counts: list[int] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.heads: list[int] = []
        self._questions = list(dict.fromkeys(questions))
        self._answers: list[Any] = []  # verb by verb

    def add(self, targets: Sequence[Target]) -> bool:
        """Take down all the verbs of one parse. False, and nothing is noted, if the stand-ins cannot read it."""
        parse = targets[0].parse
        nodes = parse.tree.by_level()
        child_counts = [len(node.children) for node in nodes]
        above_verbs = {node.label for target in targets for node in target.spine[1:]}
        if max(child_counts) > WIDEST_PHRASE or not all(map(_is_plain, above_verbs)) or targets[0].stacked:
            return False
        bare = BareParse(parse.lexicon, parse.words, parse.tags, parse.entities, parse.wordless)
        self.parses.append(bare)
        self.targets += [
            BareTarget(bare, verb.index, verb.lemma, verb.passive, verb.particle, verb.group) for verb in targets
        ]
        self.verb_counts.append(len(targets))
        self.node_counts.append(len(nodes))
        self.labels += [node.label for node in nodes]
        self.child_counts += child_counts
        self.starts += [node.start for node in nodes]
        self.ends += [node.end for node in nodes]
        self.heads += [node.head for node in nodes]
        self._answers += [question(target) for target in targets for question in self._questions]
        return True

    def answers(self, question: Question) -> list[Any]:
        """What one of the questions gave for each verb."""
        return self._answers[self._questions.index(question) :: len(self._questions)]
