"""Commands that score, compare and join files of predictions. They load no model."""

from collections.abc import Sequence
from pathlib import Path

import click

from conll05._support.files import write_text
from conll05._support.progress import log
from conll05.cli import options
from conll05.core.sentences import AnnotatedSentence
from conll05.study.report import format_report


def _gold(name: str, encoding: str | None) -> str | Sequence[AnnotatedSentence]:
    """Return a set's sentences, or else the path. A name that is neither gets the list of sets."""
    if name == "-" or (Path(name).exists() and Path(name).suffix):
        return name  # so scoring a file does not wait for the corpora's code
    from conll05.corpora import SETS, load_corpus

    return name if name not in SETS and Path(name).exists() else load_corpus(name, encoding)


@click.command()
@click.argument("gold", metavar="GOLD|SET")
@click.argument("predicted")
@click.option("-C", "--confusion", is_flag=True, help="Add the unlabelled scores and the confusion matrix.")
@click.option("--unlabelled", "--unlabeled", is_flag=True, help="Add the unlabelled scores.")
@click.option("--latex", "-latex", is_flag=True, help="Print a LaTeX table.")
@click.option("--no-warnings", "-noW", "--noW", is_flag=True, help="Do not warn of propositions that fail to pair.")
@click.option("--strict", is_flag=True, help="Count a spurious predicate's arguments as excess, and ignore lemmas.")
@options.as_json
@options.encoding
def score(gold: str, predicted: str, confusion: bool, latex: bool, encoding: str | None, **given: bool) -> str:
    """Score predictions against a gold file or a set, as srl-eval.pl does.

    Either file may be props, CoNLL-2005, CoNLL-2012, BIO, our brackets or jsonl, or AllenNLP's JSON. Two files of
    CoNLL-U or CoNLL-2009 are scored by heads.

    \b
    Examples:
      conll05 score test.wsj.props.gz mine.props -C
      conll05 score wsj mine.jsonl -noW
    """
    from conll05.scoring import report
    from conll05.scoring.heads import marks_heads, score_heads
    from conll05.scoring.scorer import score_files

    unlabelled = given["unlabelled"] or confusion
    if marks_heads(gold, encoding) or marks_heads(predicted, encoding):
        if unlabelled:
            raise click.UsageError("a score by heads has no confusion matrix and no unlabelled row; leave that out")
        style = "json" if given["as_json"] else "latex" if latex else "table"
        return report.format_heads(score_heads(gold, predicted, encoding), style)
    result = score_files(_gold(gold, encoding), predicted, encoding, given["strict"])
    for warning in [] if given["no_warnings"] else result.warnings:
        log.warning(f"Warning: {warning}")
    if given["as_json"]:
        return options.to_json(result.to_json())
    table = report.format_latex(result) if latex else report.format_table(result)
    if unlabelled:
        table += report.format_unlabelled(result)
    if confusion:
        table += report.format_confusion(result)
    return table


@click.command()
@click.argument("gold", metavar="GOLD|SET")
@click.argument("first")
@click.argument("second")
@options.tables
@options.encoding
def compare(gold: str, first: str, second: str, style: str, output: str | None, encoding: str | None) -> str:
    """Test whether two systems' predictions differ significantly, by a paired bootstrap over sentences.

    Each is a file in any format of spans that `score` reads, or a recorded run, such as punyakanok or bundled-bllip.

    \b
    Examples:
      conll05 compare brown mine.props yours.jsonl
      conll05 compare wsj punyakanok mine.props -o table.tex
    """
    from conll05.study import comparison

    return comparison.format_compared(comparison.compare(gold, first, second, encoding), style)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True), metavar="PREDICTIONS...")
@options.destination("-o", "--output", help="Write the combined predictions here.")
@click.option("--format", "style", type=click.Choice(["props", "jsonl"]), help="Props, but jsonl for a .jsonl.")
@click.option("--share", type=click.FloatRange(0, 1), default=0.5, help="An argument's least share of the votes (0.5).")
@click.option("--gold", metavar="GOLD|SET", help="Also score each file, the combination and the oracle. Needs -o.")
@options.encoding
def combine(
    paths: tuple[str, ...], output: str | None, style: str | None, share: float, gold: str | None, encoding: str | None
) -> None:
    """Join several systems' predictions, by voting under the constraints. Ties go to the earlier file.

    The files may be in any format that `score` reads.

    \b
    Example:
      conll05 combine first.props second.props mine.jsonl -o joined.props --gold wsj
    """
    from conll05.study.combination import combine_files, gains

    if gold and output in (None, "-"):
        raise click.UsageError("--gold prints scores, so name a file for the predictions with -o")
    truth = _gold(gold, encoding) if gold else None
    style = style or ("jsonl" if (output or "").removesuffix(".gz").endswith(".jsonl") else "props")
    write_text(output, combine_files(paths, share, style, encoding))
    if truth and output:
        click.echo(format_report([gains(truth, paths, output, encoding)]), nl=False)


COMMANDS = [score, compare, combine]
