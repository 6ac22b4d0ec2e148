"""A model of verbs is never handed a noun or an adjective in silence."""

import json

import pytest

import conll05
from conll05._support.errors import InputError
from conll05.core.sentences import ParsedSentence, WeightedTree
from conll05.core.tree import read_tree
from conll05.corpora import load_corpus
from conll05.evaluation import evaluate, evaluate_baseline
from conll05.models.role_model import RoleModel
from conll05.recipes import load_recipe
from conll05.training.data import with_data

TEXT = """Russia's invasion of Ukraine caused a sharp rise in prices.
The boy was afraid of the dark.
The destruction of the city shocked everyone.
She opened the door."""


@pytest.fixture(scope="module")
def draft(run, tmp_path_factory):
    path = tmp_path_factory.mktemp("draft") / "draft.jsonl"
    run("label", TEXT, "--input", "lines", "--pos", "all", "-o", path)
    return path


def test_every_command_scores_all_of_a_files_predicates_by_default(run, draft):
    def scored(*arguments):
        return json.loads(run(*arguments, draft, "--json").stdout)

    default = scored("evaluate")[str(draft)]
    assert default == scored("evaluate", "--pos", "all")[str(draft)]
    assert default["overall"]["f1"] > 90
    assert scored("analyse")[str(draft)]["overall"] == default["overall"]
    assert scored("tabulate", "--model", "bundled")["rows"][0]["correct"] == default["overall"]["correct"]
    assert scored("analyse", "--pos", "verb")[str(draft)]["propositions"] < default["propositions"]


def test_a_model_of_verbs_leaves_nouns_out_aloud_and_its_rivals_do_too(run, draft, stored):
    assert "left out" in run("evaluate", draft, "--model", stored / "roles-v1.zip").stderr
    result = run("tabulate", draft, "--model", "bundled", "--model", "baseline", "--json")
    rows = json.loads(result.stdout)["rows"]
    assert "left out" in result.stderr
    assert len({row["correct"] + row["missed"] for row in rows}) == 1


def test_python_refuses_nouns_for_a_model_of_verbs(draft, labeler):
    sentences = load_corpus(draft, pos="all")
    for predicates in ("gold", "predicted"):
        with pytest.raises(InputError, match="knows only pos verb"):
            evaluate(labeler.model, sentences, predicates=predicates)
    with pytest.raises(InputError, match="only 2005's verbs"):
        evaluate_baseline(sentences)


def test_a_file_that_does_not_mark_its_nouns_is_still_seen_to_have_them(tmp_path):
    (tmp_path / "mine.bio").write_text(
        "1 The invasion failed . ||| O B-V O O\n2 The invasion failed . ||| B-A1 I-A1 B-V O\n"
    )
    (sentence,) = load_corpus(tmp_path / "mine.bio", pos=None)
    assert [frame.predicate.pos for frame in sentence.frames] == ["noun", "verb"]


def test_a_stray_noun_does_not_change_the_model_for_a_corpus_of_verbs(tmp_path, caplog):
    lines = [f"1 {number} fell . ||| B-A1 B-V O\n" for number in range(200)]
    (tmp_path / "mine.bio").write_text("".join(lines) + "1 The invasion . ||| O B-V O\n")
    sentences = load_corpus(tmp_path / "mine.bio", pos=None)
    assert {frame.predicate.pos for sentence in sentences for frame in sentence.frames} == {"verb"}
    assert "1 of 201 propositions" in caplog.text


@pytest.mark.parametrize("pos", [[], ["--pos", "verb"], ["--pos", "noun"]])
def test_adapting_does_not_teach_that_a_noun_is_a_verb(run, draft, tmp_path, pos):
    run("train", "--from", "bundled", "--data", draft, *pos, "-o", tmp_path / "mine.zip")
    (sentence,) = conll05.load(model=tmp_path / "mine.zip", properties=False)(TEXT.splitlines()[0])
    assert [frame.predicate.lemma for frame in sentence.frames] == ["cause"]
    assert RoleModel.load(tmp_path / "mine.zip").recipe.pos == ("verb" if "verb" in pos else "all")


def test_a_recipe_takes_the_predicates_of_its_files_or_data_for_its_pos(draft):
    simple = load_recipe("simple")
    assert with_data(simple, []) == simple
    assert with_data(simple, [str(draft)]).pos == "all"
    assert with_data(simple, [str(draft)], scheme="2005").pos == "verb"
    assert [source.set for source in with_data(simple, [], "noun").data] == ["ewt-train"]


def test_pooling_trusts_the_parse_that_tags_a_noun_as_a_noun():
    trees = ["(S (NP (NNS Prices)) (VP (VBP rise)))", "(NP (NNS Prices) (NN rise))"]
    parsed = ParsedSentence([WeightedTree(0.5, read_tree(tree)) for tree in trees], predicates={1: "-n"})
    ((decision,),) = RoleModel.load(scheme="propbank").decide([parsed])
    as_verb, as_noun = (vote.weight for vote in decision.votes)
    assert as_noun > as_verb
