"""What the user gave to the command that is running."""

from collections.abc import Iterable

import click
from click.core import ParameterSource


def typed(context: click.Context) -> list[click.Parameter]:
    """Return the parameters that the user gave, and that are not mere defaults."""
    sources = {parameter: context.get_parameter_source(parameter.name or "") for parameter in context.command.params}
    return [parameter for parameter, source in sources.items() if source is ParameterSource.COMMANDLINE]


def values_of(context: click.Context, parameter: click.Parameter) -> Iterable[str]:
    """Return a parameter's values, whether it takes one or many."""
    value = context.params.get(parameter.name or "")
    if isinstance(value, tuple):
        return value
    return [value] if value else []
