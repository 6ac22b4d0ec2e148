"""HTML from the Jinja templates in conll05/templates. They escape users' text."""

from functools import cache
from typing import Any


@cache
def _environment() -> Any:
    import jinja2

    loader = jinja2.PackageLoader("conll05")
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.auto_reload = False  # or the disk would be asked about the template for each sentence
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}  # compact, in order
    return environment


def render(template: str, **values: Any) -> str:
    """Fill the template of this file name."""
    return _environment().get_template(template).render(**values)
