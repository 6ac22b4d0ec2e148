import pytest

from conll05._support.files import read_lines
from conll05.core.tree import read_tree
from conll05.data import FOLDER
from conll05.formats.brackets import split_trees
from conll05.parsers.builtin.parser import BuiltinParser
from conll05.parsers.builtin.perceptron import ROWS_USED
from conll05.scoring.brackets import score_brackets
from conll05.training import parser_adaptation
from conll05.training.parser import ParserTrainer

TREES = [read_tree(brackets) for _, brackets in split_trees(read_lines(FOLDER / "samples.mrg"))]


def test_training_learns_resumes_and_saves(tmp_path, monkeypatch):
    whole, stopped, resumed = (ParserTrainer(TREES * 60) for _ in range(3))
    whole.run_epochs(3, 4)
    run_epoch = stopped.run_epoch
    monkeypatch.setattr(stopped, "run_epoch", lambda epoch, width: run_epoch(epoch, width) if epoch < 2 else 1 / 0)
    with pytest.raises(ZeroDivisionError):
        stopped.run_epochs(3, 4)
    resumed.run_epochs(3, 4)
    assert (resumed.model.entries == whole.model.entries).all()
    resumed.save(tmp_path / "parser.zip")
    parses = BuiltinParser.load(tmp_path / "parser.zip").parse([tree.words() for tree in TREES])
    assert score_brackets(TREES, [ranked[0][1] for ranked in parses]).f1 > 60


def test_training_goes_on_from_a_file_without_forgetting(tmp_path):
    def trained(name, trees, epochs, **settings):
        trainer = ParserTrainer(trees, **settings)
        trainer.run_epochs(epochs, 4)
        trainer.save(tmp_path / name)
        parses = BuiltinParser.load(tmp_path / name).parse([tree.words() for tree in TREES])
        return score_brackets(TREES, [ranked[0][1] for ranked in parses]).f1

    first = trained("first", TREES * 60, 3)
    assert trained("second", TREES[:1], 1, start=tmp_path / "first", for_tagger=TREES * 60) >= first - 5 > 55


def test_the_third_stage_learns_from_the_taught_trees(tmp_path, monkeypatch):
    trainer = ParserTrainer(TREES * 60)
    trainer.run_epochs(3, 4)
    trainer.save(tmp_path / "second")
    taught = read_tree("(S (NP (NNS Zorks)) (VP (VBD blick) (NP (NN frab)) (NP (NN gleep))) (. .))")

    def parse(name):
        (((_, tree), *_),) = BuiltinParser.load(tmp_path / name).parse([taught.words()])
        return str(tree)

    monkeypatch.setattr(parser_adaptation, "_adaptation_trees", lambda parser, jobs: (TREES * 60, []))
    parser_adaptation.uptrain_parser(tmp_path / "second", tmp_path / "third", [taught] * 300, jobs=1)
    assert parse("second") != parse("third") == str(taught)


def test_a_feature_learns_the_same_in_a_row_as_in_a_run(monkeypatch):
    def learned(slots_per_row):
        monkeypatch.setattr("conll05.training.parser._SLOTS_PER_ROW", slots_per_row)
        trainer = ParserTrainer(TREES * 20)
        trainer.run_epoch(0, 4)
        stored = trainer.weights()
        keys = stored["key_steps"].cumsum().repeat(stored["counts"])
        weights = zip(keys, stored["entry_actions"], stored["weights"], strict=True)
        return trainer.history.counters[ROWS_USED], sorted(weights)

    (rows, with_rows), (no_rows, without) = learned(256), learned(2**40)
    assert rows > no_rows == 0 and with_rows == without
