"""Commands that train a labeler."""

from dataclasses import replace
from typing import Any

import click

from conll05._support.progress import log
from conll05.cli import options


@click.command()
@click.option("--recipe", default="default", show_default=True, metavar="NAME|FILE", help="See `conll05 recipes`.")
@click.option("--from", "start", metavar="bundled|FILE", help="Adapt this model to --data. It needs no corpora.")
@click.option("--data", "sets", multiple=True, metavar="SET|FILE", help="Train on this in place of the recipe's data.")
@click.option("--role", "roles", multiple=True, metavar="NAME", help="A role of your own that the data has.")
@options.pos_of_data
@options.scheme
@options.destination("-o", "--output", required=True, help="The model file to write.")
@options.features
@options.encoding
def train(
    recipe: str, start: str | None, sets: tuple[str, ...], roles: tuple[str, ...], scheme: str | None, **given: Any
) -> None:
    """Train a labeler from a recipe, or adapt one to your own corrected sentences.

    A file of --data may be our brackets, CoNLL-2005, CoNLL-2012, BIO, our jsonl or AllenNLP's JSON.

    \b
    Examples:
      conll05 train --from bundled --data mine.txt -o mine.zip
      conll05 train --recipe closed -o closed.zip
      conll05 train --recipe simple --data mine.conll --features mine.py -o mine.zip
    """
    from conll05 import training
    from conll05.features.selection import FeatureSet
    from conll05.models.role_model import RoleModel
    from conll05.recipes import load_recipe
    from conll05.training.data import with_data

    features = FeatureSet(given["features"])
    if start and not sets:
        raise click.UsageError("--from needs --data, your corrected sentences")
    if start:
        earlier = None if start == "bundled" else RoleModel.load(start, features)
        model = training.adapt(earlier, sets, roles, given["encoding"], given["pos"], scheme)
    else:
        chosen = with_data(load_recipe(recipe), sets, given["pos"], scheme, given["encoding"])
        model = training.train(replace(chosen, roles=chosen.roles + roles), features, (), given["encoding"])
    model.save(given["output"])
    log.info(f"Wrote {given['output']}")


@click.command()
def recipes() -> None:
    """List the bundled recipes."""
    from conll05.recipes import load_recipe, recipe_names

    for name in recipe_names():
        click.echo(click.wrap_text(f"{name:<13} {load_recipe(name).description}", 110, subsequent_indent=" " * 14))


COMMANDS = [train, recipes]
