from math import log

import pytest

from conll05.core.tree import read_tree
from conll05.features.context import Parse, Target
from conll05.features.lexicon import Lexicon
from conll05.inference.constraints import CONSTRAINTS
from conll05.inference.problem import Option, Problem
from conll05.models.reranker import Example, PredicateContext, Reranker, fit_reranker

WENT = Target(Parse(read_tree("(S (NP (PRP She)) (VP (VBD went)))"), Lexicon()), 1, "go")
GO = PredicateContext.of(WENT)


def test_it_moves_probability_between_whole_frames():
    problem = Problem(1, [Option(0, 1, "A0", 0.5)])
    (option,) = Reranker({"core=A0 V & active": log(3)}, 1.0, 10).rescore([WENT], [problem.options], CONSTRAINTS)[0]
    assert option.probability == pytest.approx(0.75)


def test_it_learns_to_overrule_the_local_model():
    problem = Problem(1, [Option(0, 1, "A0", 0.35), Option(0, 1, "A1", 0.6)])
    reranker = fit_reranker([Example(problem, GO, [(0, 1, "A0")])] * 50, CONSTRAINTS, 10, seed=0)
    first, second = reranker.rescore([WENT], [problem.options], CONSTRAINTS)[0]
    assert first.probability > 0.8 > second.probability


def test_what_it_learns_goes_by_the_examples_places_and_not_by_their_arrival():
    problem = Problem(1, [Option(0, 1, "A0", 0.35), Option(0, 1, "A1", 0.6)])
    examples = [Example(problem, GO, [(0, 1, "A0" if place % 3 else "A1")], place) for place in range(60)]
    weights = fit_reranker(examples, CONSTRAINTS, 10, seed=0).weights
    assert weights and fit_reranker(examples[::-1], CONSTRAINTS, 10, seed=0).weights == weights
