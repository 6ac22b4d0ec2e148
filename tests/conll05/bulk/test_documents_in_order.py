"""A document's referents are the same however the work is cut up, and never come from another document."""

import csv
import io
import json
import pickle
import random
import subprocess
import sys
import time

import pytest

import conll05
from conll05.bulk import run as running
from conll05.bulk.job import Job
from conll05.bulk.outputs import Output
from conll05.bulk.work import labeler_for
from conll05.events.in_order import Reader
from conll05.output_formats import FORMATS

FIRST, SECOND = "Helen Marsh opened the door.", "Marsh closed it."
PEOPLE = ("Helen Marsh", "Tom Baker", "Anna Ruiz", "Peter Lund")
LATER = ("{} opened the door.", "She thanked {}.", "He sold his house.", "{} said that she had seen him.", "It fell.")


def novel(size):
    """Only its opening has the full names, so every later batch depends on the first."""
    choose = random.Random(0).choice
    later = [choose(LATER).format(choose(PEOPLE).split()[1]) for _ in range(size - len(PEOPLE))]
    return " ".join([*(f"{name} came home." for name in PEOPLE), *later])


def events(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def agents(result):
    return [row["agent_referent"] for row in events(result)]


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    path = tmp_path_factory.mktemp("story") / "story.txt"
    path.write_text(novel(300))
    return path


@pytest.fixture(scope="module")
def command(story):
    return "label", "-i", story, "--format", "jsonl"


@pytest.fixture(scope="module")
def alone(run, command):
    return run(*command, "--jobs", 1).stdout


def test_the_command_and_python_agree_across_batches(alone, story, labeler):
    sentences = labeler(story.read_text())
    written = [conll05.from_json(json.loads(line) | {"document": None}) for line in alone.splitlines()]
    assert written == sentences and list(labeler.pipe([story.read_text()] * 2, batch_size=2)) == [sentences] * 2
    last = sentences[256:]
    assert {frame.agent_referent for sentence in last for frame in sentence.frames} >= set(PEOPLE)
    assert any(sentence.pronouns for sentence in last)


@pytest.mark.parametrize("size", [1, 7])
def test_any_batch_size_gives_the_same_bytes(size, alone, run, command, monkeypatch):
    monkeypatch.setattr(running, "_BATCH", size)
    assert run(*command).stdout == alone


def test_two_jobs_give_the_same_bytes(alone, run, command, monkeypatch):
    monkeypatch.setattr(running, "_BATCH", 16)
    assert run(*command, "--jobs", 2).stdout == alone


def test_dask_gives_the_same_bytes(alone, run, command, cluster, monkeypatch):
    monkeypatch.setattr(running, "_BATCH", 16)
    assert run(*command, "--scheduler", cluster.scheduler_address).stdout == alone


def test_a_run_that_is_killed_in_a_document_goes_on_to_the_same_bytes(alone, run, command, tmp_path):
    out = tmp_path / "out"
    small_batches = "from conll05.bulk import run; run._BATCH = 1; from conll05.cli import main; main()"
    with subprocess.Popen([sys.executable, "-c", small_batches, *map(str, command), "-o", out]) as process:
        partial = tmp_path / ".out.partial"
        while process.poll() is None and not (partial.exists() and partial.stat().st_size > len(alone) / 10):
            time.sleep(0.005)
        process.kill()
    assert "Resuming after" in run(*command, "-o", out).stderr
    assert out.read_text() == alone


def test_the_bookmark_is_of_the_output_though_the_reader_is_ahead(alone, run, command, tmp_path, monkeypatch):
    write = Output.write

    def failing(self, *arguments):
        if self.done >= 100:
            raise KeyboardInterrupt
        write(self, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(running, "_BATCH", 10)
        patch.setattr(Output, "write", failing)
        run(*command, "-o", tmp_path / "out", "--jobs", 2, status=130)
    assert "Resuming after 100" in run(*command, "-o", tmp_path / "out").stderr
    assert (tmp_path / "out").read_text() == alone


def test_a_memory_can_hold_nothing_but_a_readers_own_classes(labeler):
    with pytest.raises(conll05.InputError, match="bookmark is damaged"):
        Reader(labeler.pronouns, pickle.dumps(print))


def test_sorting_comes_after_resolving(alone, run, command):
    lines = run(*command, "--least-certain-first").stdout.splitlines()
    assert lines != alone.splitlines() and sorted(lines) == sorted(alone.splitlines())


def test_what_is_remembered_stops_growing(labeler):
    """Each sentence brings in a new person, and a new list."""
    names = [f"{first}{middle}{last}" for first in "BDFGKLMNPRSTVZ" for middle in "aeiou" for last in "bdgklmnprstvz"]
    text = "\n\n".join(f"Anna {name}{end} said that she will:\n- go" for end in ("ov", "ini") for name in names)
    clues = [draft.clues for draft in labeler.draft(list(conll05.text.split_sentences(text)))]
    reader, sizes, half = Reader(labeler.pronouns), [], len(clues) // 2
    for part in (clues[:half], clues[half:]):
        reader.read(part, [False] * half)
        sizes.append(len(reader.memory()))
    assert sizes[1] < 1.2 * sizes[0]


@pytest.mark.parametrize("size", [1, 2, 3, 256])
def test_each_row_is_a_document_even_with_the_last_ones_id(size, run, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "_BATCH", size)
    (tmp_path / "in.csv").write_text("id,text\n" + f"7,{FIRST} {SECOND}\n7,{SECOND}\n" * 2)
    result = run("label", "-i", tmp_path / "in.csv", "--id-column", "id", "--format", "events")
    assert agents(result) == ["Helen Marsh", "Helen Marsh", "Marsh"] * 2


def test_each_file_is_a_document(run, tmp_path):
    (tmp_path / "a.txt").write_text(f"{FIRST}\n\n{SECOND}")
    (tmp_path / "b.md").write_text(f"{SECOND} {FIRST}\n\n{SECOND}")
    (tmp_path / "c.txt").write_text(SECOND)
    result = run("label", "-i", tmp_path, "--format", "events")
    assert agents(result) == ["Helen Marsh", "Helen Marsh", "Marsh", "Helen Marsh", "Helen Marsh", "Marsh"]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("lines", f"{FIRST}\n{SECOND}"),
        ("tokens", "Helen Marsh left .\nMarsh left ."),
        ("trees", "(S (NP (NNP Helen) (NNP Marsh)) (VP (VBD left)))\n(S (NP (NNP Marsh)) (VP (VBD left)))"),
    ],
)
def test_each_line_is_a_document(kind, text, run):
    assert agents(run("label", text, "--input", kind, "--format", "events")) == ["Helen Marsh", "Marsh"]


def test_they_can_be_turned_off(run, command):
    rows = events(run(*command[:-1], "events", "--no-referents"))
    assert all((row["agent_referent"], row["patient_referent"]) == (row["agent"], row["patient"]) for row in rows)
    assert list(rows[0])[-2:] == ["agent_referent", "patient_referent"]


def test_only_a_format_with_a_place_for_them_pays_for_them():
    paying = {name for name in FORMATS if Job(format=name).needs_referents}
    assert paying == {"pretty", "jsonl", "html", "events"}
    assert labeler_for(Job(format="conll05")).pronouns is None
