"""Other tools' files, and our own, through the commands that read them."""

import gzip
import json
from itertools import product

import pytest

import conll05
from conll05._support.errors import InputError
from conll05.core.frames import Sentence, frame_from_pieces, sentence_from_tokens
from conll05.corpora import load_corpus
from conll05.formats.props import format_props
from conll05.output_formats import FORMATS, format_sentence, opening_and_closing
from conll05.scoring.scorer import Counts, score_files

PROPS = "- (A0*\n- *)\nsell (V*)\n- (A1*\n- *)\n- *\n\n"
CONLL05 = """The DT (S(NP* - - (A0*
farmer NN *) - - *)
sold VBD (VP* 01 sell (V*)
a DT (NP* - - (A1*
goat NN *)) - - *)
. . *) - - *

"""
ONTONOTES = """farm 0 0 The DT (TOP(S(NP* - - - - * (ARG0* -
farm 0 1 farmer NN *) - - - - * *) -
farm 0 2 sold VBD (VP* sell 01 - - * (V*) -
farm 0 3 a DT (NP* - - - - * (ARG1* -
farm 0 4 goat NN *)) - - - - * *) -
farm 0 5 /. . *)) - - - - * * -

"""
UNPARSED = """farm 0 0 The XX (TOP* - - - - * (ARG0* -
farm 0 1 farmer XX * - - - - * *) -
farm 0 2 sold VERB * sell 01 - - * (V*) -
farm 0 3 a XX * - - - - * (ARG1* -
farm 0 4 goat XX * - - - - * *) -
farm 0 5 . XX *) - - - - * * -

"""
BIO = "2 The farmer sold a goat . ||| B-A0 I-A0 B-V B-A1 I-A1 O\n"
WORDS = ["The", "farmer", "sold", "a", "goat", "."]
ALLENNLP = {"verbs": [{"verb": "sold", "tags": ["B-ARG0", "I-ARG0", "B-V", "B-ARG1", "I-ARG1", "O"]}], "words": WORDS}
WITH_WORDS = {
    "conll05": CONLL05,
    "ontonotes": ONTONOTES,
    "unparsed": UNPARSED,
    "all XX": UNPARSED.replace("VERB", "XX"),
    "bio": BIO,
    "bio with a document": "farm " + BIO.replace("-A", "-ARG").replace("I-ARG1", "E-ARG1"),
    "allennlp": json.dumps(ALLENNLP),
    "indented": json.dumps(ALLENNLP, indent=2),
    "listed": json.dumps([ALLENNLP], indent=2),
}
SOLD = [(0, 2, "A0"), (2, 3, "V"), (3, 5, "A1")]


@pytest.fixture
def saved(tmp_path):
    """Save a text under a name that tells nothing of its format."""

    def save(text):
        path = tmp_path / f"file{len(list(tmp_path.iterdir()))}"
        path.write_text(text, encoding="utf-8")
        return path

    return save


def test_every_format_scores_100_against_every_other(saved):
    skeleton = "\n".join(" ".join([*row.split()[:3], "[WORD]", *row.split()[4:]]) for row in ONTONOTES.split("\n")[:6])
    files = [saved(text) for text in (PROPS, PROPS.replace("(A", "(ARG"), skeleton, *WITH_WORDS.values())]
    for gold, predicted in product(files, repeat=2):
        result = score_files(gold, predicted)
        assert (result.overall, result.warnings) == (Counts(correct=2), [])


@pytest.mark.parametrize("name", WITH_WORDS)
def test_every_format_with_words_is_a_corpus_with_lemmas(name, saved):
    (sentence,) = load_corpus(saved(WITH_WORDS[name]))
    (frame,) = sentence.frames
    assert (list(sentence.words), frame.predicate.lemma, frame.pieces()) == (WORDS, "sell", SOLD)


@pytest.mark.parametrize("name", ["unparsed", "all XX", "bio", "allennlp"])
def test_a_file_without_tags_or_lemmas_is_labelled_and_evaluated(name, saved, run):
    path = saved(WITH_WORDS[name])
    labelled = json.loads(run("label", "-i", path, "--input", "conll05", "--format", "jsonl").stdout)
    assert labelled["frames"][0]["predicate"]["lemma"] == "sell" and "(VP (VBD sold)" in labelled["tree"]
    assert json.loads(run("evaluate", path, "--json").stdout)[str(path)]["overall"]["correct"] == 2


def test_bio_trains_offline_and_the_model_knows_its_lemmas(saved, run, offline, tmp_path):
    text = "She wanted to found it"
    path = saved(f"{BIO}1 {text} ||| B-A0 B-V B-A1 I-A1 I-A1\n3 {text} ||| B-A0 O O B-V B-A1\n")
    assert [[f.predicate.lemma for f in s.frames] for s in load_corpus(path)] == [["sell"], ["want", "found"]]
    run("train", "--recipe", "simple", "--data", path, "-o", tmp_path / "model.zip")
    (frame,) = conll05.load(tmp_path / "model.zip")(WORDS)[0].frames
    assert frame.pieces() == SOLD


def hard_sentences():
    split = [(0, 1, "A1"), (2, 3, "A0"), (3, 4, "V"), (5, 9, "C-A1")]
    particle = [(0, 1, "A0"), (5, 6, "V"), (6, 7, "A1"), (7, 8, "C-V"), (8, 9, "AM-PNC")]
    frames = [frame_from_pieces(3, "say", "say.01", split), frame_from_pieces(5, "f*ck", None, particle)]
    return [
        sentence_from_tokens(["*", "#", "("]),
        sentence_from_tokens(["1", ",", "New York", "said", "|||", "f*cked", ")", "up", '"'], frames=frames),
        Sentence("", error="the tree is malformed"),
        sentence_from_tokens(["ha"] * 1200),
        sentence_from_tokens(["Go"], frames=[frame_from_pieces(0, "go", "go.02", [(0, 1, "V")])]),
    ]


def written(name, sentences):
    if name == "props":
        return "".join(format_props(len(sentence.tokens), sentence.frames) for sentence in sentences)
    opening, closing = opening_and_closing(name)
    return opening + "".join(format_sentence(name, sentence) for sentence in sentences) + closing


SENTENCE_FORMATS = ("conll05", "conll2012", "jsonl", "allennlp", "brackets")


def test_whatever_we_write_we_read_back(saved, caplog):
    files = [saved(written(name, hard_sentences())) for name in (*SENTENCE_FORMATS, "props")]
    for gold, predicted in product(files, repeat=2):
        result = score_files(gold, predicted)
        assert (result.overall, result.verb, len(result.by_sentence)) == (Counts(correct=5), Counts(correct=3), 5)
    for file in files[:-1]:
        pieces = [[frame.pieces() for frame in sentence.frames] for sentence in load_corpus(file)]
        assert pieces == [[frame.pieces() for frame in sentence.frames] for sentence in hard_sentences()]
    assert not caplog.records


@pytest.mark.parametrize("name", SENTENCE_FORMATS)
def test_a_sentence_that_failed_loses_its_arguments_and_no_more(name, saved):
    good = sentence_from_tokens(WORDS, frames=[frame_from_pieces(2, "sell", None, SOLD)])
    result = score_files(saved(CONLL05 * 2), saved(written(name, [Sentence("", error="bad"), good])))
    assert (result.overall, len(result.warnings)) == (Counts(correct=2, missed=2), 1)


@pytest.mark.parametrize("name", sorted(set(FORMATS) - {*SENTENCE_FORMATS, "bio", "conllu"}))
@pytest.mark.parametrize("text", ["The farmer sold a goat.", "Hello there."])
def test_our_other_formats_are_refused_by_name(name, text, saved, run):
    path = saved(run("label", text, "--format", name).stdout)
    error = run("score", path, path, status=1).stderr
    assert name in error.partition("line 1")[2] and "--format jsonl" in error


def heads(row):
    return "".join(row.format(number, word) + "\n" for number, word in enumerate(WORDS, 1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (heads("{1} B-A0"), "line 1: a column of BIO tags has no B-V"),
        (heads("{1} NN"), "line 1: the last column is neither"),
        ("(S (NP (PRP It)) (VP (VBD fell)))\n", "line 1: these are bracketed trees"),
        (ONTONOTES.replace("farm 0 3 a DT (NP* - - - - * (ARG1* -\n", ""), "line 4: the word's number is 4, not 3"),
        (ONTONOTES.rstrip() + "\n" + ONTONOTES, "line 7: the word's number is 0, not 6; is a blank line missing"),
        ("".join(f"farm1 {row}\n" for row in CONLL05.split("\n")[:6]), "line 1: the first column is a document id"),
        (BIO + BIO.replace(" O\n", "\n"), "line 2: 6 words but 5 tags"),
        (BIO + BIO.replace("I-A0", "A0"), "line 2: 'A0' is not a BIO tag"),
        (BIO + "The farmer sold\n", "line 2: expected the verb's position"),
        (BIO.replace("2", "6"), "line 1: the verb's position is 6"),
        (json.dumps(ALLENNLP) + "\n" + json.dumps(ALLENNLP)[:-9], "line 2: not valid JSON"),
        (json.dumps([ALLENNLP, ALLENNLP], indent=1).replace('"goat"', "goat"), "line 21: not valid JSON"),
        ("prediction:  " + json.dumps(ALLENNLP), "line 1: other text comes before the JSON"),
        ("```json\n" + json.dumps(ALLENNLP), "line 1: other text comes before the JSON"),
        ('{"text": "It fell."}', 'line 1: expected an object with "tokens"'),
        ('{"words": ["a", 1], "verbs": []}', 'line 1: expected each item of "words" to be a string'),
        ('{"tokens": ["a"], "frames": [{"predicate": {"index": 0, "spans": [[0, 2]]}}]}', "line 1: the span [0, 2]"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_line_and_cause(text, message, saved, run, tmp_path):
    path = saved(text)
    for command in (["score", path, path], ["train", "--data", path, "-o", tmp_path / "model.zip"]):
        error = run(*command, status=1).stderr
        assert f"{path}, {message}" in error and error.count("\n") == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PROPS, "has no words"),
        ("It -\nfell fall\n", "no verb has an argument"),
        (BIO.replace("2", "3"), "V is at 2; positions count from 0"),
        (CONLL05.replace("(A0*", "(A0(A1*)"), "overlap"),
    ],
)
def test_what_can_only_be_scored_is_not_trained_on(text, message, saved, run, tmp_path):
    assert message in run("train", "--data", saved(text), "-o", tmp_path / "model.zip", status=1).stderr


def test_bio_lines_of_one_sentence_join_and_a_repeated_sentence_does_not(saved):
    twice = "3 He tried to go ||| B-A0 O O B-V\n1 He tried to go ||| B-A0 B-V I-A1 I-A1\n" * 2
    first, second = load_corpus(saved(twice))
    assert first.frames == second.frames
    assert first.frames[0].pieces() == [(0, 1, "A0"), (1, 2, "V"), (2, 4, "A1")] and len(first.frames) == 2


@pytest.mark.parametrize(("sentence", "verbless"), [(PROPS, "-\n" * 6 + "\n"), (CONLL05, "Hello -\n! -\n\n")])
def test_bio_may_omit_verbless_sentences_but_no_others(sentence, verbless, saved):
    whole, bio = saved((verbless + sentence) * 2 + verbless), saved(BIO * 2)
    assert score_files(whole, bio).overall == score_files(bio, whole).overall == Counts(correct=4)
    with pytest.raises(InputError):
        score_files(whole, saved(BIO))


def test_an_allennlp_verb_with_no_v_tag_is_found_by_its_word(saved):
    result = score_files(saved(CONLL05), saved(json.dumps(ALLENNLP).replace("B-V", "O")))
    assert (result.overall, result.verb) == (Counts(correct=2), Counts(missed=1))


def test_scoring_takes_ontonotes_as_it_stands_and_training_takes_main_verbs(saved, caplog):
    noun = ONTONOTES.replace("sold VBD", "sold NN").replace("ARG1", "ARGM-PRP")
    both = saved(ONTONOTES + noun)
    assert list(score_files(both, both).roles) == ["ARG0", "ARG1", "ARGM-PRP"]
    assert [len(sentence.frames) for sentence in load_corpus(both)] == [1, 0]
    assert "1 of 2 propositions are not of main verbs" in caplog.text


def test_a_folder_counts_each_document_once(tmp_path):
    (tmp_path / "nw").mkdir()
    for name in ("a.gold_conll", "nw/a.v4_gold_conll", "nw/b.auto_conll"):
        (tmp_path / name).write_text(ONTONOTES)
    for name in ("a.auto_conll", "nw/a.v9_auto_conll", "._a.gold_conll"):
        (tmp_path / name).write_text(ONTONOTES.replace("goat", "twin"))
    (tmp_path / "a.gold_conll.gz").write_bytes(gzip.compress(ONTONOTES.encode()))
    assert [sentence.words[4] for sentence in load_corpus(tmp_path)] == ["goat"] * 3
    assert score_files(tmp_path, tmp_path).overall == Counts(correct=6)


@pytest.mark.parametrize(
    "rows",
    [
        ["farm 0 {0} {1} - - {2} - * {3} -", ("(A0*", "*)", "(V)", "(A1*", "*)", "*")],
        ["{1}\t{3}", ("B-A0", "I-A0", "B-V", "B-A1", "I-A1", "O")],
    ],
    ids=["an annotation tool's export", "tags in columns"],
)
def test_other_tools_annotation(rows, saved):
    row, cells = rows
    verbs = ["sell null -" if word == "sold" else "- - -" for word in WORDS]
    path = saved("".join(row.format(n, *it) + "\n" for n, it in enumerate(zip(WORDS, verbs, cells, strict=True))))
    assert score_files(saved(CONLL05), path).overall.correct == 2
    assert load_corpus(path)[0].frames[0].pieces() == SOLD


def test_a_position_with_words_names_the_verb_to_label(saved, run):
    result = run("label", "-i", saved("4 She left and he stayed .\n"), "--input", "conll05", "--format", "jsonl")
    assert [frame["predicate"]["lemma"] for frame in json.loads(result.stdout)["frames"]] == ["stay"]


def test_heads_cannot_be_learned_from(saved, run, tmp_path):
    path = saved(heads("{0}\t{1}\tx\tNOUN\tNN\t_\t2\tobj\t_\t_"))
    assert "line 1: this is CoNLL-U" in run("train", "--data", path, "-o", tmp_path / "model.zip", status=1).stderr
