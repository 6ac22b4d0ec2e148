from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conll05 import InputError
from conll05.core.frames import frame_from_pieces
from conll05.core.tree import read_tree
from conll05.features.context import Parse, Target
from conll05.features.lexicon import Lexicon
from conll05.inference.constraints import is_valid
from conll05.inference.decoders.greedy import take_in_order
from conll05.inference.problem import Option, Problem
from conll05.models.cleanup import STEPS, Draft, cleaned
from conll05.models.frame_patterns import FramePatterns

# Rex , the dog , will not chase the cat with spots
CHASE = (
    "(S (NP (NP (NNP Rex)) (, ,) (NP (DT the) (NN dog))) (, ,) "
    "(VP (MD will) (RB not) (VP (VB chase) (NP (DT the) (NN cat)) (PP (IN with) (NP (NNS spots))))))"
)
# Prices , he said , will rise .
SAID = "(S (NP (NNS Prices)) (PRN (, ,) (S (NP (PRP he)) (VP (VBD said))) (, ,)) (VP (MD will) (VP (VB rise))) (. .))"
QUOTED = "(S (NP (PRP He)) (VP (VBD sang) (`` ``) (NP (NN Rain) ('' '') (NN twice))))"
PATTERNS = FramePatterns({"see": Counter({("A0", "V", "A1"): 9, ("A0", "V", "A1", "A2"): 1, ("A1", "V"): 3})})


def target(brackets, verb):
    tree = read_tree(brackets)
    return Target(Parse(tree, Lexicon()), tree.words().index(verb), verb)


def after(step, chosen, brackets=CHASE, verb="chase", others=()):
    chosen = [Option(*option, kind="NP") for option in chosen]
    draft = Draft(target(brackets, verb), chosen, chosen + [Option(*option) for option in others], PATTERNS)
    return [option.piece for option in cleaned(draft, [step])]


def test_modals_and_negation_are_added_only_where_there_is_no_label():
    assert after("modals", []) == [(5, 6, "AM-MOD"), (6, 7, "AM-NEG")]
    assert after("modals", [(6, 7, "AM-ADV", 0.6)]) == [(5, 6, "AM-MOD"), (6, 7, "AM-ADV")]
    assert after("modals", [], SAID, "said") == []


def test_only_numbered_duplicates_are_dropped():
    chosen = [(0, 1, "A0", 0.6), (2, 4, "A0", 0.9), (8, 10, "AM-LOC", 0.6), (10, 12, "AM-LOC", 0.7)]
    assert after("duplicates", chosen) == [(2, 4, "A0"), (8, 10, "AM-LOC"), (10, 12, "AM-LOC")]


def test_orphans_are_dropped_or_promoted():
    chosen = [(0, 1, "R-A0", 0.9), (2, 4, "R-A1", 0.9), (8, 9, "C-A1", 0.9), (9, 10, "C-V", 0.9), (10, 12, "C-A1", 0.9)]
    assert after("orphans", chosen) == [(2, 4, "R-A1"), (8, 9, "A1"), (9, 10, "C-V"), (10, 12, "C-A1")]


def test_punctuation_is_paired():
    assert after("punctuation", [(0, 4, "A0", 0.9)]) == [(0, 5, "A0")]
    assert after("punctuation", [(2, 4, "A0", 0.9)]) == [(2, 4, "A0")]
    assert after("punctuation", [(3, 6, "A1", 0.9)], QUOTED, "sang") == [(2, 6, "A1")]


def test_an_interrupted_quotation_is_one_argument():
    chosen = [(2, 3, "A0", 0.9), (6, 7, "A1", 0.5)]
    assert after("interruptions", chosen, SAID, "said") == [(0, 1, "A1"), (2, 3, "A0"), (5, 7, "C-A1")]
    assert after("interruptions", [(0, 1, "A1", 0.9)], SAID, "rise") == [(0, 1, "A1")]


def test_a_stray_sister_joins_the_argument_before_it_unless_it_may_be_one_itself():
    assert after("expansion", [(8, 10, "A1", 0.9)]) == [(8, 12, "A1")]
    doubts = [(10, 12, "AM-MNR", 0.3), (10, 12, "A2", 0.3)]
    assert after("expansion", [(8, 10, "A1", 0.9)], others=doubts) == [(8, 10, "A1")]


def test_levenshtein_deletes_or_replaces_a_label_and_leaves_known_patterns_alone():
    known = [(0, 4, "A0", 0.9), (5, 6, "AM-MOD", 0.9), (8, 10, "A1", 0.9)]
    pieces = [option[:3] for option in known]
    assert after("levenshtein", known) == pieces
    assert after("levenshtein", [*known, (10, 12, "A0", 0.6)]) == pieces
    replaced = after("levenshtein", [*known, (10, 12, "A1", 0.9)], others=[(10, 12, "A2", 0.99)])
    assert replaced == [*pieces, (10, 12, "A2")]
    assert after("levenshtein", [(8, 10, "A1", 0.9)]) == [(8, 10, "A1")]  # it would take an insertion


def test_patterns_are_counted_stored_and_checked():
    frame = frame_from_pieces(1, "see", None, [(0, 1, "A0"), (1, 2, "V"), (2, 3, "AM-TMP"), (3, 4, "A1")])
    patterns = FramePatterns.of([frame, frame])
    assert patterns.to_json() == {"see": {"A0 V A1": 2}} and FramePatterns.from_json(patterns.to_json()) == patterns
    with pytest.raises(InputError, match="one verb"):
        FramePatterns.from_json({"see": {"A0 A1": 2}})


@given(
    st.sampled_from([(CHASE, "chase"), (SAID, "said"), (QUOTED, "sang")]),
    st.lists(st.tuples(st.integers(0, 11), st.integers(1, 4), st.sampled_from(["A0", "A1", "R-A0", "C-A1", "AM-TMP"]))),
    st.permutations(list(STEPS)),
)
def test_no_steps_make_an_overlap(sentence, guesses, steps):
    verb, constraints = target(*sentence), ["no_overlap", "not_over_verb"]
    options = [Option(start, start + size, label, 0.6, kind="NP") for start, size, label in guesses]
    problem = Problem(verb.index, [option for option in options if option.end <= len(verb.parse.tags)])
    chosen = take_in_order(problem, problem.options, constraints)
    assert is_valid(problem, cleaned(Draft(verb, chosen, problem.options, PATTERNS), steps), constraints)


def test_twin_roles_are_told_apart_by_their_order():
    assert after("twins", [(0, 4, "A1", 0.9), (8, 10, "A1", 0.9)]) == [(0, 4, "A0"), (8, 10, "A1")]
    assert after("twins", [(0, 4, "A1", 0.9), (8, 10, "A2", 0.9)]) == [(0, 4, "A1"), (8, 10, "A2")]
