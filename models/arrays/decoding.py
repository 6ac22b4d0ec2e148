"""`decoders/ilp.py`: the unconstrained best frames. The few that break a constraint go to that decoder after all."""

import numpy as np

from conll05.inference.decoders import ilp
from conll05.inference.problem import A_LITTLE, Option, Problem
from conll05.models.arrays.constraints import rules
from conll05.models.arrays.options import OptionArrays
from conll05.models.settings import Recipe


def _unconstrained_best(rows: OptionArrays, recipe: Recipe) -> OptionArrays:
    _, span = rows.spans()
    gain = rows.probability - recipe.threshold
    if recipe.argument_threshold < 1:
        is_clear = np.bincount(span, rows.probability)[span] > recipe.argument_threshold
        gain = np.where(is_clear, np.maximum(gain, A_LITTLE * rows.probability), gain)
    likeliest_first = np.lexsort((-rows.probability, span))
    earning = likeliest_first[gain[likeliest_first] > 0]
    return rows.only(earning[np.diff(span[earning], prepend=-1) > 0])


def _problem(rows: OptionArrays, verb: int, recipe: Recipe) -> Problem:
    options = rows.only(rows.verb == verb).as_objects()
    problem = Problem(int(rows.verbs.position[verb]), options, rows.verbs.allowed[verb], recipe.threshold)
    return problem.with_clear_arguments(recipe.argument_threshold)


def decoded(rows: OptionArrays, recipe: Recipe) -> list[list[Option]]:
    """Each verb's chosen options."""
    best = _unconstrained_best(rows, recipe)
    is_forbidden, rivals, _ = rules(best)
    chosen = best.by_verb()
    for verb in set(best.verb[is_forbidden | (rivals != best.bit)].tolist()):  # each is its own rival
        chosen[verb] = ilp.decode(_problem(rows, verb, recipe), recipe.constraints)
    return chosen
