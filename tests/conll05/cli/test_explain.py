import json

import pytest

TREE = (
    "(S (NP (NP (DT The) (NN owner)) (PP (IN of) (NP (DT the) (NN dog)))) "
    "(VP (VBD promised) (S (VP (TO to) (VP (VB pay) (NP (DT the) (NN fine)))))))"
)


@pytest.fixture(autouse=True)
def loaded_once(labeler, monkeypatch):
    monkeypatch.setattr("conll05.pipeline.PropertyModel.load", lambda *_: labeler.properties)


@pytest.mark.parametrize(
    ("name", "content", "flags"),
    [
        ("a.txt", "It fell. What a day! Привет, мир.", ()),
        ("a.mrg", TREE, ("--input", "trees")),
        ("a.mrg", TREE, ("--input", "trees", "--predicate", "promise")),
        ("a.txt", "He ca n't go\nShe left\n", ("--input", "tokens")),
        ("a.csv", "id,story\r\n007,She left.\r\n", ("--text-column", "story", "--id-column", "id")),
    ],
    ids=["text", "trees", "predicate", "tokens", "table"],
)
def test_explain_takes_what_label_takes_and_agrees_with_it(run, tmp_path, name, content, flags):
    (tmp_path / name).write_text(content, encoding="utf-8")
    arguments = ("-i", tmp_path / name, *flags)
    labelled = [json.loads(line) for line in run("label", *arguments, "--format", "jsonl").stdout.splitlines()]
    explained = json.loads(run("explain", *arguments, "--json").stdout)
    assert labelled[0]["frames"]
    for explanation, sentence in zip(explained, labelled, strict=True):
        frames = [
            {"predicate": it["predicate"], "arguments": it["arguments"], **it["happening"]["event"]}
            for it in explanation["predicates"]
        ]
        assert (explanation["tree"], frames) == (sentence["tree"], sentence["frames"])


def test_the_answer_comes_first_and_the_textbook_before_the_weights(run):
    printed = run("explain", "--input", "trees", "--predicate", "pay", stdin=TREE).stdout
    landmarks = ["pay.01", "A0  ", "Pruning", "Re-ranking", "Constraints", "Head word", "bias", "Why not", "glossary"]
    places = list(map(printed.index, landmarks))
    assert places == sorted(places) and "promise.01" not in printed


def test_why_not_names_the_stage(run):
    asked = [flag for words in ("the DOG", "dog promised", "of the dog") for flag in ("--why-not", words)]
    command = ("explain", TREE, "--input", "trees", "--predicate", "promised", *asked)
    ((verb,),) = [found["predicates"] for found in json.loads(run(*command, "--json").stdout)]
    assert [phrase["stage"] for phrase in verb["phrases"]] == ["pruning", "parser", "identification"]
    assert "Why not “the dog”?\n    Pruning dropped it" in run(*command).stdout


@pytest.mark.parametrize("flags", [(), ("--json",), ("--html", "-"), ("--predicate", "fall")], ids=range(4))
def test_another_script_gets_the_warning_that_label_gives(run, flags):
    text = "Привет, мир. It fell. Дождь идёт."
    assert run("explain", text, *flags).stderr == run("label", text).stderr != ""


def test_a_bad_sentence_keeps_its_place(run):
    result = run("explain", f"(S (NP oops\n\n{TREE}", "--input", "trees", "--json", status=1)
    bad, good = json.loads(result.stdout)
    assert "line 1" in bad["error"] and bad["error"] in result.stderr and good["predicates"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (("It fell.", "--predicate", "rise"), 1, "'rise' is nowhere a verb"),
        (("It fell.", "--why-not", "It fel"), 1, "give whole words"),
        (("It fell.", "--member", 2), 1, "no member 2"),
        (("go " * 121,), 1, "the limit is 120"),
        (("It fell.", "--role", "A0"), 2, "give one of"),
        (("--role", "A0", "--predicate", "go"), 2, "reads no text"),
        (("It fell. " * 31, "--html", "-"), 1, "a page may explain 30"),
    ],
    ids=range(7),
)
def test_mistakes_get_a_remedy(run, arguments, status, message):
    assert message in run("explain", *arguments, status=status).stderr


def test_the_glossary_is_a_command(run):
    printed = run("glossary", "voice", "unique_core").stdout
    assert "Gildea and Jurafsky 2002" in printed and "No numbered role" in printed and "head_word" not in printed
    assert 'id="term-head_word"' in run("glossary", "--html", "-").stdout
    assert "unknown name 'vioce'" in run("glossary", "vioce", status=1).stderr
