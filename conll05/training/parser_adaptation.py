"""The parser's later stages of training, which add other kinds of English to what it learned from newswire."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from conll05._support.batching import batches
from conll05._support.files import StrPath
from conll05._support.progress import log, progress
from conll05.core.tree import Tree
from conll05.corpora import load_corpus, store
from conll05.corpora.prepare import require
from conll05.features.lexicon import bundled_lexicon
from conll05.parsers.builtin.parser import BuiltinParser
from conll05.training.everyday_trees import fitting_trees
from conll05.training.parser import ParserTrainer, train_parser
from conll05.training.parser_trees import ewt_trees, training_trees, wsj_trees
from conll05.training.plain_text import mixed_sample
from conll05.training.restyling import Restyler, as_people_type
from conll05.training.tagger import USUAL_TAGGER, TaggerSettings


class _Stage(NamedTuple):
    epochs: int
    small_weight: float  # in the perceptron's steps: weights up to this are dropped
    tagger: TaggerSettings
    training_width: int
    parsing_beam: dict[str, int]  # narrower than in training, which saves much time for little accuracy


_SECOND = _Stage(
    epochs=2, small_weight=1.0, tagger=USUAL_TAGGER, training_width=16, parsing_beam={"width": 12, "margin": 120}
)
_THIRD = _Stage(
    epochs=4,
    small_weight=0.75,
    tagger=TaggerSettings(least_count=3, smallest=0.15, folds=2),  # millions of words have features to spare
    training_width=10,
    parsing_beam={"width": 8, "margin": 75},
)
# A longer sentence of FrameNet's has too much that its one frame says nothing of, and teaches only the tagger.
_MIDDLING = 20  # tokens
_RESTYLED = 10_000  # trees in each style
_BEAMS = (16, 128, 2048)  # a sentence that no parse fits is tried again with the next


def _own_parses(parser: BuiltinParser, extra: int) -> Iterator[Tree]:
    """Return the first stage's own parses.

    The first stage learned from these sentences, so its parses stand in for BLLIP's.
    """
    for texts in batches(progress(mixed_sample(extra), "Parsing plain text", unit="sentence"), 200):
        yield from (tree for (_, tree), *_ in parser.parse(texts))


def _adaptation_trees(parser: BuiltinParser, jobs: int) -> tuple[list[Tree], list[Tree]]:
    """Return trees for the parser, and more for the tagger alone. Newswire is mixed in, lest it be forgotten."""
    lexicon = bundled_lexicon()
    everyday = fitting_trees(parser, load_corpus("everyday-train"), lexicon, _BEAMS)
    marked = [*store.read_sentences(require("framenet-elements")), *load_corpus("examples-train")]
    fitted = fitting_trees(parser, marked, lexicon, _BEAMS[:1])
    log.info(f"{len(everyday):,} everyday sentences and {len(fitted):,} marked ones have a tree that fits")
    trees = [*everyday, *ewt_trees(), *(tree for tree in fitted if tree.end <= _MIDDLING)]
    trees += [*as_people_type(trees), *everyday, *wsj_trees(jobs)]
    return trees, [tree for tree in fitted if tree.end > _MIDDLING]


def _train_further(
    start: StrPath, path: StrPath, trees: Iterable[Tree], for_tagger: Iterable[Tree], stage: _Stage
) -> None:
    """Train a new tagger, and go on training the weights of the parser at `start`."""
    trainer = ParserTrainer(trees, start=start, for_tagger=for_tagger, tagger=stage.tagger)
    trainer.run_epochs(stage.epochs, stage.training_width)
    trainer.content["beam"] = stage.parsing_beam
    trainer.save(path, stage.small_weight)


def adapt_parser(first_stage: StrPath, path: StrPath, extra: int, jobs: int) -> None:
    """Run the second stage."""
    parser = BuiltinParser.load(first_stage)
    trees, for_tagger = _adaptation_trees(parser, jobs)
    _train_further(first_stage, path, trees, [*for_tagger, *_own_parses(parser, extra)], _SECOND)


def uptrain_parser(second_stage: StrPath, path: StrPath, taught: Sequence[Tree], jobs: int) -> None:
    """Run the third stage, which is like the second, but has a better parser's trees too, and those restyled."""
    trees, for_tagger = _adaptation_trees(BuiltinParser.load(second_stage), jobs)
    restyled = Restyler([*ewt_trees(), *taught], bundled_lexicon()).sample(_RESTYLED)
    _train_further(second_stage, path, [*trees, *taught, *as_people_type(taught), *restyled], for_tagger, _THIRD)


def build_parser(
    path: StrPath, extra: int, epochs: int, jobs: int, first_stage: StrPath | None = None, taught: Sequence[Tree] = ()
) -> None:
    """Run two stages, and a third if any trees are `taught`. Given a parser to go on from, run only the last."""
    with TemporaryDirectory() as folder:
        earlier = first_stage or Path(folder, "earlier.zip")
        if taught:
            if not first_stage:
                build_parser(earlier, extra, epochs, jobs)
            uptrain_parser(earlier, path, taught, jobs)
        else:
            if not first_stage:
                train_parser(training_trees(extra, jobs), earlier, epochs)
            adapt_parser(earlier, path, extra, jobs)
