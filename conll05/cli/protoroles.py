"""Commands for proto-roles."""

from typing import Any

import click

from conll05.cli import options
from conll05.progress import log

_corpus = click.argument("corpus", type=click.Choice(["spr1", "spr2"]))
_system = click.option("--system", type=click.Choice(["classic", "neural"]), default="classic", show_default=True)


@click.group()
def protoroles() -> None:
    """Train and score models of properties such as volition and change of state."""


@protoroles.command()
@_corpus
@_system
@click.option("-o", "--output", type=click.Path(), help="The model to write; by default, in the cache for `evaluate`.")
@options.features
def train(corpus: str, system: str, output: str | None, features: tuple[str, ...], **settings: Any) -> None:
    """Train on CORPUS.

    \b
    Examples:
      conll05 protoroles train spr2 -o spr2.zip
    """
    from conll05.protoroles import systems

    log.info(f"Wrote {systems.train_system(corpus, system, output, features, settings)}")


@protoroles.command()
@_corpus
@_system
@click.option("--model", type=click.Path(exists=True), help="By default, the bundled or the cached model.")
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", show_default=True)
@click.option("--analyses", is_flag=True, help="Add the analyses to the table. The JSON always has them.")
@options.destination("--plot", help="Draw our figures beside the published ones.")
@options.destination("-o", "--output", help="Write the report here.")
@options.as_json
@options.features
def evaluate(
    corpus: str,
    system: str,
    model: str | None,
    split: str,
    analyses: bool,
    plot: str | None,
    output: str | None,
    as_json: bool,
    features: tuple[str, ...],
) -> None:
    """Score a system on CORPUS, with gold arguments and end to end.

    \b
    Example:
      conll05 protoroles evaluate spr2 --analyses --plot spr2.png
    """
    import json

    from conll05.files import write_text
    from conll05.protoroles import report, systems
    from conll05.protoroles.data import load_pairs
    from conll05.protoroles.evaluation import evaluate_system

    splits = load_pairs(corpus)
    results = evaluate_system(systems.load_system(corpus, system, model, splits, features), corpus, splits, split)
    write_text(output, (json.dumps(results, indent=1) if as_json else report.format_report(results, analyses)) + "\n")
    if plot:
        report.plot_report(results, plot)
