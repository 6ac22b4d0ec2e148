import errno
import gzip
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from conll05.bulk.outputs import Output

TREE = "(S (NP (PRP She)) (VP (VBD sold) (NP (CD {}) (NNS hats))))\n"
LABEL = [sys.executable, "-m", "conll05", "label", "--input", "trees", "--format", "jsonl"]
SAMPLES = {
    "text": "The cook opened\nthe door. It fell.\n",
    "lines": "The cook opened the door.\nIt fell.\n",
    "tokens": "The cook opened the door .\nIt fell .\n",
    "trees": TREE.format(1) + TREE.format(2),
    "conll05": "It -\nfell fall\n\nGo go\n",
}


def numbered_trees(folder, count):
    (folder / "in.mrg").write_text("".join(map(TREE.format, range(count))))
    return folder / "in.mrg"


def numbers(text):
    return [int(json.loads(line)["tokens"][2]) for line in text.splitlines()]


@pytest.mark.parametrize("kind", SAMPLES)
def test_files_as_people_save_them(kind, run, tmp_path):
    text, outputs = SAMPLES[kind], set()
    saved = [text.encode(), text.replace("\n", "\r\n").encode(), text.encode("utf-8-sig"), text.rstrip().encode()]
    for data in [*saved, (text + "\n \n").encode(), gzip.compress(text.encode())]:
        (tmp_path / "in").write_bytes(data)
        outputs.add(run("label", "-i", tmp_path / "in", "--input", kind, "--format", "jsonl").stdout)
    outputs.add(
        run("label", "-i", "-", "--input", kind, "--format", "jsonl", stdin=text).stdout.replace('"stdin', '"in')
    )
    assert len(outputs) == 1 and len(outputs.pop().splitlines()) == 2


@pytest.mark.parametrize("encoding", ["cp850", "utf-16-le"])
def test_other_encodings_need_naming(encoding, run, tmp_path):
    (tmp_path / "in").write_bytes("Zoë left Zürich.".encode(encoding))
    (tmp_path / "out").write_text("old")
    assert "--encoding" in run("label", "-i", tmp_path / "in", "-o", tmp_path / "out", status=1).stderr
    assert (tmp_path / "out").read_text() == "old" and len(list(tmp_path.iterdir())) == 2
    assert "Zoë" in run("label", "-i", tmp_path / "in", "--encoding", encoding).stdout


def test_folders_are_read_in_order_and_empty_input_is_fine(run, tmp_path):
    for name, number in (("b", 2), ("a", 1), (".hidden", 3)):
        (tmp_path / name).write_text(TREE.format(number))
    assert numbers(run(*LABEL[3:], "-i", tmp_path).stdout) == [1, 2]
    assert run(*LABEL[3:], "").stdout == ""
    assert run("label", "", "--format", "html").stdout.count("html>") == 2


@pytest.mark.parametrize(
    ("kind", "bad", "cause"),
    [
        ("trees", "(S (NP she))) x", "bracket"),
        ("trees", "(S " * 900, "deep"),
        ("tokens", "word " * 1001, "limit is 1,000"),
    ],
)
def test_a_bad_sentence_keeps_its_place(kind, bad, cause, run, tmp_path):
    good = SAMPLES[kind].splitlines()[0]
    (tmp_path / "in").write_text(f"{good}\n{bad}\n{good}\n")
    result = run("label", "-i", tmp_path / "in", "--input", kind, "--format", "jsonl", status=1)
    first, second, third = map(json.loads, result.stdout.splitlines())
    assert [record.pop("document") for record in (first, second, third)] == ["in:1", "in:2", "in:3"]
    assert first == third and first["frames"] and not second["frames"] and cause in second["error"]
    assert "in, line 2:" in result.stderr


def test_an_endless_line_is_refused_under_a_cap_on_memory_and_time():
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    with subprocess.Popen(
        [sys.executable, "-c", "while True: print('a' * 9999, end='')"], stdout=-1, stderr=-3
    ) as endless:
        result = subprocess.run(LABEL, stdin=endless.stdout, capture_output=True, text=True, preexec_fn=cap)
        endless.kill()
    assert result.returncode == 1 and "line 1: the line has over" in result.stderr


def test_two_jobs_give_the_same_output_in_order(run, tmp_path):
    path = numbered_trees(tmp_path, 700)
    one, two = (run(*LABEL[3:], "-i", path, "--jobs", jobs).stdout for jobs in (1, 2))
    assert one == two and numbers(one) == list(range(700))


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_stopped_job_damages_nothing_and_resumes(fault, run, tmp_path, monkeypatch):
    path, out, write = numbered_trees(tmp_path, 400), tmp_path / "out.gz", Output.write
    out.write_text("old")

    def failing(self, *arguments):
        if self.done >= 256:
            self.stream.write(b"half a batch")
            raise fault
        write(self, *arguments)

    def stop():
        with monkeypatch.context() as patch:
            patch.setattr(Output, "write", failing)
            run(*LABEL[3:], "-i", path, "-o", out, status=1 if isinstance(fault, OSError) else 130)

    stop()
    assert out.read_text() == "old"
    assert "Resuming after 256" in run(*LABEL[3:], "-i", path, "-o", out).stderr
    assert numbers(gzip.decompress(out.read_bytes())) == list(range(400)) and len(list(tmp_path.iterdir())) == 2
    stop()
    numbered_trees(tmp_path, 3)  # other input must not be joined to the old output
    run(*LABEL[3:], "-i", path, "-o", out)
    assert numbers(gzip.decompress(out.read_bytes())) == [0, 1, 2]


def test_a_closed_pipe_and_ctrl_c_end_cleanly(tmp_path):
    command = [*LABEL, "-i", numbered_trees(tmp_path, 50_000)]
    for stop, status in ((lambda p: p.stdout.close(), 0), (lambda p: p.send_signal(signal.SIGINT), 130)):
        with subprocess.Popen(
            command, stdout=-1, stderr=-1, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)
        ) as process:
            process.stdout.readline()
            stop(process)
            error = process.stderr.read() if process.stdout.closed else process.communicate()[1]
        assert process.returncode == status and b"Traceback" not in error and b"Exception" not in error


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
def test_a_full_disk_gets_one_message():
    with open("/dev/full", "w") as full:
        result = subprocess.run([*LABEL, TREE.format(1)], stdout=full, stderr=-1, text=True)
    assert result.returncode == 1 and result.stderr.strip().endswith("No space left on device")


def test_dask_loses_and_repeats_nothing_when_a_worker_is_killed(cluster, tmp_path):
    out, partial = tmp_path / "out", tmp_path / ".out.partial"
    command = [*LABEL, "-i", numbered_trees(tmp_path, 6000), "-o", out, "--scheduler", cluster.scheduler_address]
    with subprocess.Popen(command) as process:
        while process.poll() is None and not (partial.exists() and partial.stat().st_size):
            time.sleep(0.01)
        os.kill(next(iter(cluster.workers.values())).pid, signal.SIGKILL)
        assert not out.exists()
    assert process.returncode == 0 and numbers(out.read_text()) == list(range(6000))


def test_a_study_runs_on_dask(cluster, mirror, run, own_corpus, tmp_path):
    (tmp_path / "own.toml").write_text(f"data = [{{ set = 'ewt-dev', share = 0.1 }}]\nseed = {time.time_ns() % 10**9}")
    study = ["ablate", "--recipe", tmp_path / "own.toml", "--on", own_corpus, "--without", "path", "--json"]
    result = run(*study, "--scheduler", cluster.scheduler_address)
    assert "0 of 2 runs" in result.stderr and json.loads(result.stdout)["full_f1"] > 50
