import json

import pytest

from conll05.corpora import load_corpus
from conll05.formats.props import format_props

GOLD = "She - (A0*)\nsaid say (V*)\n`` - *\n-LRB- - (A1*)\n\n"
PROPS = "- (A0*)\nsay (V*)\n- *\n- (A1*)\n\n"


@pytest.fixture
def score(run, tmp_path):
    def of_texts(gold, predicted, *options, status=0):
        (tmp_path / "gold").write_text(gold)
        (tmp_path / "predicted").write_text(predicted)
        return run("score", tmp_path / "gold", tmp_path / "predicted", "--json", *options, status=status)

    return of_texts


def overall(result):
    return tuple(json.loads(result.stdout)["overall"].values())[:3]


def test_other_words_are_refused_but_other_spellings_are_not(score):
    assert overall(score(GOLD, '1 she said " ( ||| B-A0 B-V O B-A1')) == (2, 0, 0)
    error = score(GOLD * 2, GOLD + GOLD.replace("She", "He"), status=1).stderr
    assert "predicted, line 6: sentence 2 has 'He' as word 1, but 'She' in" in error


def test_labels_are_renamed_only_when_the_two_spellings_meet(score):
    later = PROPS.replace("A0", "ARG0").replace("A1", "ARGM-PRP")
    assert overall(score(later, later.replace("PRP", "PNC"))) == (1, 1, 1)
    assert list(json.loads(score(later, PROPS.replace("A1", "AM-PNC")).stdout)["roles"]) == ["A0", "AM-PNC"]


@pytest.mark.parametrize(
    ("gold", "predicted", "counts", "warning"),
    [
        (GOLD, "She -\nsaid say\n`` -\n( -\n", (0, 0, 2), "predicted has no arguments"),
        (PROPS * 2, PROPS + "-\nsay\n-\n-\n", (2, 0, 2), "line 6: the sentence has 1 target verb(s) but 0"),
        (PROPS * 2, PROPS + PROPS.replace("say", "-"), (2, 0, 2), "line 6: the sentence has 0 target verb(s) but 1"),
        (PROPS, PROPS.replace("(V*)", "(V*) *"), (2, 0, 0), "line 2: 3 columns"),
        (PROPS, PROPS * 2, (2, 0, 0), "the last 1 sentence(s)"),
    ],
)
def test_what_would_mislead_gets_a_warning_even_with_now(gold, predicted, counts, warning, score):
    result = score(gold, predicted, "-noW")
    assert overall(result) == counts and warning in result.stderr


def test_now_silences_propositions_that_fail_to_pair(score):
    loud, quiet = (score(GOLD, PROPS.replace("say", "tell"), *option) for option in ([], ["-noW"]))
    assert "'say' is predicted as 'tell'" in loud.stderr and (quiet.stdout, quiet.stderr) == (loud.stdout, "")


def test_a_spare_column_of_stars_is_no_fault(score):
    result = score(PROPS + "-\n-\n", PROPS + "- *\n- *\n")
    assert (overall(result), result.stderr) == ((2, 0, 0), "")


def test_compare_reads_any_format(run, tmp_path):
    for name, text in {"gold": GOLD, "first": "1 She said `` ( ||| B-A0 B-V O O", "second": PROPS}.items():
        (tmp_path / name).write_text(text)
    compared = json.loads(run("compare", *(tmp_path / name for name in ("gold", "first", "second")), "--json").stdout)
    assert (round(compared["first_f1"]), compared["second_f1"]) == (67, 100)


def test_a_sets_name_stands_for_its_gold_file(mirror, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").write_text("".join(format_props(len(s.words), s.frames) for s in load_corpus("brown")))
    assert overall(run("score", "brown", "mine", "--json")) == (2177, 0, 0)
    assert "neither a file nor a set" in run("score", "browne", "mine", status=1).stderr
    (tmp_path / "brown").write_text(PROPS)
    assert overall(run("score", "./brown", "brown", "--json")) == (2, 0, 0)
