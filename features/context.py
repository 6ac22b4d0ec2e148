"""What a feature looks at: a parse, a phrase of it, a target predicate, and a candidate that pairs the two."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

from conll05.core.chunks import chunk_tree
from conll05.core.schemes import pos_of_entry
from conll05.core.sentences import ParsedSentence
from conll05.core.tree import PUNCTUATION, Tree, read_tree
from conll05.features.heads import content_head, mark_heads
from conll05.features.lexicon import Lexicon
from conll05.features.voice import auxiliary_of, is_passive, particle_of

_WORD_OF_TAG = {**{tag: tag for tag in PUNCTUATION}, "TO": "to", "POS": "'s", "$": "$", "EX": "there"}

History = tuple[str, ...]  # the labels that a tagger has given to a predicate's earlier units


class Parse:
    """One parse of a sentence. `words` are in lower case with verbs as lemmas, and None where they are licensed."""

    def __init__(
        self,
        tree: Tree,
        lexicon: Lexicon,
        lemmas: Mapping[int, str] | None = None,
        entities: Sequence[str] | None = None,
        wordless_passives: Collection[int] | None = None,
        domain: str = "",
        chunks: str | None = None,
        other_tree: Tree | None = None,
    ) -> None:
        self.tree = tree
        self.lexicon = lexicon
        self.entities = entities
        self.domain = domain
        self.leaves = mark_heads(tree)
        self.tags = [leaf.label for leaf in self.leaves]
        self.wordless_passives = wordless_passives
        self.wordless = wordless_passives is not None
        self.words: list[str | None]
        if self.wordless:
            self.words = [_WORD_OF_TAG.get(tag) for tag in self.tags]
        else:
            self.words = [
                lexicon.lemma(leaf.word.lower(), leaf.label) if leaf.label[:2] == "VB" else leaf.word.lower()
                for leaf in self.leaves
            ]
        for index, lemma in (lemmas or {}).items():
            if pos_of_entry(lemma) == "verb":
                self.words[index] = lemma
        self.has_quotes = "``" in self.tags or "''" in self.tags
        self._chunks = chunks
        self._lemmas = lemmas
        self._other_tree = other_tree
        self.clauses: dict[int | None, Any] = {}  # by verb, as `clauses.clause_of` finds them

    @cached_property
    def other(self) -> Parse | None:
        """The sentence's best parse but for this one, if it has any."""
        if self._other_tree is None:
            return None
        layers = (self._lemmas, self.entities, self.wordless_passives, self.domain, self._chunks)
        return Parse(self._other_tree, self.lexicon, *layers)

    @cached_property
    def verbs_before(self) -> list[int]:
        """For each position, how many verbs come before it."""
        return [0, *accumulate([1 if tag[:2] == "VB" else 0 for tag in self.tags])]

    @cached_property
    def commas_before(self) -> list[int]:
        """For each position, how many commas, colons and dashes come before it."""
        return [0, *accumulate([1 if tag in (",", ":") else 0 for tag in self.tags])]

    @cached_property
    def chunk_tags(self) -> list[str]:
        """For each token, B-NP, I-NP and so on, or O. The chunks are the corpus's, or else the parse's."""
        tags = ["O"] * len(self.tags)
        shallow_tree = read_tree(self._chunks) if self._chunks else chunk_tree(self.tree)
        for node in shallow_tree.nodes():
            if node.children and node.parent and node.label != "S":
                tags[node.start : node.end] = [f"B-{node.label}"] + [f"I-{node.label}"] * (node.end - node.start - 1)
        return tags

    def chunks_between(self, start: int, end: int) -> list[str]:
        """Return the types of the chunks that begin among these tokens."""
        return [tag[2:] for tag in self.chunk_tags[start:end] if tag[0] == "B"]


class Phrase:
    """A constituent or, if `repair` says how, a span made from one to undo a likely parsing error."""

    __slots__ = (
        "parse",
        "node",
        "start",
        "end",
        "repair",
        "label",
        "head",
        "content",
        "parent",
        "left",
        "right",
        "last_pp",
    )

    def __init__(self, parse: Parse, node: Tree, start: int, end: int, repair: str) -> None:
        self.parse = parse
        self.node = node
        self.start = start
        self.end = end
        self.repair = repair
        self.label = node.label
        self.head = min(node.head, end - 1)
        self.content = min(content_head(node), end - 1)
        self.parent = node.parent or node
        self.left: Tree | None = None
        self.right: Tree | None = None
        for sibling in self.parent.children:
            if sibling.end <= start:
                self.left = sibling
            elif sibling.start >= end:
                self.right = sibling
                break
        self.last_pp: Tree | None = None  # one that modifies the phrase's noun, and ends it
        if node.end <= end and node.children:
            noun = node.children[-1] if node.label == "PP" else node
            if noun.label == "NP" and noun.children and noun.children[-1].label == "PP":
                self.last_pp = noun.children[-1]


Phrases = dict[Tree | tuple[Tree, int, int], Phrase]  # by node, with the span if that is not the node's own


def _clause_level_in(spine: Sequence[Tree]) -> int:
    """Return the level of the spine's first node above the verb phrases: 3, which is the S, in VB, VP, VP, S."""
    level = 1
    while level + 1 < len(spine) and spine[level].label == "VP":
        level += 1
    return level


class Target:
    """A predicate whose arguments are wanted, in one parse.

    Its `spine` is the list of nodes from its leaf up to the root. In "She will pay", that of "pay" is VB, VP, VP, S.
    Its `entry` names its rolesets, and for a verb is its `lemma`. A noun with the entry invasion-n has the lemma
    "invade", so that what is known of the verb helps the noun.
    """

    __slots__ = (
        "parse",
        "index",
        "entry",
        "lemma",
        "pos",
        "spine",
        "auxiliary",
        "particle",
        "passive",
        "clause_level",
        "stacked",
        "views",
        "_phrases",
        "_other",
    )

    def __init__(self, parse: Parse, index: int, lemma: str, phrases: Phrases | None = None) -> None:
        leaf = parse.leaves[index]
        self.parse = parse
        self.index = index
        self.pos = pos_of_entry(lemma)  # a noun's lemma is given as its entry
        if self.pos == "verb":
            self.entry = self.lemma = lemma
        else:
            self.entry = parse.lexicon.entry(leaf.word.lower(), self.pos)
            self.lemma = parse.lexicon.lemma_of_entry(self.entry)
        self.spine = [leaf, *leaf.ancestors()]
        self.clause_level = _clause_level_in(self.spine)
        self.auxiliary = auxiliary_of(leaf)
        particle = particle_of(leaf)
        self.particle = particle.start if particle else None  # its position
        if parse.wordless_passives is None:
            self.passive = is_passive(leaf, parse.words)
        else:
            self.passive = index in parse.wordless_passives
        self._phrases = {} if phrases is None else phrases
        self.stacked: Sequence[str] | None = None  # other models' BIO tag for each token
        self.views: Sequence[Sequence[str]] = ()  # the same from each of them alone
        self._other: Target | None = None

    def in_other_parse(self) -> Target | None:
        """Return the same predicate in the sentence's other parse, if there is one."""
        if self._other is None and self.parse.other:
            self._other = Target(self.parse.other, self.index, self.entry)
        return self._other

    def path_up_to(self, level: int) -> str:
        """Return the labels from the predicate up to a level of its spine, as in V↑VP↑S."""
        return "↑".join(["V", *[node.label for node in self.spine[1 : level + 1]]])

    def phrase(self, node: Tree, repair: str = "", start: int | None = None, end: int | None = None) -> Phrase:
        """Return a node's phrase. A sentence's predicates share these, so that their features are computed once."""
        start = node.start if start is None else start
        end = node.end if end is None else end
        key = node if start == node.start and end == node.end else (node, start, end)
        if (phrase := self._phrases.get(key)) is None:
            phrase = self._phrases[key] = Phrase(self.parse, node, start, end, repair)
        return phrase


def targets_in(sentence: ParsedSentence, tree: Tree, lexicon: Lexicon) -> list[Target]:
    """Return a target for each of the sentence's predicates, in one of its trees."""
    if not sentence.predicates:
        return []
    parse = Parse(
        tree,
        lexicon,
        sentence.predicates,
        sentence.entities,
        sentence.wordless_passives,
        sentence.domain,
        sentence.chunks,
        next((other for _, other in sentence.trees if other is not tree), None),
    )
    phrases: Phrases = {}  # not kept in the parse, to which they point: a cycle would wait for the garbage collector
    return [Target(parse, index, lemma, phrases) for index, lemma in sentence.predicates.items()]


class Candidate:
    """A phrase that may be an argument of the target. They meet at `target.spine[level]`."""

    __slots__ = ("target", "phrase", "level", "up", "down", "before", "gap", "history", "sequence")

    def __init__(self, target: Target, phrase: Phrase, level: int, up: str, down: str) -> None:
        self.target = target
        self.phrase = phrase
        self.level = level
        self.up = up  # the labels from the predicate to the meeting point, as in "V↑VP↑S"
        self.down = down  # and from there to the phrase, as in "↓NP"
        verb = target.index
        self.before = phrase.start < verb
        # The tokens between the phrase and the predicate. There are none if a given span holds the predicate.
        if phrase.end <= verb:
            self.gap = (phrase.end, verb)
        elif phrase.start > verb:
            self.gap = (verb + 1, phrase.start)
        else:
            self.gap = (verb, verb)
        self.history: History = ()
        self.sequence: Sequence[Candidate] = ()  # all the predicate's units, if this is one of a tagger's

    def __repr__(self) -> str:
        words = " ".join(word or "_" for word in self.words)
        return f"Candidate({self.phrase.label} {words!r} of {self.target.lemma!r})"

    @property
    def words(self) -> list[str | None]:
        """The phrase's words: in lower case, with verbs as lemmas, and None where they are not public."""
        return self.phrase.parse.words[self.phrase.start : self.phrase.end]

    @property
    def tags(self) -> list[str]:
        return self.phrase.parse.tags[self.phrase.start : self.phrase.end]


def support_of(target: Target) -> Tree | None:
    """Return the verb whose object or complement the predicate's phrase is, if any: the "took" of "took a walk"."""
    for below, parent in zip(target.spine[1:5], target.spine[2:6], strict=False):
        if parent.label in ("VP", "SQ"):
            follows_a_verb = parent.head < below.start and not parent.head_child.children
            return parent.head_child if follows_a_verb else None
        if parent.label not in ("NP", "ADJP", "UCP") or (parent.head_child is not below and parent.label == "NP"):
            break
    return None
