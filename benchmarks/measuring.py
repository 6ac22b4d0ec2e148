"""What the benchmarks share. They run on Linux, where a process can be held to some cores."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from nltk.tokenize import TreebankWordDetokenizer
from tabulate import tabulate

from conll05.text import split_sentences
from conll05.training.plain_text import nltk_corpus

CORES = sorted(os.sched_getaffinity(0))
_TURN = 0.2  # seconds; a shared machine's speed can change by half within a minute
# Run from a small process, since a child's peak memory starts at its parent's.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[2:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime, file=open(sys.argv[1], "w"))
"""


class Cost(NamedTuple):
    seconds: float  # by the clock, with start-up
    megabytes: float  # the peak of its largest process, with all the mapped pages that it touched
    processor_seconds: float  # of all its processes, which a busy machine disturbs less

    def __str__(self):
        return f"{self.seconds:.{1 if self.seconds < 20 else 0}f} s, {self.megabytes:.0f} MB"


def command_line(python, arguments):
    """Another release's interpreter must not find this checkout by PYTHONPATH, nor in the current folder."""
    return [python, *([] if python == sys.executable else ["-I"]), "-m", "conll05", *map(str, arguments)]


def _measured(line, report):
    """The command line, wrapped so that its peak memory and processor time are written to the file `report`."""
    return [sys.executable, "-S", "-c", _MEASURE, report.name, *line]


def _cost(taken, report):
    return Cost(taken, *map(float, report.read().split()))


def command(*arguments, cores=1, python=sys.executable, **environment):
    """The cost of one conll05 command."""
    os.sched_setaffinity(0, CORES[:cores])
    with tempfile.NamedTemporaryFile("r") as report:
        line = _measured(command_line(python, arguments), report)
        started = time.perf_counter()
        subprocess.run(line, stdout=subprocess.DEVNULL, check=True, env=os.environ | environment)
        return _cost(time.perf_counter() - started, report)


def side_by_side(arguments, pythons, cores=1, **environment):
    """The cost of one conll05 command in each interpreter."""
    return in_turns([command_line(python, arguments) for python in pythons], cores, **environment)


def in_turns(lines, cores=1, **environment):
    """The cost of each command line. The others are paused while one runs, so that a busy spell slows them alike."""
    os.sched_setaffinity(0, CORES[:cores])
    with ExitStack() as stack:
        reports = [stack.enter_context(tempfile.NamedTemporaryFile("r")) for _ in lines]
        running, seconds = {}, [0.0] * len(lines)
        for number, (line, report) in enumerate(zip(lines, reports, strict=True)):
            settings = {"stdout": subprocess.DEVNULL, "env": os.environ | environment, "process_group": 0}
            running[number] = process = subprocess.Popen(_measured(line, report), **settings)
            os.killpg(process.pid, signal.SIGSTOP)
            stack.callback(_kill, process)
        while running:
            for number, process in list(running.items()):
                seconds[number] += _take_a_turn(process)
                if process.returncode:
                    raise subprocess.CalledProcessError(process.returncode, process.args)
                if process.returncode == 0:
                    del running[number]
        return list(map(_cost, seconds, reports))


def _take_a_turn(process):
    started = time.perf_counter()
    os.killpg(process.pid, signal.SIGCONT)
    try:
        process.wait(_TURN)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGSTOP)
    return time.perf_counter() - started


def _kill(process):
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)


def peak_of_all(process, is_running):
    """The peak megabytes of a process and its descendants together. A page that they share counts once."""
    parent, peak = psutil.Process(process.pid), 0
    while is_running():
        with suppress(psutil.Error):  # one of them has just ended
            peak = max(peak, sum(each.memory_full_info().pss for each in (parent, *parent.children(recursive=True))))
        time.sleep(0.25)
    return peak / 2**20


def seconds(work):
    """Processor time on one core."""
    os.sched_setaffinity(0, CORES[:1])
    started = time.process_time()
    work()
    return time.process_time() - started


def raw_text(sentences):
    return [TreebankWordDetokenizer().detokenize(sentence.words) for sentence in sentences]


def speech_paragraphs(sentences):
    """Paragraphs of the latest State of the Union addresses, up to so many sentences. No speed was tuned on them."""
    paragraphs = []
    for path in sorted(nltk_corpus("state_union").glob("*.txt"), reverse=True):
        for paragraph in filter(str.strip, path.read_text(encoding="latin-1").splitlines()):
            if sentences <= 0:
                return paragraphs
            paragraphs.append(paragraph)
            sentences -= len(list(split_sentences(paragraph)))
    return paragraphs


def report(parts, names, *arguments):
    """Run the named parts, or all. Each is given a scratch folder, and yields the rows of a table."""
    by_name = {part.__name__: part for part in parts}
    with tempfile.TemporaryDirectory() as scratch:
        rows = [row for name in names or by_name for row in by_name[name](Path(scratch), *arguments)]
    print(tabulate([map(str, row) for row in rows], tablefmt="plain"))
