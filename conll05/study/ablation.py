"""Ablation studies: runs go in parallel, and finished ones are kept."""

import ast
import hashlib
import json
import logging
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from joblib import Parallel, delayed

import conll05
from conll05 import features, inference, models
from conll05._support.errors import InputError, check_choice
from conll05._support.files import home, write_text
from conll05._support.progress import log, progress
from conll05._support.settings import several
from conll05._support.workers import ordered_map, usable_cores
from conll05.data import FOLDER
from conll05.features.digests import spelled_syntax
from conll05.features.idle import IdleFeatures
from conll05.migrations import study_result
from conll05.models.learners import LEARNERS
from conll05.parsers.syntax import syntax_signature
from conll05.study.caveats import noise_note
from conll05.study.experiments import Experiment, Study, make_experiment
from conll05.study.outcomes import Outcome, change, check_seeds, over_seeds
from conll05.study.protoroles.measures import property_measures
from conll05.study.runs import FEATURE_MODES, MODES, UNITS, Run, runs_of_mode
from conll05.training.data import evenly

FORMAT_VERSION = 1
QUICK_SHARE = 0.125
_MEGABYTES_FOR_A_RUN = 700
_remote: dict[str, Experiment] = {}
_remote_lock = threading.Lock()


def _fingerprint(study: Study, experiment: Experiment) -> str:
    """Digest the recipe, the data, the user's features, and our code, tables and weights: no result goes stale."""
    code = [spelled_syntax(ast.parse(Path(file).read_bytes())) for file in study.features]
    ingredients = (replace(study, features=()), experiment.digests, code, experiment.own_values(Run()))
    digest = hashlib.sha256(repr(ingredients).encode())
    folders = [Path(package.__file__ or "").parent for package in (conll05, features, inference, models)]
    files = [path for folder in folders for pattern in ("*.py", "*.zip") for path in sorted(folder.rglob(pattern))]
    tables = [path for pattern in ("*.txt", "*.tsv", "*.toml") for path in sorted(FOLDER.rglob(pattern))]
    for path in [*files, *tables]:
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _path(fingerprint: str, run: Run, experiment: Experiment) -> Path:
    syntax = experiment.syntax
    parses = syntax if syntax == "best" else syntax_signature(run.syntax or syntax)
    ingredients = (fingerprint, replace(run, name=""), parses, experiment.own_values(run))
    key = hashlib.sha256(repr(ingredients).encode()).hexdigest()[:24]
    return home() / f"studies-v{FORMAT_VERSION}" / f"{key}.json"


def _on_worker(study: Study, fingerprint: str, run: Run) -> tuple[Run, Outcome]:
    """Score one run on a Dask worker.

    A Dask worker builds its own experiment, once. That costs less than sending it one.
    """
    with _remote_lock:
        if fingerprint not in _remote:
            _remote.clear()
            _remote[fingerprint] = make_experiment(study)
        experiment = _remote[fingerprint]
    return run, experiment.score(run)


def _scored(
    experiment: Experiment, fingerprint: str, runs: Sequence[Run], jobs: int, scheduler: str | None
) -> Iterator[tuple[Run, Outcome]]:
    if scheduler:
        return ordered_map(_on_worker, [(experiment.study, fingerprint, run) for run in runs], scheduler=scheduler)
    # Threads share the matrices, and the learners run outside Python's lock.
    in_parallel = Parallel(jobs, backend="threading", return_as="generator_unordered")
    return in_parallel(delayed(lambda run: (run, experiment.score(run)))(run) for run in runs)


def _results(experiment: Experiment, runs: Sequence[Run], jobs: int, scheduler: str | None) -> dict[Run, Outcome]:
    fingerprint = _fingerprint(experiment.study, experiment)
    paths = {run: _path(fingerprint, run, experiment) for run in runs}
    results, idle = {}, IdleFeatures()
    for run, path in paths.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(OSError, ValueError, TypeError):
            kept = study_result(json.loads(path.read_text(encoding="utf-8")))
            results[run] = Outcome(**{field: kept[field] for field in Outcome._fields if field in kept})
            idle.report(results[run].idle or {})
    waiting = [run for run in paths if run not in results]
    log.info(f"{len(results)} of {len(paths)} runs are kept from before")
    level = log.level
    try:
        finished = progress(
            _scored(experiment, fingerprint, waiting, jobs, scheduler), "Running", total=len(waiting), unit="run"
        )
        log.setLevel(logging.WARNING)  # the runs' own bars would fight with the study's
        for run, outcome in finished:
            write_text(paths[run], json.dumps({"run": vars(run), **outcome._asdict()}))
            results[run] = outcome
            idle.report(outcome.idle or {})
    finally:
        log.setLevel(level)
    return results


def _row(experiment: Experiment, run: Run, outcomes: Sequence[Outcome], full: Sequence[Outcome]) -> dict[str, Any]:
    """Return one run's scores, and their change from the full system's."""
    scores = over_seeds(outcomes) | change(full, outcomes)
    if by_property := outcomes[0].by_property:  # proto-roles have only one seed
        scores["measures"] = property_measures(by_property, full[0].by_property)
    return {
        "name": run.name,
        **scores,
        "share": run.share,
        "training_size": int(evenly(experiment.size, run.share).sum()),
        "syntax": run.syntax or experiment.syntax,
        "without": list(run.without),
    }


def ablate(
    study: Study,
    modes: Iterable[str] = (),
    without: Iterable[str] = (),
    only: Iterable[str] = (),
    learners: Sequence[str] = ("maxent", "svm"),
    parsers: Sequence[str] = ("gold",),
    jobs: int | None = 1,
    scheduler: str | None = None,
    seeds: int = 1,
    by: str = "group",
) -> dict[str, Any]:
    """Retrain and score, with each of so many `seeds`. The modes go `by` group or by feature.

    Each of `without` and `only` is one run, of groups and single features joined by commas.
    """
    modes, without, only = several(modes), several(without), several(only)
    learners, parsers = several(learners), several(parsers)
    for mode in modes:
        check_choice(f"kind of study for {study.task}", mode, MODES if study.task == "roles" else FEATURE_MODES)
    for learner in learners:
        check_choice("learner", learner, LEARNERS)
    check_choice("unit of a study", by, UNITS)
    check_seeds(seeds)
    if seeds > 1 and study.task != "roles":
        raise InputError("nothing in this task's model is random, so every seed would score alike; leave out --seeds")
    experiment = make_experiment(study)
    inventory = experiment.inventory
    runs = [Run(names, inventory.named(names)) for names in without]
    runs += [Run(f"only {names}", inventory.all_but(inventory.named(names))) for names in only]
    if not modes and not runs:
        modes = ["leave-one-out"]
    for mode in modes:
        runs += runs_of_mode(mode, inventory, learners, parsers, by)
    jobs = jobs or usable_cores(_MEGABYTES_FOR_A_RUN)
    runs = [run for run in runs if not run.relaxed or run.relaxed in study.recipe.constraints]
    seeded = {run: [replace(run, seed=seed) for seed in range(seeds)] for run in (Run(), *runs)}
    results = _results(experiment, [run for repeats in seeded.values() for run in repeats], jobs, scheduler)
    outcomes = {run: [results[repeat] for repeat in repeats] for run, repeats in seeded.items()}
    full = outcomes[Run()]
    full_scores = over_seeds(full)
    if by_property := full[0].by_property:
        full_scores["measures"] = property_measures(by_property)
    return {
        "task": study.task,
        "set": study.test,
        "syntax": experiment.syntax,
        "recipe": study.recipe.name,
        "share": study.share,
        "training_size": experiment.size,
        "seeds": seeds,
        "notes": [noise_note(seeds), *experiment.notes] if study.task == "roles" else experiment.notes,
        **{f"full_{key}": value for key, value in full_scores.items()},
        "runs": [_row(experiment, run, outcomes[run], full) for run in runs],
    }
