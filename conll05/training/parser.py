"""Training the built-in tagger and parser from trees. The learning rule is in parsers/builtin/perceptron.py."""

import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from conll05._support import archive
from conll05._support.arrays import Array
from conll05._support.files import StrPath, home, replacing
from conll05._support.hashing import SLOTS, empty_table, fill_table
from conll05._support.progress import log, progress
from conll05.core.spelling import NO_WORD
from conll05.core.tree import Tree
from conll05.features.lexicon import Lexicon, bundled_lexicon
from conll05.migrations import open_model
from conll05.parsers.builtin.beam import Workspace
from conll05.parsers.builtin.parser import USUAL_BEAM, StoredWeights, read_weights
from conll05.parsers.builtin.perceptron import (
    CLOCK,
    COUNTERS,
    ENTRIES_USED,
    FEATURES,
    Averaged,
    History,
    averaged,
    averaged_sureness,
    learn,
)
from conll05.parsers.builtin.sentence import HIDDEN, PADDING, SPELLING, SURENESS_LEVELS, describe_sentences
from conll05.parsers.builtin.tagger import WordFacts
from conll05.parsers.builtin.transitions import Grammar, derivation
from conll05.parsers.builtin.weights import SCALE, Model, pack, row_width
from conll05.training.tagger import USUAL_TAGGER, TaggerSettings, fit_tagger
from conll05.training.word_lists import word_lists

_WORD_DROPOUT = 0.08  # hidden words teach the clusters to stand in for unknown ones
_MARGIN = 30  # by how much the right derivation must win
_TREES_PER_USE = 10_000  # an action is kept if it is used more often than once in this many trees
_FEATURES_PER_WORD, _SPARE_FEATURES = 12, 100_000  # the room that is set aside, since the table cannot grow
_SLOTS_PER_ROW = 256  # few features have weights for so many actions that they get a row
_FULLEST = 0.8  # a fuller hash table is slow to search
_SMALL = 1.0  # a weight of up to this many of the perceptron's steps is dropped
_LARGE_MODEL = 1_000_000  # features; a smaller model has no weights to spare


def _untrained(grammar: Grammar, word_count: int) -> tuple[Model, History]:
    slots = 2 ** (_FEATURES_PER_WORD * word_count + _SPARE_FEATURES).bit_length()
    rows = slots // _SLOTS_PER_ROW, row_width(len(grammar.actions))
    model = Model(
        table=empty_table(slots // SLOTS, largest_value=pack(2 * slots, 0)),
        entries=np.zeros(2 * slots, np.int32),
        sureness=np.zeros(SURENESS_LEVELS, np.int64),
        actions=grammar.table,
        tag_count=len(grammar.tags),
        rows=np.zeros(rows, np.int16),
    )
    history = History(
        keys=np.zeros(int(_FULLEST * slots) + 1, np.int64),
        sums=np.zeros(2 * slots, np.int64),
        row_sums=np.zeros(rows, np.int64),
        sureness_sums=np.zeros(SURENESS_LEVELS, np.int64),
        counters=np.zeros(len(COUNTERS), np.int64),
    )
    return model, history


def _resumed(earlier: StoredWeights, grammar: Grammar, word_count: int) -> tuple[Model, History]:
    """Return a trained parser's weights, laid out as training keeps them: each run with room for a power of two."""
    keys, counts = earlier.keys, earlier.counts
    room = 2 ** np.ceil(np.log2(counts)).astype(np.int64)
    new_starts = np.cumsum(room) - room
    model, history = _untrained(grammar, word_count + len(keys) // _FEATURES_PER_WORD)
    offsets = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    model.entries[np.repeat(new_starts, counts) + offsets] = earlier.entries
    fill_table(model.table, keys, pack(new_starts, counts))
    history.keys[: len(keys)] = keys
    model.sureness[:] = earlier.sureness
    history.counters[ENTRIES_USED], history.counters[FEATURES] = room.sum(), len(keys)
    return model, history


def _keep_to_proposals(actions: Array, words: Array, tag_count: int) -> None:
    """Keep the derivations to the proposed tags.

    Where the tagger does not propose the right tag, the parser learns to make do with the first that it does.
    """
    is_shift = actions < tag_count
    right = actions[is_shift]
    proposed = words["proposals"][:-PADDING] - 1
    is_proposed = (proposed == right[:, None]).any(axis=1)
    actions[is_shift] = np.where(is_proposed, right, proposed[:, 0])


def _meanings(words: Iterable[str], lexicon: Lexicon) -> dict[str, str]:
    """Return what each word takes as a verb, and what it names as a noun: "feeds" gives "oo:food"."""
    meanings = {}
    for word in words:
        slots = lexicon.slots_of(lexicon.lemma(word, "VBD"))
        if "second object" in slots:
            frames = "oo"
        elif "object" in slots:
            frames = "o"
        else:
            frames = "none" if slots else ""
        kind = lexicon.noun_class(word) or lexicon.noun_class(word.title()) or ""
        if frames or kind:
            meanings[word] = f"{frames}:{kind}"
    return meanings


class WeightTrainer:
    """Runs the perceptron, an epoch at a time, over described sentences and the numbers of their right actions."""

    def __init__(
        self,
        grammar: Grammar,
        sentences: list[Array],
        derivations: list[Array],
        seed: int,
        start: StoredWeights | None = None,
    ) -> None:
        self.sentences, self.derivations, self.seed = sentences, derivations, seed
        # A file's weights are SCALE times the perceptron's. Going on with them as they are makes each step smaller.
        self.unit = SCALE if start else 1
        word_count = sum(map(len, sentences))
        self.model, self.history = _resumed(start, grammar, word_count) if start else _untrained(grammar, word_count)

    def run_epoch(self, epoch: int, width: int) -> float:
        """Learn from each sentence once, with a beam of `width`. Returns the mean number of updates a sentence."""
        generator = np.random.default_rng([self.seed, epoch])
        updates = 0
        work = Workspace.of(max(self.sentences, key=len), width)
        for number in progress(generator.permutation(len(self.sentences)), f"Epoch {epoch + 1}", unit="sentence"):
            words = self.sentences[number].copy()
            is_dropped = generator.random(len(words) - PADDING) < _WORD_DROPOUT
            words["word"][:-PADDING][is_dropped] = HIDDEN
            updates += learn(words, self.derivations[number], self.model, self.history, work, int(_MARGIN * self.unit))
        return updates / len(self.sentences)

    def weights(self, small: float = _SMALL) -> dict[str, Array]:
        """Return the weights, averaged and pruned of those that are `small`, as `read_weights` reads them."""
        full = averaged(self.model, self.history)
        kept = _pruned(full._replace(weights=np.round(full.weights / self.unit).astype(np.int16)), small)
        return {
            "key_steps": np.diff(kept.keys, prepend=0),
            "counts": kept.counts,
            "entry_actions": kept.actions,
            "weights": kept.weights,
            "sureness": np.round(averaged_sureness(self.model, self.history) / self.unit).astype(np.int32),
        }


class ParserTrainer(WeightTrainer):
    """Tags the training sentences as the tagger would tag new ones, and then learns to parse them."""

    def __init__(
        self,
        trees: Iterable[Tree],
        seed: int = 0,
        start: StrPath | None = None,
        for_tagger: Iterable[Tree] = (),
        tagger: TaggerSettings = USUAL_TAGGER,
    ) -> None:
        """Prepare to train.

        `start` is a parser file whose weights training goes on from. `for_tagger` are more trees, for it alone.
        """
        self.seed, earlier = seed, None
        examples, more = ([(tree.words(), derivation(tree)) for tree in some] for some in (trees, for_tagger))
        if start:
            with open_model(start, "parser") as content:
                self.grammar = Grammar(content["actions"])
                earlier = read_weights(content)
        else:
            self.grammar = Grammar.of((actions for _, actions in examples), least=1 + len(examples) // _TREES_PER_USE)
        numbers = self.grammar.numbers
        examples = [(words, actions) for words, actions in examples if numbers.keys() >= set(actions)]
        count = len(examples)
        examples += [(words, actions) for words, actions in more if numbers.keys() >= set(actions)]
        self.derivations = [np.array([numbers[action] for action in actions]) for _, actions in examples]

        lists = word_lists()
        self.content: dict[str, Any] = {
            "clusters": lists["clusters"],
            "parts_of_speech": lists["parts_of_speech"],
            "meanings": _meanings(lists["clusters"], bundled_lexicon()),
            "actions": self.grammar.actions,
            "sentences": len(examples),
            "beam": USUAL_BEAM,
        }
        facts = WordFacts(lists["clusters"], lists["parts_of_speech"], self.content["meanings"])
        self.sentences = self._tag([words for words, _ in examples], facts, tagger)
        del self.sentences[count:], self.derivations[count:]
        for actions, records in zip(self.derivations, self.sentences, strict=True):
            _keep_to_proposals(actions, records, len(self.grammar.tags))
        super().__init__(self.grammar, self.sentences, self.derivations, seed, earlier)

    def _tag(self, sentences: list[list[str]], describe: WordFacts, settings: TaggerSettings) -> list[Array]:
        """Train the tagger, and describe the sentences for the search. Wordless ones keep their own tags."""
        log.info("Training the tagger")
        tag_count = len(self.grammar.tags)
        tags = np.concatenate([actions[actions < tag_count] for actions in self.derivations]).astype(np.int32)
        probabilities = np.eye(tag_count, dtype=np.float32)[tags]

        facts = [describe.rows(words) for words in sentences]
        has_words = np.array([set(words) != {NO_WORD} for words in sentences])
        is_word = np.repeat(has_words, list(map(len, sentences)))
        with_words = [facts[number] for number in np.flatnonzero(has_words)]
        tagger, probabilities[is_word] = fit_tagger(with_words, tags[is_word], tag_count, self.seed, settings)
        self.content["tagger"] = tagger.to_json()

        described = describe_sentences(facts, probabilities, self.grammar.tags)
        for number in np.flatnonzero(~has_words):
            for field in SPELLING:
                described[number][field][:-PADDING] = HIDDEN
        return described

    def _checkpoint(self, width: int) -> Path:
        """Return the checkpoint's path.

        Its name is a digest of the data, settings and layout, so that only the same training resumes from it.
        """
        sentences = [words.view(np.int64) for words in self.sentences]
        settings = [width, self.seed, SLOTS, _SLOTS_PER_ROW]
        digest = zlib.crc32(np.concatenate([*self.derivations, *sentences, settings]).data)
        return home() / f"parser-{digest:08x}.npz"

    def _learned(self) -> dict[str, Array]:
        """Return the arrays that training changes."""
        weights = {name: getattr(self.model, name) for name in ("table", "entries", "rows", "sureness")}
        return weights | self.history._asdict()

    def run_epochs(self, epochs: int, width: int) -> None:
        """Run the epochs, keeping a checkpoint in the cache after each, and going on from one if it is there."""
        path = self._checkpoint(width)
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            with np.load(path) as saved:
                for name, array in self._learned().items():
                    array[:] = saved[name]
        for epoch in range(self.history.counters[CLOCK] // len(self.sentences), epochs):
            log.info(f"{self.run_epoch(epoch, width):.2f} updates a sentence")
            with replacing(path) as temporary:
                np.savez(temporary, **self._learned())  # type: ignore[arg-type]
        path.unlink(missing_ok=True)

    def save(self, path: StrPath, small: float = _SMALL) -> None:
        """Write the file that `BuiltinParser.load` reads."""
        archive.save(path, "parser", self.content | self.weights(small))


def _pruned(full: Averaged, small: float) -> Averaged:
    """Drop the features whose weights are all small. They are most of the file, and little of the accuracy."""
    feature_count = len(full.keys)
    sizes = np.abs(full.weights)
    feature_of_weight = np.repeat(np.arange(feature_count), full.counts)
    strongest = np.zeros(feature_count, np.int16)
    np.maximum.at(strongest, feature_of_weight, sizes)
    least = small * SCALE if feature_count > _LARGE_MODEL else 0
    is_kept = (sizes > least) & (strongest[feature_of_weight] > 2 * least)
    counts = np.bincount(feature_of_weight[is_kept], minlength=feature_count).astype(np.uint8)
    return Averaged(full.keys[counts > 0], counts[counts > 0], full.actions[is_kept], full.weights[is_kept])


def train_parser(trees: Iterable[Tree], path: StrPath, epochs: int = 6, width: int = 16) -> None:
    """Train a tagger and a parser with a beam of `width`, and save both at `path`."""
    trainer = ParserTrainer(trees)
    trainer.run_epochs(epochs, width)
    trainer.save(path)
