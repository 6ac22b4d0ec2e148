"""This checkout's speed and memory, as ratios within one run. Usage: python benchmarks/run.py [PART…]

The parts are stages, referents, parser, scale and training. `scale` needs the dask extra.
"""

import gc
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import cycle, islice

from measuring import CORES, command, peak_of_all, raw_text, report, seconds

import conll05
from conll05._support.batching import batches
from conll05.core.tree import read_tree
from conll05.corpora import load_corpus
from conll05.events.in_order import Reader, with_answers
from conll05.parsers import get_parser
from conll05.scoring.brackets import score_brackets
from conll05.text import tokenise

TURN = 128  # sentences
USUAL_CORPUS = 2000  # sentences: about one test set
_CLUSTER = """
from distributed import LocalCluster
with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster:
    print(cluster.scheduler_address, flush=True)
    input()
"""


def _seconds_without_collecting(work):
    """Or one labeler would pay for collecting another's garbage, which costs more than a small stage does."""
    gc.collect()
    gc.disable()
    try:
        return seconds(work)
    finally:
        gc.enable()


def stages(folder):
    """The labelers take turns, a batch at a time, so that a busy spell slows them all alike."""
    whole, bare, local = conll05.load(), conll05.load(properties=False), conll05.load()
    local.model = replace(local.model, reranker=None)
    sentences = list(map(tokenise, raw_text(load_corpus("wsj"))))[::2]
    parsed = [replace(sentence, frames=()) for sentence in conll05.load().label(sentences)]
    turns = [
        [_seconds_without_collecting(partial(labeler.label, batch)) for labeler in (whole, bare, local)]
        for batch in batches(parsed, TURN)
    ]
    full, no_properties, no_reranking = map(sum, zip(*turns, strict=True))
    tokens = [sentence.tokens for sentence in sentences]
    parsing = _seconds_without_collecting(partial(get_parser("builtin").parse, tokens))
    for name, taken in (
        ("parsing", parsing),
        ("re-ranking", full - no_reranking),
        ("properties", full - no_properties),
    ):
        yield f"share of labelling's time that is {name}", f"{taken / (full + parsing):.0%}"


def referents(folder):
    """On raw text, read as one document. The labelers take turns, as in `stages`. The stage may take a tenth."""
    whole, bare = conll05.load(), conll05.load(referents=False)
    sentences = list(map(tokenise, raw_text(load_corpus("dev"))))[:USUAL_CORPUS]
    for labeler in (whole, bare):
        labeler.label(sentences[:TURN])  # what is loaded on first use is not measured
    reader, drafts = Reader(whole.pronouns), []

    def read():
        answers = reader.read([draft.clues for draft in drafts], [False] * len(drafts))
        return list(map(with_answers, drafts, answers))

    def draft(batch):
        drafts[:] = whole.draft(batch)

    turns = []
    for number, batch in enumerate(batches(sentences, TURN)):
        works = [partial(draft, batch), partial(bare.draft, batch)]
        order = -1 if number % 2 else 1  # the second finds the batch's words in the caches
        taken = [_seconds_without_collecting(work) for work in works[::order]][::order]
        turns.append([*taken, _seconds_without_collecting(read)])
    with_mentions, without, reading = map(sum, zip(*turns, strict=True))
    total = with_mentions + reading
    yield "share of labelling's time that is referents", f"{(total - without) / total:.0%}"
    yield "share that is read in order, and so by one process", f"{reading / total:.0%}"


def parser(folder):
    gold = [read_tree(sentence.trees["gold"]) for sentence in load_corpus("dev01")]
    parses = get_parser("builtin").parse([tree.words() for tree in gold])
    yield "built-in parser's bracket F1, section 01", f"{score_brackets(gold, [best[0][1] for best in parses]).f1:.1f}"


def _label(option, path):
    return command("label", "-i", path, "--format", "jsonl", "-o", path.with_suffix(".out"), option, cores=2)


def _on_dask(path):
    """On a new cluster of two workers. Its memory is that of all its processes."""
    os.sched_setaffinity(0, CORES[:2])
    line = [sys.executable, "-c", _CLUSTER]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process, ThreadPoolExecutor() as pool:
        run = pool.submit(_label, f"--scheduler={process.stdout.readline().decode().strip()}", path)
        megabytes = peak_of_all(process, lambda: not run.done())
        process.communicate(b"\n")
    return run.result()._replace(megabytes=megabytes)


def scale(folder):
    lines = raw_text(load_corpus("dev"))
    paths = [folder / "usual.txt", folder / "tenfold.txt"]
    for path, size in zip(paths, (USUAL_CORPUS, 10 * USUAL_CORPUS), strict=True):
        path.write_text("\n\n".join(islice(cycle(lines), size)), encoding="utf-8")
    command("label", "It fell.")  # any compiling is done here, and is not measured
    ways = {f"--jobs {jobs}": partial(_label, f"--jobs={jobs}") for jobs in (1, 2)} | {"a local Dask cluster": _on_dask}
    for name, way in ways.items():
        usual, tenfold = map(way, paths)
        time, memory = tenfold.seconds / usual.seconds, tenfold.megabytes / usual.megabytes
        yield f"ten times the sentences, {name}", f"{time:.1f} × the time, {memory:.2f} × the memory", tenfold


def training(folder):
    os.environ["CONLL05_HOME"] = str(folder / "home")  # so that no study is kept from before
    yield "data fetch", command("data", "fetch")
    yield "ablate --quick", command("ablate", "--quick", cores=2)
    yield "train", command("train", "-o", folder / "roles.zip")
    yield "protoroles train spr2", command("protoroles", "train", "spr2", "-o", folder / "spr2.zip")


if __name__ == "__main__":
    report([stages, referents, parser, scale, training], sys.argv[1:])
