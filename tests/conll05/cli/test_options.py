"""Every option of every command either takes effect or is refused."""

import os
import re
import shlex
import shutil
from contextlib import nullcontext
from itertools import starmap
from pathlib import Path
from unittest.mock import MagicMock

import click
import pytest
from click.testing import CliRunner

from conll05.cli import main

# A run of each command that has options. The options are then added to it one at a time.
RUNS = {
    "label": "-i text.txt",
    "data fetch": "",
    "data export": "test.conll --format props",
    "evaluate": "test.conll",
    "train": "--recipe small.toml -o out",
    "build words": "-o out",
    "build meanings": "-o out",
    "build parser": "-o out",
    "build framenet": "-o out",
    "build veridicality": "-o out",
    "build factuality": "-o out",
    "build genders": "-o out",
    "build pronouns": "-o out",
    "build benepar": "-o out",
    "factuality": "",
    "participants": "",
    "pronouns": "",
    "build linking": "-o out",
    "homework start": "folder",
    "score": "test.conll found.conll",
    "compare": "test.conll found.conll test.conll",
    "combine": "found.conll test.conll",
    "protoroles train": "spr2",
    "protoroles evaluate": "spr2",
    "protoroles compare": "text.txt text.txt",
    "protoroles pairs": "pairs.txt",
    "protoroles ratings": "spr2",
    "reproduce overview": "",
    "reproduce spaulding": "",
    **{f"reproduce {paper}": "" for paper in ("gildea-jurafsky", "xue-palmer", "pradhan")},
    "ablate": "",
    "analyse": "test.conll",
    "leaderboard": "",
    "tabulate": "test.conll --model bundled",
    "everyday": "cases.txt",
    "thresholds": "test.conll",
    "explain": "-i text.txt",
    "glossary": "",
    "serve": "",
    "homework mark": "folder",
}
# Where a good value might change nothing, it is one that fails if it is heeded.
VALUES = """
--output other  --in cases.txt  --input lines  --text-column a  --id-column a  --format csv  --model model.zip
--parser builtin:text.txt  --system baseline  --features mine.py  --predicate sell  --properties properties.zip
--encoding utf-32  --jobs 3  --scheduler tcp://127.0.0.1:1  --from folder  --ptb folder  --syntax collins
--predicates predicted  --props other  --recipe lin  --data found.conll  --extra 5  --epochs 2  --taught 5
--first-stage model.zip  --share 1  --gold test.conll  --encoder folder  --regime joint  --unit heads  --batch-size 2
--learning-rate 1  --max-tokens 9  --head-rate 1  --frozen-layers 1  --seed 1  --split dev  --plot other.png
--results folder  --seeds 2  --on found.conll  --mode curve  --without path  --only path  --by feature  --learner svm
--task spr2  --run simple  --why-not goat  --role A0  --top 1  --off unique_core  --member 2  --html other  --port 0
--time-limit 3  --pos noun  --scheme propbank  --parts 2  --teacher folder  --predictions found.conll
--key folder  --edition 2
"""
VALUES = dict(zip(VALUES.split()[::2], VALUES.split()[1::2], strict=True))
OWN_VALUES = {
    ("label", "--in"): "more.txt",
    ("explain", "--in"): "more.txt",
    ("train", "--recipe"): "other.toml",
    ("build parser", "--taught"): "5 --teacher folder",
    ("build benepar", "--epochs"): "3",
    ("train", "--from"): "model.zip",
    ("combine", "--format"): "jsonl",
    ("data export", "--format"): "bio",
    ("data export", "--scheme"): "2005 --pos noun",
    ("protoroles train", "--system"): "neural",
    ("protoroles evaluate", "--system"): "neural",
    ("protoroles pairs", "--model"): "properties.zip",
}
# What is slow, or needs a corpus or a network, is replaced by a mock. An option must then change what the mock is told.
MOCKED = {
    "label": "bulk.run.workers",
    "data fetch": "corpora.fetch corpora.add_treebank",
    "build words": "training.word_lists.build_word_lists",
    "build meanings": "training.protoroles.meanings.build_meanings",
    "build parser": "training.parser_adaptation.build_parser training.uptraining.taught_trees",
    "build framenet": "training.framenet_roles.build_role_table",
    "build veridicality": "corpora.archives.read_archive corpora.factuality.veridicality_table cli.build.write_text",
    "build genders": "training.genders.build_genders",
    "build pronouns": "training.pronouns.train_bundled_pronouns",
    "build factuality": "training.factuality.rated_events training.factuality.train_factuality",
    "build benepar": "training.uptraining.teacher_trees training.uptraining.development_trees "
    "training.benepar.train_benepar",
    "factuality": "training.factuality.rated_events study.factuality.factuality_tables cli.evaluate.format_report",
    "participants": "study.participants.participant_tables cli.evaluate.format_report",
    "pronouns": "study.pronouns.pronoun_tables cli.evaluate.format_report",
    "build linking": "training.linking.training_propositions training.linking.linking_table cli.build.write_text",
    "homework start": "homework.assignment.start",
    "protoroles train": "study.protoroles.systems.train_system",
    "protoroles evaluate": "models.protoroles.data.load_pairs study.protoroles.systems.load_systems "
    "study.protoroles.evaluation.evaluate_systems study.protoroles.report.format_report "
    "study.protoroles.report.plot_report",
    "protoroles compare": "study.protoroles.comparison.read_report study.protoroles.comparison.compare_reports",
    "protoroles ratings": "models.protoroles.data.load_pairs training.protoroles.PropertyTrainer "
    "training.protoroles.labeler_for study.protoroles.cross_validation.compare_readings cli.protoroles.format_report",
    "reproduce overview": "study.overview.results.Entries study.overview.results.measure cli.reproduce.format_report "
    "study.overview.tables.overview_tables study.overview.plots.plot_overview",
    **{
        f"reproduce {paper}": "study.papers.experiment.reproduce study.papers.report.format_reproduction"
        for paper in ("gildea-jurafsky", "xue-palmer", "pradhan")
    },
    "ablate": "study.ablation.ablate study.tables.format_study study.tables.plot_study",
    "leaderboard": "study.recorded.record_run",
    "thresholds": "study.thresholds.choose_thresholds study.thresholds.format_thresholds",
    "serve": "explorer.server.Explorer load",
    "homework mark": "homework.assignment.mark homework.marks.format_marks",
}
SPEED_ONLY = {"--jobs"}  # where the command is not mocked


def options_of(command, path=()):
    if isinstance(command, click.Group):
        for name, member in command.commands.items():
            yield from options_of(member, (*path, name))
    else:
        yield from ((" ".join(path), option) for option in command.params if isinstance(option, click.Option))


OPTIONS = [(command, max(option.opts, key=len), option.is_flag) for command, option in options_of(main)]


@pytest.fixture(scope="module")
def files(tmp_path_factory, run, tiny, stored):
    folder = tmp_path_factory.mktemp("files")
    text = "The farmer sold a goat in the café and she left\nShe was given it."
    (folder / "text.txt").write_text(f"It fell. {text}", encoding="utf-8")
    for name, verbs in (("test.conll", ["--predicate", "sell"]), ("found.conll", ["--system", "baseline"])):
        run("label", text, "--format", "conll05", "-o", folder / name, *verbs)
    (folder / "small.toml").write_text(f"data = ['{tiny.test}']")
    (folder / "other.toml").write_text(f"data = ['{tiny.test}']\nthreshold = 0.5")
    (folder / "mine.py").write_text("def width(candidate):\n    return len(candidate.words)\n")
    (folder / "more.txt").write_text("Dogs bark.")
    (folder / "pairs.txt").write_text("== intent: volition\n[She] {accidentally|} *broke* it.\n")
    (folder / "cases.txt").write_text("[A1 She] [sell.01 sold] [A0 it].\n[A0 Dogs] [bark.01 bark] [AM-TMP often].\n")
    shutil.copy(stored / "roles-v1.zip", folder / "model.zip")
    shutil.copy(stored / "properties-v1.zip", folder / "properties.zip")
    (folder / "folder").mkdir()
    return folder


class Anything(dict):
    """What a mock returns: it can be printed as JSON or as text, and has empty notes."""

    def __missing__(self, key):
        return []


@pytest.fixture(scope="module")
def observe(files):
    """Run a command, and tell all that came of it: its status and output, its files, and what the mocks were told."""
    before, seen = set(os.listdir(files)), {}

    def observed(command, arguments):
        if (command, arguments) not in seen:
            mocks = MagicMock()
            with pytest.MonkeyPatch.context() as patch:
                patch.chdir(files)
                patch.setattr("webbrowser.open", mocks.browser)
                for name in MOCKED.get(command, "").split():
                    patch.setattr(f"conll05.{name}", mock := getattr(mocks, name.rpartition(".")[2]))
                    if name.rpartition(".")[2] not in (
                        "Explorer",
                        "Entries",
                        "load",
                        "workers",
                        "start",
                        "train_factuality",
                        "train_bundled_pronouns",
                    ):
                        mock.return_value = "text" if "format_" in name or "reports" in name else Anything()
                mocks.workers.side_effect = lambda *_: nullcontext(starmap)
                result = CliRunner().invoke(main, shlex.split(f"{command} {arguments}"), catch_exceptions=False)
                written = {name: Path(name).read_bytes() for name in set(os.listdir()) - before}
                for name in written:
                    os.remove(name)
            told = re.sub(r"id='\d+'|0x[0-9a-f]+", "", str(mocks.mock_calls))
            seen[command, arguments] = result.exit_code, result.stdout, result.stderr, written, told
        return seen[command, arguments]

    return observed


@pytest.mark.parametrize(("command", "flag", "is_flag"), OPTIONS, ids=[f"{it[0]} {it[1]}" for it in OPTIONS])
def test_an_option_takes_effect_or_is_refused(command, flag, is_flag, observe):
    if command == "build benepar":
        pytest.importorskip("benepar", reason="the benepar extra is not installed")
    usual = RUNS[command]
    status, stdout, _, written, told = plain = observe(command, usual)
    assert status == 0, plain
    value = OWN_VALUES.get((command, flag)) or ("" if is_flag else VALUES[flag])
    replaced = {"--output": "-o out", "--recipe": "--recipe small.toml", "--format": "--format props"}.get(flag, "")
    new_status, new_stdout, error, *others = observe(command, f"{usual.replace(replaced, '')} {flag} {value}")
    if new_status:
        assert "Error: " in error and "No such option" not in error and "takes one value" not in error
    elif flag not in SPEED_ONLY or command in MOCKED:
        assert (new_stdout, *others) != (stdout, written, told) or error != plain[2]


@pytest.mark.parametrize(
    "line",
    [
        "ablate --task spr2 --syntax builtin",
        "ablate --task spr1 --recipe closed",
        "ablate --mode curve --by feature",
        "ablate --json --format csv",
        "ablate --jobs 2 --scheduler tcp://127.0.0.1:1",
        "analyse --json --markdown",
        "score test.conll found.conll --json --latex",
        "label Go --system baseline --model model.zip",
        "label Go --features mine.py",
        "label Go --features mine.py --model model.zip",
        "label Go --properties properties.zip --no-properties",
        "label Go --properties properties.zip --format conll05",
        "label Go --encoding latin-1",
        "label -i text.txt --input trees --parser builtin:hasty",
        "evaluate test.conll --system baseline --features mine.py",
        "explain Go --json --top 3",
        "explain --role A0 --no-properties",
        "protoroles train spr2 --system neural --features mine.py",
        "leaderboard --syntax gold",
        "build parser -o out --first-stage model.zip --epochs 2",
    ],
)
def test_an_option_that_another_makes_idle_is_refused(line, observe):
    status, _, error, *_ = observe("", line)
    assert status == 2 and "would have no effect" in error


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("score - -", "only once"),
        ("combine test.conll found.conll --share nan", "must be a number"),
        ("protoroles train spr2 --system neural --learning-rate nan", "must be a number"),
        ("protoroles train spr2 -o missing/p.zip", "folder does not exist"),
        ("protoroles train spr2 -o folder", "this is a folder"),
        ("protoroles evaluate spr2 --plot scores.txt", "kind of plot file"),
        ("train -o /proc/model.zip", "cannot be written"),
    ],
)
def test_a_mistake_is_reported_before_any_work(line, message, observe, offline):
    if "/proc" in line and not os.path.isdir("/proc"):
        pytest.skip("it needs a folder that nobody can write to")
    status, _, error, *_ = observe("", line)
    assert status and message in error
