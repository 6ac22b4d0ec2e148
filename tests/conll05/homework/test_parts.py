"""The marks tell right answers from lazy and nearly right ones. These call the functions in this process."""

import random
import runpy
from pathlib import Path

import pytest

from conll05.features.atoms.relation import path_to_verb
from conll05.features.context import Parse, Target
from conll05.features.lexicon import Lexicon
from conll05.features.pruning import PRUNERS
from conll05.features.voice import is_passive
from conll05.homework.messages import decode, encode
from conll05.homework.parts import PARTS
from conll05.homework.running import Answer
from conll05.homework.toolkit import Row, Tree, examples, indented, rows_of, tree
from conll05.inference.constraints import CONSTRAINTS
from conll05.inference.problem import Problem

path, voice, pruning, constraints, own_feature, scoring = PARTS
SOLUTION = Path(__file__).parent / "solution"


def marks(part, function, seed=None):
    """`function` is given the name that is called, and then the arguments."""

    def answer(call):
        nodes = call.tree.nodes()
        return Answer(decode(encode(function(call.function, *call.arguments), nodes), nodes))

    return part.mark(lambda calls: list(map(answer, calls)), seed)


def target_of(verb):
    *_, root = verb.ancestors()
    return Target(Parse(root, Lexicon()), verb.start, "")


def labelers_path(_, verb, phrase):
    span = (phrase.start, phrase.end)
    (found,) = [c for c in PRUNERS["all"](target_of(verb)) if (c.phrase.start, c.phrase.end) == span]
    return path_to_verb(found)


def labelers_voice(_, verb):
    words = [word.lower() for word in target_of(verb).parse.tree.words()]
    return "passive" if is_passive(verb, words) else "active"


def test_the_labelers_own_code_gives_the_expected_answers():
    assert marks(path, labelers_path).earned == 5
    assert marks(voice, labelers_voice).earned == 5
    assert marks(pruning, lambda _, verb: [c.phrase.node for c in PRUNERS["xue-palmer"](target_of(verb))]).earned == 5
    assert marks(constraints, lambda name, options: CONSTRAINTS[name](Problem(-1, options))).earned == 5


@pytest.mark.parametrize(
    ("part", "function"),
    [
        *((part, lambda *_: None) for part in (path, voice, pruning, constraints)),
        (path, lambda *_: "NP↑S↓VP↓VBD"),
        (path, lambda _, verb, phrase: f"{phrase.label}↑{verb.label}"),
        (voice, lambda *_: "active"),
        (voice, lambda *_: "passive"),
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
        (own_feature, lambda *_: "constant"),
        (own_feature, lambda _, verb, phrase, lemma: str(random.Random(str(phrase.parent)).randrange(20))),
        (own_feature, lambda _, verb, phrase, lemma: str(len(phrase.words()))),
        (own_feature, lambda _, verb, phrase, lemma: [phrase.words()[0], lemma]),
        (scoring, lambda *_: "role"),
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
        (2, "sister.word.lower()", "sister.word", ["several auxiliaries", "participles"]),
        (2, 'node.label == "VP" and ', "", ["participles"]),
        (2, "node = node.parent\n", "break\n", ["coordinated"]),
        (3, "kept += sister.children", "kept += sister.nodes()[1:]", ["prepositional"]),
        (3, '"CC" in labels and node.label in labels', '"CC" in labels', ["coordination"]),
        (3, '"CC" in labels and node.label in labels', "node.label in labels", ["coordination"]),
        (4, "for role in NUMBERED", "for role in {option.label for option in options}", ["unique_core"]),
        (4, "other.start < one.end", "other.start <= one.end", ["no_overlap: spans that touch"]),
        (4, " and other.end <= option.start", "", ["continuation: any earlier"]),
        (4, "0, earlier)", "0, earlier[:1])", ["continuation: any earlier"]),
    ],
)
def test_a_slip_costs_the_marks_for_that_rule(number, right, wrong, lost):
    part, names = PARTS[number - 1], {}
    exec((SOLUTION / part.file).read_text(encoding="utf-8").replace(right, wrong), names)
    checks = marks(part, lambda name, *arguments: names[name](*arguments)).checks
    failed = [check.name for check in checks if not check.passed]
    assert len(failed) == len(lost) and all(map(str.startswith, failed, lost))


def test_a_modest_feature_earns_some_marks_and_is_shown_a_mistake():
    result = marks(own_feature, lambda _, verb, *others: str([node.label for node in verb.parent.children]))
    assert 1 <= result.earned < 5 and "without your feature" in result.notes[0]
    assert "from which it chose" in result.checks[-1].failure.yours


@pytest.mark.parametrize("part", [*PARTS[:4], PARTS[5]], ids=lambda part: part.file)
def test_a_seed_fails_remembered_answers_and_never_a_right_solution(part, monkeypatch):
    monkeypatch.setattr("conll05.homework.parts._cases._FRESH", 10_000)
    monkeypatch.setattr("conll05.homework.parts._cases._VERBS_DRAWN", len(rows_of("held-out")))
    solution, remembered = runpy.run_path(str(SOLUTION / part.file)), {}

    def key(name, arguments):
        return name, *(str([*it.ancestors()][-1]) + str(it) if isinstance(it, Tree) else str(it) for it in arguments)

    def solve(name, *arguments):
        remembered[key(name, arguments)] = True
        return solution[name](*arguments)

    def recall(name, *arguments):
        return solution[name](*arguments) if key(name, arguments) in remembered else None

    assert marks(part, solve).earned == marks(part, recall).earned == 5
    assert marks(part, recall, seed=1).earned <= 1 and marks(part, solve, seed=1).earned == 5


def test_a_printed_tree_can_be_pasted_back():
    assert all(str(tree(indented(example.tree))) == str(example.tree) for example in examples("dev")[::20])
