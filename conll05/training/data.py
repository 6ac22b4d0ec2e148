"""The sentences that a recipe trains on, and their verbs."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05._support.batching import batches
from conll05._support.errors import InputError
from conll05._support.progress import log
from conll05.core.frames import Frame
from conll05.core.schemes import CLASSIC, LATER_CONVENTIONS, PROPBANK, scheme_for
from conll05.core.sentences import AnnotatedSentence, ParsedSentence
from conll05.core.tree import Tree
from conll05.corpora import SETS, TEST_SETS, WITH_NOMINALS, load_corpus, pos_of_data
from conll05.corpora.leaks import fingerprint
from conll05.features.context import Target, targets_in
from conll05.features.lexicon import Lexicon
from conll05.formats.role_slips import role_slips
from conll05.models.settings import Recipe, Source
from conll05.parsers.syntax import SUPPLIED, default_syntax, parse, source_names

FOLDS = 4  # for the models whose mistakes a second level learns from
BATCH = 64  # sentences: so few that their trees stay in the processor's cache


class Proposition(NamedTuple):
    """A verb to learn from: in its parse, and with its gold frame."""

    sentence: AnnotatedSentence
    frame: Frame
    target: Target


def _checksum(sentence: AnnotatedSentence) -> int:
    """Return a number that stands in for chance, but is the same for every parse of a sentence."""
    return zlib.crc32((sentence.name if sentence.wordless else " ".join(sentence.words)).encode()) >> 4


def fold_of(sentence: AnnotatedSentence) -> int:
    """Return a sentence's fold in cross-validation. All its parses fall in the same one."""
    return _checksum(sentence) // 2 % FOLDS


def _hides_entities(sentence: AnnotatedSentence) -> bool:
    """Tell whether to train without a sentence's named entities. Raw text has none, so half with words do."""
    return not sentence.wordless and _checksum(sentence) % 2 == 1


def evenly(count: int, share: float) -> Array:
    """Mark an evenly spread share of `count` things, the first among them."""
    return np.diff(np.ceil(np.arange(count + 1) * share)) > 0


def _propositions(
    sentence: AnnotatedSentence, parsed: ParsedSentence, tree: Tree, lexicon: Lexicon, scheme: str
) -> list[Proposition]:
    entities = None if _hides_entities(sentence) else parsed.entities
    is_foreign = (sentence.domain == LATER_CONVENTIONS) != (scheme == PROPBANK)
    domain = ""  # marks other conventions than the scheme's
    if is_foreign:
        domain = sentence.domain if scheme == CLASSIC else CLASSIC
    parsed = replace(parsed, entities=entities, domain=domain)
    targets = targets_in(parsed, tree, lexicon)
    return [Proposition(sentence, frame, target) for frame, target in zip(sentence.frames, targets, strict=True)]


@dataclass
class TrainingSet:
    """The sentences of one of a recipe's sources."""

    source: Source
    sentences: Sequence[AnnotatedSentence]
    scheme: str = CLASSIC  # of the model that learns from them
    read: str = ""  # which of several parses is learned from; by default, the best

    @classmethod
    def of(cls, source: Source, sentences: Sequence[AnnotatedSentence], scheme: str = CLASSIC) -> "TrainingSet":
        """Take the source's share of the sentences that have propositions, with their syntax settled."""
        usable = [sentence for sentence in sentences if sentence.frames]
        kept = list(compress(usable, evenly(len(usable), source.share)))
        return cls(
            replace(source, syntax=source.syntax or default_syntax(kept, training=True)), kept * source.weight, scheme
        )

    def with_syntax(self, syntax: str) -> "TrainingSet":
        """Return the same sentences with other parses. A user's file has only its own, which then stand in."""
        if syntax in source_names(self.source.syntax):  # the rest stay, for the features that read another parse
            return replace(self, read=syntax)
        if syntax in SUPPLIED and not all(syntax in sentence.trees for sentence in self.sentences):
            log.warning(f"{self.source.set} has no {syntax} parses; using its {self.source.syntax} ones in their place")
            return self
        return replace(self, source=replace(self.source, syntax=syntax))

    def _tree_of(self, parsed: ParsedSentence, shallow: bool) -> Tree:
        if shallow:
            return parsed.shallow_tree()
        return parsed.by_source[self.read][0].tree if self.read else parsed.best_tree

    def propositions(self, lexicon: Lexicon, shallow: bool = False) -> Iterator[Proposition]:
        """Yield each predicate in its sentence's best parse, or in its shallow tree."""
        for sentence, parsed in self.parsed():
            yield from _propositions(sentence, parsed, self._tree_of(parsed, shallow), lexicon, self.scheme)

    def in_batches(self, lexicon: Lexicon, shallow: bool = False) -> Iterator[list[Proposition]]:
        """Yield the propositions in batches. A batch's trees are discarded when the next is asked for."""
        for batch in batches(self.parsed(), BATCH):
            yield [
                found
                for sentence, parsed in batch
                for found in _propositions(sentence, parsed, self._tree_of(parsed, shallow), lexicon, self.scheme)
            ]
            for _, parsed in batch:
                parsed.discard()

    def parsed(self) -> Iterator[tuple[AnnotatedSentence, ParsedSentence]]:
        """Pair each sentence with its best parse."""
        return zip(self.sentences, parse(self.sentences, self.source.syntax, best_only=True), strict=True)


def load_source(name: str, recipe: Recipe, encoding: str | None) -> list[AnnotatedSentence]:
    """Return a set's or a file's sentences. A role that is neither the scheme's nor declared is refused, as a slip."""
    if name in TEST_SETS:
        log.warning(f"{name} is a test set: this model's scores on it will mean nothing")
    sentences = load_corpus(name, encoding, recipe.pos, recipe.scheme)
    for slip in () if name in SETS else role_slips(sentences, recipe.roles, encoding):
        role = slip.cause.split()[0]
        remedy = f"If it is your own, declare it with --role {role}, or in the recipe's `roles`"
        raise InputError(f"{slip.cause} {remedy}", slip.path, slip.line)
    if not any(frame.arguments for sentence in sentences for frame in sentence.frames):
        raise InputError(
            f"no {recipe.pos.replace('all', 'predicate')} has an argument, so there is nothing to learn from", name
        )
    return sentences


def _has_nominals(source: Source) -> bool:
    """Tell whether a source may have nouns or adjectives, as a user's file may."""
    return source.set not in SETS or source.set.startswith(WITH_NOMINALS)


def with_data(
    recipe: Recipe, sets: Sequence[str], pos: str | None = None, scheme: str | None = None, encoding: str | None = None
) -> Recipe:
    """Return a recipe that trains on these sets or files (none keeps its own), and on the predicates of a `pos`.

    By default, a recipe for verbs takes in whatever predicates the files have.
    """
    data = tuple(map(Source, sets)) or recipe.data
    if pos is None:
        pos = pos_of_data(sets, encoding, scheme) if recipe.pos == "verb" else recipe.pos
    if pos not in ("verb", recipe.pos) and not sets:
        if not any(map(_has_nominals, data)):
            data += (Source("ewt-train"),)
        if pos != "all":
            data = tuple(filter(_has_nominals, data))
    return replace(recipe, data=data, pos=pos, scheme=scheme_for(scheme, pos, recipe.scheme))


def load_training_sets(
    recipe: Recipe, held_out: Sequence[str | AnnotatedSentence] = (), encoding: str | None = None
) -> tuple[list[TrainingSet], int]:
    """Load each of a recipe's sources, and count the sentences that were left out of them.

    Those are the ones with a name in `held_out`, or with the same text as a sentence there.
    """
    names = {item for item in held_out if isinstance(item, str)}
    texts = {fingerprint(item) for item in held_out if not isinstance(item, str)}

    def is_held_out(sentence: AnnotatedSentence) -> bool:
        return sentence.name in names or (bool(texts) and fingerprint(sentence) in texts)

    corpora, left_out = {}, {}
    for name in dict.fromkeys(source.set for source in recipe.data):
        usable = [sentence for sentence in load_source(name, recipe, encoding) if sentence.frames]
        corpora[name] = [sentence for sentence in usable if not is_held_out(sentence)]
        left_out[name] = len(usable) - len(corpora[name])
    if not any(corpora.values()):
        cause = f"all {sum(left_out.values()):,} training sentences are among those to be scored, so none is left"
        raise InputError(f"{cause}; train on other data, or score another set with --on")
    data = [TrainingSet.of(source, corpora[source.set], recipe.scheme) for source in recipe.data if corpora[source.set]]
    return data, sum(left_out.values())
