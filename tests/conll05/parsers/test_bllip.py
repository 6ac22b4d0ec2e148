import pytest

import conll05
from conll05._support.files import read_lines
from conll05.core.tree import read_tree
from conll05.corpora.prepare import fetched_model
from conll05.data import FOLDER
from conll05.formats.brackets import split_trees
from conll05.parsers import get_parser
from conll05.parsers.bllip import BllipParser

TREES = [read_tree(brackets) for _, brackets in split_trees(read_lines(FOLDER / "samples.mrg"))]
FAKE_BLLIP = """
import os, types

class RerankingParser:
    def load_parser_model(self, folder, **options): print("noise on standard output")
    def parse(self, words, rerank):
        if "abort" in words: os.abort()
        return [types.SimpleNamespace(parser_score=-1.0, ptb_parse=f"(S1 (S (VB {words[0]})))")]
"""


def test_an_abort_in_bllip_costs_one_sentence(tmp_path, monkeypatch):
    (tmp_path / "bllipparser.py").write_text(FAKE_BLLIP)
    (tmp_path / "parser").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    parsed = BllipParser(tmp_path, rerank=False).parse([["go"], ["abort"], ["a/b"], ["go"] * 500])
    assert [[str(tree) for _, tree in ranked] for ranked in parsed] == [["(S (VB go))"], [], ["(S (VB a/b))"], []]


def test_a_missing_extra_or_model_names_its_fix(run, monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(conll05.Conll05Error, match=r"pip install '\.\[bllip\]'"):
        BllipParser()
    monkeypatch.setattr("importlib.util.find_spec", lambda name: True)
    monkeypatch.setattr("conll05.parsers.bllip.fetched_model", lambda parser: None)
    with pytest.raises(conll05.Conll05Error, match="conll05 data fetch bllip"):
        BllipParser()


def test_the_real_bllip_alone_and_combined():
    pytest.importorskip("bllipparser", reason="the bllip extra is not installed")
    if not fetched_model("bllip"):
        pytest.skip("BLLIP's model is not on NLTK_DATA")
    scores = [score for score, _ in get_parser("bllip").parse([TREES[0].words()])[0]]
    assert len(scores) > 5 and scores == sorted(scores, reverse=True)
    (sentence,) = conll05.load(parser="bllip,builtin")("The cook (a tall man) opened the door.")
    assert [argument.text for argument in sentence.frames[0].arguments] == ["The cook (a tall man)", "the door"]
