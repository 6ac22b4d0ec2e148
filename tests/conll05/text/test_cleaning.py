import pytest

from conll05.core.spelling import treebank_words
from conll05.core.tree import read_tree
from conll05.text import split_sentences, tokenise


def read(text):
    return " | ".join(" ".join(sentence.tokens) for sentence in split_sentences(text))


@pytest.mark.parametrize(
    ("written", "word"),
    [
        ("fin-\nished", "finished"),
        ("ﬁn- \r\n  ished", "finished"),
        ("FIN‐\nISHED", "FINISHED"),
        ("fin- ished", "finished"),
        ("in-\nto", "into"),
        ("Zelen-\nskyy", "Zelenskyy"),
        ("well-\nknown", "well-known"),
        ("goat-\nfarmer", "goat-farmer"),
        ("anti-\nAmerican", "anti-American"),
        ("62-\nyear-\nold", "62-year-old"),
        ("face-\nto-face", "face-to-face"),
        ("oﬃce", "office"),
        ("fin\u00adished", "finished"),
        ("goat\u00ad\nfarmer", "goatfarmer"),
        ("fin\u200bished", "finished"),
        ("f\u200di\u2060n\u200eished", "finished"),
        ("\x1b[1;31mfin\x1b[0m\x1b[Kished", "finished"),
    ],
)
def test_a_token_is_the_word_as_read_and_its_offsets_the_word_as_written(written, word):
    text = f"\u202aThe {written} one.\u202c"
    for sentence in (*split_sentences(text), tokenise(text)):
        assert sentence.tokens == ("The", word, "one", ".")
        assert sentence.text_of([(1, 2)]) == written.removeprefix("\x1b[1;31m")


@pytest.mark.parametrize(
    "mark", ["¹", "¹²,³", "[3]", "[3][4]", " [3]", "[1, 2]", "[citation needed]", "12", "3,4", "*", "†"]
)
def test_a_footnote_mark_is_passed_over(mark):
    assert read(f"It fell.{mark} Kim won.{mark}") == "It fell . | Kim won ."
    assert read(f"“It fell.”{mark} Kim won.") == "“ It fell . ” | Kim won ."
    assert tokenise(f"It fell.{mark}").tokens == ("It", "fell", ".")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It\u200bcost\u200bmore.\u200bGo", "It cost more . | Go"),
        ("\x1b]8;;http://a.org\x1b\\It\x1b]8;;\x1b\\ fell\n\x1b(B\x1b[m\nGo", "It fell | Go"),
        ("Both pre-\nand post-war, 10-\nto 20-year", "Both pre- and post-war , 10- to 20-year"),
        ("In the U.S.[3] it fell,² twice.", "In the U.S. it fell , twice ."),
        ("He waited . . . and left.", "He waited ... and left ."),
        ("He waited.\u00a0.\u00a0. Then he left.", "He waited ... | Then he left ."),
        ("He waited. . . . Prices fell.", "He waited ... | Prices fell ."),
        ("Fruit\n• apples\n•pears\n\uf0b7 figs", "Fruit | apples | pears | figs"),
        ("Fruit: • apples • pears", "Fruit : | apples | pears"),
        ("Jobs\n- feed the goat\n- [x] sell it\nThen he left.", "Jobs | feed the goat | sell it | Then he left ."),
        ("1. Feed the\n   Swiss goat\n   * twice\n2. Sell it", "Feed the Swiss goat | twice | Sell it"),
        ("He must:\n(a) pay\n(b) go\n\niv. Stay\n\n2.1. Rest", "He must : | pay | go | Stay | Rest"),
        ("A. Pay\nB. Go", "Pay | Go"),
        (
            "- The farmer sold his oldest goat to\nKim.\n- Kim paid.",
            "The farmer sold his oldest goat to Kim . | Kim paid .",
        ),
    ],
)
def test_layout_is_read_as_a_person_reads_it(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "word",
    ["3.12", "v2.1", "ver.2", "Python3.12", "libc.so.6", "No.12", "Fig.3", "Jan.12", "H.264", "Rs.500", "m²", "-5"],
)
def test_numbers_and_versions_stay_whole(word):
    assert read(f"{word} Is it {word}") == f"{word} Is it {word}"


@pytest.mark.parametrize(
    "text",
    [
        "The number of goats on the farm rose to\n12. Then it fell.",
        "The farmer who lives across the river\n- an old man with a long white beard\n- sold a goat.",
        "The tenant of the farm must at once\n(1) pay all of the rent that is due, and\n(2) leave.",
        "It begins on Nov.\n13. Then it ends -RRB-\nat last.",
        "It was a good year.\nJ. Smith sold a goat.",
    ],
)
def test_wrapped_prose_is_not_a_list(text):
    assert read(text) == read(text.replace("\n", " "))


def test_given_tokens_reach_the_parser_clean():
    tokens = ["\u200eThe", "oﬃce", "\x1b[1mclo\u00adsed\x1b[0m", "“\u200b", "\u200b"]
    assert treebank_words(tokens) == ["The", "office", "closed", "``", "_"]


@pytest.mark.parametrize(
    ("text", "agent"),
    [
        ("The cook ﬁn-\nished the soup.", "The cook"),
        ("The \x1b[1mcook\x1b[0m \u200efin\u00adished the soup.", "The \x1b[1mcook"),
        ("It rained.12 The cook finished the soup.[3]", "The cook"),
        ("It rained . . . . The cook finished the soup.", "The cook"),
        ("Today\n1) We ate\n2) The cook finished the soup", "The cook"),
        (read_tree("(S (NP (DT The) (NN cook)) (VP (VBD ﬁn\u00adished) (NP (DT the) (NN soup))))"), "The cook"),
        (["The", "cook", "ﬁn\u200bished", "the", "soup", "."], "The cook"),
    ],
)
def test_pasted_text_gets_the_clean_texts_frame(labeler, text, agent):
    (frame,) = labeler(text)[-1].frames
    assert frame.predicate.lemma == "finish"
    assert {argument.role: argument.text for argument in frame.arguments} == {"A0": agent, "A1": "the soup"}


@pytest.mark.parametrize("kind", ["text", "lines"])
def test_the_command_reads_pasted_text(run, kind):
    text = "• The cook ﬁnished the soup.¹\n2. The cook fin\u00adished the soup.[3]\n"
    rows = run("label", "-i", "-", "--input", kind, "--format", "csv", stdin=text).stdout
    assert rows.count(",The cook,") == rows.count(",the soup,") == 2
