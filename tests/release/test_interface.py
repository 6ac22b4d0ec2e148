"""The names, flags and snippets of the releases, spelled as they spelled them."""

import inspect
import json
import pkgutil
import shutil
from pathlib import Path

import pytest

import conll05
from conll05.cli import main


def promised(file_name):
    """Return a test's parameters for each entry of each release's file."""
    return [
        pytest.param(name, details, id=f"{path.parent.name} {name}")
        for path in sorted(Path(__file__).parent.glob(f"interface/*/{file_name}"))
        for name, details in json.loads(path.read_text()).items()
    ]


@pytest.mark.parametrize(("path", "arguments"), promised("names.json"))
def test_each_name_keeps_its_arguments_in_order(path, arguments):
    value = pkgutil.resolve_name(path)
    if arguments is not None:
        signature = inspect.signature(value)
        assert list(signature.parameters)[: len(arguments)] == arguments
        later = list(signature.parameters.values())[len(arguments) :]
        for added in later:
            assert added.default is not added.empty or added.kind in (added.VAR_POSITIONAL, added.VAR_KEYWORD)


@pytest.mark.parametrize(("path", "flags"), promised("flags.json"))
def test_each_command_keeps_its_flags_and_their_choices(path, flags):
    command = main
    for name in path.split():
        command = command.commands[name]
    types = {flag: option.type for option in command.params for flag in (*option.opts, *option.secondary_opts)}
    for flag, choices in flags.items():
        assert flag in types
        assert [types[flag].convert(choice, None, None) for choice in choices or ()] == (choices or [])


def test_the_api_page(labeler):
    first, second = labeler("The boy threw a rock. It broke the window.")
    (frame,) = first.frames
    assert frame.predicate.roleset == "throw.01" and frame.pieces() == [(0, 2, "A0"), (2, 3, "V"), (3, 5, "A1")]
    assert [(argument.role, argument.text) for argument in frame.arguments] == [("A0", "The boy"), ("A1", "a rock")]
    assert first.text_of([(0, 2)]) == "The boy" and second.start == 22 and first.error is None
    assert conll05.from_json(conll05.to_json(first)) == first
    assert labeler(first.to_nltk())[0].tokens == labeler(list(first.tokens))[0].tokens == first.tokens
    assert list(labeler.pipe([first.text], batch_size=128)) == [labeler(first.text, predicates=["throw"])]
    assert conll05.to_allennlp(first)["verbs"][0]["tags"][0] == "B-ARG0"
    columns = {"sentence", "predicate", "lemma", "roleset", "role", "text", "start", "end", "head", "score", "volition"}
    assert columns <= next(iter(conll05.to_rows([first]))).keys()
    with pytest.raises(conll05.InputError) as caught:
        conll05.load(system="other")
    assert (caught.value.path, caught.value.line) == (None, None) and "other" in caught.value.cause


def test_the_functions_behind_the_commands(labeler, own_corpus, tiny, tmp_path, offline):
    from conll05.bulk.run import Job, label_files
    from conll05.corpora import load_corpus
    from conll05.evaluation import evaluate, evaluate_baseline
    from conll05.recipes import load_recipe
    from conll05.scoring.bootstrap import paired
    from conll05.scoring.scorer import score_files
    from conll05.study.ablation import Study, ablate
    from conll05.study.analysis import analyse
    from conll05.study.explanation import explain, strongest_features
    from conll05.study.tables import format_study
    from conll05.training import train

    sentences = load_corpus(shutil.copy(own_corpus, tmp_path / "test.conll"))
    (tmp_path / "mine.toml").write_text(
        f"""data = [{{ set = '{own_corpus}', syntax = "given", share = 0.9 }}]
        candidates = "xue-palmer"
        labelling = "one-stage"
        members = [{{ learner = "maxent" }}, {{ learner = "svm", weight = 2 }}]
        without = ["named_entities"]"""
    )
    train(load_recipe(tmp_path / "mine.toml")).save(tmp_path / "mine.zip")
    model = conll05.load(tmp_path / "mine.zip").model
    learned, rules = evaluate(model, sentences, "given").score, evaluate_baseline(sentences).score
    assert paired(rules.by_sentence, learned.by_sentence).delta_f1 > 0
    assert analyse(model, sentences)["overall"]["f1"] == learned.overall.f1
    label_files(Job(input="conll05", format="conll05"), [own_corpus], tmp_path / "labelled")
    assert score_files(own_corpus, tmp_path / "labelled").overall.f1 > 95
    (tmp_path / "plain.toml").write_text(f"data = ['{tiny.train}']")
    study = Study("roles", load_recipe(tmp_path / "plain.toml"), str(tmp_path / "test.conll"), share=0.5)
    assert "unique_core off" in format_study(ablate(study, ["constraints"], ["path"]))
    assert explain(labeler, labeler("It fell.")[0])["predicates"][0]["candidates"]
    assert len(strongest_features(labeler.model, "AM-TMP")) == 20


def test_a_users_feature_sees_what_the_docs_list(run, own_corpus, tmp_path, offline):
    (tmp_path / "mine.py").write_text(
        """
def ends_in_ly(candidate):
    phrase, target = candidate.phrase, candidate.target
    candidate.tags, candidate.before, candidate.up, candidate.down
    phrase.label, phrase.start, phrase.end, phrase.head, phrase.content, phrase.node, phrase.parent
    phrase.left, phrase.right, phrase.parse.words, phrase.parse.tags, phrase.parse.tree
    target.index, target.lemma, target.passive, target.spine
    word = candidate.words[-1]
    return word and word.endswith("ly")
"""
    )
    features = ("--features", tmp_path / "mine.py")
    run("train", "--recipe", "simple", "--data", own_corpus, *features, "-o", tmp_path / "mine.zip")
    assert "A0" in run("label", "She left quickly.", "--model", tmp_path / "mine.zip", *features).stdout
