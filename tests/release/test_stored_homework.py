"""A homework folder that a release started gets the marks that the release gave it."""

import json
import shutil
from pathlib import Path

import pytest

from conll05.homework.assignment import mark, start

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize(
    ("release", "edition", "seed"), [("84ebc7e", 1, None), ("a4d064b", 2, None), ("a4d064b", 2, 4711)]
)
def test_a_folder_is_marked_as_it_was_set(release, edition, seed):
    name = f"homework-marks-{seed}.json" if seed else "homework-marks.json"
    then = json.loads((STORED / release / name).read_text(encoding="utf-8"))
    now = mark(STORED / release / "homework", time_limit=60, seed=seed)
    assert (now["edition"], now["earned"], now["possible"]) == (edition, then["earned"], then["possible"])
    for old, new in zip(then["parts"], now["parts"], strict=True):
        assert old == {field: new[field] for field in old}


@pytest.mark.parametrize(("release", "edition"), [("84ebc7e", "1\n"), ("a4d064b", "2\n")])
def test_starting_a_file_again_gives_the_one_that_was_set(release, edition, tmp_path):
    shutil.copytree(STORED / release / "homework", tmp_path, dirs_exist_ok=True)
    file = tmp_path / "part5_feature.py"
    instructions = file.read_text(encoding="utf-8").split('"""')[1]
    file.unlink()
    assert start(tmp_path).written == [file.name]
    assert instructions in file.read_text(encoding="utf-8") and (tmp_path / "edition.txt").read_text() == edition
