"""What every command is held to: no option is silently dropped, no name is mistaken, and no file is lost."""

from collections import Counter
from functools import wraps
from typing import Any

import click

from conll05._support.files import write_text
from conll05._support.overwriting import guarding
from conll05._support.plots import check_plot_path
from conll05.cli.command_files import files_read, files_written
from conll05.cli.files_or_names import read_text_as_a_file, settle_names
from conll05.cli.idle_options import refuse_idle_features, refuse_idle_options
from conll05.cli.table_format import with_table_format


def refuse_repeated_options(command: click.Command, arguments: list[str]) -> None:
    """Refuse a second value for an option that takes one. Click would keep the last, and say nothing."""
    while isinstance(command, click.Group) and arguments and arguments[0] in command.commands:
        command, arguments = command.commands[arguments[0]], arguments[1:]
    parser = command.make_parser(click.Context(command, resilient_parsing=True))
    _, _, given = parser.parse_args(list(arguments))
    for option, times in Counter(given).items():
        if times > 1 and isinstance(option, click.Option) and not (option.multiple or option.is_flag):
            can_combine = "," in (option.metavar or "")
            remedy = "join them with commas" if can_combine else "run the command once for each"
            raise click.UsageError(f"{max(option.opts, key=len)} takes one value, but was given {times}; {remedy}")


def guard_files(command: click.Command) -> click.Command:
    """Make a command, or each of a group's, check its options, and check and lock its outputs, before it starts.

    The text that a command returns goes to its --output, or is printed.
    """
    if isinstance(command, click.Group):
        for member in command.commands.values():
            guard_files(member)
    elif run := command.callback:

        @wraps(run)
        def guarded(**_: Any) -> None:
            context = click.get_current_context()
            read_text_as_a_file(context)
            refuse_idle_options(context)
            settle_names(context)
            with guarding(files_written(context), files_read(context)):
                refuse_idle_features(context)
                if context.params.get("plot"):
                    check_plot_path(context.params["plot"])
                given = with_table_format(context)
                if (text := run(**given)) is not None:
                    write_text(given.get("output"), text.removesuffix("\n") + "\n")

        command.callback = guarded
    return command
