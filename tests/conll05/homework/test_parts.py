"""The marks tell right answers from lazy and nearly right ones. These call the functions in this process."""

import configparser
import random
import runpy
from collections import Counter
from pathlib import Path

import pytest

from conll05.features.atoms.relation import path_to_verb
from conll05.features.context import Parse, Target
from conll05.features.lexicon import Lexicon
from conll05.features.pruning import PRUNERS
from conll05.features.voice import is_passive
from conll05.homework.edition import KEY, numbered, read_rows
from conll05.homework.marks import Marking
from conll05.homework.messages import decode, encode
from conll05.homework.parts import parts_of
from conll05.homework.parts.own_feature import trial_of
from conll05.homework.parts.scoring import _kind
from conll05.homework.running import Answer
from conll05.homework.toolkit import Row, Tree, examples, examples_in, indented, tree
from conll05.inference.constraints import CONSTRAINTS
from conll05.inference.problem import Problem
from conll05.scoring.scorer import Counts

PARTS = parts_of(numbered())
path, voice, pruning, constraints, own_feature, scoring = PARTS
SOLUTION = Path(__file__).parent / "solution"
ROOT = Path(__file__).parents[3]
FORETELLING = runpy.run_path(str(SOLUTION.with_name("foretelling.py")))


def marking(seed=None, edition=3):
    return Marking(numbered(edition), seed, KEY if seed is not None and edition == 3 else None)


def marks(part, function, seed=None, edition=3):
    """`function` is given the name that is called, and then the arguments."""

    def answer(call):
        nodes = call.tree.nodes()
        return Answer(decode(encode(function(call.function, *call.arguments), nodes), nodes))

    return part.mark(lambda calls: list(map(answer, calls)), marking(seed, edition))


def target_of(verb):
    *_, root = verb.ancestors()
    return Target(Parse(root, Lexicon()), verb.start, "")


def labelers_path(_, verb, phrase):
    found = [candidate for candidate in PRUNERS["all"](target_of(verb)) if candidate.phrase.node is phrase]
    return path_to_verb(found[0]) if found else None


def labelers_voice(_, verb):
    words = [word.lower() for word in target_of(verb).parse.tree.words()]
    return "passive" if is_passive(verb, words) else "active"


@pytest.mark.parametrize("seed", [None, 1])
def test_pasting_the_labelers_code_earns_nothing(seed):
    assert marks(path, labelers_path, seed).earned == 0
    assert marks(voice, labelers_voice, seed).earned == 0
    for pruner in PRUNERS.values():
        paste = lambda _, verb, pruner=pruner: [each.phrase.node for each in pruner(target_of(verb))]  # noqa: E731
        assert marks(pruning, paste, seed).earned == 0
    for rule in CONSTRAINTS.values():
        assert marks(constraints, lambda _, options, rule=rule: rule(Problem(-1, options)), seed).earned == 0


def test_pasting_the_packages_scoring_earns_nothing():
    def paste(name, *arguments):
        if name == "count":
            counts = Counts()
            counts.add_sets(*map(set, arguments))
            return counts.correct, counts.excess, counts.missed
        if name == "f_score":
            return Counts(*arguments[:3]).f1
        return _kind(*arguments) if name == "miss_kind" else "A1"

    assert marks(scoring, paste).earned == 0


def test_those_pastes_solved_the_second_edition():
    assert marks(path, labelers_path, edition=2).earned == marks(voice, labelers_voice, edition=2).earned == 5
    assert marks(constraints, lambda name, options: CONSTRAINTS[name](Problem(-1, options)), edition=2).earned == 5


@pytest.mark.parametrize(
    ("part", "function"),
    [
        *((part, lambda *_: None) for part in (path, voice, pruning, constraints)),
        (path, lambda *_: "NP↑S↓VP↓VBD"),
        (path, lambda _, verb, phrase: f"{phrase.label}↑{verb.label}"),
        (voice, lambda *_: "active"),
        (voice, lambda *_: "be-passive"),
        (voice, lambda _, verb: "passive" if verb.label == "VBN" else "active"),
        (pruning, lambda *_: []),
        (pruning, lambda _, verb: [*verb.ancestors()][-1].nodes()),
        (pruning, lambda _, verb: verb.parent.children),
        (pruning, lambda _, verb: ["NP"]),
        (constraints, lambda *_: []),
        (constraints, lambda _, options: [Row(range(len(options)), 0)]),
        (constraints, lambda _, options: [Row(range(len(options)), 1)]),
        (constraints, lambda _, options: [Row(options, 1)]),
        (constraints, lambda _, options: [Row([99], 1)]),
        (constraints, lambda _, options: Row([0], 1)),
        (own_feature, lambda _, verb, phrase, lemma: str(random.Random(str(phrase.parent)).randrange(10))),
        (own_feature, lambda _, verb, phrase, lemma: [phrase.words()[0], lemma]),
        (scoring, lambda *_: "lost"),
        (scoring, lambda *_: 0),
        (own_feature, lambda *_: 1),
        (own_feature, lambda *_: list("abcdef")),
    ],
)
def test_a_lazy_answer_earns_nothing_and_is_shown_a_case(part, function):
    result = marks(part, function)
    assert result.earned == 0
    assert all(check.failure.tree and check.failure.expected and check.failure.yours for check in result.checks)


@pytest.mark.parametrize(
    ("number", "right", "wrong", "lost"),
    [
        (1, " + 1}", "}", ["sisters", "two rules"]),
        (2, "auxiliary in GET", "False", ["get-passives"]),
        (2, "children += node.children", "children = verb.parent.children", ["joined"]),
        (4, '2 if label == "AM-TMP" else 1', "1", ["few_adjuncts"]),
        (4, "other.start < one.end", "other.start <= one.end", ["no_crossing: one span", "no_crossing: spans"]),
        (6, "beta**2", "beta", ["F"]),
    ],
)
def test_a_slip_costs_the_marks_for_that_rule(number, right, wrong, lost):
    part, names = PARTS[number - 1], {}
    exec((SOLUTION / part.file).read_text(encoding="utf-8").replace(right, wrong), names)
    checks = marks(part, lambda name, *arguments: names[name](*arguments)).checks
    failed = [check.name for check in checks if not check.passed]
    assert len(failed) == len(lost) and all(map(str.startswith, failed, lost))


def test_the_hints_earn_three_marks_and_are_shown_a_mistake():
    result = marks(own_feature, lambda _, *arguments: FORETELLING["FEATURES"]["all the hints"](*arguments))
    assert result.earned == 3 and result.notes[0] == "Different strings: 6, of a budget of 15."
    assert "from which it chose" in result.checks[-1].failure.yours


@pytest.mark.parametrize("seed", [None, 1])
def test_a_dump_of_five_raw_attributes_goes_over_the_budget(seed):
    result = marks(own_feature, lambda _, *arguments: FORETELLING["dump"](*arguments), seed)
    assert result.earned == 0 and "over the budget" in result.checks[0].failure.yours


def test_a_students_own_mark_foretells_the_lecturers_within_one():
    mark, own_marks = FORETELLING["mark"], {}
    for name, students, lecturers in FORETELLING["gains"]():
        own_marks[name] = mark(students)
        assert all(abs(mark(gain) - mark(students)) <= 1 for gain in lecturers), name
        assert len(set(lecturers)) > 1, "the seed varies nothing"
    assert set(own_marks.values()) >= {0, 1, 3, 4, 5}
    assert own_marks["a dump squeezed into the budget"] < own_marks["all the hints"] < own_marks["the model solution"]


def test_a_seed_draws_its_own_sentences_for_part_5():
    def drawn(seed):
        return {str(example.phrase) for example in trial_of(marking(seed)).scored}

    assert drawn(1) == drawn(1) != drawn(2)


def tables_in_the_wheel():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    patterns = setup["options.package_data"]["conll05.homework"].split(",")
    return [file for pattern in patterns for file in KEY.parent.glob(pattern.strip()) if file.suffix == ".tsv"]


def test_looking_roles_up_in_the_wheel_gains_nothing():
    tables = tables_in_the_wheel()
    assert not any(file.is_relative_to(KEY) for file in tables)
    rows = [row for file in tables if file.stem in ("train", "dev", "held-out") for row in read_rows(file)]

    def place(verb, phrase):
        return *[*verb.ancestors()][-1].words(), verb.start, phrase.start, phrase.end

    roles = {place(example.verb, example.phrase): example.role for example in examples_in(rows)}
    affordable = dict(Counter(roles.values()).most_common(15))

    def look_up(_, verb, phrase, lemma):
        return role if (role := roles.get(place(verb, phrase))) in affordable else None

    assert marks(own_feature, look_up).earned == 5  # so the look-up works
    assert marks(own_feature, look_up, seed=1).earned == 0


@pytest.mark.parametrize("part", [*PARTS[:4], PARTS[5]], ids=lambda part: part.file)
def test_a_seed_fails_remembered_answers_and_never_a_right_solution(part, monkeypatch):
    monkeypatch.setattr("conll05.homework.parts._cases._FRESH", 10_000)
    solution, remembered = runpy.run_path(str(SOLUTION / part.file)), {}

    def key(name, given):
        return name, *(str([*one.ancestors()][-1]) + str(one) if type(one) is Tree else str(one) for one in given)

    def solve(name, *arguments):
        remembered[key(name, arguments)] = True
        return solution[name](*arguments)

    def recall(name, *arguments):
        return solution[name](*arguments) if key(name, arguments) in remembered else None

    assert marks(part, solve).earned == marks(part, recall).earned == 5
    assert marks(part, recall, seed=1).earned <= 1 and marks(part, solve, seed=1).earned == 5


def test_a_printed_tree_can_be_pasted_back():
    assert all(str(tree(indented(example.tree))) == str(example.tree) for example in examples("dev")[::20])
