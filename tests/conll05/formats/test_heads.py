"""CoNLL-U and CoNLL-2009, which mark each argument by its head word."""

import json

import pytest

from conll05.formats.heads import read_sentences

WORDS = ["She", "sold", "it", "to", "Rex"]


def conllu(parents, *columns):
    rows = [
        [str(n), word, "own", "X", "_", "_", str(parent), "dep", "_", "Note=kept"]
        for n, (word, parent) in enumerate(zip(WORDS, parents, strict=True), 1)
    ]
    lines = ("\t".join([*row, *(column.split()[n] for column in columns)]) for n, row in enumerate(rows))
    return "# sent_id = mine\n" + "\n".join(lines) + "\n\n"


@pytest.mark.parametrize(
    ("parents", "roles"), [((2, 0, 2, 5, 2), "ARG0 V ARG1 _ ARG2"), ((2, 0, 2, 2, 4), "ARG0 V ARG1 ARG2 _")]
)
def test_a_users_columns_are_kept_and_their_tree_picks_the_heads(parents, roles, run, tmp_path):
    (tmp_path / "mine.conllu").write_text(conllu(parents))
    printed = run("label", "-i", tmp_path / "mine.conllu", "--format", "conllu").stdout
    assert printed == conllu(parents, "_ sell.01 _ _ _", roles)


def test_arguments_and_senses_are_scored_apart_and_together(run, tmp_path):
    (tmp_path / "gold.conllu").write_text(conllu([0] * 5, "_ sell.01 _ _ _", "ARG0 V ARG1 _ ARG2"))
    (tmp_path / "found.conllu").write_text(conllu([0] * 5, "_ sell.02 _ _ _", "ARG0 V ARG1 ARG2 _"))
    scores = json.loads(run("score", tmp_path / "gold.conllu", tmp_path / "found.conllu", "--json").stdout)
    assert [scores[part]["f1"] for part in ("arguments", "senses", "together")] == pytest.approx([200 / 3, 0, 50])


def test_conll_2009_scores_against_conllu(run, tmp_path):
    ends = ["_ _ A0", "Y sell.01 _", "_ _ A1", "_ _ _", "_ _ A2"]
    lines = (
        f"{n} {word} _ _ _ _ _ _ 0 0 _ _ {end}\n" for n, (word, end) in enumerate(zip(WORDS, ends, strict=True), 1)
    )
    (tmp_path / "gold.txt").write_text("".join(lines).replace(" ", "\t"))
    (tmp_path / "found.conllu").write_text(conllu([0] * 5, "_ sell.01 _ _ _", "ARG0 V ARG1 _ ARG2"))
    assert (
        json.loads(run("score", tmp_path / "gold.txt", tmp_path / "found.conllu", "--json").stdout)["together"]["f1"]
        == 100
    )


def test_heads_are_not_compared_with_spans_or_with_other_words(run, tmp_path, tiny):
    (tmp_path / "gold.conllu").write_text(conllu([0] * 5))
    (tmp_path / "other.conllu").write_text(conllu([0] * 5).replace("Rex", "Ada"))
    assert "cannot be compared" in run("score", tmp_path / "gold.conllu", tiny.test, status=1).stderr
    assert "other words" in run("score", tmp_path / "gold.conllu", tmp_path / "other.conllu", status=1).stderr


def test_spaces_at_the_ends_of_lines_change_nothing(run, tmp_path):
    clean = run("label", "--format", "conllu", "She sold it. Nice day.").stdout
    (tmp_path / "clean.conllu").write_text(clean), (tmp_path / "spaced.conllu").write_text(clean.replace("\n", " \n"))
    scores = [
        run("score", tmp_path / "clean.conllu", tmp_path / name).stdout for name in ("clean.conllu", "spaced.conllu")
    ]
    assert scores[0] == scores[1] and "100.00" in scores[0]


def test_text_gains_documents_numbers_and_spacing_and_reads_back(run, tmp_path):
    rows = "".join(f'd{number},"Kim won’t go. No, stay. Go."\n' for number in range(90))  # a batch ends in a document
    (tmp_path / "a.csv").write_text(f"id,text\n{rows}", encoding="utf-8")
    printed = run("label", "-i", tmp_path / "a.csv", "--id-column", "id", "--format", "conllu").stdout
    sentences = list(read_sentences(printed.splitlines()))
    assert sentences[3].comments == ["# newdoc id = d1", "# sent_id = 4", "# text = Kim won’t go."]
    assert sentences[3].column("MISC") == ["_", "SpaceAfter=No", "_", "SpaceAfter=No", "_"]
    assert [len(sentence.comments) for sentence in sentences] == [3, 2, 2] * 90
    (tmp_path / "a.conllu").write_text(printed, encoding="utf-8")
    assert run("label", "-i", tmp_path / "a.conllu", "--format", "conllu").stdout == printed


def test_conllu_plus_keeps_its_columns_and_declares_the_new_ones(run, tmp_path):
    rows = "".join(f"{number}\t*\t{word}\n" for number, word in enumerate(WORDS, 1))
    (tmp_path / "a.conllup").write_text(f"# global.columns = ID MY:NOTE FORM\n{rows}\n1\t*\tHello\n")
    printed = run("label", "-i", tmp_path / "a.conllup", "--format", "conllu").stdout
    lines = printed.splitlines()
    assert lines[0] == "# global.columns = ID MY:NOTE FORM UP:PRED UP:ARGHEADS UP:ARGSPANS"
    assert lines[2].startswith("2\t*\tsold\tsell.01\tA0:1|A1:3|A2:") and lines[2].endswith("\tA0:1-1|A1:3-3|A2:4-5")
    assert lines[7] == "1\t*\tHello\t_\t_\t_"
    (tmp_path / "b.conllup").write_text(printed)
    assert run("label", "-i", tmp_path / "b.conllup", "--format", "conllu").stdout == printed
    scores = json.loads(run("score", tmp_path / "b.conllup", tmp_path / "b.conllup", "--json").stdout)
    assert scores["arguments"]["correct"] == 3


def test_a_row_that_does_not_fit_global_columns_is_reported_and_kept(run, tmp_path):
    (tmp_path / "a.conllu").write_text("# global.columns = ID FORM\n1\tHello\tmine\n")
    result = run("label", "-i", tmp_path / "a.conllu", "--format", "conllu", status=1)
    assert "line 2: global.columns names 2 columns" in result.stderr and "Hello\tmine" in result.stdout


# "Kim tried selling" has two predicates. Each layout is a comment, what follows each word, and a verbless row.
TEN = "_ _ _ _ 0 dep _ _"
PLUS = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
UP = f"{PLUS} UP:PRED UP:ARGHEADS UP:ARGSPANS"
COLUMNS = ["_ A0 A0", "try.01 V _", "sell.01 A1 V"]
MARKED = ["_ _ A0 A0", "Y try.01 _ _", "Y sell.01 A1 _"]
IN_ROWS = ["_ _ _", "try.01 A0:1|A1:3 A0:1-1|A1:3-3", "sell.01 A0:1 A0:1-1"]
IN_MISC = ["Roleset=-|Args=ARG0/ARG0", "Roleset=try.01|Args=V/_", "Roleset=sell.01|Args=ARG1/V"]
LAYOUTS = {
    "universal propbank": ("", TEN, COLUMNS, "_"),
    "primesrl": ("", "_ _ _ _ 0 dep", MARKED, "_ _"),
    "2009": ("", "_ _ _ _ _ _ 0 0 DEP DEP", MARKED, "_ _"),
    "2009 with no tree": ("", "_ _ _ _ _ _ _ _ _ _", MARKED, "_ _"),
    "misc": ("", "_ _ _ _ 0 dep _", IN_MISC, "Roleset=-|Args=_"),
    "plus": (UP, TEN, IN_ROWS, "_ _ _"),
    "plus with no comment": ("", TEN, IN_ROWS, "_ _ _"),
    "appended to ten": (PLUS, TEN, COLUMNS, "_"),
    "appended over an eleventh": (f"{PLUS} PARSEME:MWE", TEN, COLUMNS, "_"),
    "appended over three": (UP, TEN, COLUMNS, "_"),
}


def laid_out(layout, path):
    comment, middle, ends, verbless = LAYOUTS[layout]
    rows = [f"{n + 1} {word} {middle} {ends[n]}\n" for n, word in enumerate(["Kim", "tried", "selling"])]
    path.write_text(f"{comment}\n" + f"1 Hello {middle} {verbless}\n\n{''.join(rows)}".replace(" ", "\t"))
    return path


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_has_the_same_frames(layout, run, tmp_path):
    files = laid_out(layout, tmp_path / "a.conllu"), laid_out("universal propbank", tmp_path / "b.conllu")
    for pair in (files, files[::-1]):
        together = json.loads(run("score", *pair, "--json").stdout)["together"]
        assert (together["correct"], together["f1"]) == (5, 100)


@pytest.mark.parametrize("layout", ["primesrl", "misc", "appended over an eleventh", "appended over three"])
def test_labelling_replaces_the_given_roles(layout, run, tmp_path):
    def frames(name):
        printed = run("label", "-i", laid_out(name, tmp_path / "a.conllu"), "--format", "conllu").stdout
        assert "\tY\t" not in printed
        return [sentence.frames().keys() for sentence in read_sentences(printed.splitlines())]

    assert frames(layout) == frames("universal propbank")


@pytest.mark.parametrize(("roleset", "f1"), [("sold.01", 100), ("sell.1", 100), ("01", 100), ("sell.10", 0)])
def test_senses_are_compared_by_their_numbers(roleset, f1, run, tmp_path):
    for name, written in (("gold", "sell.01"), ("found", roleset)):
        (tmp_path / name).write_text(conllu([0] * 5, f"_ {written} _ _ _", "ARG0 V _ _ _"))
    assert json.loads(run("score", tmp_path / "gold", tmp_path / "found", "--json").stdout)["senses"]["f1"] == f1


@pytest.mark.parametrize(
    "text", [conllu([0] * 5), conllu([0] * 5, "_ sell.01 _ _ _", "_ V _ _ _"), "-\n-\n", "- *\nsell (V*)\n"]
)
def test_a_gold_file_with_no_argument_is_an_error(text, run, tmp_path):
    (tmp_path / "gold").write_text(text)
    message = run("score", tmp_path / "gold", tmp_path / "gold", status=1).stderr
    assert "no argument was found" in message and "Warning" not in message
