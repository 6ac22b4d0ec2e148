import dataclasses
import gc
import json
import multiprocessing
import pickle
import subprocess
import sys
from pathlib import Path

import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st

import conll05
from conll05.core.roles import CORE
from conll05.core.tree import Tree, read_tree
from conll05.pipeline import Labeler
from conll05.text.language import is_foreign


def roles(sentence):
    return [(f.predicate.lemma, {a.role: a.text for a in f.arguments}) for f in sentence.frames]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The girl kicked a ball.", [("kick", {"A0": "The girl", "A1": "a ball"})]),
        ("The tea is hot.", [("be", {"A1": "The tea", "A2": "hot"})]),
        ("The judge has read the letter.", [("read", {"A0": "The judge", "A1": "the letter"})]),
        ("Our neighbours have a boat.", [("have", {"A0": "Our neighbours", "A1": "a boat"})]),
        ("The car was stolen by a stranger.", [("steal", {"A1": "The car", "A0": "by a stranger"})]),
        ("We can’t  fix\nit.", [("fix", {"A0": "We", "AM-MOD": "ca", "AM-NEG": "n’t", "A1": "it"})]),
        ("Did the manager sign the form?", [("sign", {"A0": "the manager", "A1": "the form"})]),
        ("Lock the gate.", [("lock", {"A1": "the gate"})]),
        ("Warm wishes from Oslo!", []),
    ],
)
def test_frames_of_raw_text(labeler, text, expected):
    assert roles(labeler(text)[0]) == expected


def test_senses_descriptions_and_particles(labeler):
    (frame,) = labeler("She gave the books away.")[0].frames
    assert frame.predicate.lemma == "give"
    (frame,) = labeler("They turned the proposal down.")[0].frames
    assert (frame.predicate.roleset, frame.predicate.spans) == ("turn.05", ((1, 2), (4, 5)))
    assert labeler("They turned down the proposal.")[0].frames[0].predicate.spans == ((1, 3),)
    assert labeler("A girl threw it.")[0].frames[0].arguments[0].description == "thrower"


def test_only_numbered_arguments_have_properties(labeler):
    cook, plate, when = labeler("The cook broke the plate yesterday.")[0].frames[0].arguments
    assert len(cook.properties) == 14 and not when.properties
    assert cook.properties["sentient"] > 0.5 > plate.properties["sentient"]


def test_the_caller_may_name_the_predicates(labeler):
    text = "She wanted to leave. Time flies."
    assert [[f.predicate.lemma for f in s.frames] for s in labeler(text, predicates=["want", 6])] == [["want"], ["fly"]]
    with pytest.raises(conll05.InputError, match="'swim' is not"):
        labeler(text, predicates=["swim"])


def test_given_tokens_and_trees_are_kept(labeler):
    assert labeler(["New York", "doesn't", "sleep"])[0].tokens == ("New York", "doesn't", "sleep")
    tree = nltk.Tree.fromstring("(S (NP (NML (NN oil) (NN price)) (NNS cuts)) (VP (VBD failed)))")
    (sentence,) = labeler(tree)
    assert sentence.to_nltk() == tree and roles(sentence)[0][0] == "fail"


def test_pipe_is_lazy_and_agrees_with_calling(labeler):
    texts = ["It rained. We left.", "", "Ada sold it."]
    assert list(labeler.pipe(texts, batch_size=2)) == list(map(labeler, texts))
    assert next(labeler.pipe(iter(lambda: "It rained.", None)))[0].frames


def test_results_are_immutable_values(labeler):
    (sentence,) = labeler("Ada sold it.")
    assert {sentence} == {pickle.loads(pickle.dumps(sentence))}
    with pytest.raises(dataclasses.FrozenInstanceError):
        sentence.frames[0].arguments[0].role = "A1"
    with pytest.raises(TypeError):
        sentence.frames[0].arguments[0].properties["volition"] = 0
    assert [(row["role"], row["start"], row["end"]) for row in conll05.to_rows([sentence])] == [
        ("A0", 0, 3),
        ("A1", 9, 11),
    ]


WORDS = "the cook who was gave said to up and , `` '' ( ) . it not will by eating sold that rules"


@given(st.lists(st.one_of(st.sampled_from(WORDS.split()), st.text(min_size=1, max_size=3)), min_size=1, max_size=25))
def test_any_tokens_get_a_tree_and_frames_that_obey_the_constraints(labeler, tokens):
    (sentence,) = labeler(tokens)
    assert is_foreign(tokens) or len(read_tree(sentence.tree).leaves()) == len(tokens)
    for frame in sentence.frames:
        covered = [token for start, end, _ in frame.pieces() for token in range(start, end)]
        labels = [argument.role for argument in frame.arguments]
        core = [label for label in labels if label in CORE]
        assert len(covered) == len(set(covered)) and len(core) == len(set(core))
        assert all(label[2:] in labels for label in labels if label.startswith("R-"))
        assert set(core) <= labeler.model.lexicon.roles(frame.predicate.lemma)


def test_the_shared_cases(labeler, mirror):
    path = mirror.parent / "inputs" / "cases.jsonl"
    if not path.exists():
        pytest.skip("the raw-text cases are not beside the corpora")
    failed = []
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        found = [frame for sentence in labeler(case["text"]) for frame in roles(sentence)]
        has_all = all(
            any(v == f["lemma"] and f["roles"].items() <= r.items() for v, r in found) for f in case["frames"]
        )
        if not has_all or any(not case["frames"] or lemma in case.get("no_frame_for", []) for lemma, _ in found):
            failed.append(case["kind"])
    assert len(failed) <= 1, failed


def test_the_readme_shows_what_label_prints(run):
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    shown = readme.partition('$ conll05 label "The boy threw a rock."\n')[2].partition("```")[0].splitlines()
    printed = run("label", "The boy threw a rock.").stdout.strip().splitlines()
    for part, whole in zip(shown, printed, strict=True):
        assert whole.startswith(part.removesuffix("…"))


HOST = """
import gc, os, sys, threading
gc.set_threshold = gc.freeze = gc.disable = None  # so that calling one fails
environment = dict(os.environ)
import conll05
labeler = conll05.load()
threads = [threading.Thread(target=labeler, args=["It fell. " * 50]) for _ in range(3)]
[thread.start() for thread in threads], [thread.join() for thread in threads]
assert labeler("It fell.")[0].frames and dict(os.environ) == environment
assert None not in sys.modules.values() and "nltk" not in sys.modules
import numba.np.arraymath
assert numba.np.arraymath._HAVE_BLAS
"""


def test_labelling_leaves_its_host_alone():
    result = subprocess.run([sys.executable, "-c", HOST], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


CALLER = """
import gc, weakref
from conll05.inference.decoders.ilp import solve
from conll05.inference.problem import Option, Problem
def caller():
    large = set()
    assert solve(Problem(1, [Option(0, 1, "A0", 0.9)]))
    return weakref.ref(large)
reference = caller()
gc.collect()
assert reference() is None
"""


def test_the_first_call_of_the_solver_does_not_keep_its_callers_variables():
    result = subprocess.run([sys.executable, "-c", CALLER], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("sentences", [["It rained.", "We left."], ["Hello", "Did it fall?"], ["it fell", "we left"]])
def test_a_list_of_sentences_is_not_taken_for_tokens(labeler, sentences):
    with pytest.raises(conll05.InputError, match="labeler.pipe"):
        labeler(sentences)


def test_mistakes_in_python_name_their_remedy(labeler):
    assert len(labeler(["Acme Inc.", "left", "Washington D.C.", ". . ."])[0].tokens) == 4
    with pytest.raises(conll05.InputError, match="batch_size must be 1"):
        labeler.pipe(["It fell."], batch_size=0)
    with pytest.raises(conll05.InputError, match="values"):
        labeler.pipe({"a": "It fell."})
    with pytest.raises(FileNotFoundError, match="nope.zip: No such.*bundled") as caught:
        conll05.load("nope.zip")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(copy, conll05.InputError) and str(copy) == str(caught.value)
    assert labeler(["It", "ate", "a\\"])[0].to_nltk().leaves() == ["It", "ate", "a\\"]


def test_a_noun_is_no_predicate(labeler, run):
    with pytest.raises(conll05.InputError, match="'rock' is not a verb"):
        labeler("The boy threw a rock.", predicates=["rock"])
    assert [frame.predicate.index for frame in labeler("They book a book.", "book")[0].frames] == [1]
    assert labeler("The old man the boat.", predicates=2)[0].frames[0].predicate.lemma == "man"
    for name in ("rock", "swim"):
        assert "nowhere a verb" in run("label", "The boy threw a rock.", "--predicate", name, status=1).stderr
    assert "'swim'" in run("label", "It fell.", "--predicate", "Fall", "--predicate", "swim").stderr


def test_numbered_arguments_show_their_verbnet_roles(labeler, run):
    text = "The teacher gave Ada a pencil yesterday."
    (frame,) = labeler(text)[0].frames
    assert [argument.verbnet_role for argument in frame.arguments] == ["Agent", "Recipient", "Theme", None]
    for style in ("pretty", "jsonl", "csv", "html"):
        assert "Recipient" in run("label", text, "--format", style).stdout


def test_contractions_need_no_apostrophe(labeler):
    assert roles(labeler("we didnt see it")[0]) == [("see", {"A0": "we", "AM-NEG": "nt", "A1": "it"})]


def test_a_word_may_be_tagged_as_a_phrase(labeler):
    tree = nltk.Tree.fromstring("(S (NP (PRP He)) (VP (VBD left) (PP (IN in) (NP March))))")
    assert roles(labeler(tree)[0])[0][1]["A0"] == "He"


def test_labelling_leaves_no_trees_for_the_garbage_collector(labeler):
    def trees():
        return sum(type(thing) is Tree for thing in gc.get_objects())

    gc.collect()
    before = trees()
    assert labeler("The boy who threw a rock wanted to break it. Nobody saw him.")[0].frames
    assert all(sentence.frames for (sentence,) in labeler.pipe([nltk.Tree.fromstring("(S (VP (VB Go)))")] * 50))
    assert trees() == before


def test_a_sentence_that_memory_cannot_hold_fails_alone(labeler, monkeypatch):
    label_parsed = labeler.label_parsed

    def short_of_memory(sentences, parsed):
        if any("huge" in sentence.tokens for sentence in sentences):
            raise MemoryError
        return label_parsed(sentences, parsed)

    monkeypatch.setattr(labeler, "label_parsed", short_of_memory)
    first, second, third = labeler("It fell. The huge one rose. It broke.")
    assert first.frames and third.frames and "memory" in second.error


def test_each_item_of_a_list_and_each_whole_is_labelled_once(labeler, monkeypatch):
    parse, seen = labeler.parse, []

    def watched(sentences, named):
        seen.extend(" ".join(sentence.tokens) for sentence in sentences)
        return parse(sentences, named)

    monkeypatch.setattr(labeler, "parse", watched)
    _, *items = labeler("The tenant must not:\n- keep a dog\n- sublet the flat")
    assert len(seen) == len(set(seen)) == 5
    assert [(item.frames[0].agent, item.frames[0].negated) for item in items] == [("tenant", True)] * 2


def test_a_name_that_ends_like_a_weekday_can_lead_in_to_a_list(labeler):
    assert labeler("Holliday:\n- closed the library\n- opened a pool")[1].frames[0].agent == "Holliday"
    assert labeler("Monday:\n- closed the library\n- opened a pool")[1].frames[0].agent == ""


def test_a_labeler_can_be_sent_to_other_processes(labeler):
    texts = ["She did not pay.", "It fell."]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(labeler, texts) == list(labeler.pipe(texts))
    of_objects = Labeler(labeler.model, properties=labeler.properties)
    assert pickle.loads(pickle.dumps(of_objects))(texts[0]) == labeler(texts[0])


def test_numbered_alternatives_each_take_the_subject_and_the_modal(labeler):
    _, *items = labeler("The buyer shall either (a) accept the offer, or (b) reject it, or (c) name a price.")
    assert [(item.frames[0].agent, item.frames[0].status) for item in items] == [("buyer", "required")] * 3
