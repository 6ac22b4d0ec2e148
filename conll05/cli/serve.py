"""The command that serves the explorer."""

import sys
from typing import Any

import click

import conll05
from conll05.cli import options


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8005, show_default=True, help="0 picks a free one.")
@click.option("--browser/--no-browser", default=None, help="Open the page. The default is to, in a terminal.")
@options.model
@options.parser
@options.pos
@options.scheme
@options.features
def serve(port: int, browser: bool | None, **settings: Any) -> None:
    """Serve the explorer to this machine only. Ctrl-C stops it."""
    import webbrowser

    from conll05.explorer.server import Explorer

    with Explorer(conll05.load(**settings), port) as server:
        click.echo(f"The explorer is at {server.address}")
        if browser or (browser is None and sys.stdout.isatty()):
            webbrowser.open(server.address)
        server.serve_forever()


COMMANDS = [serve]
