"""Whatever a student's file does, the marker gets an answer or a reason for each call."""

import sys

import pytest

from conll05.homework.edition import KEY
from conll05.homework.running import Answer, Call, ask
from conll05.homework.toolkit import find, tree

ROOT = tree("(S (NP (NNS Bees)) (VP (VBP hum)))")
CALLS = [Call("answer", ROOT, (find(ROOT, "VBP hum"), number)) for number in range(3)]


@pytest.fixture
def answers(tmp_path):
    def of(source, seconds=30, encoding="utf-8"):
        (tmp_path / "mine.py").write_bytes(source.encode(encoding))
        return ask(tmp_path / "mine.py", CALLS, seconds)

    return of


def on_the_second_call(statement):
    return f"def answer(verb, number):\n    if number == 1:\n        {statement}\n    return verb.word"


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("verb.parent.parent.parent.label", "AttributeError: 'NoneType' object has no attribute 'label'"),
        ("import sys; sys.exit(0)", "it tried to end the program"),
        ("input()", "it waited for input"),
        ("answer(verb, number)", "RecursionError"),
        ("from conll05.features.heads import mark_heads", "it imports the labeler's own solution"),
        (f"open({str(KEY / 'sentences.tsv')!r})", "PermissionError: the lecturer's key is not for use here"),
        pytest.param(
            "bytearray(2**31)",
            "it ran out of memory",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="memory is limited only on Linux"),
        ),
    ],
)
def test_an_exception_costs_one_call(answers, statement, reason):
    first, second, third = answers(on_the_second_call(statement))
    assert first == third == Answer("hum") and second.error.startswith(f"mine.py, line 3: {reason}")


@pytest.mark.parametrize("loop", ["while True: pass", "while True: print('↑' * 1000)"])
def test_an_endless_loop_is_stopped_and_found(answers, loop):
    last = answers(on_the_second_call(loop), seconds=0.5)[-1]
    assert last.error.startswith("mine.py, line 3: still running after 0.5 s")


def test_answers_given_before_a_crash_are_kept(answers):
    first, second, third = answers(on_the_second_call("import os; os._exit(0)"))
    assert first == Answer("hum") and second == third and "Python stopped" in second.error


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("x = 1\n  y = 2", "mine.py, line 2: IndentationError: unexpected indent"),
        ("exit()", "mine.py, line 1: it tried to end the program; return the answer instead"),
        ("def anwser(verb, number): pass", "the file has no function named answer"),
    ],
)
def test_a_file_that_cannot_be_used_fails_every_call(answers, source, reason):
    assert answers(source) == [Answer(error=reason)] * 3


def test_prints_helpers_and_changes_to_the_tree_do_no_harm(answers, tmp_path, capfd):
    (tmp_path / "helper.py").write_text("def above(node): return node.parent")
    (tmp_path / "json.py").write_text("raise SystemExit")
    source = (
        "import helper\r\nprint('↑' * 10**6)\r\n"
        "def answer(verb, number):\r\n    print(verb)\r\n    yield helper.above(verb)\r\n    verb.parent = None\r\n"
    )
    assert answers(source, encoding="utf-8-sig") == [Answer([find(ROOT, "VP hum")])] * 3
    assert capfd.readouterr() == ("", "")


def test_a_value_of_another_kind_is_shown_but_not_loaded(answers):
    given = answers("import itertools\ndef answer(verb, number): return [{1: 2}, 0.5, itertools.count()][number]")
    assert [repr(answer.value) for answer in given] == ["{1: 2}", "0.5", "a list of over 2,000 items"]
