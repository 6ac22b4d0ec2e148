"""The command line. Each command is a thin wrapper, and imports what it needs only when it runs."""

import io
import logging
import os
import sys
from typing import Any

import click

from conll05 import __version__
from conll05._support.errors import Conll05Error
from conll05._support.progress import log
from conll05.cli import (
    build,
    data,
    evaluate,
    explain,
    glossary,
    guards,
    homework,
    label,
    lessons,
    protoroles,
    reproduce,
    scoring,
    serve,
    study,
    train,
)


class _Commands(click.Group):
    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        guards.refuse_repeated_options(self, args)
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        """Run a command. A user's mistake gets one message and no traceback."""
        handler = logging.StreamHandler()
        log.addHandler(handler)
        log.setLevel(logging.INFO)
        log.propagate = False
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except Conll05Error as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:  # the reader has all that it wants
            _discard_output()
            ctx.exit(0)
        except OSError as error:
            _discard_output()
            raise click.ClickException(
                f"{error.filename}: {error.strerror}" if error.filename else str(error)
            ) from None
        except MemoryError:
            raise click.ClickException("out of memory") from None
        except KeyboardInterrupt:
            log.warning("Interrupted.")
            ctx.exit(130)
        finally:
            log.removeHandler(handler)
            log.propagate = True


def _discard_output() -> None:
    """Drop what cannot be written, or Python would try to flush it again as it exits, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="conll05")
def main() -> None:
    """Feature-based semantic role labelling.

    \b
    Examples:
      conll05 label "The boy threw a rock."
      conll05 evaluate wsj brown
      conll05 ablate --quick
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has the arrows of a path


_COMMANDS = [
    *label.COMMANDS,
    *explain.COMMANDS,
    *glossary.COMMANDS,
    *serve.COMMANDS,
    *data.COMMANDS,
    *train.COMMANDS,
    *evaluate.COMMANDS,
    *scoring.COMMANDS,
    *study.COMMANDS,
    *build.COMMANDS,
    protoroles.protoroles,
    reproduce.reproduce,
    lessons.lessons,
    homework.homework,
]
for command in _COMMANDS:
    main.add_command(guards.guard_files(command))
