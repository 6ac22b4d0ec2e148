"""The command that defines a term."""

import click

from conll05._support.files import write_text
from conll05.cli import options


@click.command()
@click.argument("terms", nargs=-1, metavar="[NAME]...")
@options.destination("--html", help="Write the whole glossary to this file, as a page.")
@options.as_json
@options.features
def glossary(terms: tuple[str, ...], html: str | None, as_json: bool, features: tuple[str, ...]) -> str | None:
    """Say what a term, role, property, constraint or feature means, with an example. Any other word is searched for.

    \b
    Examples:
      conll05 glossary argument A0 compressed_path
      conll05 glossary --html glossary.html
    """
    from conll05.features.selection import FeatureSet
    from conll05.study.explanation import glossary as definitions
    from conll05.study.explanation.text import format_glossary

    atoms = FeatureSet(features).atoms.values()
    if html:
        from conll05.explorer.page import render_glossary

        if terms or as_json:
            raise click.UsageError("--html writes the whole glossary; leave out the names and --json")
        write_text(html, render_glossary(atoms))
        return None
    entries = definitions.glossary(atoms)
    entries = [entry for term in terms for entry in definitions.look_up(entries, term)] or entries
    return options.to_json([entry._asdict() for entry in entries]) if as_json else format_glossary(entries)


COMMANDS = [glossary]
