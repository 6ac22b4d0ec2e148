"""The two commands, as a student and a lecturer use them."""

import json
import runpy
import shutil
from pathlib import Path

import pytest

from conll05.homework.edition import KEY, numbered
from conll05.homework.parts import parts_of

PARTS = parts_of(numbered())
SOLUTION = Path(__file__).parent / "solution"


def test_an_untouched_starter_earns_nothing(run, tmp_path, offline):
    folder = tmp_path / "new" / "my homework"
    run("homework", "start", folder)
    report = json.loads(run("homework", "mark", folder, "--json").stdout)
    assert (report["earned"], report["possible"]) == (0, 30)
    assert all("not written yet" in check["failure"]["error"] for part in report["parts"] for check in part["checks"])
    assert sorted(file.name for file in folder.iterdir()) == sorted(
        ["README.md", "edition.txt", "parts.txt", *(part.file for part in PARTS)]
    )
    for part in report["parts"]:
        assert f"({part['possible']} marks, edition 3)" in (folder / part["file"]).read_text(encoding="utf-8")


def test_a_complete_solution_earns_everything(run, offline):
    assert run("homework", "mark", SOLUTION, "--time-limit", 60).stdout.endswith("Total: 30 of 30\n")
    assert run("homework", "mark", SOLUTION, "--time-limit", 60, "--seed", 7).stdout.endswith("Total: 30 of 30\n")


def test_only_the_parts_that_were_set_are_marked(run, tmp_path):
    run("homework", "start", tmp_path, "--parts", "1,3")
    assert sorted(file.name[:5] for file in tmp_path.glob("*.py")) == ["part1", "part3"]
    (tmp_path / "part3_pruning.py").unlink()  # deleting a part does not lower what is possible
    report = json.loads(run("homework", "mark", tmp_path, "--json").stdout)
    assert report["possible"] == 10 and [part["number"] for part in report["parts"]] == [1, 3]
    assert run("homework", "mark", tmp_path, "--parts", "1").stdout.endswith("0 of 5\n")
    assert "the parts are 1 to 6" in run("homework", "start", tmp_path, "--parts", "7", status=1).stderr


def test_each_mistake_costs_its_own_part_and_is_explained(run, tmp_path):
    shutil.copytree(SOLUTION, tmp_path, dirs_exist_ok=True)
    (tmp_path / "part1_path.py").write_text("def path(verb, phrase):\n    return phrase.label")
    (tmp_path / "part2_voice.py").write_text("def voice(verb)\n    return 'active'")
    (tmp_path / "part5_feature.py").unlink()
    printed = run("homework", "mark", tmp_path).stdout
    assert printed.endswith("Total: 15 of 30\n")
    assert "tree      (S" in printed and "call      path([VB" in printed and "expected  'NP#" in printed
    assert printed.count("part2_voice.py, line 1: SyntaxError") == 1 and "part5_feature.py is missing" in printed


def test_starting_again_keeps_the_students_work(run, tmp_path):
    run("homework", "start", tmp_path)
    (tmp_path / "part1_path.py").write_text("# an evening's work")
    (tmp_path / "part2_voice.py").unlink()
    printed = run("homework", "start", tmp_path).stdout
    assert (tmp_path / "part1_path.py").read_text() == "# an evening's work"
    assert "Wrote part2_voice.py in" in printed and "Kept README.md, part1_path.py" in printed


def test_a_wheel_alone_cannot_mark_for_credit(run, tmp_path, monkeypatch):
    monkeypatch.setattr("conll05.homework.assignment.KEY", tmp_path / "absent")
    mark = ("homework", "mark", SOLUTION, "--parts", "2")
    assert "needs the lecturer's key" in run(*mark, "--seed", 1, status=1).stderr
    assert "needs the lecturer's key" in run(*mark, "--seed", 1, "--key", tmp_path, status=1).stderr
    assert "--key needs --seed" in run(*mark, "--key", KEY, status=1).stderr
    assert run(*mark, "--seed", 1, "--key", KEY).stdout.endswith("5 of 5\n")


def test_the_lecturers_edition_overrules_the_folders(run, tmp_path):
    shutil.copytree(SOLUTION, tmp_path, dirs_exist_ok=True)
    (tmp_path / "edition.txt").write_text("2\r\n", encoding="utf-8-sig")
    mark = ("homework", "mark", tmp_path, "--parts", "2")
    assert "edition 2, which has no key" in run(*mark, "--seed", 1, "--key", KEY, status=1).stderr
    assert run(*mark, "--edition", 3).stdout.endswith("5 of 5\n")
    (tmp_path / "edition.txt").write_text("99")
    assert "the editions are 1 to 3, not '99'" in run(*mark, status=1).stderr


def test_a_new_folder_is_known_without_its_edition_file(run, tmp_path):
    run("homework", "start", tmp_path, "--parts", "4")
    (tmp_path / "edition.txt").unlink()
    assert json.loads(run("homework", "mark", tmp_path, "--json").stdout)["edition"] == 3


def test_the_wrong_folder_is_refused(run, tmp_path):
    (tmp_path / "file").touch()
    assert "homework start" in run("homework", "mark", tmp_path, status=1).stderr
    assert "does not exist" in run("homework", "mark", tmp_path / "absent", status=2).stderr
    assert "is a file" in run("homework", "start", tmp_path / "file", status=2).stderr


@pytest.mark.parametrize("file", [part.file for part in PARTS[:3]])
def test_the_example_in_a_starter_agrees_with_the_solution(file, tmp_path, capsys):
    top, main, example = numbered().file(file).read_text(encoding="utf-8").partition("if __name__")
    filled_in = top + (SOLUTION / file).read_text(encoding="utf-8") + main + example
    (tmp_path / file).write_text(filled_in, encoding="utf-8")
    runpy.run_path(str(tmp_path / file), run_name="__main__")
    expected, yours = (line.partition(":")[2].strip() for line in capsys.readouterr().out.splitlines())
    assert expected == yours
