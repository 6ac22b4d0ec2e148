"""Commands for proto-roles."""

from typing import Any

import click

import conll05
from conll05._support.progress import log
from conll05.cli import options
from conll05.study.report import format_report

_corpus = click.argument("corpus", type=click.Choice(["spr1", "spr2"]))
_system = click.option("--system", type=click.Choice(["classic", "neural"]), default="classic", show_default=True)


@click.group()
def protoroles() -> None:
    """Train and score models of properties such as volition and change of state."""


@protoroles.command()
@_corpus
@_system
@click.option("-o", "--output", type=options.Destination(), help="The model; by default, in the cache for `evaluate`.")
@options.features
@click.option("--without", multiple=True, metavar="NAME[,NAME…]", help="Classic: leave out these groups or features.")
@click.option("--encoder", help="Neural: a hub name or a folder.  [default: google-bert/bert-base-uncased]")
@click.option("--regime", type=click.Choice(["properties", "arguments", "joint"]), help="Neural.  [default: joint]")
@click.option("--unit", type=click.Choice(["spans", "heads"]), help="Neural.  [default: spans]")
@click.option("--epochs", type=click.IntRange(1), help="Neural.  [default: 30]")
@click.option("--batch-size", type=click.IntRange(1), help="Neural.  [default: 8]")
@click.option("--learning-rate", type=click.FloatRange(0), help="Neural.  [default: 1e-5]")
@click.option("--max-tokens", type=click.IntRange(1), help="Neural: cut sentences here.  [default: 50]")
@click.option("--head-rate", type=click.FloatRange(0), help="Neural: the heads' own learning rate.")
@click.option("--decay", is_flag=True, default=None, help="Neural: warm the rates up, then lower them to 0.")
@click.option("--frozen-layers", type=click.IntRange(0), help="Neural: do not tune this many lower layers.")
@click.option("--seed", type=click.IntRange(0), help="Neural.  [default: 0]")
def train(
    corpus: str, system: str, output: str | None, features: tuple[str, ...], without: tuple[str, ...], **settings: Any
) -> None:
    """Train on CORPUS.

    \b
    Examples:
      conll05 protoroles train spr2 -o spr2.zip
      conll05 protoroles train spr2 --without words,role -o ablated.zip
      conll05 protoroles train spr2 --system neural --unit heads --epochs 3
    """
    from conll05.study.protoroles import systems

    settings = {name: value for name, value in settings.items() if value is not None}
    log.info(f"Wrote {systems.train_system(corpus, system, output, features, settings, without)}")


@protoroles.command()
@_corpus
@_system
@click.option("--model", "models", type=click.Path(exists=True), multiple=True, help="Or the cached or bundled one.")
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", show_default=True)
@click.option("--analyses", is_flag=True, help="Add the analyses to the table. The JSON always has them.")
@options.destination("--plot", help="Draw our figures beside the published ones.")
@options.destination("-o", "--output", help="Write the report here.")
@options.as_json
@options.features
def evaluate(corpus: str, system: str, models: tuple[str, ...], split: str, **given: Any) -> str:
    """Score a system on CORPUS, with gold arguments and end to end.

    \b
    Example:
      conll05 protoroles evaluate spr2 --analyses --plot spr2.png
    """
    from conll05.models.protoroles.data import load_pairs
    from conll05.study.protoroles import report, systems
    from conll05.study.protoroles.evaluation import evaluate_systems

    splits = load_pairs(corpus)
    loaded = systems.load_systems(corpus, system, models, splits, given["features"])
    results = evaluate_systems(loaded, corpus, splits, split)
    if given["plot"]:
        report.plot_report(results, given["plot"])
    return options.to_json(results) if given["as_json"] else report.format_report(results, given["analyses"])


@protoroles.command()
@click.argument("first", metavar="NAME|FILE")
@click.argument("second", metavar="NAME|FILE")
@click.option(
    "--format",
    "style",
    type=options.TABLE_FORMAT,
    default="markdown",
    help="By default, what the name after -o says (.tex, .md, .csv, .json), or else Markdown.",
)
@options.as_json
@options.destination("-o", "--output", help="Write the result here.")
def compare(first: str, second: str, style: str, output: str | None) -> str:
    """Compare two runs, property by property, with the published figures beside them.

    Each is a report from `evaluate --json`, or the name of a recorded run, which stands for the mean of its seeds.

    \b
    Examples:
      conll05 protoroles compare classic-spr2 neural-spr2
      conll05 protoroles compare mine.json neural-spr2 -o comparison.tex
    """
    from conll05.study.protoroles.comparison import compare_reports, find_report

    return compare_reports(find_report(first), find_report(second), style)


@protoroles.command()
@click.argument("name", default="dev", metavar="[train|dev|test|phrasing|FILE]")
@click.option("--model", type=options.FILE, help="A proto-role model; by default, the bundled one.")
@click.option("--errors", is_flag=True, help="List the pairs that come out wrong.")
@options.as_json
@options.features
def pairs(name: str, model: str | None, errors: bool, as_json: bool, features: tuple[str, ...]) -> str:
    """Check that intent, negation, modals, animacy, voice and the verb move the properties that they bear on.

    \b
    Example:
      conll05 protoroles pairs test --errors
    """
    from conll05.models.protoroles.minimal_pairs import load_minimal_pairs
    from conll05.study.protoroles.contrasts import contrast_tables

    minimal_pairs = load_minimal_pairs(name)
    trained = {pair.having.text for pair in load_minimal_pairs("train")}
    if seen := sum(pair.having.text in trained for pair in minimal_pairs):
        count = f"{seen:,} of the {len(minimal_pairs):,} pairs"
        log.warning(f"Warning: SPR2's models are trained on {count} of {name}, so their score there is inflated.")
    tables = contrast_tables(conll05.load(properties=model or True, features=features), minimal_pairs, errors)
    return format_report(tables, "json" if as_json else "table")


@protoroles.command()
@_corpus
@options.as_json
def ratings(corpus: str, as_json: bool) -> str:
    """Compare ways of reading CORPUS's ratings, by cross-validation on its training split.

    \b
    Example:
      conll05 protoroles ratings spr2
    """
    from conll05.models.protoroles.data import load_pairs
    from conll05.study.protoroles.cross_validation import compare_readings
    from conll05.training.protoroles import PropertyTrainer, labeler_for

    splits = load_pairs(corpus)
    table = compare_readings(PropertyTrainer(corpus, labeler_for(corpus, splits), splits))
    return format_report([table], "json" if as_json else "table")
