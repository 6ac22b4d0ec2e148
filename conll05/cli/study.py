"""Commands that retrain the labeler, to compare its features and recipes."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from conll05._support.files import write_text
from conll05._support.overwriting import check_place
from conll05._support.progress import log
from conll05.cli import options
from conll05.data import FOLDER
from conll05.study.runs import MODES, TASKS, UNITS


@click.command()
@click.option("--mode", "modes", type=click.Choice(MODES), multiple=True, help="By default, leave-one-out.")
@click.option("--without", multiple=True, metavar="NAME[,NAME…]", help="One run without these groups or features.")
@click.option("--only", multiple=True, metavar="NAME[,NAME…]", help="One run with these groups or features alone.")
@click.option("--by", type=click.Choice(UNITS), default="group", show_default=True, help="What a mode adds or drops.")
@options.seeds
@click.option("--learner", "learners", multiple=True, metavar="NAME", help="One run with this learner.")
@click.option("--parser", "parsers", multiple=True, metavar="NAME", help="One run with this syntax.")
@click.option("--quick", is_flag=True, help="Train on one sentence in eight.")
@click.option("--task", type=click.Choice(TASKS), default="roles", show_default=True)
@click.option("--on", metavar="SET", help="What to score: wsj20 by default; dev for parsers and the other tasks.")
@click.option("--recipe", default="simple", show_default=True, metavar="NAME|FILE")
@options.pos
@options.syntax
@options.features
@options.tables
@options.plot
@click.option("--jobs", type=click.IntRange(1), help="Runs at a time; by default, one a core.")
@options.scheduler
def ablate(modes: tuple[str, ...], learners: tuple[str, ...], parsers: tuple[str, ...], **given: Any) -> None:
    """Retrain without one thing at a time, and score. Finished runs are kept, so a study resumes.

    \b
    Examples:
      conll05 ablate --quick --plot groups.png
      conll05 ablate --without path --without words,named_entities --json
      conll05 ablate --quick --mode cumulative --by feature --seeds 3
      conll05 ablate --mode curve --mode constraints
      conll05 ablate --quick --features mine.py --without my_feature
    """
    from conll05.recipes import Source, load_recipe
    from conll05.study import ablation, tables
    from conll05.study.experiments import Study

    modes = tuple(dict.fromkeys([*modes, *(["learners"] if learners else []), *(["parsers"] if parsers else [])]))
    recipe = load_recipe(given["recipe"])
    if given["pos"] != "verb":  # of the usual data, only EWT has nouns and adjectives
        data = tuple(source for source in recipe.data if source.set not in ("train", "train-words"))
        recipe = replace(recipe, data=data or (Source("ewt-train"),), pos=given["pos"], scheme="")
    usual = "dev" if "parsers" in modes or given["task"] != "roles" else "wsj20"
    test = given["on"] or (usual if recipe.pos == "verb" else "ewt-dev")
    share = ablation.QUICK_SHARE if given["quick"] else 1.0
    files = tuple(str(Path(file).resolve()) for file in given["features"])
    study = Study(given["task"], recipe, test, given["syntax"] or "", share, files)
    compared = (learners or ("maxent", "svm"), parsers or ("gold",))
    settings = {name: given[name] for name in ("jobs", "scheduler", "seeds", "by")}
    results = ablation.ablate(study, modes, given["without"], given["only"], *compared, **settings)
    write_text(given["output"], tables.format_study(results, given["style"]))  # first, in case the plot fails
    for note in results["notes"] if given["style"] == "csv" else ():  # CSV has no place for them
        log.info(note)
    if given["plot"]:
        tables.plot_study(results, given["plot"])


@click.command()
def groups() -> None:
    """List the feature groups, with their papers and their atoms."""
    from conll05.features.atoms import GROUPS
    from conll05.features.selection import FeatureSet

    for group, credit in GROUPS.items():
        names = [name for name, atom in FeatureSet().atoms.items() if group in atom.groups]
        atoms = ", ".join(names) or "every template of several atoms"
        click.echo(f"{group} ({credit})\n{click.wrap_text(atoms, 100, '    ', '    ')}")


@click.command()
@click.option("--run", "names", multiple=True, metavar="RECIPE", help="First record a run of this, or of `bundled`.")
@options.syntax
@options.results
@options.destination("-o", "--output", help="Write the Markdown here.")
@options.parser_jobs
def leaderboard(names: tuple[str, ...], syntax: str | None, results: str | None, **given: Any) -> str:
    """Print the recorded test scores of the recipes, beside their originals' published ones.

    \b
    Example:
      conll05 leaderboard --run tsai --results data/results -o docs/leaderboard.md
    """
    from conll05.study.leaderboard import format_leaderboard
    from conll05.study.recorded import record_run

    if names and not results:
        raise click.UsageError("--run needs --results, the folder to record in")
    folder = results or FOLDER / "results"
    if names:
        check_place(f"{folder}/roles.json")
    for name in names:
        record_run(name, folder, syntax, given["jobs"])
    return format_leaderboard(folder)


COMMANDS = [ablate, groups, leaderboard]
