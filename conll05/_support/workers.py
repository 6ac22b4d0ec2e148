"""Running work in this process, in several, or on a Dask cluster, with the results in order."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import Any, Generic, TypeVar

from conll05._support.errors import Conll05Error, missing_extra
from conll05._support.processes import worker_pool

Result = TypeVar("Result")
OrderedMap = Callable[[Callable[..., Any], Iterable[tuple[Any, ...]]], Iterator[Any]]  # as `itertools.starmap`
MANY_SENTENCES = 1500  # fewer take about two seconds, of which a worker would spend half a second in starting
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def usable_cores(megabytes_each: int) -> int:
    """Return how many workers of this size to run: one for each core, if there is memory for them all."""
    import joblib
    import psutil

    limits = [Path(file).read_text().strip() for file in _CONTAINER_LIMITS if os.access(file, os.R_OK)]
    free = min([psutil.virtual_memory().available, *(int(limit) for limit in limits if limit.isdigit())])
    room = free // (megabytes_each * 2**20) - 1  # the process that hands out the work needs its share
    return max(1, min(joblib.cpu_count(), room))


def jobs_for(sentences: int, megabytes_each: int) -> int:
    """Return the default number of workers for so many sentences. A small input gets none but this process."""
    return usable_cores(megabytes_each) if sentences >= MANY_SENTENCES else 1


@contextmanager
def dask_client(address: str) -> Iterator[Any]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise missing_extra("dask") from None
    try:
        client = Client(address, timeout=15)
    except (OSError, ValueError):
        raise Conll05Error(f"no Dask scheduler answers at {address}; start one with `dask scheduler`") from None
    with client:
        try:
            yield client
        except KilledWorker:
            raise Conll05Error("one batch killed several Dask workers in turn; give them more memory") from None


def _in_order(
    submit: Callable[..., Any],
    window: Callable[[], int],
    function: Callable[..., Any],
    tasks: Iterable[tuple[Any, ...]],
) -> Iterator[Any]:
    """Yield the results in order. Only a window of tasks is out at a time, so memory does not grow with the input."""
    pending: deque[Any] = deque()
    for task in tasks:
        pending.append(submit(function, *task))
        while pending and (len(pending) > window() or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


@contextmanager
def workers(jobs: int = 1, scheduler: str | None = None) -> Iterator[OrderedMap]:
    """Give a function that maps another over tasks, and yields the results in order. One map may feed the next.

    Dask runs a dead worker's tasks again elsewhere, and each result is taken once, so none is lost or repeated.
    """
    if scheduler:
        with dask_client(scheduler) as client:
            # Wrapped, since Dask would search a list of records for tasks of its own.
            def submit(function: Callable[..., Any], *task: Any) -> Any:
                return client.submit(partial(function, *task), pure=False)

            yield partial(_in_order, submit, lambda: 2 + 2 * sum(client.nthreads().values()))
    elif jobs > 1:
        with worker_pool(jobs) as submit_to_pool:
            yield partial(_in_order, submit_to_pool, lambda: 3 * jobs)
    else:
        yield starmap


def ordered_map(
    function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]], jobs: int = 1, scheduler: str | None = None
) -> Generator[Result, None, None]:
    """Map one function over tasks, in workers of its own."""
    with workers(jobs, scheduler) as map_in_order:
        yield from map_in_order(function, tasks)


class Parcel(Generic[Result]):
    """Something that one worker leaves for another. The process between them passes on its bytes, and never opens it.

    Nothing is pickled unless the parcel does leave its process.
    """

    def __init__(self, contents: Result | bytes, is_sealed: bool = False) -> None:
        self._contents: Any = contents
        self._is_sealed = is_sealed

    def __reduce__(self) -> tuple[Any, ...]:
        return Parcel, (self._contents if self._is_sealed else pickle.dumps(self._contents), True)

    def open(self) -> Result:
        contents: Result = pickle.loads(self._contents) if self._is_sealed else self._contents
        return contents
