"""benepar is trained with its own network, on tiny encoders, and then teaches the built-in parser."""

import pytest

pytest.importorskip("benepar", reason="the benepar extra is not installed")

import tokenizers
import transformers

from conll05._support.files import read_lines
from conll05.core.tree import read_tree
from conll05.data import FOLDER
from conll05.formats.brackets import split_trees
from conll05.parsers import get_parser
from conll05.parsers.builtin.parser import BuiltinParser
from conll05.scoring.brackets import score_brackets
from conll05.training import benepar, parser_adaptation, uptraining

TREES = [read_tree(brackets) for _, brackets in split_trees(read_lines(FOLDER / "samples.mrg"))]
TREES = sorted(TREES, key=lambda tree: tree.end)[:3]
# The revised Treebank's conventions, which the published models follow: NML, and hyphens as words of their own.
REVISED = read_tree(
    "(S (NP (NML (NNP New) (NNP York)) (NNS banks)) (VP (VBD sold) "
    "(NP (NML (JJ long) (HYPH -) (NN term)) (NNS bonds))) (. .))"
)


def tiny_encoder(folder, kind):
    words = sorted({word for tree in (*TREES, REVISED) for word in tree.words()})
    vocabulary = {word: number for number, word in enumerate(["<pad>", "</s>", "<unk>", "<s>", *words])}
    core = tokenizers.Tokenizer(tokenizers.models.WordLevel(vocabulary, "<unk>"))
    core.normalizer = tokenizers.normalizers.BertNormalizer(lowercase=False)
    core.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    template = "$A </s>" if kind == "t5" else "<s> $A </s>"
    core.post_processor = tokenizers.processors.TemplateProcessing(template, special_tokens=[("<s>", 3), ("</s>", 1)])
    special = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
    if kind == "t5":
        tokenizer = transformers.T5TokenizerFast(tokenizer_object=core, extra_ids=0, **special)
        size = {"d_model": 48, "d_kv": 24, "d_ff": 16, "num_layers": 1, "num_heads": 2, "decoder_start_token_id": 0}
        model = transformers.T5Model(transformers.T5Config(vocab_size=len(tokenizer), **size))
    else:
        tokenizer = transformers.BertTokenizerFast(
            tokenizer_object=core, cls_token="<s>", mask_token="<unk>", do_lower_case=False, sep_token="</s>", **special
        )
        size = {"hidden_size": 48, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
        model = transformers.BertModel(transformers.BertConfig(vocab_size=len(tokenizer), **size))
    model.save_pretrained(folder), tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.fixture
def quick(monkeypatch):
    tuning = benepar.replace(benepar._TUNING, encoder_rate=0.005, head_rate=0.005, frozen_layers=0, batch_size=4)
    monkeypatch.setattr(benepar, "_TUNING", tuning)
    monkeypatch.setitem(benepar._HEADS, "d_model", 64)


@pytest.mark.parametrize("kind", ["bert", "t5"])
def test_it_learns_and_its_revised_trees_reach_the_labeler_as_classic_ones(kind, quick, tmp_path, run):
    encoder, folder = tiny_encoder(tmp_path / kind, kind), tmp_path / "model"
    benepar.train_benepar([*TREES, REVISED] * 40, TREES, folder, encoder, epochs=3)
    *found, revised = (
        ranked[0][1] for ranked in get_parser(f"benepar:{folder}").parse([it.words() for it in (*TREES, REVISED)])
    )
    assert score_brackets(TREES, found).f1 > 90
    assert revised.words() == REVISED.words() and "NML" not in str(revised)
    printed = run("label", " ".join(REVISED.words()), "--input", "tokens", "--parser", f"benepar:{folder}").stdout
    assert "New York banks" in printed and "long - term bonds" in printed


def test_a_stopped_run_goes_on_from_its_last_epoch(quick, tmp_path, monkeypatch):
    arguments = (TREES, TREES, tmp_path / "model", tiny_encoder(tmp_path / "bert", "bert"), 3)
    saves, save = [], benepar._save

    def stopping(*given):
        if saves.append(1) or len(saves) == 3:
            raise KeyboardInterrupt
        save(*given)

    monkeypatch.setattr(benepar, "_save", stopping)
    with pytest.raises(KeyboardInterrupt):
        benepar.train_benepar(*arguments)
    assert len(benepar.train_benepar(*arguments)) == 3 and len(saves) == 4


def test_text_that_quotes_a_held_out_set_is_not_taught(monkeypatch):
    quoted = uptraining.load_corpus("everyday-test")[0].words
    fresh = ["Nobody", "ever", "wrote", "this", "down", "."]
    monkeypatch.setattr(uptraining, "_HELD_OUT", ["everyday-test"])
    monkeypatch.setattr(uptraining, "headlines", list)
    monkeypatch.setattr(uptraining, "mixed_sample", lambda *_: [[word.upper() for word in quoted], fresh])
    assert uptraining.unquoted_text(2) == [fresh]


def test_the_command_runs_all_three_stages(run, tmp_path, monkeypatch):
    taught = read_tree("(S (NP (NNS Zorks)) (VP (VBD blick) (NP (NN frab)) (NP (NN gleep))) (. .))")
    monkeypatch.setattr(parser_adaptation, "training_trees", lambda extra, jobs: TREES * 30)
    monkeypatch.setattr(parser_adaptation, "_adaptation_trees", lambda parser, jobs: (TREES * 30, []))
    monkeypatch.setattr(parser_adaptation, "mixed_sample", lambda size: [])
    monkeypatch.setattr(parser_adaptation, "ewt_trees", list)
    monkeypatch.setattr(parser_adaptation, "_RESTYLED", 3)
    monkeypatch.setattr(uptraining, "taught_trees", lambda teacher, size: [taught] * size)
    run("build", "parser", "--epochs", "1", "--taught", "300", "--teacher", "any", "-o", tmp_path / "parser.zip")
    (ranked,) = BuiltinParser.load(tmp_path / "parser.zip").parse([taught.words()])
    assert str(ranked[0][1]) == str(taught)
