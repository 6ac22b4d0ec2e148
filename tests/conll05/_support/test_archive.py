import io
import json
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import conll05
from conll05._support import archive
from conll05.core.tree import read_tree
from conll05.linear import Linear

TREE = "(S (NP (DT The) (NN cook)) (VP (VBD opened) (NP (DT the) (NN door))))"


def rewritten(source, path, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return path


def test_the_wrong_file_gets_one_message(stored, run, tmp_path, monkeypatch):
    model = stored / "roles-v1.zip"
    (tmp_path / "cut.zip").write_bytes(model.read_bytes()[:999])
    later = rewritten(model, tmp_path / "later.zip", lambda _, data: data.replace(b'"format":1', b'"format":99'))
    for path, cause in (
        (tmp_path / "cut.zip", "damaged"),
        (later, "later release"),
        (stored / "parser-v1.zip", "a parser model"),
    ):
        error = run("label", "Go.", "--model", path, status=1).stderr
        assert path.name in error and cause in error
    monkeypatch.setattr(archive, "MAX_MODEL_BYTES", 1000)
    with pytest.raises(conll05.InputError, match="the limit"):
        conll05.load(rewritten(model, tmp_path / "unseen.zip", lambda name, data: data + b" " * (".json" in name)))


def test_a_pickle_is_never_opened(stored, tmp_path):
    stream = io.BytesIO()
    np.save(stream, np.array([print], object))
    path = rewritten(
        stored / "roles-v1.zip", tmp_path / "p.zip", lambda n, data: stream.getvalue() if n == "0.npy" else data
    )
    with pytest.raises(conll05.InputError, match="not plain numbers"):
        conll05.load(path)


def places(value, path=()):
    """The paths into a JSON document, with only the first few of each collection."""
    children = list(value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ())
    return [
        found
        for key, child in children[: 9 if isinstance(value, dict) else 1]
        for found in [(*path, key), *places(child, (*path, key))]
    ]


@pytest.mark.parametrize("name", ["roles", "properties"])
@given(st.data())
def test_a_changed_model_file_works_or_is_refused(stored, tmp_path_factory, name, data):
    files = {"roles": stored / "roles-v1.zip", "properties": stored / "properties-v1.zip"}
    victim = data.draw(st.sampled_from(["model.json"] * 8 + zipfile.ZipFile(files[name]).namelist()))

    def change(member, content):
        if member != victim:
            return content
        if member != "model.json":
            at = data.draw(st.integers(0, len(content) - 1))
            return content[:at] + data.draw(st.binary(max_size=2)) + content[at + 1 :]
        parent = document = json.loads(content)
        *path, last = data.draw(st.sampled_from(places(document)))
        for key in path:
            parent = parent[key]
        parent[last] = data.draw(st.sampled_from([None, -1, "x", [], {}, [[]], 1e99]))
        return json.dumps(document)

    files[name] = rewritten(files[name], tmp_path_factory.getbasetemp() / "changed.zip", change)
    try:
        labeler = conll05.load(files["roles"], properties=files["properties"])
    except conll05.InputError as error:
        assert "changed.zip" in str(error)
    else:
        assert labeler(read_tree(TREE))[0].frames


def test_the_bundled_weights_fit_their_allowance():
    sizes = [path.stat().st_size for path in archive.BUNDLED.iterdir()]
    assert max(sizes) <= 40e6 and sum(sizes) <= 70e6


def test_weights_of_another_precision_are_refused():
    arrays = Linear.from_dense(np.ones((2, 2)), np.zeros(2)).arrays()
    with pytest.raises(conll05.InputError, match="half precision"):
        Linear(**{**arrays, "weights": arrays["weights"].astype(np.float64)})
