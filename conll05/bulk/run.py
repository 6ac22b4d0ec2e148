"""Labelling files or text, from start to finish."""

import hashlib
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from tqdm import tqdm

from conll05 import __version__
from conll05._support.batching import batches
from conll05._support.errors import InputError
from conll05._support.files import StrPath
from conll05._support.overwriting import STREAM, guarding, is_expendable, is_output, refuse_inputs
from conll05._support.progress import Notices, log
from conll05._support.settings import several
from conll05._support.workers import MANY_SENTENCES, OrderedMap, jobs_for, workers
from conll05.bulk.inputs import Record, input_files, read_records, text_records
from conll05.bulk.job import Job
from conll05.bulk.outputs import Output, open_output
from conll05.bulk.work import Done, draft_batch, process, write_batch
from conll05.output_formats import output_format
from conll05.parsers.syntax import megabytes_for, model_paths
from conll05.text.language import NOT_ENGLISH

_OTHER_PREDICATES = "Warning: the input's predicates of other parts of speech are left out; give --pos all to keep them"
_BATCH = 256  # as the pipeline's, which a process that only hands out work does not import


def _models(job: Job) -> list[StrPath]:
    """Return the files that a job reads besides its input."""
    names = (job.model, job.properties, *job.features, *model_paths(job.parser))
    return [name for name in names if isinstance(name, str | Path) and Path(name).exists()]


def _fingerprint(job: Job, files: Sequence[str], encoding: str | None) -> str | None:
    """Return a digest that changes when the settings, the input or a model file does."""
    if job.least_certain_first or not all(Path(file).is_file() for file in files):
        return None
    paths = [Path(name) for name in (*files, *_models(job))]
    stamps = [(path.resolve(), path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
    return hashlib.sha256(repr((__version__, job, encoding, stamps)).encode()).hexdigest()


def _tasks(job: Job, records: Iterable[Record], done: int) -> Iterator[tuple[Job, int, list[Record]]]:
    first = done
    for batch in batches(records, _BATCH):
        yield job, first, batch
        first += len(batch)
    if not first:
        yield job, 0, []  # even empty input has its settings checked, and gets its header


def _read_in_order(
    job: Job, tasks: Iterable[tuple[Job, int, list[Record]]], output: Output, map_in_order: OrderedMap
) -> Iterator[tuple[Done, bytes]]:
    """Have workers label each batch, find its referents here, in order, and have workers format it.

    With each batch comes what the reader remembered after it, if a later run could go on from there.
    """
    from conll05.events.in_order import Reader
    from conll05.events.referents.ranker import PronounModel

    reader = Reader(PronounModel.load(), output.memory)
    memories: deque[bytes] = deque()  # the reader is some batches ahead of the output

    def answered() -> Iterator[tuple[Any, ...]]:
        for batch in map_in_order(draft_batch, tasks):
            answers = reader.read(batch.clues, batch.opens_document)
            memories.append(reader.memory() if output.bookmark else b"")
            yield job, batch.unwritten, answers

    for result in map_in_order(write_batch, answered()):
        yield result, memories.popleft()


def _results(
    job: Job, records: Iterable[Record], output: Output, jobs: int | None, scheduler: str | None
) -> Generator[tuple[Done, bytes], None, None]:
    """Label the records that the output lacks. With no number of `jobs`, look ahead to see whether there are many."""
    records = islice(records, output.done, None)
    if jobs is None:
        ahead = list(islice(records, MANY_SENTENCES))
        jobs, records = jobs_for(len(ahead), megabytes_for(job.parser)), chain(ahead, records)
    tasks = _tasks(job, records, output.done)
    with workers(jobs, scheduler) as map_in_order:
        if job.needs_referents:
            yield from _read_in_order(job, tasks, output, map_in_order)
        else:
            yield from ((result, b"") for result in map_in_order(process, tasks))


def _run(
    job: Job,
    records: Iterable[Record],
    path: StrPath | None,
    fingerprint: str | None,
    jobs: int | None,
    scheduler: str | None,
) -> int:
    with (
        open_output(path, fingerprint) as output,
        closing(_results(job, records, output, jobs, scheduler)) as results,
        tqdm(
            desc="Labelling",
            unit=" sentences",
            initial=output.done,
            leave=False,
            delay=5,
            disable=None if path else True,
        ) as bar,
    ):
        notices = Notices()
        held: list[tuple[float, str]] = []  # each sentence's certainty and text, until they can be sorted
        # What an earlier run found is not known.
        unseen: set[int | str] = set() if output.done else {str(name).lower() for name in job.predicates}
        for result, memory in results:
            unseen -= {str(name) for name in result.predicates}
            notices.say_if(result.has_foreign_text, NOT_ENGLISH)
            notices.say_if(result.has_other_predicates, _OTHER_PREDICATES)
            opening = "" if output.done else output_format(job.format).opening(result.properties)
            if job.least_certain_first:
                held += zip(result.certainties, result.texts, strict=True)
            text = "" if job.least_certain_first else "".join(result.texts)
            output.write(opening + text, len(result.texts), len(result.problems), memory)
            bar.update(len(result.texts))
            for problem in result.problems:
                log.error(problem)
        held.sort(key=itemgetter(0))
        output.write("".join(text for _, text in held) + output_format(job.format).closing())
    if unseen:
        names = ", ".join(sorted(map(repr, unseen)))
        message = f"--predicate {names} is nowhere a verb in the input; name a verb's word or lemma, or name none"
        if len(unseen) == len({str(name).lower() for name in job.predicates}):
            raise InputError(message)
        log.warning(message)
    return output.bad


def label_files(
    job: Job,
    paths: Iterable[StrPath],
    output: StrPath | None = None,
    encoding: str | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> int:
    """Label files, folders or standard input ("-"), in `jobs` processes; None chooses how many by the input's size.

    Returns the number of sentences that could not be labelled.
    """
    paths, written = several(paths), output or STREAM
    with guarding([written], [*paths, *_models(job)]):
        # An input folder may hold this job's own output, from an earlier run or from the shell's `>`.
        files = [file for file in input_files(paths) if not (is_output(file, written) and is_expendable(written))]
        refuse_inputs(written, files)
        records = read_records(files, job.input, encoding, job.columns)
        return _run(job, records, output, _fingerprint(job, files, encoding), jobs, scheduler)


def label_text(
    job: Job, text: str, output: StrPath | None = None, jobs: int | None = 1, scheduler: str | None = None
) -> int:
    """Label a string, as `label_files` does a file."""
    with guarding([output or STREAM], _models(job)):
        return _run(job, text_records(text, job.input, job.columns), output, None, jobs, scheduler)
