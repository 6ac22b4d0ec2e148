"""Commands that rebuild published tables."""

from typing import Any

import click

from conll05._support.progress import log
from conll05.cli import options
from conll05.study.report import format_report


@click.group()
def reproduce() -> None:
    """Rebuild a paper's tables, beside its published figures."""


@reproduce.command()
@click.option("--props", type=click.Path(file_okay=False), help="Write each system's predictions into this folder.")
@options.results
@options.tables
@options.plot
def overview(props: str | None, results: str | None, style: str, output: str | None, plot: str | None) -> str:
    """The overview of CoNLL-2005, from our nineteen systems' recorded predictions. Nothing is trained.

    \b
    Example:
      conll05 reproduce overview --plot overview.png --props predictions
    """
    from conll05.study.overview.plots import plot_overview
    from conll05.study.overview.results import Entries, measure
    from conll05.study.overview.tables import overview_tables

    entries = Entries.load(results) if results else Entries.load()
    if props:
        entries.write_props(props)
    ours = measure(entries)
    if plot:
        plot_overview(ours, plot)
    return format_report(overview_tables(entries, ours), style)


@reproduce.command()
@options.results
@options.tables
@options.plot
def spaulding(results: str | None, style: str, output: str | None, plot: str | None) -> str:
    """The joint proto-role paper of 2023, beside our neural and classic systems' recorded runs. Nothing is trained.

    \b
    Example:
      conll05 reproduce spaulding --format markdown --plot spr2.png
    """
    from conll05.study.protoroles.recorded import RECORDED, Runs
    from conll05.study.protoroles.spaulding import plot_spaulding, spaulding_tables

    runs = Runs.load(results or RECORDED)
    if plot:
        plot_spaulding(runs, plot)
    return format_report(spaulding_tables(runs), style)


_SUMMARIES = {
    "gildea-jurafsky": "Gildea and Jurafsky 2002: the first features, by a back-off lattice of relative frequencies.",
    "xue-palmer": "Xue and Palmer 2004: pruning, the syntactic frame and conjunctions, by MaxEnt.",
    "pradhan": "Pradhan et al. 2005: ten more kinds of feature, by SVMs with a quadratic kernel.",
}


def _command(name: str, summary: str) -> click.Command:
    @click.command(name, short_help=summary)
    @click.option("--quick", is_flag=True, help="Train on one sentence in four.")
    @options.seeds
    @click.option("--data", default="train-words", show_default=True, metavar="SET|FILE", help="What to train on.")
    @click.option("--on", default="wsj", show_default=True, metavar="SET|FILE", help="What to score.")
    @click.option("--syntax", metavar="NAME", help="The parses of what is scored: charniak, where a set has it.")
    @options.tables
    def command(quick: bool, seeds: int, data: str, on: str, syntax: str | None, style: str, **_: Any) -> str:
        """Add a paper's features in its order.

        Each row has identification (the F1 of boundaries), classification (the accuracy on gold boundaries) and the
        official F1.

        \b
        Example:
          conll05 reproduce xue-palmer --quick --seeds 3
        """
        from conll05.study.papers import experiment, paper, report

        if "," in (syntax or ""):
            raise click.UsageError("the papers read one parse of a sentence, so --syntax takes one name")
        share = experiment.QUICK_SHARE if quick else 1.0
        results = experiment.reproduce(paper.Paper.load(name), data, on, syntax or "", share, seeds)
        if style == "csv":  # it has no place for the notes
            for note in results["notes"]:
                log.info(note)
        return report.format_reproduction(results, style)

    return command


for name, summary in _SUMMARIES.items():
    reproduce.add_command(_command(name, summary))
