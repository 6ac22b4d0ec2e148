import random
import re

import pytest

from conll05 import InputError
from conll05.core.frames import frame_from_pieces, sentence_from_tokens
from conll05.corpora import load_corpus
from conll05.formats.inline import format_sentence, read_inline, read_inline_frames
from conll05.formats.readers import read_file

TEXT = """# kind: particle
We tried to [pick.04 pick] [A1|A2 it] [C-V up], didn't we?
[A0 We] [try.01 tried] [A1 to pick it up], didn't we?

[A0 u] [AM-MOD ca][AM-NEG nnt] [go.01 go]
"""


@pytest.mark.parametrize("saved", [TEXT.encode(), TEXT.replace("\n", " \r\n").encode("utf-8-sig")])
def test_lines_of_one_sentence_are_joined_and_brackets_cut_tokens(saved, tmp_path):
    (tmp_path / "own.txt").write_bytes(saved)
    first, second = read_inline(tmp_path / "own.txt", "own")
    assert [frame.pieces() for frame in first.frames] == [
        [(0, 1, "A0"), (1, 2, "V"), (2, 6, "A1")],
        [(3, 4, "V"), (4, 5, "A1"), (5, 6, "C-V")],
    ]
    assert second.words == ("u", "ca", "nnt", "go") and second.frames[0].predicate.roleset == "go.01"
    case = next(read_inline_frames(tmp_path / "own.txt"))
    assert (case.kind, case.lemma, case.arguments[0].labels) == ("particle", "pick", ["A1", "A2"])


@pytest.mark.parametrize("line", ["[A0 Birds] sing.", "[A0 Birds [sing.01 sing]", "[go.01 Go] and [see.01 see]"])
def test_a_bad_line_is_named(line, tmp_path):
    (tmp_path / "own.txt").write_text(f"[go.01 Go].\n{line}\n")
    with pytest.raises(InputError, match=r"own.txt, line 2: (expected one verb|\[A0 is not closed)"):
        list(read_inline_frames(tmp_path / "own.txt"))


DRAFT = """[A0 The cook] [open.01 opened] [A1 the "old" door] and left.
[A0 The cook] opened the "old" door and [leave.01 left].

# no predicate was found
What a day!

"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "mine.txt").write_bytes(text.encode(encoding))
        return [(one.words, one.frames) for one in load_corpus(tmp_path / "mine.txt")]

    return read


ODD = (
    *("[", "]", "[A0", "x]", "\\", "\\[", "#", "#tag", "{", '"', "|||", "*", "-", "1.", "3", "tokens:", "%20", "5%"),
    *("a\nb", "New York", "\u2028", "\ufeff", "a\u00adb", "\x00", "U.S", ".", "can't", "&amp;", "🙂", "go", "we", "O"),
)


@pytest.mark.parametrize("seed", range(3))
def test_any_tokens_come_back_with_their_frames(seed, tmp_path):
    chance = random.Random(seed)
    for _ in range(150):
        tokens = chance.choices(ODD, k=chance.randint(1, 6))
        frames = []
        for index in sorted(chance.sample(range(len(tokens)), chance.randint(0, min(2, len(tokens))))):
            lemma = chance.choice(["go", "re-elect", "café", "a]b|c=d", "pick_up"])
            pieces = [(index, index + 1, "V"), *[(0, index, "A0")] * (index > 0)]
            roleset, pos = chance.choice([f"{lemma}.01", "other.02"]), chance.choice(["verb", "noun", "adjective"])
            frames.append(frame_from_pieces(index, lemma, roleset, pieces, pos))
        (tmp_path / "draft").write_text(format_sentence(sentence_from_tokens(tokens, None, frames)) * 2)
        again = [written.annotated() for written in read_file(tmp_path / "draft")]
        assert [(one.words, one.frames) for one in again] == [(tuple(tokens), tuple(frames))] * 2


def test_a_draft_reads_as_the_text_was_written(run):
    draft = run("label", "#1 fans (Kim's) sang [sic]\nin C:\\dir. What a day!", "--format", "brackets").stdout
    first = draft.splitlines()[0]
    assert re.sub(r"(?<!\\)(\[\S+ |\])", "", first) == r"\#1 fans (Kim's) sang \[sic\] in C:\\dir."
    assert draft.endswith("\n\n# no predicate was found\nWhat a day!\n\n")


@pytest.mark.parametrize(
    "old, new",
    [
        ("\n", "\r\n\r\n"),
        (" ", "\u00a0 "),
        ('the "old" door and [', "the “old” door and ["),
        ("[A1 the", "[ a1  the"),
        ("door] and", "door ]and"),
        ("[open.01", "[Open.01"),
        ("# no predicate was found\n", ""),
        ("left.\n", 'left.\nThe cook opened the "old" door and left.\n'),
    ],
)
def test_harmless_edits_change_nothing(old, new, read):
    assert read(DRAFT.replace(old, new), "utf-16") == read(DRAFT)


def test_a_missed_verb_needs_no_roleset(read):
    *_, (_, (frame,)) = read(DRAFT.replace("What a day!", "[V Salted] [A1 it]!"))
    assert (frame.predicate.lemma, frame.predicate.roleset) == ("salt", None)
    assert frame.pieces() == [(0, 1, "V"), (1, 2, "A1")]


@pytest.mark.parametrize(
    "old, new, said",
    [
        ("cook] opened", "cook opened", r"line 2: \[A0 is not closed"),
        ("[A1 the", "the", "line 1: the ] after"),
        ("and [leave", "then [leave", "line 2: the text is not quite that of line 1"),
        ("door] and", "doo]r and", "line 1: a bracket cuts the word 'door'"),
        ("door] and", "door]\nand", "line 2: this seems to go on from line 1"),
        ("[leave.01 left]", "[leave left]", r"line 2: .* mark the verb as \[V sing\]"),
        ("left].\n", 'left].\nThe cook opened the "old" door and [V left].\n', "line 3: 'left' is also the verb"),
        ("a day", "a [sic] day", r"line 5: \[sic\] needs a label"),
    ],
)
def test_a_slip_is_named_with_its_line(old, new, said, read):
    with pytest.raises(InputError, match=said):
        read(DRAFT.replace(old, new))


def test_every_command_names_a_misspelt_role(run, tmp_path):
    slip = tmp_path / "slip.txt"
    slip.write_text(DRAFT.replace("and [leave", "[AM-TPM and] [leave"))
    training = run("train", "--from", "bundled", "--data", slip, "-o", tmp_path / "mine.zip", status=1)
    for result in (training, run("evaluate", slip), run("score", slip, slip)):
        assert "line 2: AM-TPM is not a known role; did you mean AM-TMP?" in result.stderr
