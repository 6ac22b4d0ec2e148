"""Options that several commands share."""

import json
from typing import Any

import click

from conll05.core.schemes import POS_CHOICES, SCHEMES
from conll05.formats.kinds import INPUTS

FILE = click.Path(exists=True, dir_okay=False)
FOLDER = click.Path(exists=True, file_okay=False)
TABLE_FORMAT = click.Choice(["table", "json", "csv", "latex", "markdown"])


class Destination(click.Path):
    """The type of a path that a command writes. Every other path is one that it reads."""


def destination(*names: str, **settings: Any) -> Any:
    return click.option(*names, type=Destination(dir_okay=False, allow_dash=True), **settings)


model = click.option("--model", type=FILE, help="A model file; by default, the bundled one.")
features = click.option("--features", type=FILE, multiple=True, help="A Python file of your own features.")
pos = click.option(
    "--pos", type=click.Choice(POS_CHOICES), default="verb", show_default=True, help="The words that get frames."
)
pos_of_data = click.option(
    "--pos",
    type=click.Choice(POS_CHOICES),
    help="Whose frames count. By default, all that a file has and the model knows; of a named set, the verbs.",
)
scheme = click.option(
    "--scheme",
    type=click.Choice(SCHEMES),
    help="The roles and rolesets of 2005, or today's. By default 2005, unless --pos or the format needs propbank.",
)
results = click.option("--results", type=FOLDER, help="The folder of recorded runs; by default, the project's own.")
plot = destination("--plot", help="Draw the results in this .png, .svg or .pdf file.")
properties = click.option("--properties", type=FILE, help="A proto-role model; by default, the bundled one.")
no_properties = click.option("--no-properties", is_flag=True, help="Leave out the proto-role properties.")
style = click.option(
    "--format",
    "style",
    type=TABLE_FORMAT,
    default="table",
    help="By default, what the name after -o says (.tex, .md, .csv, .json), or else a plain table.",
)
predictions = click.option(
    "--predictions",
    multiple=True,
    metavar="FILE|RUN",
    help="A file in any format of spans that `score` reads; a recorded run, such as punyakanok; or nineteen.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
encoding = click.option("--encoding", help="The input files' encoding, if it is not UTF-8, UTF-16 or Windows-1252.")
jobs = click.option(
    "--jobs", type=click.IntRange(1), help="Worker processes; by default, one a core for a large input."
)
parser_jobs = click.option(
    "--jobs", type=click.IntRange(1), help="Processes for BLLIP; by default, one a core for a large set."
)
seeds = click.option(
    "--seeds", type=click.IntRange(1), default=1, show_default=True, help="Train this many times, and give the spread."
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler.")
system = click.option("--system", type=click.Choice(["learned", "baseline"]), default="learned", show_default=True)
syntax = click.option(
    "--syntax",
    metavar="NAME[,NAME…]",
    help="charniak, collins, builtin, bllip, benepar, gold or chunks. Commas combine. By default, what the model's "
    "recipe names, or else charniak where a set has it.",
)
parser = click.option(
    "--parser",
    default="builtin",
    show_default=True,
    metavar="NAME[,NAME…]",
    help="builtin, bllip or benepar; a model may follow, as in benepar:benepar_en3_wsj. Commas combine.",
)
paths = click.option(
    "-i", "--in", "paths", multiple=True, metavar="FILE", help="A file, a folder, or - for standard input."
)
input_kind = click.option(
    "--input",
    type=click.Choice(INPUTS),
    help="Running text; a sentence a line; the same, tokenised by spaces; bracketed trees; columns with targets; a "
    "table with a document in each row; or one document. By default, what the file's name says, or else text.",
)
text_column = click.option(
    "--text-column", metavar="NAME", help="A table's column of texts; by default, one named like `text`."
)
id_column = click.option(
    "--id-column", metavar="NAME", help="A table's column of ids; by default, the file's name and row serve."
)


def tables(command: Any) -> Any:
    """Give a command --format, --json and --output. It gets only `style` and `output`, as --json is a style too."""
    return style(as_json(destination("-o", "--output", help="Write the result here.")(command)))


def to_json(value: Any) -> str:
    return json.dumps(value, indent=2)
