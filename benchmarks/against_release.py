"""This checkout against an earlier release. Usage: python benchmarks/against_release.py OTHER_PYTHON [PART…]

OTHER_PYTHON is the interpreter of an environment that has the other release installed. The two take turns, so that a
busy spell slows both alike. The parts are cold_start, labelling, large_input, evaluation, workers and
training.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from measuring import CORES, Cost, command, command_line, peak_of_all, raw_text, report, side_by_side, speech_paragraphs

from conll05._support.batching import batches
from conll05.corpora import load_corpus

SENTENCE = "The boy threw a rock, and he ran."
FORMATS = ("pretty", "events", "jsonl")
LARGE = 4000  # sentences
TURN = 256  # sentences
# Labels each batch that arrives, and answers with the processor time.
_SERVER = """
import json, sys, time, conll05
from conll05.core.tree import read_tree
labeler = conll05.load()
labeler("It fell.")
for line in sys.stdin:
    documents = [read_tree(found["tree"]) if isinstance(found, dict) else found for found in json.loads(line)]
    started = time.process_time()
    labelled = list(labeler.pipe(documents))
    print(time.process_time() - started, flush=True)
"""


def _row(name, ours, theirs):
    ratios = f"{theirs.seconds / ours.seconds:.2f} × as fast, {ours.megabytes / theirs.megabytes:.2f} × the memory"
    return (
        name,
        ratios,
        f"{ours.processor_seconds / theirs.processor_seconds:.2f} × the processor's time",
        ours,
        f"against {theirs}",
    )


def cold_start(folder, other):
    for name in FORMATS:
        turns = [side_by_side(("label", SENTENCE, "--format", name), (sys.executable, other)) for _ in range(6)]
        ours, theirs = (Cost(*map(median, zip(*costs[1:], strict=True))) for costs in zip(*turns, strict=True))
        yield _row(f"one sentence from cold, as {name}", ours, theirs)  # the first turn may compile, and is left out


def _ask(server, documents):
    print(json.dumps(documents), file=server.stdin, flush=True)
    return float(server.stdout.readline())


def labelling(folder, other):
    """On one core, once loaded."""
    os.sched_setaffinity(0, CORES[:1])
    corpus = load_corpus("dev")
    inputs = {
        "raw text": raw_text(corpus),
        "tokens": [found.words for found in corpus],
        "trees": [{"tree": found.trees["gold"]} for found in corpus],
    }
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
    """From raw text, with default settings, on two cores."""
    path = folder / "text.txt"
    path.write_text("\n\n".join(speech_paragraphs(LARGE)), encoding="utf-8")
    for name in FORMATS:
        costs = side_by_side(("label", "-i", path, "--format", name), (sys.executable, other), cores=2)
        yield _row(f"{LARGE:,} sentences, as {name}", *costs)


def evaluation(folder, other):
    yield _row("evaluate wsj", *side_by_side(("evaluate", "wsj"), (sys.executable, other), cores=2))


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
    report([cold_start, labelling, large_input, evaluation, workers, training], sys.argv[2:], sys.argv[1])
