import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner

from conll05 import InputError
from conll05._support.overwriting import guarding
from conll05.bulk.run import Job, label_files
from conll05.cli import main
from conll05.recipes import load_recipe


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, offline):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("in/a").write_text("It fell.")
    Path("mine.toml").write_text("data = ['in/a']")
    os.symlink("in/a", "soft")
    os.link("in/a", "hard")


@pytest.mark.parametrize(
    "command",
    [
        "label -i ./in/a -o in/a",
        "label -i soft -o hard",
        "label -i in -o soft",
        "label in/a -o in/a",
        "label Go --model in/a -o hard",
        "train --data in/a -o hard",
        "train --recipe mine.toml -o soft",
        "evaluate in/a --props hard",
        "ablate --on in/a --plot soft",
        "ablate -o new.png --plot ./new.png",
        "explain Go --parser builtin:in/a --html hard",
        "protoroles train spr2 --features in/a -o hard",
        "protoroles compare in/a mine.toml -o hard",
        "leaderboard --run mine.toml --results . -o mine.toml",
    ],
)
def test_an_output_may_not_be_an_input_or_another_output(run, command):
    assert "output" in run(*command.split(), status=1).stderr
    assert Path("in/a").read_text() == "It fell." and sorted(os.listdir()) == ["hard", "in", "mine.toml", "soft"]


def test_redirected_streams_count(monkeypatch):
    with open("hard", "r+") as stream, monkeypatch.context() as patch:
        patch.setattr("sys.stdin", stream)
        patch.setattr("sys.stdout", stream)
        for paths, output in (("-", "in/a"), ("in/a", None), ("in", None)):
            with pytest.raises(InputError, match="also an input"):
                label_files(Job(), paths, output)


def test_a_rerun_does_not_label_its_own_output(run):
    run("label", "-i", "in", "-o", "in/out")
    first = Path("in/out").read_text()
    run("label", "-i", "in", "-o", "in/out")
    assert Path("in/out").read_text() == first and sorted(os.listdir("in")) == ["a", "out"]


def test_a_second_run_is_refused_and_touches_nothing():
    Path(".out.partial").write_text("half")
    with guarding(["out"], []), ThreadPoolExecutor() as other:
        assert "another run" in str(other.submit(label_files, Job(), ["in"], "./out").exception())
        assert Path(".out.partial").read_text() == "half" and Path(".out.lock").exists()
    assert not Path(".out.lock").exists()


@pytest.mark.parametrize("command", ["label Go --model soft --model=hard", "protoroles evaluate spr2 -o x --output y"])
def test_a_second_value_is_not_dropped(run, command):
    assert "takes one value" in run(*command.split(), status=2).stderr


@pytest.mark.parametrize(("command", "option"), [("parser", "--first-stage"), ("framenet", "--model")])
def test_a_build_does_not_replace_the_model_that_it_reads(command, option, run, tmp_path):
    model = tmp_path / "model.zip"
    model.write_bytes(b"weights")
    assert "also an input" in run("build", command, option, model, "-o", model, status=1).output
    assert model.read_bytes() == b"weights"


@pytest.mark.parametrize(
    "command",
    [
        "evaluate dev",
        "analyse dev",
        "thresholds dev:gold",
        "tabulate dev --model bundled",
        "tabulate in/a --model baseline",
        "score dev in/a",
        "compare dev in/a in/a",
        "combine in/a in/a -o dev --gold dev",
        "train --data dev -o out",
        "train --recipe simple -o out",
        "train --recipe both.toml -o out",
        "ablate --on dev",
        "reproduce pradhan --data dev",
        "everyday dev",
        "protoroles pairs dev",
    ],
)
def test_a_name_that_could_be_a_file_or_ours_is_asked_about(command):
    for name in ("dev", "simple", "baseline"):
        Path(name).write_text("mine")
    Path("both.toml").write_text("data = ['dev']")
    result = CliRunner().invoke(main, command.split(), catch_exceptions=False)
    assert result.exit_code and "for the file, or @" in result.stderr and Path("dev").read_text() == "mine"


def test_either_can_be_had(run, tiny):
    shutil.copy(tiny.test, "everyday-dev")
    Path("wsj").mkdir()  # no corpus is in it, so it is no rival

    def sentences(name):
        (report,) = json.loads(run("evaluate", name, "--system", "baseline", "--json").stdout).values()
        return report["sentences"]

    assert sentences("./everyday-dev") == sentences(tiny.test) != sentences("@everyday-dev") > 500
    assert "@wsj" not in run("evaluate", "wsj", status=1).stderr
    assert (
        "also an input" in run("combine", tiny.test, "-o", "everyday-dev", "--gold", "./everyday-dev", status=1).stderr
    )
    Path("mine.toml").write_text("data = ['./everyday-dev', '@everyday-dev']")
    assert [source.set for source in load_recipe("mine.toml").data] == ["./everyday-dev", "everyday-dev"]
