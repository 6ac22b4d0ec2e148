import subprocess
import sys
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conll05._support.errors import Conll05Error
from conll05.inference.combiners import COMBINERS
from conll05.inference.constraints import CONSTRAINTS, Row, violations
from conll05.inference.decoders import DECODERS, ilp
from conll05.inference.nbest import best_frames
from conll05.inference.pooling import Vote, pool
from conll05.inference.problem import Option, Problem

LABELS = ["A0", "A1", "A2", "AM-TMP", "R-A0", "C-A1", "R-AM-TMP", "C-R-A0"]
OPTIONS = st.builds(
    lambda start, width, label, percent: Option(start, start + width, label, percent / 100),
    st.integers(0, 7),
    st.integers(1, 3),
    st.sampled_from(LABELS),
    st.integers(1, 99),
)
FRAMES = {("V",): 0.1, ("A0", "V", "A1"): 0.5, ("A1", "V", "A2"): 0.3, ("A0", "V", "A2", "A1"): 0.1}
PROBLEMS = st.builds(
    lambda *drawn: Problem(*drawn, frames=FRAMES),
    st.integers(0, 9),
    st.lists(OPTIONS, max_size=8, unique_by=lambda option: option[:3]),
    st.sampled_from([frozenset({"A0", "A1"}), frozenset({"A0", "A1", "A2"})]),
    st.sampled_from([0.36, 0.5]),
)


def obeys(problem, chosen, names):
    """The constraints in plain words, apart from the rows that the decoders use."""
    labels, pairs = [option.label for option in chosen], list(combinations(chosen, 2))
    holds = {
        "no_overlap": all(a.end <= b.start or b.end <= a.start for a, b in pairs),
        "not_over_verb": all(problem.verb not in range(option.start, option.end) for option in chosen),
        "unique_core": all(labels.count(role) < 2 for role in ("A0", "A1", "A2")),
        "reference": all(label[2:] in labels for label in labels if label.startswith("R-")),
        "continuation": all(
            any(a.label == b.label[2:] and a.end <= b.start for a in chosen) for b in chosen if b.label.startswith("C-")
        ),
        "frame_roles": "A2" in problem.allowed or "A2" not in labels,
    }
    return all(holds[name] for name in names) and all(a[:2] != b[:2] for a, b in pairs)


def earnings(problem, chosen):
    return sum(option.probability - problem.threshold for option in chosen)


def valid_frames(problem, names):
    subsets = (c for size in range(len(problem.options) + 1) for c in combinations(problem.options, size))
    return [chosen for chosen in subsets if obeys(problem, chosen, names)]


@settings(max_examples=200)
@given(PROBLEMS, st.one_of(st.just(set(CONSTRAINTS)), st.sets(st.sampled_from(list(CONSTRAINTS)))))
def test_the_ilp_matches_brute_force(problem, names):
    best = max(earnings(problem, chosen) for chosen in valid_frames(problem, names))
    for decode in (ilp.solve, ilp.decode):
        chosen = decode(problem, sorted(names))
        assert obeys(problem, chosen, names) and earnings(problem, chosen) == pytest.approx(best)


@pytest.mark.parametrize("name", DECODERS)
@given(PROBLEMS)
def test_every_decoder_obeys_the_constraints(name, problem):
    assert obeys(problem, DECODERS[name](problem, CONSTRAINTS), CONSTRAINTS)


@given(PROBLEMS)
def test_dynamic_programming_is_exact_for_overlaps(problem):
    best = max(earnings(problem, chosen) for chosen in valid_frames(problem, ["no_overlap"]))
    assert earnings(problem, DECODERS["dynamic"](problem, ["no_overlap"])) == pytest.approx(best)


@given(PROBLEMS)
def test_the_n_best_frames_are_valid_distinct_and_in_order(problem):
    frames = best_frames(problem, CONSTRAINTS, 10)
    assert all(obeys(problem, frame.options, CONSTRAINTS) for frame in frames)
    assert len({tuple(frame.options) for frame in frames}) == len(frames) <= 10
    assert [score for score, _ in frames] == sorted((score for score, _ in frames), reverse=True)


def test_the_solver_is_skipped_when_nothing_is_broken(monkeypatch):
    monkeypatch.setattr(ilp, "solve", None)
    options = [Option(0, 1, "A0", 0.9), Option(0, 1, "A1", 0.1)]
    assert ilp.decode(Problem(1, options)) == options[:1]


def test_violations_are_named():
    chosen = [Option(0, 1, "A0", 0.9), Option(2, 3, "A0", 0.9), Option(3, 4, "R-A1", 0.9)]
    assert violations(Problem(1, []), chosen, CONSTRAINTS) == [("unique_core", chosen[:2]), ("reference", chosen[2:])]


def test_the_greedy_decoders_differ():
    wide, narrow = Option(2, 6, "A1", 0.6), Option(2, 4, "A1", 0.9)
    problem = Problem(1, [wide, narrow])
    assert (DECODERS["top-down"](problem, CONSTRAINTS), DECODERS["greedy"](problem, CONSTRAINTS)) == ([wide], [narrow])


def test_pooling_averages_and_joining_prefers_agreement():
    agreed, alone = Option(0, 1, "A0", 0.8), Option(0, 2, "A0", 1.0)
    assert [option.probability for option in pool([Vote(3, [agreed]), Vote(1, [agreed, alone])])] == pytest.approx(
        [0.8, 0.25]
    )
    votes = [Vote(1, [agreed]), Vote(1, [agreed]), Vote(1, [alone])]
    joined = COMBINERS["union"](Problem(3, []), votes, list, CONSTRAINTS)
    assert [option[:3] for option in joined] == [agreed[:3]]


def test_a_limit_above_one_holds_in_n_best_lists_as_in_the_ilp(monkeypatch):
    monkeypatch.setitem(CONSTRAINTS, "two_at_most", lambda problem: [Row(range(len(problem.options)), 2)])
    problem = Problem(9, [Option(start, start + 1, "AM-TMP", 0.9 - start / 10) for start in range(3)])
    frames = best_frames(problem, ["two_at_most"], 10)
    assert frames[0].options == ilp.decode(problem, ["two_at_most"]) == problem.options[:2]
    assert max(len(frame.options) for frame in frames) == 2


@pytest.mark.parametrize("size", [0, 101])
def test_an_n_best_list_has_a_limit(size):
    with pytest.raises(Conll05Error, match="from 1 to 100"):
        best_frames(Problem(0, []), CONSTRAINTS, size)


def test_an_ilp_with_no_answer_is_an_error(monkeypatch):
    monkeypatch.setitem(CONSTRAINTS, "impossible", lambda problem: [Row([0], -1)])
    with pytest.raises(Conll05Error, match="no best frame .kInfeasible"):
        ilp.solve(Problem(1, [Option(0, 1, "A0", 0.9)]), ["impossible"])


@pytest.mark.parametrize("name", DECODERS)
def test_doubt_about_the_role_does_not_delete_a_clear_argument(name):
    spread = [Option(2, 4, "A2", 0.25), Option(2, 4, "AM-LOC", 0.35), Option(2, 4, "AM-TMP", 0.3)]
    problem = Problem(1, [*spread, Option(4, 5, "AM-MNR", 0.4)])
    assert DECODERS[name](problem, CONSTRAINTS) == []
    assert DECODERS[name](problem.with_clear_arguments(0.6), CONSTRAINTS) == [spread[1]]


def test_a_clear_argument_whose_role_is_taken_gets_its_next_best():
    options = [Option(0, 1, "A1", 0.9), Option(2, 3, "A1", 0.45), Option(2, 3, "A2", 0.4)]
    assert ilp.decode(Problem(1, options).with_clear_arguments(0.6)) == [options[0], options[2]]


@pytest.mark.parametrize("order", ["ours(); theirs(); ours()", "theirs(); ours(); theirs()"])
def test_the_ilp_shares_a_process_with_another_user_of_highs(order):
    program = f"""
import highspy
from conll05.inference.decoders.ilp import Option, Problem, solve
def ours():
    assert len(solve(Problem(0, [Option(1, 2, "A0", 0.9), Option(2, 3, "A0", 0.8)]))) == 1
def theirs():
    solver = highspy.Highs()
    solver.setOptionValue("threads", {{threads}})
    solver.maximize(solver.addBinary())
    assert solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
{order}
"""
    assert subprocess.run([sys.executable, "-c", program.format(threads=3)], capture_output=True).stderr == b""


def test_a_join_drops_what_few_found_and_a_union_keeps_it():
    agreed, alone = Option(0, 1, "A0", 0.9), Option(4, 5, "A1", 0.9)
    votes = [Vote(1, [agreed]), Vote(1, [agreed]), Vote(1, [agreed, alone])]
    assert [len(COMBINERS[name](Problem(3, []), votes, list, CONSTRAINTS)) for name in ("join", "union")] == [1, 2]
