"""Nothing that was trained on is scored unawares."""

import json
import shutil
from dataclasses import replace

import pytest

from conll05.corpora import load_corpus
from conll05.models.role_model import RoleModel
from conll05.study.caveats import warn_if_trained_on


def bio(*texts):
    """Each text has a subject of one word, a verb and an object."""
    return "".join(f"1 {text} ||| B-A0 B-V B-A1{' I-A1' * (len(text.split()) - 3)}\n" for text in texts)


def sentences(first, last):
    return [f"Kim sold the very old goat number {number}" for number in range(first, last)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, offline):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tr.bio").write_text(bio(*sentences(0, 30), "We thank you"))
    (tmp_path / "partly.bio").write_text(bio(*(text.upper() for text in sentences(25, 45))))
    (tmp_path / "other.bio").write_text(bio(*sentences(50, 60), "We thank you"))
    (tmp_path / "mine.toml").write_text("data = ['tr.bio']")
    shutil.copy("tr.bio", "copy.bio")


@pytest.mark.parametrize("study", ["ablate --recipe mine.toml --without path", "reproduce xue-palmer --data tr.bio"])
def test_a_study_leaves_out_what_it_scores(run, study):
    for name in ("tr.bio", "./tr.bio", "copy.bio"):
        assert "all 31 training sentences are among" in run(*study.split(), "--on", name, status=1).stderr
    result = json.loads(run(*study.split(), "--on", "partly.bio", "--json").stdout)
    assert result["training_size"] == 26 and any(note.startswith("5 sentence(s)") for note in result["notes"])


@pytest.mark.parametrize("command", ["evaluate", "analyse", "thresholds", "tabulate"])
def test_every_command_says_how_many_sentences_were_trained_on(run, command):
    run("train", "--recipe", "mine.toml", "-o", "mine.zip")
    warnings = [run(command, name, "--model", "mine.zip").stderr for name in ("copy.bio", "partly.bio", "other.bio")]
    assert "trained on 31 of the 31 sentences" in warnings[0] and "trained on 5 of the 20" in warnings[1]
    assert "trained on" not in warnings[2]


def test_a_model_without_fingerprints_goes_by_its_datas_digests(run, caplog):
    run("train", "--recipe", "mine.toml", "-o", "mine.zip")
    model = RoleModel.load("mine.zip")
    model = replace(model, training={**model.training, "fingerprints": None})
    for name in ("other.bio", "copy.bio"):
        warn_if_trained_on(model, name, load_corpus(name))
    assert caplog.text.count("Warning") == 1 and "31 of the 31 sentences of copy.bio" in caplog.text


def test_the_bundled_model_knows_its_own_sets(labeler, caplog):
    for name in ("everyday-dev", "everyday-train"):
        warn_if_trained_on(labeler.model, name, load_corpus(name)[:50])
    assert caplog.text.count("Warning") == 1 and "50 of the 50" in caplog.text
