"""Commands that rebuild what is bundled."""

from typing import Any

import click

from conll05._support.files import home, write_text
from conll05._support.workers import usable_cores
from conll05.cli import options


@click.group()
def build() -> None:
    """Rebuild the bundled tables, parser, factuality model and pronoun model, or train benepar."""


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
def linking(output: str) -> None:
    """Count which role each verb has as its subject, and as its object."""
    from conll05.training.linking import linking_table, training_propositions

    write_text(output, linking_table(training_propositions()))


@build.command()
@options.destination("-o", "--output", required=True)
def factuality(output: str) -> None:
    """Train the model of whether an event happened, on UDS It-Happened."""
    from conll05.training.factuality import rated_events, train_factuality

    train_factuality(rated_events("train")).save(output)


@build.command()
@options.destination("-o", "--output", required=True)
def genders(output: str) -> None:
    """Learn which pronoun each first name and noun suggests, from NLTK's names, WordNet and plain text."""
    from conll05.training.genders import build_genders

    build_genders(output)


@build.command()
@options.destination("-o", "--output", required=True)
def pronouns(output: str) -> None:
    """Train the model of what a pronoun stands for, on GUM, LitBank, GAP and NLTK's Reuters stories."""
    from conll05.training.pronouns import train_bundled_pronouns

    train_bundled_pronouns().save(output)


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


COMMANDS = [build]
