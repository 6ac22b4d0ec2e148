import pytest
from hypothesis import given
from hypothesis import strategies as st

from conll05._support.errors import InputError, located
from conll05._support.files import read_lines
from conll05.core.tree import read_tree
from conll05.formats.brackets import split_trees

CLEAN = "(S (NP (PRP It)) (VP (VBD fell)) (. .))"


def read_trees(path):
    for line, brackets in split_trees(read_lines(path)):
        with located(path, line):
            yield read_tree(brackets)


@pytest.mark.parametrize(
    "text",
    [
        f"(ROOT {CLEAN})",
        f"(TOP\n{CLEAN}\n)",
        f"( {CLEAN} )",
        f"(S1{CLEAN})",
        "(S (NP (PRP It))\n(VP (VBD fell))\n(. .))",
        "(S\n\t(NP-SBJ-1 (PRP It) )\n\n(VP (VBD fell) (NP (-NONE- *-1)))\n(. .))",
    ],
)
def test_every_spelling_of_a_tree_reads_the_same(text, tmp_path):
    (tmp_path / "trees").write_text(f"{text}\n{text} {text}")
    assert list(map(str, read_trees(tmp_path / "trees"))) == [CLEAN] * 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(S (NP (PRP It))", "never closed"),
        ("(S (PRP It)))", "no opening"),
        ("(S (NP (LS a)) (NN b)) (VBD fell))", "ends after the word 'b'.*-RRB-"),
        ("(S (NN f(x)))", "'f' has no tag.*-LRB-"),
        ("(NP the boy)", "has no tag"),
        ("(S (-NONE- *))", "no words"),
        ("(S " * 600, "levels deep"),
    ],
)
def test_a_malformed_tree_names_file_line_and_cause(text, cause, tmp_path):
    (tmp_path / "bad.mrg").write_text(f"{CLEAN}\n\n{text}\n")
    with pytest.raises(InputError, match=f"bad.mrg, line 3: .*{cause}"):
        list(read_trees(tmp_path / "bad.mrg"))


@pytest.mark.parametrize(("left", "right"), [("-LRB-", "-RRB-"), ("(", ")"), ("_", "_"), ("NN", "XX")])
def test_a_raw_bracket_as_a_word_is_read(left, right, tmp_path):
    (tmp_path / "trees").write_text(f"(NP (NN a)\n({right} ))\n({left} () (NP ))\n(NP ({left} () (NN b))\n")
    words = [tree.words() for tree in read_trees(tmp_path / "trees")]
    assert words == [["a", "-RRB-", "-LRB-"], ["-LRB-", "b"]]


@pytest.mark.parametrize("good", [CLEAN, "(SQ (VBZ Is) (NP (PRP it)))", "(NP (NN rain))"])
def test_an_unclosed_tree_does_not_swallow_the_next(good):
    assert [line for line, _ in split_trees([CLEAN[:-1] + "\n", good + "\n", good + "\n"])] == [1, 2, 3]


@given(st.lists(st.sampled_from(["(", ")", "(S", "(NP-1", "(NN a)", "(-NONE- *)", "(ROOT", " ", "\n", "x", "-"])))
def test_any_brackets_give_a_tree_that_round_trips_or_an_input_error(parts):
    for _, text in split_trees("".join(parts).splitlines(keepends=True)):
        try:
            tree = read_tree(text)
        except InputError:
            continue
        assert str(read_tree(str(tree))) == str(tree)
