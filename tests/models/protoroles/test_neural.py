import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="the neural extra is not installed")
transformers = pytest.importorskip("transformers", reason="the neural extra is not installed")

from conll05.core.sentences import AnnotatedSentence  # noqa: E402
from conll05.models.protoroles.data import Pair, Rating, load_pairs  # noqa: E402
from conll05.models.protoroles.neural import training  # noqa: E402
from conll05.models.protoroles.neural.instances import Instance, encode, gold_instances, ioe_tags, spans_of  # noqa: E402
from conll05.models.protoroles.neural.settings import Settings  # noqa: E402
from conll05.study.protoroles.evaluation import evaluate_systems  # noqa: E402

WORDS = ["the", "cook", "farmer", "box", "door", "has", "opened", "painted", ".", "##s"]


def rated_pairs():
    for number, (who, verb, what) in enumerate((a, b, c) for a in WORDS[1:3] for b in WORDS[6:8] for c in WORDS[3:5]):
        sentence = AnnotatedSentence(str(number), ("the", who, "has", verb, "the", what, "."), ())
        for span, acts in (((0, 2), 5), ((4, 6), 1)):
            yield Pair(
                sentence,
                3,
                (span,),
                span[1] - 1,
                {"acts": [Rating("a", acts, True)], "changes": [Rating("a", 6 - acts, True)]},
            )


SPLITS = dict.fromkeys(("train", "dev", "test"), list(rated_pairs()))


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    (folder / "vocab.txt").write_text("\n".join(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS]))
    transformers.BertTokenizerFast(str(folder / "vocab.txt")).save_pretrained(folder)
    size = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    torch.manual_seed(0)
    transformers.BertModel(transformers.BertConfig(vocab_size=15, **size)).save_pretrained(folder)
    return Settings(str(folder), epochs=1, batch_size=1, learning_rate=3e-3)


def test_the_candidate_comes_first_and_words_map_to_their_first_pieces(tiny):
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny.encoder)
    encoded, positions = encode(tokenizer, [Instance(["cooks", "opened"], 1)])
    assert encoded.tokens() == ["[CLS]", "opened", "[SEP]", "cook", "##s", "opened", "[SEP]"]
    assert positions.tolist() == [[1, 3, 5]]


def test_ioe_tags_round_trip():
    spans = [(0, 2), (2, 3), (4, 7)]
    assert spans_of(np.log(np.eye(3)[ioe_tags(spans, 8)] + 0.01)) == spans


def test_rare_properties_weigh_more():
    assert training.property_weights(np.array([[1, 1], [1, 0], [1, 0]])).tolist() == [0.5, 1.5]


@pytest.mark.parametrize(
    ("regime", "unit"), [("joint", "spans"), ("joint", "heads"), ("arguments", "spans"), ("properties", "heads")]
)
def test_a_tiny_model_learns(tiny, regime, unit, tmp_path):
    system = training.train_neural(SPLITS, replace(tiny, regime=regime, unit=unit, epochs=12), tmp_path)
    report = evaluate_systems([system], "spr2", SPLITS)
    scores, history = report if unit == "spans" else report["heads"], system.record["history"]
    assert history[-1]["loss"] < history[0]["loss"] / 3 and scores["gold"]["micro"] == 100
    assert ("predicted_arguments" in scores, "strict" in scores) == (regime != "properties", regime == "joint")
    if regime == "joint":
        assert scores["strict"]["micro"] == scores["predicates"]["precision"] == 100


def test_what_truncation_cuts_off_is_missed(tiny, tmp_path):
    assert gold_instances(SPLITS["test"], "spans", 5)[0].arguments == [(0, 2)]
    system = training.train_neural(SPLITS, replace(tiny, max_tokens=5, epochs=12), tmp_path)
    report = evaluate_systems([system], "spr2", SPLITS)
    assert report["arguments"]["recall"] == 50 and report["gold"]["properties"]["changes"] == 0


def test_a_resumed_run_ends_as_an_unbroken_one(tiny, tmp_path, monkeypatch):
    settings, tune, calls = replace(tiny, epochs=3, decay=True), training._tune, iter(range(2, -1, -1))
    whole = training.train_neural(SPLITS, settings, tmp_path / "whole")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(training, "_tune", lambda *arguments: 1 / next(calls) and tune(*arguments))
        training.train_neural(SPLITS, settings, tmp_path / "broken")
    assert (tmp_path / "broken" / "checkpoint.pt").exists()
    resumed = training.train_neural(SPLITS, settings, tmp_path / "broken")
    assert [entry["loss"] for entry in resumed.record["history"]] == [
        entry["loss"] for entry in whole.record["history"]
    ]


def test_the_commands_work_on_spr1s_sentences_with_words(tiny, few_ratings, run, tmp_path):
    budget = ("--epochs", 1, "--batch-size", 256, "--max-tokens", 20)
    run("protoroles", "train", "spr1", "--system", "neural", "--encoder", tiny.encoder, *budget, "-o", tmp_path)
    options = ("--system", "neural", "--model", tmp_path, "--split", "dev", "--json")
    report = json.loads(run("protoroles", "evaluate", "spr1", *options).stdout)
    assert report["scored"] == report["with_words"] == len(load_pairs("spr1")["dev"]) > 0
    assert len(report["strict"]["properties"]) == 18


def test_labelling_imports_neither_torch_nor_transformers():
    code = "import sys, conll05.cli; conll05.load()('It fell.'); print({'torch', 'transformers'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
