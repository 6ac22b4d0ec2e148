"""Commands that run a model on annotated sentences, and score it."""

from typing import Any

import click

import conll05
from conll05._support.files import write_text
from conll05.cli import options
from conll05.core.schemes import PROPBANK
from conll05.study.report import format_report


@click.command()
@click.argument("sets", nargs=-1, required=True)
@options.system
@options.model
@options.syntax
@options.pos_of_data
@options.scheme
@click.option("--predicates", type=click.Choice(["gold", "predicted"]), default="gold", show_default=True)
@options.destination("--props", help="Write the predictions in props format (for one set).")
@click.option("--roles", is_flag=True, help="Add each set's table of roles.")
@options.as_json
@options.features
@options.encoding
@options.jobs
def evaluate(sets: tuple[str, ...], syntax: str | None, pos: str | None, predicates: str, **given: Any) -> str:
    """Score a system on SETS: wsj, brown, ewt, dev, wsj20, wsj24, or annotated files of your own.

    \b
    Examples:
      conll05 evaluate wsj brown
      conll05 evaluate wsj brown --syntax bllip,charniak,collins --jobs 2
      conll05 evaluate brown --system baseline --props brown.props
    """
    from conll05 import evaluation
    from conll05.study import score_table
    from conll05.study.caveats import warn_if_trained_on

    if given["props"] and len(sets) > 1:
        raise click.UsageError("--props takes one set a call")
    if given["system"] == "baseline" and predicates == "predicted":
        raise click.UsageError("the baseline is scored on gold predicates")
    is_learned = given["system"] == "learned"
    asked = evaluation.ModelFile(given["model"], given["features"], pos if is_learned else "verb", given["scheme"])
    corpora = {name: asked.with_corpus(name, given["encoding"]) for name in sets}  # a wrong name then costs no time
    results, schemes = {}, set()
    for name, (file, sentences) in corpora.items():
        if is_learned:
            model = file.load()
            schemes.add(model.recipe.scheme)
            warn_if_trained_on(model, name, sentences)
            results[name] = evaluation.evaluate_file(file, sentences, syntax, given["jobs"], predicates)
        else:
            results[name] = evaluation.evaluate_baseline(sentences, syntax, given["jobs"])
    if given["props"]:
        write_text(given["props"], results[sets[0]].props())
    if given["as_json"]:
        return options.to_json({name: result.to_json() for name, result in score_table.with_pooled(results).items()})
    systems = {given["system"]: results}
    is_official = predicates == "gold" and PROPBANK not in schemes
    firsts = [sentences[0] for _, sentences in corpora.values()]
    if is_learned and is_official and all("chunks" in first.trees and not first.wordless for first in firsts):
        systems["baseline"] = {name: evaluation.evaluate_baseline(found) for name, (_, found) in corpora.items()}
    return score_table.format_comparison(systems, given["roles"], published=is_official)


@click.command()
@click.argument("sets", nargs=-1)
@click.option("--system", type=click.Choice(["learned", "baseline"]), help="By default, learned.")
@click.option("--model", type=click.Path(dir_okay=False), metavar="FILE|bundled", help="By default, the bundled one.")
@options.predictions
@options.syntax
@options.pos_of_data
@options.features
@options.tables
@click.option("--markdown", is_flag=True, help="Print the tables as Markdown, without the corpus's sentences.")
@options.encoding
@options.parser_jobs
def analyse(sets: tuple[str, ...], system: str | None, model: str | None, syntax: str | None, **given: Any) -> str:
    """Break a model's results on SETS down by role, by verb and by the stage that erred.

    The set is dev by default, or ewt-dev for nouns and adjectives. With --predictions, a model is run only if --model
    or --system names one.

    \b
    Examples:
      conll05 analyse wsj brown
      conll05 analyse brown --predictions mine.props --predictions punyakanok --model bundled
    """
    from conll05.evaluation import ModelFile
    from conll05.study import analysis

    sets = sets or ("dev" if given["pos"] in (None, "verb") else "ewt-dev",)
    models: dict[str, ModelFile | None] = {}
    if system == "baseline":
        models["baseline"] = None
    elif system or model or not given["predictions"]:
        models[model or "bundled"] = ModelFile(None if model == "bundled" else model, given["features"], given["pos"])
    settings = {name: given[name] for name in ("predictions", "pos", "encoding", "jobs")}
    results = analysis.analyse_systems(models, sets, syntax, **settings)
    style = "markdown" if given["markdown"] else given["style"]
    tables = analysis.analysis_tables(results, examples=style == "table")  # a paper may not quote the corpus
    return options.to_json(results) if style == "json" else format_report(tables, style)


@click.command()
@click.argument("sets", nargs=-1, required=True)
@click.option("--model", "models", multiple=True, metavar="FILE|bundled|baseline|RUN", help="One row.")
@options.predictions
@options.syntax
@options.pos_of_data
@options.features
@options.tables
@options.encoding
@options.jobs
def tabulate(sets: tuple[str, ...], models: tuple[str, ...], syntax: str | None, **given: Any) -> str:
    """Score several systems on SETS, with 95% intervals and paired significance tests against the first.

    \b
    Examples:
      conll05 tabulate wsj brown --model bundled --model mine.zip --model baseline --format latex
      conll05 tabulate wsj brown --predictions mine.wsj.props --predictions mine.brown.props --predictions nineteen
    """
    from conll05.study.model_table import compare_models, format_models

    if not models and not given["predictions"]:
        raise click.UsageError("name the systems to score, with --model or --predictions")
    settings = {name: given[name] for name in ("features", "jobs", "encoding", "pos", "predictions")}
    rows = compare_models(models, sets, syntax, **settings)
    return format_models(rows, given["style"], sets)


@click.command()
@click.argument("cases", default="dev", metavar="[dev|test|FILE]")
@click.option("--errors", is_flag=True, help="Show each wrong frame, with its tree.")
@options.as_json
@options.model
@options.parser
@options.system
@options.features
def everyday(cases: str, errors: bool, as_json: bool, **settings: Any) -> str:
    """Score whole frames of everyday sentences, from raw text, by kind of sentence.

    \b
    Example:
      conll05 everyday --errors
    """
    from conll05.study.everyday import format_everyday, load_cases, score_everyday, warn_if_cases_were_trained_on

    labeler, loaded = conll05.load(properties=False, **settings), load_cases(cases)
    if labeler.system == "learned":
        warn_if_cases_were_trained_on(labeler.model, cases)
    report = score_everyday(labeler, loaded)
    return options.to_json(report) if as_json else format_everyday(report, errors)


@click.command()
@click.argument("sets", nargs=-1, metavar="[SET[:SYNTAX]]...")
@options.as_json
@options.model
@options.features
@options.parser_jobs
def thresholds(sets: tuple[str, ...], as_json: bool, jobs: int | None, **model: Any) -> str:
    """Choose a model's thresholds on development sets, by default those that chose the bundled model's.

    \b
    Example:
      conll05 thresholds --model mine.zip mine-dev.conll
    """
    from conll05.evaluation import ModelFile
    from conll05.study.thresholds import DEVELOPMENT, choose_thresholds, format_thresholds

    report = choose_thresholds(ModelFile(model["model"], model["features"]).load(), sets or DEVELOPMENT, jobs)
    return options.to_json(report) if as_json else format_thresholds(report)


@click.command()
@click.argument("split", type=click.Choice(["dev", "test"]), default="dev")
@options.tables
def factuality(split: str, style: str, output: str | None) -> str:
    """Score `happened` against people's ratings of web text, beside the simplest rule.

    \b
    Example:
      conll05 factuality test
    """
    from conll05.study.factuality import factuality_tables
    from conll05.training.factuality import rated_events

    return format_report(factuality_tables(conll05.load(properties=False), rated_events(split)), style)


@click.command()
@click.argument("part", type=click.Choice(["wikinews", "wikipedia", "both"]), default="both")
@options.tables
def participants(part: str, style: str, output: str | None) -> str:
    """Score `agent` and `patient` against people's answers in QA-SRL.

    \b
    Example:
      conll05 participants wikinews
    """
    from conll05.corpora.qasrl import PARTS
    from conll05.study.participants import participant_tables

    parts = PARTS if part == "both" else [part]
    return format_report(participant_tables(conll05.load(properties=False), parts), style)


@click.command()
@click.argument("split", type=click.Choice(["dev", "test"]), default="dev")
@options.tables
def pronouns(split: str, style: str, output: str | None) -> str:
    """Score the links of pronouns and names against GUM, LitBank and GAP, beside a baseline.

    \b
    Example:
      conll05 pronouns test
    """
    from conll05.study.pronouns import pronoun_tables

    return format_report(pronoun_tables(conll05.load(properties=False), split), style)


COMMANDS = [evaluate, analyse, tabulate, everyday, thresholds, factuality, participants, pronouns]
