"""Worker processes that end with their parent and whose own death is noticed.

Each worker has a pipe of its own, so either side sees the other die as the end of that pipe. The usual pools share one
among all their workers: those outlive a killed parent, and one that is killed as it answers leaves the parent waiting.
"""

import logging
import os
import signal
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any

from conll05._support.errors import Conll05Error
from conll05._support.interpreter import collect_garbage_seldom
from conll05._support.progress import log

Pipe = Any  # one end of a `multiprocessing.Pipe`
# Workers share the cores between them, so a library's own threads would only get in the way.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def _listen(parent: Pipe, calls: SimpleQueue[Callable[[], Any]]) -> None:
    """Queue the parent's calls. This has its own thread, so that a worker ends with its parent even in mid-call."""
    try:
        while True:
            calls.put(parent.recv())
    except (EOFError, OSError):
        pass
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(1)


def _serve(parent: Pipe) -> None:
    """Answer each call with its result and its error, one of which is None."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    collect_garbage_seldom()
    log.setLevel(logging.WARNING)  # progress is the parent's to show
    calls: SimpleQueue[Callable[[], Any]] = SimpleQueue()
    Thread(target=_listen, args=(parent, calls), daemon=True).start()
    answer: tuple[Any, Exception | None]
    with suppress(OSError):  # the parent has gone
        while True:
            try:
                answer = (calls.get()(), None)
            except Exception as error:
                if not isinstance(error, Conll05Error):
                    error.add_note(f"In a worker:\n{traceback.format_exc()}")
                answer = (None, error)
            parent.send(answer)


def _ask(idle: SimpleQueue[Pipe], call: Callable[[], Any]) -> Any:
    worker = idle.get()
    try:
        worker.send(call)
        result, error = worker.recv()
    except (EOFError, OSError):
        raise Conll05Error("a worker died, perhaps for lack of memory; run again with fewer --jobs") from None
    finally:
        idle.put(worker)
    if error:
        raise error
    return result


@contextmanager
def worker_pool(jobs: int) -> Iterator[Callable[..., Future[Any]]]:
    """Give `submit(function, *arguments)`. The workers are killed when the block ends."""
    # Unlike those of `multiprocessing`, loky's processes do not run the caller's script again as they start.
    from joblib.externals.loky.backend import get_context

    context = get_context("loky")
    idle: SimpleQueue[Pipe] = SimpleQueue()
    threads = ThreadPoolExecutor(jobs)  # each waits for one worker's answer
    with ExitStack() as pipes, ExitStack() as processes:
        processes.callback(threads.shutdown, cancel_futures=True)
        for _ in range(jobs):
            ours, theirs = context.Pipe()
            idle.put(pipes.enter_context(ours))
            with theirs:
                process = context.Process(target=_serve, args=(theirs,), env=_ONE_THREAD)
                process.start()
            processes.callback(process.join)
            processes.callback(process.terminate)
        yield lambda function, *arguments: threads.submit(_ask, idle, partial(function, *arguments))
