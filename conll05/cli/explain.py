"""The command that shows why a sentence is labelled as it is."""

import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

import conll05
from conll05._support.errors import InputError, check_choice
from conll05._support.files import write_text
from conll05._support.progress import log
from conll05.cli import options

if TYPE_CHECKING:
    from conll05.explorer.questions import Question
    from conll05.pipeline import Labeler

_MOST_IN_A_PAGE = 30  # sentences; a long one takes about a megabyte
_OF_TEXT = ("input", "text_column", "id_column", "predicates", "phrases", "off", "html")


@click.command()
@click.argument("text", required=False)
@options.paths
@options.input_kind
@options.text_column
@options.id_column
@click.option("--predicate", "predicates", multiple=True, metavar="WORD", help="Explain only this word or lemma.")
@click.option("--phrase", "--why-not", "phrases", multiple=True, metavar="WORDS", help="Explain only these words.")
@click.option("--role", help="List the strongest features of this role.")
@click.option("--top", type=click.IntRange(1), help="Features to show for each score (5, or 20 for a role).")
@click.option("--off", multiple=True, metavar="CONSTRAINT", help="Label without this constraint.")
@click.option("--member", type=click.IntRange(1), default=1, help="Of a recipe's several models, the one to follow.")
@options.destination("--html", help="Write the explorer's page to this file.")
@options.as_json
@options.model
@options.parser
@options.pos
@options.scheme
@options.features
@options.properties
@options.no_properties
@options.encoding
def explain(text: str | None, paths: tuple[str, ...], role: str | None, **given: Any) -> str:
    """Show why TEXT, files or standard input are labelled as they are, stage by stage.

    \b
    Examples:
      conll05 explain "The boy threw a rock."
      conll05 explain "The owner of the dog paid." --why-not "the dog"
      conll05 explain -i parses.mrg --input trees --predicate sell --html sell.html
      conll05 explain --role AM-TMP
    """
    from conll05.study.explanation.inquiry import check_member

    sources = [text is not None, bool(paths), role is not None]
    if sum(sources) > 1 or (not any(sources) and sys.stdin.isatty()):
        raise click.UsageError("give one of TEXT, -i FILE and --role")
    if role is not None and any(map(given.get, _OF_TEXT)):
        raise click.UsageError("--role reads no text; it goes with --top, --member, --model, --features and --json")
    if given["html"] and given["as_json"]:
        raise click.UsageError("give --html or --json, not both")
    properties = not given["no_properties"] and (given["properties"] or True)
    settings = {name: given[name] for name in ("model", "parser", "features", "pos", "scheme")}
    labeler = conll05.load(properties=properties, **settings)
    given["member"] -= 1
    check_member(labeler.model, given["member"])
    for name in given["off"]:
        check_choice("constraint", name, labeler.model.recipe.constraints)
    if role is not None:
        return _strongest(labeler, role, given)
    errors: list[str] = []
    show = _write_page if given["html"] else _print_explanations
    show(labeler, _questions(labeler, text, paths, given, errors), given)
    sys.exit(1 if errors else 0)


def _strongest(labeler: "Labeler", role: str, given: dict[str, Any]) -> str:
    from conll05.study.explanation import strongest_features
    from conll05.study.explanation.text import weight_lines

    found = strongest_features(labeler.model, role, given["top"] or 20, given["member"])
    return options.to_json(found) if given["as_json"] else "\n".join(weight_lines(found, len(found)))


def _questions(
    labeler: "Labeler", text: str | None, paths: tuple[str, ...], given: dict[str, Any], errors: list[str]
) -> Iterator["Question"]:
    """Yield a question for each sentence. One that cannot be explained is reported, and added to `errors`."""
    from conll05.bulk.inputs import input_files, read_records, text_records
    from conll05.explorer.questions import read_questions
    from conll05.formats.tables import Columns

    columns, question = Columns(given["text_column"], given["id_column"]), None
    if text is None or text == "-":
        records = read_records(input_files(paths or ["-"]), given["input"], given["encoding"], columns)
    else:
        records = text_records(text, given["input"], columns)
    for question in read_questions(labeler, records, given["predicates"], given["phrases"]):
        if question.error:
            log.error(question.error)
            errors.append(question.error)
        yield question
    if question is None and text is None and not paths:
        raise InputError("standard input has no text; give TEXT, -i FILE or --role")
    if question is None:
        log.warning("There is no sentence to explain.")


def _write_page(labeler: "Labeler", questions: Iterable["Question"], given: dict[str, Any]) -> None:
    from conll05.explorer.page import opening_view, render_questions

    first = list(islice(questions, _MOST_IN_A_PAGE + 1))
    if len(first) > _MOST_IN_A_PAGE:
        remedy = "choose some with --predicate, or read them all with `conll05 label --format html`"
        raise InputError(f"a page may explain {_MOST_IN_A_PAGE} sentences, and there are more; {remedy}")
    view = opening_view(first, given["off"], given["phrases"])
    is_whole = not given["predicates"] and not given["phrases"]
    write_text(given["html"], render_questions(labeler, first, view, given["member"], has_pos_switch=is_whole))


def _print_explanations(labeler: "Labeler", questions: Iterable["Question"], given: dict[str, Any]) -> None:
    from conll05.explorer.questions import answer
    from conll05.study.explanation import relaxed
    from conll05.study.explanation.text import format_explanation

    labeler.model = relaxed(labeler.model, given["off"])
    explanations = (answer(labeler, question, given["member"], given["phrases"]) for question in questions)
    if given["as_json"]:
        return click.echo(options.to_json(list(explanations)))
    has_verbs = False
    for explanation in explanations:
        click.echo(format_explanation(explanation, given["top"] or 5, given["phrases"]))
        has_verbs = has_verbs or bool(explanation["predicates"])
    if has_verbs:
        click.echo(
            "`conll05 glossary NAME` says what a term or feature means, and --why-not WORDS explains any phrase."
        )
    return None


COMMANDS = [explain]
