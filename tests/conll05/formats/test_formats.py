import csv
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import conll05
from conll05._support.errors import InputError
from conll05.core.frames import frame_from_pieces, sentence_from_tokens
from conll05.core.roles import from_propbank
from conll05.core.spelling import escape
from conll05.core.tree import Tree
from conll05.formats.columns import read_blocks
from conll05.formats.readers import read_sentence
from conll05.output_formats import format_sentence

TOKEN = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=4)


def read_block(block):
    return read_sentence(block).annotated()


@st.composite
def sentences(draw):
    tokens = draw(st.lists(st.one_of(TOKEN, st.sampled_from(["(", "*", "-", "#", "0"])), min_size=1, max_size=7))
    frames = []
    for verb in sorted(draw(st.sets(st.integers(0, len(tokens) - 1), max_size=2))):
        labels = st.sampled_from([None, "A0", "A1", "C-A1", "R-A0", "AM-TMP"])
        pieces = [(i, i + 1, "V" if i == verb else draw(labels)) for i in range(len(tokens))]
        frames.append(frame_from_pieces(verb, "go", "go.02", [piece for piece in pieces if piece[2]]))
    tree = Tree("S", [Tree("VP", [Tree("VB", [], escape(token), i) for i, token in enumerate(tokens)])])
    return sentence_from_tokens(tokens, str(tree), frames)


@pytest.mark.parametrize("name", ["conll05", "conll2012"])
@given(sentences())
def test_columns_round_trip(name, sentence):
    (block,) = read_blocks(format_sentence(name, sentence).splitlines())
    read = read_block(block)
    assert (read.words, read.frames, read.trees["given"]) == (sentence.tokens, sentence.frames, sentence.tree)


@given(sentences())
def test_json_lines_round_trip(sentence):
    assert conll05.from_json(json.loads(format_sentence("jsonl", sentence))) == sentence


@given(sentences())
def test_allennlp_tags_round_trip(sentence):
    for verb, frame in zip(conll05.to_allennlp(sentence)["verbs"], sentence.frames, strict=True):
        assert [
            (i, i + 1, from_propbank(tag[2:])) for i, tag in enumerate(verb["tags"]) if tag != "O"
        ] == frame.pieces()


CELLS = st.sampled_from(
    ["*", "-", "go", "0", "1", "01", "VB", "(S*", "*)", "(V*)", "(A0*", "(S1(NP*))", "(*", "*(", "go.01"]
)


@given(st.integers(1, 13).flatmap(lambda width: st.lists(st.lists(CELLS, min_size=width, max_size=width), max_size=3)))
def test_any_columns_give_a_sentence_or_a_located_error(rows):
    for block in read_blocks([" ".join(row) for row in rows], "file"):
        try:
            assert len(read_block(block).words) == len(rows)
        except InputError as error:
            assert error.path == "file" and error.line


def test_the_shared_tasks_own_layout_is_read():
    text = """Ada (PER*) NNP (NP*) (S* (S(NP*) - - (A0*)
    left * VBD (VP*) *) (VP*)) 01 leave (V*)"""
    sentence = read_block(next(read_blocks(text.splitlines())))
    assert sentence.trees == {"given": "(S (NP (NNP Ada)) (VP (VBD left)))"}
    assert (sentence.entities, sentence.frames[0].predicate.roleset) == (("PER", "O"), "leave.01")


def test_gold_conll_keeps_main_verbs_in_our_spelling():
    text = """f 0 0 It PRP (TOP(S(NP*) - - * (ARG1*)
    f 0 1 has VBZ (VP* have have.01 (V*) (ARGM-PRP*)
    f 0 2 gone VBN (VP*)))) go go.02 * (V*)"""
    (frame,) = read_block(next(read_blocks(text.splitlines()))).frames
    assert frame.pieces() == [(0, 1, "A1"), (1, 2, "AM-PRP"), (2, 3, "V")]


def test_allennlp_description(labeler):
    (verb,) = conll05.to_allennlp(labeler("Ada sold it.")[0])["verbs"]
    assert verb["description"] == "[ARG0: Ada] [V: sold] [ARG1: it] ."


def test_users_text_stays_text(labeler):
    (sentence,) = labeler(["Ada", "sold", "=cmd<script>(x)\x1b[2J", "."])
    assert "<script>" not in sentence._repr_html_() and "&lt;script&gt;" in sentence._repr_html_()
    assert "\x1b" not in format_sentence("pretty", sentence)
    assert len(sentence.to_nltk().leaves()) == 4
    frame = sentence.frames[0]
    formula = replace(frame, arguments=(replace(frame.arguments[0], text='=1+1,"x"'),))
    (row,) = csv.reader(io.StringIO(format_sentence("csv", replace(sentence, frames=(formula,)))))
    assert row[5] == '\'=1+1,"x"'
