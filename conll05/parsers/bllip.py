"""Charniak and Johnson's reranking parser. It can abort its process, so it runs in workers that can be replaced."""

import importlib.util
import json
import queue
import subprocess
import sys
import weakref
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from conll05._support.errors import Conll05Error, InputError, missing_extra
from conll05._support.files import StrPath
from conll05.core.tree import read_tree
from conll05.corpora.prepare import fetched_model
from conll05.parsers.base import Parser, Ranked, Verbs, Words, with_words

_LONGEST = 398  # BLLIP refuses more
_KEPT = 20  # of the reranked list
_WORKER = Path(__file__).with_name("bllip_worker.py")


class _Worker:
    """One process, which answers a line of JSON with a line of JSON. It starts when it is first needed."""

    def __init__(self, command: list[str]) -> None:
        self.command = command
        self.process: subprocess.Popen[str] | None = None

    def ask(self, words: Words) -> list[tuple[float, str]]:
        """Return a sentence's parses, as scores and brackets. There are none if the process dies on it."""
        is_new = self.process is None
        if self.process is None:
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(self.command, stdin=pipe, stdout=pipe, stderr=pipe, text=True)
        assert self.process.stdin and self.process.stdout
        if is_new and self.process.stdout.readline() != "ready\n":
            self.stop()
            raise Conll05Error(
                f"BLLIP could not load its model; delete it and run `conll05 data fetch bllip`: {self.command[-1]}"
            )
        try:
            print(json.dumps(list(words)), file=self.process.stdin, flush=True)
            return json.loads(self.process.stdout.readline())
        except (OSError, ValueError):  # it died on this sentence
            self.stop()
            return []

    def stop(self) -> None:
        if process := self.process:
            self.process = None
            with suppress(OSError), process:
                process.kill()


class BllipParser(Parser):
    """BLLIP (Charniak and Johnson 2005), in `jobs` processes. It needs the `bllip` extra and its model."""

    pooled = _KEPT
    temperature = 1.5

    def __init__(
        self, model: StrPath | None = None, nbest: int = 50, overparsing: int = 21, rerank: bool = True, jobs: int = 1
    ) -> None:
        """Set up the parser. The defaults are BLLIP's own. Less `overparsing` is faster and a little less accurate."""
        if importlib.util.find_spec("bllipparser") is None:
            raise missing_extra("bllip")
        if not (folder := Path(model) if model else fetched_model("bllip")):
            raise Conll05Error("BLLIP's model is missing; run: conll05 data fetch bllip")
        if not (folder / "parser").is_dir():
            raise InputError(
                "a BLLIP model is a folder with parser/ and reranker/; run `conll05 data fetch bllip`", folder
            )
        self.name = f"bllip-n{nbest}-o{overparsing}"
        if not rerank:
            self.name += "-plain"
        if model:
            self.name += f"-{folder.resolve()}"
        # -P keeps this folder, which has a benepar.py and a bllip.py, off the worker's import path.
        command = [sys.executable, "-P", str(_WORKER), str(nbest), str(overparsing), str(int(rerank)), str(folder)]
        self.workers = [_Worker(command) for _ in range(jobs)]
        self._idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
        for worker in self.workers:
            self._idle.put(worker)
            weakref.finalize(self, worker.stop)

    def _parse_one(self, words: Words) -> Ranked:
        if len(words) > _LONGEST:
            return []
        worker = self._idle.get()
        try:
            answers = worker.ask([word.replace("/", "\\/") for word in words])
        finally:
            self._idle.put(worker)
        try:
            return [(score, with_words(read_tree(brackets), words)) for score, brackets in answers[:_KEPT]]
        except ValueError:  # it mangled a word
            return []

    def parse(self, sentences: Sequence[Words], verbs: Verbs = ()) -> list[Ranked]:
        threads = ThreadPoolExecutor(len(self.workers))
        try:
            return list(threads.map(self._parse_one, sentences))
        except (KeyboardInterrupt, SystemExit):  # or Python would wait for each worker's sentence
            for worker in self.workers:
                worker.stop()
            raise
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
