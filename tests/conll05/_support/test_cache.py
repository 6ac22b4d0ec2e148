import importlib
import os
import sys

import numba
import numpy as np
import pytest

import conll05
from conll05._support import archive, cache
from conll05.models.role_model import RoleModel
from conll05.parsers.builtin.parser import BUNDLED_PARSER, BuiltinParser
from conll05.study.everyday import load_cases

DAMAGES = [
    lambda data: b"",
    lambda data: data[:-20],
    lambda data: data[:100] + bytes(2000) + data[2100:],
    lambda data: data[:-100] + bytes(50) + data[-50:],
]


@pytest.fixture
def entries(tmp_path, monkeypatch):
    monkeypatch.setenv("CONLL05_HOME", str(tmp_path / "home"))
    return lambda: sorted((tmp_path / "home" / "compiled").iterdir(), key=os.path.getmtime)


@pytest.fixture
def model(tmp_path, entries):
    """A file, a way to open it, and what it held each time that it was really read."""
    file, reads = tmp_path / "model.zip", []
    file.write_bytes(b"first")

    def read(path):
        reads.append(path.read_bytes())
        return {"name": reads[-1], "weights": np.arange(1000)}

    read.__module__ = cache.__name__
    return file, lambda: cache.unpacked(file, read), reads


def test_a_model_is_unpacked_once_for_each_content(model):
    file, open_it, reads = model
    open_it()["weights"][:] = 0  # a process's changes are its own
    assert open_it()["weights"].sum() == 499_500
    for content in (b"second", b"first", b"second"):  # as two installations would, in turn
        file.write_bytes(content)
        assert open_it()["name"] == content
    assert reads == [b"first", b"second"]


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_model_is_unpacked_again(model, entries, damage):
    _, open_it, reads = model
    open_it()
    (entry,) = entries()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [open_it()["weights"].sum() for _ in range(2)] == [499_500] * 2 and len(reads) == 2


def test_a_model_opens_where_nothing_can_be_written(model, tmp_path):
    _, open_it, _ = model
    (tmp_path / "home").write_text("in the way")
    assert open_it()["name"] == b"first"


def test_the_least_recently_used_entries_make_room(model, entries, monkeypatch):
    file, open_it, _ = model
    monkeypatch.setattr(cache, "MOST_BYTES", 20_000)
    for number in range(6):
        file.write_bytes(bytes([number]))
        open_it()
    assert len(entries()) == 3


@pytest.fixture
def fresh_kernel(tmp_path, monkeypatch, entries):
    """Compiles or loads a kernel as a new process would. Its step is in another module."""
    monkeypatch.setattr(conll05, "__path__", [*conll05.__path__, str(tmp_path)])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    imports = "from conll05._support.compiling import compiled, step\n"
    (tmp_path / "a_kernel.py").write_text(f"{imports}from conll05.a_step import f\ng = compiled(lambda x: f(x))\n")

    def make(factor):
        (tmp_path / "a_step.py").write_text(f"{imports}f = step(lambda x: {factor} * x)\n")
        cache.code_digest.cache_clear(), cache._source_and_imports.cache_clear()
        kernel = importlib.import_module("conll05.a_kernel").g
        result = kernel(1)
        del sys.modules["conll05.a_kernel"], sys.modules["conll05.a_step"]
        return result, "loaded" if kernel.stats.cache_hits else "compiled"

    return make


def test_a_kernel_is_compiled_again_when_a_step_changes_or_its_entry_is_damaged(fresh_kernel, entries):
    settings = dict(vars(numba.config))
    assert [fresh_kernel(2), fresh_kernel(2), fresh_kernel(3)] == [(2, "compiled"), (2, "loaded"), (3, "compiled")]
    entry = entries()[-1]
    entry.write_bytes(DAMAGES[2](entry.read_bytes()))
    assert [fresh_kernel(3), fresh_kernel(3)] == [(3, "compiled"), (3, "loaded")]
    assert vars(numba.config) == settings


def test_the_unpacked_models_agree_with_their_files(labeler, monkeypatch):
    texts = [case.text for case in load_cases("dev")[::5]]
    monkeypatch.setattr("conll05.models.role_model.unpacked", lambda path, read: read(path))
    from_file = RoleModel.load(archive.BUNDLED_MODELS["2005"])
    labelled = list(labeler.pipe(texts))
    assert labelled == list(conll05.load(from_file).pipe(texts))
    assert labeler.model.lexicon.rolesets == from_file.lexicon.rolesets

    # The second parser adds each weight by itself, and never a whole row.
    monkeypatch.setattr("conll05.parsers.builtin.weights.LONG_RUN", 1000)
    words = [sentence.tokens for sentences in labelled for sentence in sentences]
    parsers = BuiltinParser.load(), BuiltinParser._read(BUNDLED_PARSER)
    parses = [[(score, str(tree)) for ((score, tree),) in parser.parse(words)] for parser in parsers]
    assert parses[0] == parses[1]
