"""Commands that fetch the corpora, and say what is ready."""

import click

from conll05._support.files import home
from conll05._support.progress import log
from conll05._support.tables import draw_table
from conll05.cli import options
from conll05.formats.kinds import OF_HEADS, OF_SPANS


@click.group()
def data() -> None:
    """Fetch the corpora, see what is ready, and export a set."""


@data.command()
@click.argument("names", nargs=-1)
@click.option("--from", "source", type=options.FOLDER, help="A folder of the archives; by default CONLL05_MIRROR.")
@click.option("--ptb", type=options.FOLDER, help="A licensed Penn Treebank, to add its words and gold trees.")
def fetch(names: tuple[str, ...], source: str | None, ptb: str | None) -> None:
    """Download, verify and prepare the named corpora, or all of them.

    \b
    Examples:
      conll05 data fetch
      conll05 data fetch ewt spr2 --from archives/
      conll05 data fetch bllip benepar
    """
    from conll05 import corpora

    if ptb:
        corpora.add_treebank(ptb, source)
    corpora.fetch(names, source)
    log.info("Ready.")


@data.command()
def status() -> None:
    """List the corpora, and whether each is prepared."""
    from conll05.corpora.prepare import statuses

    rows = [(name, "ready" if is_ready else "missing", what) for name, is_ready, what in statuses()]
    click.echo(f"Cache: {home()}\n{draw_table(rows, style='plain')}")


@data.command()
@click.argument("data", metavar="SET")
@click.option("--format", type=click.Choice([*OF_SPANS, *OF_HEADS]), required=True)
@options.destination("-o", "--output", help="Write the set here.")
@options.pos_of_data
@options.scheme
@options.encoding
def export(data: str, format: str, pos: str | None, scheme: str | None, encoding: str | None, **_: str) -> str:
    """Write SET with its gold roles, in a format that `score` reads, to run your own system on it.

    \b
    Example:
      conll05 data export brown --format conll05 -o brown.conll
    """
    from conll05.corpora import load_corpus
    from conll05.study.export import export

    return export(load_corpus(data, encoding, pos, scheme), format)


COMMANDS = [data]
