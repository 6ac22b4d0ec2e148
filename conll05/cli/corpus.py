"""Commands for corpora: fetching, training and evaluating."""

from dataclasses import replace
from typing import Any

import click

from conll05._support.files import home, write_text
from conll05._support.loops import log
from conll05._support.tables import draw_table
from conll05._support.workers import usable_cores
from conll05.cli import options
from conll05.core.schemes import PROPBANK


@click.group()
def data() -> None:
    """Fetch the corpora, and see what is ready."""


@data.command()
@click.argument("names", nargs=-1)
@click.option("--from", "source", type=options.FOLDER, help="A folder of the archives; by default CONLL05_MIRROR.")
@click.option("--ptb", type=options.FOLDER, help="A licensed Penn Treebank, to add its words and gold trees.")
def fetch(names: tuple[str, ...], source: str | None, ptb: str | None) -> None:
    """Download, verify and prepare the named corpora, or all of them.

    \b
    Examples:
      conll05 data fetch
      conll05 data fetch ewt spr2 --from archives/
      conll05 data fetch bllip
    """
    from conll05 import corpora

    if ptb:
        corpora.add_treebank(ptb, source)
    corpora.fetch(names, source)
    log.info("Ready.")


@data.command()
def status() -> None:
    """List the corpora, and whether each is prepared."""
    from conll05.corpora.prepare import statuses

    rows = [(name, "ready" if is_ready else "missing", what) for name, is_ready, what in statuses()]
    click.echo(f"Cache: {home()}\n{draw_table(rows, style='plain')}")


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

    A file of --data may be CoNLL-2005, CoNLL-2012, BIO, our jsonl or AllenNLP's JSON.

    \b
    Examples:
      conll05 train --from bundled --data mine.bio -o mine.zip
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


@click.group()
def build() -> None:
    """Rebuild the bundled tables, parser and factuality model, or train benepar."""


@build.command()
@options.destination("-o", "--output", required=True)
def words(output: str) -> None:
    """Distil WordNet and VerbNet, and cluster words."""
    from conll05.training.word_lists import build_word_lists

    build_word_lists(output)


@build.command()
@options.destination("-o", "--output", required=True)
def meanings(output: str) -> None:
    """Find the words of intent in WordNet, and what each verb does in VerbNet."""
    from conll05.training.protoroles.meanings import build_meanings

    build_meanings(output)


@build.command()
@options.destination("-o", "--output", required=True)
def veridicality(output: str) -> None:
    """Distil MegaVeridicality: what each verb implies of the clause after it."""
    from conll05.corpora.archives import ARCHIVES, read_archive
    from conll05.corpora.factuality import veridicality_table

    write_text(output, veridicality_table(read_archive(ARCHIVES["veridicality"])))


@build.command()
@options.destination("-o", "--output", required=True)
def factuality(output: str) -> None:
    """Train the model of whether an event happened, on UDS It-Happened."""
    from conll05.training.factuality import rated_events, train_factuality

    train_factuality(rated_events("train")).save(output)


@build.command()
@click.option("-o", "--output", type=click.Path(file_okay=False), required=True, help="The model's folder.")
@click.option("--encoder", default="FacebookAI/roberta-base", show_default=True, help="A Hugging Face id, or a folder.")
@click.option("--epochs", type=click.IntRange(1), default=2, show_default=True)
@options.parser_jobs
def benepar(output: str, encoder: str, epochs: int, jobs: int | None) -> None:
    """Train a benepar model on the public trees, for --syntax benepar:FOLDER. It resumes, and uses a GPU if it can."""
    from conll05.training.benepar import train_benepar
    from conll05.training.uptraining import development_trees, teacher_trees

    train_benepar(teacher_trees(jobs or usable_cores(2000)), development_trees(), output, encoder, epochs)


@build.command()
@options.destination("-o", "--output", required=True)
@click.option("--extra", type=click.IntRange(0), default=21_000, show_default=True, help="Sentences of other text.")
@click.option("--epochs", type=click.IntRange(1), default=6, show_default=True)
@options.parser_jobs
@click.option("--first-stage", type=options.FILE, help="A parser to go on from; then only the last stage is run.")
@click.option("--taught", type=click.IntRange(0), default=0, help="Sentences for a third stage's teacher to parse.")
@click.option("--teacher", metavar="FOLDER|NAME", help="Its benepar model; by default, one is trained in the cache.")
def parser(output: str, jobs: int | None, taught: int, teacher: str | None, **settings: Any) -> None:
    """Train the built-in parser on BLLIP's parses, then adapt it to everyday English. Parsing and epochs resume."""
    from conll05.training.parser_adaptation import build_parser
    from conll05.training.uptraining import taught_trees

    if teacher and not taught:
        raise click.UsageError("--teacher needs --taught, the number of sentences for it to parse")
    own = home() / "models" / "benepar"
    if taught and not teacher and ((own / "checkpoint.pt").exists() or not (own / "benepar_model.bin").exists()):
        click.get_current_context().invoke(benepar, output=str(own), jobs=jobs)
    trees = list(taught_trees(teacher or str(own), taught)) if taught else []
    build_parser(output, jobs=jobs or usable_cores(2000), taught=trees, **settings)


@build.command()
@options.destination("-o", "--output", required=True)
@click.option("--model", type=options.FILE, help="The labeler that votes; by default, one is trained without FrameNet.")
def framenet(output: str, model: str | None) -> None:
    """Find the PropBank role of each of FrameNet's elements."""
    from conll05.models.role_model import RoleModel
    from conll05.training.framenet_roles import build_role_table

    build_role_table(output, RoleModel.load(model) if model else None)


COMMANDS = [data, evaluate, train, recipes, build]
