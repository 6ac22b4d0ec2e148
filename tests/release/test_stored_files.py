import json
import shutil
from pathlib import Path

import pytest

import conll05
from conll05.core.frames import EVENT_FIELDS
from conll05.core.tree import read_tree
from conll05.corpora import load_corpus
from conll05.migrations import open_model
from conll05.parsers import get_parser
from conll05.recipes import Member, Recipe

LABELLED = json.loads((Path(__file__).parent / "labelled.json").read_text())
STORED = Path(__file__).parent / "stored"
LABELLED_BY_RELEASES = {
    f"{path.parent.name}/{name}": records
    for path in sorted(STORED.glob("*/labelled.json"))
    for name, records in json.loads(path.read_text()).items()
}


def keys_of(old, new):
    """The new record, without the keys that have been added since the old one was written."""
    if isinstance(old, dict):
        return {key: keys_of(old[key], new[key]) for key in old}
    return [keys_of(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


def without_events(record):
    """The event's fields come from today's rules and bundled weights, and not from a model that a user stored."""
    frames = [{key: value for key, value in frame.items() if key not in EVENT_FIELDS} for frame in record["frames"]]
    return record | {"frames": frames}


@pytest.mark.parametrize("name", LABELLED)
def test_role_and_proto_role_models_give_what_they_gave(name, stored):
    labeler = conll05.load(
        stored / name, properties=stored / "properties-v1.zip", features=[stored / "own_features.py"]
    )
    for record in LABELLED[name]:
        (labelled,) = map(conll05.to_json, labeler(read_tree(record["tree"])))
        assert keys_of(record, json.loads(json.dumps(labelled))) == record
        assert conll05.from_json(record).frames[0].arguments[0].verbnet_role is None
        assert conll05.from_json(record).frames[0].happened is None


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("name", LABELLED_BY_RELEASES)
def test_each_releases_models_give_what_they_gave(name, saved_again, tmp_path):
    features = [STORED / "84ebc7e" / "own_features.py"]
    labeler = conll05.load(STORED / name, properties=STORED / "84ebc7e" / "properties.zip", features=features)
    if saved_again:
        labeler.model.save(tmp_path / "roles.zip")
        labeler.properties.save(tmp_path / "properties.zip")
        labeler = conll05.load(tmp_path / "roles.zip", properties=tmp_path / "properties.zip", features=features)
    for record in map(without_events, LABELLED_BY_RELEASES[name]):
        (labelled,) = map(conll05.to_json, labeler(read_tree(record["tree"])))
        assert keys_of(record, json.loads(json.dumps(labelled))) == record


@pytest.mark.parametrize("name", LABELLED_BY_RELEASES)
def test_each_releases_json_opens_whole(name):
    for record in LABELLED_BY_RELEASES[name]:
        assert keys_of(record, json.loads(json.dumps(conll05.to_json(conll05.from_json(record))))) == record


@pytest.mark.parametrize(
    ("name", "blends"),
    [
        ("roles-v1.zip", True),
        ("84ebc7e/paths.zip", True),
        ("a4d064b/blended.zip", True),
        ("a4d064b/reranked.zip", False),
    ],
)
def test_a_model_blends_as_it_did_whatever_the_default(name, blends):
    with open_model(STORED / name, "roles") as content:
        assert [member.blend for member in Recipe.from_json(content["recipe"]).members] == [blends]
    assert not Member().blend


def test_a_parser_model_opens(stored):
    ((_, tree),) = get_parser(f"builtin:{stored / 'parser-v1.zip'}").parse([["It", "fell"]])[0]
    assert tree.words() == ["It", "fell"]


def test_a_prepared_corpus_opens(stored, tmp_path, monkeypatch):
    monkeypatch.setenv("CONLL05_HOME", str(tmp_path))
    (tmp_path / "corpora-v1").mkdir()
    shutil.copy(stored / "corpus-v1.jsonl.gz", tmp_path / "corpora-v1" / "dev00.jsonl.gz")
    assert load_corpus("dev00")[0].frames[0].pieces()[:2] == [(0, 2, "A0"), (2, 3, "V")]


def test_a_studys_result_opens(stored, run, own_corpus, tiny, tmp_path, monkeypatch):
    monkeypatch.setattr("conll05.study.ablation._path", lambda *_: stored / "study-v1.json")
    (tmp_path / "own.toml").write_text(f"data = ['{tiny.train}']")
    result = run("ablate", "--recipe", tmp_path / "own.toml", "--on", own_corpus, "--without", "path", "--json")
    assert "2 of 2 runs are kept" in result.stderr and json.loads(result.stdout)["full_f1"] == 100


def test_a_neural_model_opens(stored):
    pytest.importorskip("transformers", reason="the neural extra is not installed")
    from conll05.core.sentences import AnnotatedSentence
    from conll05.models.protoroles.data import Pair
    from conll05.models.protoroles.neural.system import NeuralSystem

    sentence = AnnotatedSentence("0", ("the", "cook", "has", "opened", "the", "box", "."), ())
    pairs = [Pair(sentence, 3, (span,), span[1] - 1, {}) for span in ((0, 2), (4, 6))]
    probabilities = NeuralSystem.load(stored / "neural-v1").given(pairs, "spans")
    assert probabilities.ravel() == pytest.approx([0.9947, 0.0044, 0.0043, 0.9963], abs=1e-3)
