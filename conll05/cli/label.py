"""Commands for users' own text."""

import sys
from pathlib import Path
from typing import Any

import click

from conll05.cli import options
from conll05.data import FOLDER
from conll05.output_formats import FORMATS

_FORMAT_OF_SUFFIX = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".html": "html",
    ".htm": "html",
    ".conll": "conll05",
    ".conllu": "conllu",
    ".bio": "bio",
    ".brackets": "brackets",
}
_TO_ASK = {
    ".csv": "give --format events for a row for each frame, or --format csv for one for each argument",
    ".json": "give --format jsonl or allennlp, which write a JSON record on each line",
    ".props": "give --format conll05, which `score` reads as it does props",
}


def _format_for(output: str | None, asked: str | None) -> str:
    """Return the format that was asked for, or else the one that the output's name promises."""
    suffix = Path((output or "").lower().removesuffix(".gz")).suffix
    if suffix in (".xlsx", ".xls", ".docx", ".pdf") or (suffix == ".tsv" and not asked):
        raise click.UsageError(f"no format writes {suffix} files; a spreadsheet opens --format events -o events.csv")
    if suffix in _TO_ASK and not asked:
        raise click.UsageError(f"say what to write in {output}: {_TO_ASK[suffix]}")
    return asked or _FORMAT_OF_SUFFIX.get(suffix, "pretty")


@click.command()
@click.argument("text", required=False)
@options.paths
@options.destination("-o", "--output", help="Write here, gzipped if it ends in .gz. An interrupted run resumes.")
@options.input_kind
@options.text_column
@options.id_column
@click.option(
    "--format",
    type=click.Choice(list(FORMATS)),
    help="csv has a row for each argument, and events one for each frame. By default, what the name of -o says, or "
    "else pretty.",
)
@options.parser
@options.model
@options.system
@options.pos
@options.scheme
@click.option("--least-certain-first", is_flag=True, help="Sort the sentences so. All are then held in memory.")
@options.features
@click.option("--predicate", "predicates", multiple=True, metavar="WORD", help="Label only this word or lemma.")
@options.properties
@options.no_properties
@click.option("--no-referents", is_flag=True, help='Do not work out who "she" or "the company" is.')
@options.encoding
@options.jobs
@options.scheduler
def label(text: str | None, paths: tuple[str, ...], output: str | None, **settings: Any) -> None:
    """Label TEXT, files or standard input.

    A sentence that cannot be labelled is reported and keeps its place; the exit status is then 1.

    \b
    Examples:
      conll05 label "The boy threw a rock."
      conll05 label -i corpus/ --format jsonl -o frames.jsonl.gz --jobs 4
      conll05 label -i news.csv --text-column story --id-column id --format events
      conll05 label -i parses.mrg --input trees --format conll05
    """
    from conll05.bulk.job import Job
    from conll05.bulk.run import label_files, label_text

    if text is not None and paths:
        raise click.UsageError("give TEXT or -i FILE, not both")
    if text is None and not paths and sys.stdin.isatty():
        raise click.UsageError('give some text, as in `conll05 label "The boy threw a rock."`, or -i FILE')
    settings["format"] = _format_for(output, settings["format"])
    settings["properties"] = not settings.pop("no_properties") and (settings["properties"] or True)
    settings["referents"] = not settings.pop("no_referents")
    encoding, jobs, scheduler = map(settings.pop, ("encoding", "jobs", "scheduler"))
    job = Job(**settings)
    if text is None or text == "-":
        bad = label_files(job, paths or ["-"], output, encoding, jobs, scheduler)
    else:
        bad = label_text(job, text, output, jobs, scheduler)
    sys.exit(1 if bad else 0)


@click.command()
def demo() -> None:
    """Label a few sample trees with the bundled model."""
    from conll05.bulk.job import Job
    from conll05.bulk.run import label_files

    label_files(Job(input="trees"), [FOLDER / "samples.mrg"])


COMMANDS = [label, demo]
