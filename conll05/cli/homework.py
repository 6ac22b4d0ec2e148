"""The commands of the course's homework."""

import shlex
from typing import Any

import click

from conll05.cli import options
from conll05.homework import TIME_LIMIT


@click.group()
def homework() -> None:
    """Start or mark the course's homework. It works offline.

    \b
    Examples:
      conll05 homework start srl-homework
      conll05 homework mark srl-homework
    """


@homework.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False))
@click.option("--parts", metavar="N,N…", help="Set only these parts, as in 1,3. By default, all six.")
def start(folder: str, parts: str | None) -> None:
    """Write the instructions and a file to fill in for each part. A file that is there already is kept.

    \b
    Example:
      conll05 homework start srl-homework
    """
    from conll05.homework import assignment

    started = assignment.start(folder, parts)
    if started.written:
        click.echo(f"Wrote {', '.join(started.written)} in {folder}.")
    if started.kept:
        click.echo(f"Kept {', '.join(started.kept)}, which {folder} had already. Delete a file to start it again.")
    click.echo(f"Read README.md there. To see your marks: conll05 homework mark {shlex.quote(folder)}")


@homework.command()
@click.argument("folder", metavar="DIR", type=options.FOLDER)
@click.option(
    "--time-limit",
    type=click.IntRange(1, 3600),
    default=TIME_LIMIT,
    show_default=True,
    metavar="SECONDS",
    help="How long each part's code may run.",
)
@click.option("--seed", type=int, help="For the lecturer: mark on fresh cases too, which this number draws.")
@click.option(
    "--key",
    metavar="FOLDER",
    type=options.FOLDER,
    help="For the lecturer: what --seed draws from. It is conll05/homework/lecturer in a clone, and in no wheel.",
)
@click.option("--edition", type=int, metavar="N", help="Mark as this edition. By default, the one in DIR/edition.txt.")
@click.option("--parts", metavar="N,N…", help="Mark these parts. By default, those that DIR was started with.")
@options.as_json
def mark(folder: str, as_json: bool, **settings: Any) -> str:
    """Mark the parts, and show a failing case for each mistake. This runs the code in DIR.

    \b
    Example:
      conll05 homework mark srl-homework --json
    """
    from conll05.homework import assignment
    from conll05.homework.marks import format_marks

    report = assignment.mark(folder, **settings)
    return options.to_json(report) if as_json else format_marks(report)
