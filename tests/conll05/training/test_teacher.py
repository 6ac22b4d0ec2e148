import itertools

import numpy as np
import pytest

pytest.importorskip("transformers", reason="the neural extra is not installed")

from conll05.core.tree import Tree, read_tree
from conll05.data import FOLDER
from conll05.formats.brackets import read_trees
from conll05.parsers.builtin.parser import BuiltinParser
from conll05.scoring.brackets import score_brackets
from conll05.training import parser_adaptation
from conll05.training.teacher import network, trees
from conll05.training.teacher.chart import best_spans, chains_of, tree_of

TREES = list(read_trees(FOLDER / "samples.mrg"))


@pytest.mark.parametrize("tree", [*TREES, read_tree("(S (VP (VB Go)))"), read_tree("(S (NP (PRP I)) (VP (VBD ran)))")])
def test_a_tree_is_its_labelled_spans(tree):
    leaves = [Tree(leaf.label, [], leaf.word, leaf.start) for leaf in tree.leaves()]
    assert str(tree_of(chains_of(tree), leaves)) == str(tree)


def binary_trees(start, end):
    if end - start == 1:
        yield [(start, end)]
    for split in range(start + 1, end):
        for left, right in itertools.product(binary_trees(start, split), binary_trees(split, end)):
            yield [(start, end), *left, *right]


@pytest.mark.parametrize("length", range(1, 8))
def test_the_search_finds_the_best_of_all_trees(length):
    scores = np.random.default_rng(length).normal(size=(length + 1, length + 1))
    best = max(binary_trees(0, length), key=lambda spans: sum(scores[span] for span in spans))
    assert sorted(best_spans(scores)) == sorted(best)


@pytest.fixture
def tiny_encoder(tmp_path):
    import transformers

    words = sorted({word.lower() for tree in TREES for word in tree.words()})
    (tmp_path / "vocab.txt").write_text("\n".join(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *words]))
    tokenizer = transformers.BertTokenizerFast(str(tmp_path / "vocab.txt"))
    size = {"hidden_size": 48, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(tokenizer), **size)).save_pretrained(
        tmp_path / "bert"
    )
    tokenizer.save_pretrained(tmp_path / "bert")
    return str(tmp_path / "bert")


def test_the_teacher_learns_and_is_trained_only_once(tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setenv("CONLL05_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(network, "_HEADS_RATE", 0.01)
    short = sorted(TREES, key=lambda tree: tree.end)[:4]
    sentences = [tree.words() for tree in short]

    def parses():
        return [tree for ((_, tree),) in trees.Teacher(short * 3, tiny_encoder, epochs=150).parse(sentences)]

    first = parses()
    assert [tree.words() for tree in first] == sentences and score_brackets(short, first).f1 > 90
    monkeypatch.delattr(network.ChartParser, "learn")
    assert list(map(str, parses())) == list(map(str, first))


def test_text_that_quotes_a_held_out_set_is_not_taught(monkeypatch):
    quoted = trees.load_corpus("everyday-test")[0].words
    fresh = ["Nobody", "ever", "wrote", "this", "down", "."]
    monkeypatch.setattr(trees, "_HELD_OUT", ["everyday-test"])
    monkeypatch.setattr(trees, "mixed_sample", lambda *_: [[word.upper() for word in quoted], fresh])
    assert trees.unquoted_text(2) == [fresh]


def test_the_command_runs_all_three_stages(run, tmp_path, monkeypatch):
    taught = read_tree("(S (NP (NNS Zorks)) (VP (VBD blick) (NP (NN frab)) (NP (NN gleep))) (. .))")
    monkeypatch.setattr(parser_adaptation, "training_trees", lambda extra, jobs: TREES * 30)
    monkeypatch.setattr(parser_adaptation, "_adaptation_trees", lambda parser, jobs: (TREES * 30, []))
    monkeypatch.setattr(parser_adaptation, "mixed_sample", lambda size: [])
    monkeypatch.setattr(trees, "taught_trees", lambda size, jobs: [taught] * size)
    run("build", "parser", "--epochs", "1", "--taught", "300", "-o", tmp_path / "parser.zip")
    (ranked,) = BuiltinParser.load(tmp_path / "parser.zip").parse([taught.words()])
    assert str(ranked[0][1]) == str(taught)
