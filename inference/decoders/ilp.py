"""The best frame under the constraints, as an integer linear program (Punyakanok, Roth and Yih 2008)."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

from conll05._support.errors import Conll05Error
from conll05.inference.constraints import CONSTRAINTS, is_valid, rows_of
from conll05.inference.problem import Option, Problem


def solve(problem: Problem, constraints: Collection[str] = CONSTRAINTS) -> list[Option]:
    """Maximise Σ gain(option) · x[option] over x in {0, 1}, subject to the constraints' rows. HiGHS does the search."""
    if not problem.options:
        return []
    # A thread's first solve fixes how many cores HiGHS uses for it, and a later one that asks for others fails. So
    # ours gets a thread of its own, and the calling program can use HiGHS as it likes.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(_solve, problem, constraints).result()


def _solve(problem: Problem, constraints: Collection[str]) -> list[Option]:
    import highspy
    import pulp

    program = pulp.LpProblem("frame", pulp.LpMaximize)
    is_chosen = [program.add_variable(f"option{number}", cat="Binary") for number in range(len(problem.options))]
    program += pulp.lpDot([problem.gain(option) for option in problem.options], is_chosen)
    for row in rows_of(problem, constraints):
        members = pulp.lpSum(is_chosen[number] for number in row.members)
        supporters = pulp.lpSum(is_chosen[number] for number in row.supporters)
        program += members - supporters <= row.limit
    program.solve(pulp.HiGHS(msg=False, threads=1, gapRel=0, mip_heuristic_run_feasibility_jump=False))
    # HiGHS is asked, since PuLP calls a search that merely stopped with some answer optimal.
    if (status := program.solverModel.getModelStatus()) != highspy.HighsModelStatus.kOptimal:
        raise Conll05Error(f"the ILP has no best frame ({status.name}); every constraint must allow the empty frame")
    values = [variable.value() or 0 for variable in is_chosen]
    chosen = [option for option, value in zip(problem.options, values, strict=True) if value > 0.5]
    return sorted(chosen)


def decode(problem: Problem, constraints: Collection[str] = CONSTRAINTS) -> list[Option]:
    """Return the best frame. Most predicates need no solver, since their likeliest options break nothing."""
    best = problem.unconstrained_best()
    if is_valid(problem, best, constraints):
        return best
    # An option that earns nothing is worth choosing only to support one that does, as an A0 supports an R-A0.
    supporters = {number for row in rows_of(problem, constraints) for number in row.supporters}
    useful = [
        option for number, option in enumerate(problem.options) if problem.gain(option) > 0 or number in supporters
    ]
    return solve(problem.with_options(useful), constraints)
