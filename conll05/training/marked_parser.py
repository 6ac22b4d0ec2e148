"""Training a parser for SRL (Yi and Palmer 2005) on a recipe's own data, and parsing that data with it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from conll05._support.errors import InputError
from conll05._support.progress import log, progress
from conll05.parsers.builtin.transitions import Grammar, derivation
from conll05.parsers.marked import MarkedParser, Tagged, marks_of
from conll05.training.data import TrainingSet
from conll05.training.parser import WeightTrainer

_EPOCHS, _TRAINING_BEAM = 4, 6  # more of either is better, and slower
_TREES_PER_USE = 1000  # an action is kept if it is used more often than once in this many trees
_HASTY_BEAM = 2  # on its own training sentences, a parser makes a realistic number of errors only if it hurries


def train_marked_parser(data: Sequence[TrainingSet], mark: str, seed: int) -> MarkedParser:
    """Learn to give the data's own parses, marked from its propositions."""
    log.info(f"Training the {mark} parser")
    examples = []
    for part in data:
        for sentence, parsed in part.parsed():
            tagged = Tagged.of(parsed)
            tree = tagged.tag(parsed.best_tree)
            examples.append((tagged, derivation(tree, marks_of(tree, sentence.frames, mark))))
    grammar = Grammar.of((actions for _, actions in examples), least=1 + len(examples) // _TREES_PER_USE)
    examples = [(tagged, actions) for tagged, actions in examples if grammar.numbers.keys() >= set(actions)]
    if not examples:
        raise InputError("no training tree is made of common phrases alone, so no parser can be learned from them")
    trainer = WeightTrainer(
        grammar,
        sentences=[tagged.described(grammar) for tagged, _ in examples],
        derivations=[np.array([grammar.numbers[action] for action in actions]) for _, actions in examples],
        seed=seed,
    )
    for epoch in range(_EPOCHS):
        trainer.run_epoch(epoch, _TRAINING_BEAM)
    return MarkedParser({"actions": grammar.actions, **trainer.weights()})


def reparsed(part: TrainingSet, parser: MarkedParser) -> TrainingSet:
    """Return the sentences with this parser's trees, so that its labeler learns from the kind that it will meet."""
    sentences = [
        replace(sentence, trees={**sentence.trees, "given": str(parser.reparse(parsed, _HASTY_BEAM).best_tree)})
        for sentence, parsed in progress(part.parsed(), "Parsing", total=len(part.sentences), unit="sentence")
    ]
    return TrainingSet(replace(part.source, syntax="given"), sentences, part.scheme)
