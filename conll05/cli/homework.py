"""The commands of the course's homework."""

import shlex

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
def start(folder: str) -> None:
    """Write the instructions and the five files to fill in. A file that is there already is kept.

    \b
    Example:
      conll05 homework start srl-homework
    """
    from conll05.homework import assignment

    started = assignment.start(folder)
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
@options.as_json
def mark(folder: str, time_limit: int, as_json: bool) -> None:
    """Mark the five parts, and show a failing case for each mistake. This runs the code in DIR.

    \b
    Example:
      conll05 homework mark srl-homework --json
    """
    from conll05.homework import assignment
    from conll05.homework.marks import format_marks

    report = assignment.mark(folder, time_limit)
    return options.print_json(report) if as_json else click.echo(format_marks(report))
