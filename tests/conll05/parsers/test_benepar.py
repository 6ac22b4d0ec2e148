import functools
import http.server
import os
import shutil
import threading
from dataclasses import replace

import pytest

from conll05.corpora.archives import ARCHIVES
from conll05.parsers import get_parser
from conll05.parsers.syntax import megabytes_for


@pytest.fixture
def model(tmp_path):
    """The folder of a tiny model of the real benepar, in the layout of 2021."""
    pytest.importorskip("benepar", reason="the benepar extra is not installed")
    import torch
    import transformers
    from benepar import nkutil, parse_chart

    (tmp_path / "vocab.txt").write_text("\n".join(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "cook"]))
    tokenizer = transformers.BertTokenizerFast(str(tmp_path / "vocab.txt"))
    size = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    config = transformers.BertConfig(vocab_size=7, max_position_embeddings=40, **size)
    transformers.BertModel(config).save_pretrained(tmp_path / "encoder")
    tokenizer.save_pretrained(tmp_path / "encoder")
    settings = {"use_pretrained": True, "pretrained_model": str(tmp_path / "encoder"), "use_chars_lstm": False}
    settings |= {"use_encoder": False, "d_model": 16, "d_label_hidden": 8, "d_tag_hidden": 8, "predict_tags": True}
    settings |= {"force_root_constituent": True, "elmo_dropout": 0.0, "tag_loss_scale": 1.0}
    network = parse_chart.ChartParser({"UNK": 0, "VBD": 1}, {"": 0, "S::NML": 1}, None, nkutil.HParams(**settings))
    network.f_tag[-1].bias.data[1] = 100
    config.benepar = network.config
    folder = tmp_path / "benepar_en3"
    config.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    positions = {"pretrained_model.embeddings.position_ids": torch.arange(40)[None]}
    torch.save(network.state_dict() | positions, folder / "benepar_model.bin")
    return folder


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    """Have a loopback server of `tmp_path` stand in for the publisher, and begin with nothing fetched."""
    monkeypatch.delenv("CONLL05_MIRROR")
    monkeypatch.setenv("CONLL05_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr("nltk.data.path", [])
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        address = f"http://127.0.0.1:{server.server_port}/benepar_en3.zip"
        monkeypatch.setitem(ARCHIVES, "benepar", replace(ARCHIVES["benepar"], address=address))
        yield
        server.shutdown()


def test_the_real_benepar_with_a_tiny_model(model, run):
    name, words = f"benepar:{model}", ["the", "-LRB-", "cook", "''"]
    short, too_long = get_parser(name).parse([words, ["the"] * 600])
    assert short[0][1].words() == words and "NML" not in str(short[0][1]) and too_long == []
    assert '"tree": "(S ' in run("label", "the (cook)", "--parser", name, "--format", "jsonl").stdout
    assert "benepar.download" in run("label", "Go.", "--parser", f"benepar:{os.devnull}x", status=1).stderr


def test_dropped_tokens_cost_only_their_own_sentence(model, run):
    parser, good, lost = get_parser(f"benepar:{model}"), ["the", "cook"], "\ufffd"
    parsed = [good, [lost, *good], ["the", lost, "cook"], ["the", "x" * 5000]]
    failed = [[*good, lost], [*good, lost, "\u200b"], [lost], [lost] * 600, ["the"] * 600 + [lost]]
    results = parser.parse([*failed, *parsed, *failed])
    assert [ranked[0][1].words() for ranked in results if ranked] == parsed
    assert results[: len(failed)] == results[-len(failed) :] == [[]] * len(failed)
    result = run("label", f"Kim sold goats {lost}", "--input", "tokens", "--parser", f"benepar:{model}")
    assert "sell.01" in result.stdout and "the built-in parser stands in" in result.stderr


def test_damaged_weights_get_a_message(model, run):
    weights = model / "benepar_model.bin"
    weights.write_bytes(weights.read_bytes()[:500])
    assert "could not load" in run("label", "Go.", "--parser", f"benepar:{model}", status=1).stderr


def test_the_fetched_model_is_the_default(model, publisher, run, tmp_path):
    from conll05.parsers.benepar import BeneparParser

    assert "conll05 data fetch benepar" in run("label", "Go.", "--parser", "benepar", status=1).stderr
    archive = shutil.make_archive(model, "zip", tmp_path, model.name)
    shutil.rmtree(model)
    run("data", "fetch", "benepar")
    assert ["benepar", "ready"] in [line.split()[:2] for line in run("data", "status").stdout.splitlines()]
    os.remove(archive)
    (tmp_path / "home" / "models" / "benepar_en3" / "benepar_model.bin").unlink()
    run("data", "fetch", "benepar")  # mends it, from the archive that was kept
    assert BeneparParser().name == "benepar-benepar_en3"
    try:
        assert not run("label", "the cook", "--parser", "benepar").stderr.count("stands in")
    finally:
        get_parser.cache_clear()


def test_an_archive_without_the_weights_is_refused(publisher, run, tmp_path):
    (tmp_path / "benepar_en3").mkdir()
    (tmp_path / "benepar_en3" / "config.json").write_text("{}")
    shutil.make_archive(tmp_path / "benepar_en3", "zip", tmp_path, "benepar_en3")
    assert "not the expected" in run("data", "fetch", "benepar", status=1).stderr
    assert not [path for path in (tmp_path / "home").rglob("*") if path.is_file()]


def test_workers_are_given_the_memory_of_all_their_parsers():
    assert megabytes_for("charniak,builtin") < 2600 < megabytes_for("benepar:mine") < megabytes_for("benepar,bllip")
