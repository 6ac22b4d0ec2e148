"""The scorer against srl-eval.pl on random files, and against the script's rules said another way."""

import os
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conll05.scoring.scorer import Counts, score_files

ROLES = ["A0", "A1", "AM-TMP", "R-A0", "V"]
LABELS = [*ROLES, "C-A0", "C-A1", "C-V"]


@st.composite
def pieces(draw, start, end, may_nest):
    """Labelled spans from left to right. Only plain roles nest, and never around just the same words."""
    found = []
    while start < end:
        stop = draw(st.integers(start + 1, min(end, start + 3)))
        if label := draw(st.sampled_from([None, *(ROLES if may_nest else LABELS)])):
            found.append((start, stop, label))
            if may_nest and stop - start > 1:
                found += draw(pieces(start + 1, stop, may_nest))
        start = stop
    return found


@st.composite
def sentence_pairs(draw, may_nest):
    """A length, and each side's propositions by position. A prediction is mostly the gold, a little changed."""
    length, gold, predicted = draw(st.integers(1, 7)), {}, {}
    for index in draw(st.sets(st.integers(0, length - 1), max_size=3)):
        nests = may_nest and draw(st.booleans())
        right = draw(pieces(0, length, nests))
        fates = st.sampled_from([True, True, True, False])
        labels = st.sampled_from(ROLES if nests else LABELS)
        near = [(start, end, label if draw(fates) else draw(labels)) for start, end, label in right if draw(fates)]
        if draw(fates):
            gold[index] = ("go", right)
        if draw(fates):
            guess = near if draw(fates) else draw(pieces(0, length, nests))
            predicted[index] = ("go" if draw(fates) else "come", guess)
    return length, gold, predicted


def props(length, propositions, named_closers=False, more_columns=0):
    columns = []
    for _, (_, spans) in sorted(propositions.items()):
        column = ["*"] * length
        for start, end, label in reversed(spans):
            column[start] = f"({label}{column[start]}"
            column[end - 1] += f"{label})" if named_closers else ")"
        columns.append(column)
    columns = [*columns, ["*"] * length][: len(columns) + more_columns]
    targets = [propositions[index][0] if index in propositions else "-" for index in range(length)]
    return "".join("\t".join(row) + "\n" for row in zip(targets, *columns, strict=True)) + "\n"


def arguments(spans):
    """Each argument as its role and then its pieces."""
    found = []
    for start, end, label in spans:
        role = label[2:] if label.startswith("C-") else label
        earlier = [argument for argument in found if argument[0] == role]
        if role != label and earlier:
            earlier[-1].append((start, end))
        else:
            found.append([role, (start, end)])
    return set(map(tuple, found))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("props")
    return folder / "gold", folder / "predicted"


ONE_ARGUMENT = "-\t(A0*)\ngo\t(V*)\n\n"  # opens each file, since a gold one with no argument is refused


@given(st.lists(sentence_pairs(may_nest=False), min_size=1, max_size=3))
def test_the_counts_follow_from_the_rules(files, sentences):
    files[0].write_text(ONE_ARGUMENT + "".join(props(length, gold) for length, gold, _ in sentences))
    files[1].write_text(ONE_ARGUMENT + "".join(props(length, predicted) for length, _, predicted in sentences))
    correct, excess, missed, perfect = Counter(["A0", "V"]), Counter(), Counter(), 1
    for _, gold, predicted in sentences:
        for index, (lemma, spans) in gold.items():
            other_lemma, other_spans = predicted.get(index, (None, []))
            wanted, guessed = arguments(spans), arguments(other_spans if other_lemma == lemma else [])
            for counter, found in ((correct, wanted & guessed), (excess, guessed - wanted), (missed, wanted - guessed)):
                counter.update(argument[0] for argument in found)
            perfect += all(argument[0] == "V" for argument in wanted ^ guessed)
    expected = {role: Counts(correct[role], excess[role], missed[role]) for role in correct + excess + missed}
    result = score_files(*files)
    assert result.verb == expected.pop("V", Counts())
    assert (result.roles, result.overall, result.perfect) == (expected, sum(expected.values(), Counts()), perfect)


@pytest.fixture(scope="module")
def script(isolated):
    path = Path(os.environ.get("CONLL05_SRL_EVAL") or Path(os.environ["CONLL05_MIRROR"]) / "srl-eval.pl")
    if not (path.is_file() and shutil.which("perl")):
        pytest.skip("needs perl, and srl-eval.pl (which we do not distribute) in the mirror or at CONLL05_SRL_EVAL")
    return path


def table(output):
    """The script has no row for the verb if there is none, where ours is all zeros."""
    return [line for line in output.splitlines() if line.split()[:4] != ["V", "0", "0", "0"]]


@given(st.lists(sentence_pairs(may_nest=True), min_size=1, max_size=4), st.data())
def test_the_output_is_the_scripts(script, files, run, sentences, data):
    def written(length, propositions):
        return props(length, propositions, data.draw(st.booleans()), data.draw(st.sampled_from([0, 0, 0, 1, -1])))

    files[0].write_text(ONE_ARGUMENT + "".join(written(length, gold) for length, gold, _ in sentences))
    beyond_gold = data.draw(st.sampled_from(["", "", "go (V*)"]))
    files[1].write_text(
        ONE_ARGUMENT + "".join(written(length, predicted) for length, _, predicted in sentences) + beyond_gold
    )
    official = subprocess.run(["perl", script, "-noW", *files], capture_output=True, text=True, check=True)
    ours = run("score", "-noW", *files)
    assert table(ours.stdout) == table(official.stdout)
    assert ours.stderr or not official.stderr
