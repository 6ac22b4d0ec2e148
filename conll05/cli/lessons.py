"""The command that hands out the lessons."""

import shlex

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False))
def lessons(folder: str) -> str:
    """Write the course's lessons in DIR, as Jupyter notebooks. A file that is there already is kept.

    \b
    Example:
      conll05 lessons srl-lessons
    """
    from conll05.lessons import write_lessons

    written, kept = write_lessons(folder)
    lines = []
    if written:
        lines.append(f"Wrote {', '.join(written)} in {folder}.")
    if kept:
        lines.append(f"Kept {', '.join(kept)}, which {folder} had already. Delete or rename a file to get it afresh.")
    lines.append(f"To open them: pip install notebook, then jupyter notebook {shlex.quote(folder)}")
    return "\n".join(lines)
