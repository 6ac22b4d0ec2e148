"""This checkout against an earlier release. Usage: python benchmarks/against_release.py OTHER_PYTHON [PART…]

OTHER_PYTHON is the interpreter of an environment that has the other release installed. The two take turns, so that a
busy spell slows both alike. The parts are cold_start, labelling, large_input, workers and training.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from measuring import CORES, Cost, command, command_line, peak_of_all, raw_text, report, side_by_side

from conll05._support.batching import batches
from conll05.corpora import load_corpus

SENTENCE = "The boy threw a rock."
TURN = 256  # sentences
# Labels each batch that arrives, and answers with the processor time.
_SERVER = """
import json, sys, time, conll05
from conll05.core.tree import read_tree
labeler = conll05.load()
labeler("It fell.")
for line in sys.stdin:
    documents = [read_tree(document) if isinstance(document, str) else document for document in json.loads(line)]
    started = time.process_time()
    labelled = list(labeler.pipe(documents))
    print(time.process_time() - started, flush=True)
"""


def _row(name, ours, theirs):
    ratios = f"{theirs.seconds / ours.seconds:.2f} × as fast, {ours.megabytes / theirs.megabytes:.2f} × the memory"
    return name, ratios, ours, f"against {theirs}"


def cold_start(folder, other):
    turns = [[command("label", SENTENCE, python=python) for python in (sys.executable, other)] for _ in range(6)]
    ours, theirs = (Cost(*map(median, zip(*costs[1:], strict=True))) for costs in zip(*turns, strict=True))
    yield _row("one sentence from a cold process", ours, theirs)  # the first turn may compile, and is left out


def _ask(server, documents):
    print(json.dumps(documents), file=server.stdin, flush=True)
    return float(server.stdout.readline())


def labelling(folder, other):
    """On one core, once loaded."""
    os.sched_setaffinity(0, CORES[:1])
    corpus = load_corpus("dev")
    inputs = {"tokens": [found.words for found in corpus], "trees": [found.trees["gold"] for found in corpus]}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    for kind, documents in inputs.items():
        with (
            subprocess.Popen([sys.executable, "-c", _SERVER], **pipes) as ours,
            subprocess.Popen([other, "-I", "-c", _SERVER], **pipes) as theirs,
        ):
            turns = [[_ask(server, batch) for server in (ours, theirs)] for batch in batches(documents, TURN)]
        our_time, their_time = map(sum, zip(*turns, strict=True))
        speeds = f"{len(documents) / our_time:.0f} sentences/s", f"against {len(documents) / their_time:.0f}"
        yield f"from {kind}, in Python", f"{their_time / our_time:.2f} × as fast", *speeds


def large_input(folder, other):
    """With default settings, on two cores."""
    path, pythons = folder / "text.txt", (sys.executable, other)
    path.write_text("\n\n".join(raw_text(load_corpus("train-words")[:10_000])), encoding="utf-8")
    yield _row("10,000 sentences", *side_by_side(("label", "-i", path, "--format", "jsonl"), pythons, cores=2))
    yield _row("evaluate wsj", *side_by_side(("evaluate", "wsj"), pythons, cores=2))


def _memory_of_jobs(python, path, jobs):
    line = command_line(python, ["label", "-i", path, "--format", "jsonl", "--jobs", jobs])
    with subprocess.Popen(line, stdout=subprocess.DEVNULL) as process:
        return peak_of_all(process, lambda: process.poll() is None)


def workers(folder, other):
    os.sched_setaffinity(0, CORES)
    path = Path(folder, "text.txt")
    path.write_text("\n\n".join(raw_text(load_corpus("dev01"))), encoding="utf-8")
    ours, theirs = (
        _memory_of_jobs(python, path, 3) - _memory_of_jobs(python, path, 2) for python in (sys.executable, other)
    )
    yield "a third worker", f"{ours:.0f} MB more", "", f"against {theirs:.0f} MB"


def training(folder, other):
    home = str(folder / "home")
    for python in (sys.executable, other):  # prepares the corpora, and compiles the learners
        command("data", "fetch", python=python, CONLL05_HOME=home)
        command("ablate", "--quick", "--without", "path", python=python, CONLL05_HOME=home)
    for arguments in (("train", "--recipe", "closed", "-o", folder / "closed.zip"), ("ablate",)):
        yield _row(arguments[0], *side_by_side(arguments, (sys.executable, other), cores=2, CONLL05_HOME=home))


if __name__ == "__main__":
    report([cold_start, labelling, large_input, workers, training], sys.argv[2:], sys.argv[1])
