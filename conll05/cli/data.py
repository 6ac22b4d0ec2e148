"""Commands that fetch the corpora, and say what is ready."""

import click

from conll05._support.files import home
from conll05._support.progress import log
from conll05._support.tables import draw_table
from conll05.cli import options


@click.group()
def data() -> None:
    """Fetch the corpora, and see what is ready."""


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
      conll05 data fetch bllip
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


COMMANDS = [data]
