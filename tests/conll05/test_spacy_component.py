import pickle
import shutil
import subprocess
import sys

import pytest

import conll05
from conll05._support.archive import BUNDLED

spacy = pytest.importorskip("spacy", reason="the spacy extra is not installed")
TEXT = "The  cook opened\nthe two-ton door. It fell."


def texts(doc):
    return [[doc[slice(*argument.spans[0])].text for argument in frame.arguments] for frame in doc._.frames]


@pytest.mark.parametrize("pipes", [["sentencizer", "conll05"], ["conll05"]])
def test_frames_count_in_spacys_tokens_and_survive_storage_and_workers(pipes):
    nlp = spacy.blank("en")
    for name in pipes:
        nlp.add_pipe(name)
    doc = nlp(TEXT)
    assert [token.text for token in doc] == [token.text for token in nlp.make_doc(TEXT)]
    assert texts(doc) == [["The  cook", "the two-ton door"], ["It"]] and len(doc[-3:]._.frames) == 1
    stored = spacy.tokens.DocBin(store_user_data=True, docs=[doc]).to_bytes()
    (restored,) = spacy.tokens.DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab)
    assert restored._.frames == doc._.frames
    assert [other._.frames for other in nlp.pipe([TEXT, "", TEXT], n_process=2)] == [doc._.frames, [], doc._.frames]


def test_spacy_starts_without_our_heavy_modules():
    code = (
        "import sys, spacy; spacy.blank('en'); print('conll05.spacy_component' in sys.modules, 'numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "True False\n"


def test_frames_survive_cutting_joining_and_a_second_component():
    nlp = spacy.blank("en")
    nlp.add_pipe("conll05")
    nlp.add_pipe("conll05", name="again")
    doc = nlp(TEXT)
    last = doc[-3:].as_doc(copy_user_data=True)
    assert texts(last) == [["It"]] and last._.frames[0].predicate.index == 1
    assert texts(doc[3:-3].as_doc(copy_user_data=True)) == [["the two-ton door"]]
    assert texts(doc[-3:].as_doc()) == [] and texts(nlp(doc[-3:].as_doc())) == [["It"]]
    assert texts(spacy.tokens.Doc.from_docs([nlp("She left."), doc])) == [["She"], *texts(doc)]


def test_a_pipeline_and_its_docs_can_be_saved(tmp_path, labeler):
    shutil.copy(BUNDLED / "spr2.zip", tmp_path / "own.zip")
    nlp = spacy.blank("en")
    nlp.add_pipe("conll05", config={"properties": str(tmp_path / "own.zip")})
    doc = nlp(TEXT)
    assert pickle.loads(pickle.dumps(doc))._.frames == doc._.frames
    assert pickle.loads(pickle.dumps(nlp)).from_bytes(nlp.to_bytes())(TEXT)._.frames == doc._.frames
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "own.zip").unlink()
    assert spacy.load(tmp_path / "saved")(TEXT)._.frames == doc._.frames
    released = nlp.make_doc("She left.")
    released.user_data["conll05"] = conll05.to_json(labeler("She left.")[0])["frames"]
    assert texts(released) == [["She"]] and texts(released[1:].as_doc(copy_user_data=True)) == []


def summary(frames):
    return [(frame.predicate.roleset, [one.text for one in frame.arguments], frame.event()) for frame in frames]


@pytest.mark.parametrize("pipes", [["sentencizer", "conll05"], ["conll05"]])
@pytest.mark.parametrize(
    "text",
    [
        "The tenant must not:\n- keep a dog\n- sublet the flat",
        "The council has not ap-\nproved the **new** plan[1]. It ﬁred the vice-president 😀.",
        "Voters re-elected her. We didnt see it.",
    ],
)
def test_a_doc_gets_the_frames_and_events_that_its_text_would(labeler, pipes, text):
    nlp = spacy.blank("en")
    for name in pipes:
        nlp.add_pipe(name)
    doc = nlp(text)
    assert summary(doc._.frames) == summary(frame for sentence in labeler(text) for frame in sentence.frames)
    assert [frame for token in doc for frame in doc[token.i : token.i + 1]._.frames] == doc._.frames


def test_an_earlier_components_sentences_are_kept():
    nlp = spacy.blank("en")
    words = ["she", "left", "he", "stayed"]
    doc = spacy.tokens.Doc(nlp.vocab, words=words, sent_starts=[True, False, True, False])
    assert texts(nlp.add_pipe("conll05")(doc)) == [["she"], ["he"]]


def test_a_span_reads_only_its_own_frames():
    nlp = spacy.blank("en")
    nlp.add_pipe("conll05")
    doc = nlp("She left. He stayed.")
    doc.user_data[min(doc.user_data, key=lambda key: key[2])] = "unreadable"
    assert [frame.predicate.lemma for frame in doc[3:]._.frames] == ["stay"]


STORY = "Helen Marsh opened the two-ton door. She thanked the driver."


def links(doc):
    return [(doc[link.index].text, link.name, doc.text[link.start : link.end]) for link in doc._.pronouns]


def test_pronouns_count_in_the_doc_and_survive_storage_cutting_and_joining():
    nlp = spacy.blank("en")
    nlp.add_pipe("conll05")
    doc, other = nlp.pipe([STORY, "She left."])
    assert links(doc) == [("She", "Helen Marsh", "Helen Marsh")] and links(other) == []
    assert doc._.frames[1].agent_referent == "Helen Marsh"
    stored = spacy.tokens.DocBin(store_user_data=True, docs=[doc]).to_bytes()
    (restored,) = spacy.tokens.DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab)
    assert (restored._.pronouns, restored._.frames) == (doc._.pronouns, doc._.frames)
    assert doc[-5:]._.pronouns == doc._.pronouns and doc[:-5]._.pronouns == []
    assert links(doc[-5:].as_doc(copy_user_data=True)) == []
    assert links(spacy.tokens.Doc.from_docs([other, doc])) == links(doc)


def test_the_config_turns_referents_off():
    nlp = spacy.blank("en")
    nlp.add_pipe("conll05")
    nlp.add_pipe("conll05", name="without", config={"referents": False})
    doc = nlp(STORY)
    assert doc._.pronouns == [] and doc._.frames[1].agent_referent == "she"
