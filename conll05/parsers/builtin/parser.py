"""The built-in parser (after Zhu et al. 2013): tag the words, search for the best actions, and build their trees."""

import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, repeat
from typing import Any, NamedTuple

import numpy as np

from conll05._support import archive
from conll05._support.arrays import Array
from conll05._support.cache import unpacked
from conll05._support.errors import InputError
from conll05._support.files import StrPath
from conll05._support.hashing import build_table
from conll05.core.tree import Tree
from conll05.migrations import open_model
from conll05.parsers.base import Parser, Ranked, Verbs, Words
from conll05.parsers.builtin.beam import Workspace, search
from conll05.parsers.builtin.sentence import SURENESS_LEVELS, describe_sentences
from conll05.parsers.builtin.tagger import Tagger, WordFacts, keys_from_steps
from conll05.parsers.builtin.transitions import Grammar
from conll05.parsers.builtin.weights import SCALE, Model, pack, runs_and_rows

BUNDLED_PARSER = archive.BUNDLED / "parser.zip"
KnownTags = Mapping[int, Collection[str]]  # the tags that some of a sentence's words are limited to

_AS_VERB = {"NN": "VBP", "NNP": "VB", "NNS": "VBZ"}
USUAL_BEAM = {"width": 16, "margin": 150}  # for a parser in training
_WIDEST_BEAM = 1000
_NO_MARGIN = 10**6
_FLOOR = 1e-12  # added to each tag's probability, so that a known verb always has a verb's tag to take
_NOT_A_VERB = 1e-15  # scales a known verb's other tags to far below that floor


class StoredWeights(NamedTuple):
    """A file lists the features' keys, how many weights each has, and then every weight with its action."""

    keys: Array
    counts: Array
    entries: Array
    sureness: Array


def read_weights(content: dict[str, Any]) -> StoredWeights:
    """Read a parser file's weights.

    The large arrays are taken out of `content`, so that their memory is freed as soon as they are packed.
    """
    counts = content["counts"].astype(np.uint8).astype(np.int64)
    sureness = content["sureness"].astype(np.int64)
    entries = pack(content.pop("weights").astype(np.int32), content.pop("entry_actions").astype(np.uint8))
    keys = keys_from_steps(content.pop("key_steps"))
    if entries.shape != (counts.sum(),) or keys.shape != counts.shape or sureness.shape != (SURENESS_LEVELS,):
        raise InputError("the parser's weights do not fit its features")
    return StoredWeights(keys, counts, entries, sureness)


def read_model(content: dict[str, Any], grammar: Grammar) -> Model:
    """Return a file's weights, laid out for the search."""
    keys, counts, entries, sureness = read_weights(content)
    runs, rows = runs_and_rows(counts, entries, len(grammar.actions))
    return Model(build_table(keys, runs), entries, sureness, grammar.table, len(grammar.tags), rows)


def _tag_as_verbs(probabilities: Array, sentences: Sequence[Words], verbs: Verbs, tags: Sequence[str]) -> None:
    """Move all the probability of each known verb to the verbs' tags."""
    starts = accumulate(map(len, sentences), initial=0)
    known = [start + index for start, indices in zip(starts, verbs, strict=False) for index in indices]
    as_verbs = (probabilities[known] + _FLOOR) * [1.0 if tag.startswith("VB") else _NOT_A_VERB for tag in tags]
    probabilities[known] = as_verbs / as_verbs.sum(axis=1, keepdims=True)


def _retag_verbs(tree: Tree, facts: WordFacts) -> Tree:
    """Mend the tags of verbs.

    Where the tagger proposed no verb, the parser may still see a verb phrase: (VP (NNS barks)). Trust it.
    """
    for node in tree.by_level():
        if node.label == "VP" and node.children and (first := node.children[0]).label in _AS_VERB:
            has_verb = any(child.label.startswith(("VB", "VP", "MD", "TO")) for child in node.children)
            word = first.word.lower()
            forms = (word, word[:-1], word[:-2], word[:-3] + "y") if first.label == "NNS" else (word,)
            if not has_verb and any("v" in facts.parts_of_speech.get(form, "") for form in forms):
                first.label = _AS_VERB[first.label]
    return tree


class BuiltinParser(Parser):
    """The parser that needs no extra. It gives every sentence a tree, however odd the words."""

    heeds_verbs = True

    def __init__(self, content: dict[str, Any], width: int | None = None) -> None:
        """Load a parser.

        `content` is a parser file's. The beam has `width` states, less those that fall `margin` behind the best.
        """
        beam = content["beam"]
        self.width = int(width or beam["width"])
        self.margin = float(beam["margin"])
        if not 1 <= self.width <= _WIDEST_BEAM or not 0 < self.margin < _NO_MARGIN:
            raise InputError("the parser's beam is malformed")
        self.grammar = Grammar(content["actions"])
        self.facts = WordFacts(content["clusters"], content["parts_of_speech"], content["meanings"])
        self.tagger = Tagger.from_json(content.pop("tagger"), len(self.grammar.tags))
        self._model = read_model(content, self.grammar)
        self._checksum = zlib.crc32(self._model.entries.data)

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"builtin-{self._checksum:08x}-b{self.width}-m{self.margin:g}"

    @classmethod
    def load(cls, path: StrPath | None = None, width: int | None = None) -> "BuiltinParser":
        """Open the bundled parser, or the one that was trained and saved at `path`."""
        parser = unpacked(path or BUNDLED_PARSER, cls._read)
        parser.width = width or parser.width
        return parser

    @classmethod
    def _read(cls, path: StrPath) -> "BuiltinParser":
        with open_model(path, "parser") as content:
            return cls(content)

    def parse(self, sentences: Sequence[Words], verbs: Verbs = ()) -> list[Ranked]:
        if not sentences:
            return []
        facts = [self.facts.rows(words) for words in sentences]
        probabilities = self.tagger.probabilities(facts)
        _tag_as_verbs(probabilities, sentences, verbs, self.grammar.tags)
        described = describe_sentences(facts, probabilities, self.grammar.tags)
        work = Workspace.of(max(described, key=len), self.width)
        return [self._best_trees(words, records, work) for words, records in zip(sentences, described, strict=True)]

    def _best_trees(self, words: Words, records: Array, work: Workspace) -> Ranked:
        parses = search(records, self._model, work, int(self.margin * SCALE), self.pooled)
        return [
            (score / SCALE, _retag_verbs(self.grammar.build(actions, words), self.facts)) for score, actions in parses
        ]

    def all_parses(
        self, sentences: Sequence[Words], known: Sequence[KnownTags], width: int
    ) -> Iterator[Iterator[Tree]]:
        """Yield each sentence's whole final beam, best first, for choosing among by other evidence."""
        facts = [self.facts.rows(words) for words in sentences]
        probabilities = self.tagger.probabilities(facts) + _FLOOR
        if width > USUAL_BEAM["width"]:  # then the tagger may be what was wrong, so more tags are proposed too
            probabilities = np.sqrt(probabilities)
        for start, limits in zip(accumulate(map(len, sentences), initial=0), known, strict=False):
            for index, allowed in limits.items():
                probabilities[start + index] *= [tag in allowed or _NOT_A_VERB for tag in self.grammar.tags]
        probabilities /= probabilities.sum(axis=1, keepdims=True)
        for words, records in zip(sentences, describe_sentences(facts, probabilities, self.grammar.tags), strict=True):
            parses = search(records, self._model, Workspace.of(records, width), _NO_MARGIN, width)
            yield map(self.grammar.build, (actions for _, actions in parses), repeat(words))
