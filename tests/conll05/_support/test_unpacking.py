import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import conll05
from conll05._support import archive, unpacking
from conll05._support.memo import Memo
from conll05._support.packed import PackedTable, deferred
from conll05.models.role_model import RoleModel
from conll05.parsers.builtin.parser import BUNDLED_PARSER, BuiltinParser
from conll05.study.everyday import load_cases

keys = st.none() | st.integers(0, 5) | st.text("ab↑\ud800", max_size=3)


@given(st.dictionaries(keys, st.integers(0, 9) | st.dictionaries(st.text(max_size=2), st.floats(0, 1))), st.lists(keys))
def test_a_packed_table_is_its_dictionary(table, asked):
    packed = pickle.loads(pickle.dumps(PackedTable.of(table)))
    assert list(packed.items()) == list(table.items())
    assert [(key in packed, packed.get(key, [])) for key in asked] == [
        (key in table, table.get(key, [])) for key in asked
    ]
    assert list(pickle.loads(pickle.dumps(deferred(table))).items()) == list(table.items())


def test_a_memo_stays_small():
    memo = Memo(str, size=3)
    assert [memo[number] for number in range(10)] == list("0123456789") and len(memo) <= 3


@pytest.fixture
def model(tmp_path):
    """A bundled file, a way to open it, and a count of the times that it was really read."""
    file, loads = tmp_path / "model.zip", []
    file.write_bytes(b"first")

    def load():
        loads.append(file.read_bytes())
        return {"name": loads[-1], "weights": np.arange(1000)}

    return file, lambda: unpacking.unpacked(file, load), loads


def test_a_model_is_unpacked_once_and_again_when_it_changes(model):
    file, open_it, loads = model
    open_it()["weights"][:] = 0  # a process's changes are its own
    assert open_it()["weights"].sum() == 499_500 and loads == [b"first"]
    file.write_bytes(b"second")
    assert open_it()["name"] == b"second" and len(list(file.parent.glob("__pycache__/*"))) == 1


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-20], lambda data: data.replace(b"first", b"worst")]
)
def test_a_damaged_unpacked_file_is_made_again(model, damage):
    file, open_it, loads = model
    open_it()
    (path,) = file.parent.glob("__pycache__/*")
    path.write_bytes(damage(path.read_bytes()))
    assert [open_it()["name"], open_it()["name"]] == loads == [b"first", b"first"]


def test_a_model_opens_where_nothing_can_be_written(model):
    file, open_it, _ = model
    (file.parent / "__pycache__").write_text("in the way")
    assert open_it()["name"] == b"first"


def test_the_unpacked_models_agree_with_their_files(labeler):
    texts = [case.text for case in load_cases("dev")[::5]]
    from_file = RoleModel.load(archive.BUNDLED_MODEL)
    labelled = list(labeler.pipe(texts))
    assert labelled == list(conll05.load(from_file).pipe(texts))
    assert labeler.model.lexicon.rolesets == from_file.lexicon.rolesets

    # The second parser adds each weight by itself, and never a whole row.
    words = [sentence.tokens for sentences in labelled for sentence in sentences]
    parses = [[(score, str(tree)) for ((score, tree),) in parser.parse(words)] for parser in _parsers()]
    assert parses[0] == parses[1]


def _parsers():
    yield BuiltinParser.load()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("conll05.parsers.builtin.weights.LONG_RUN", 1000)
        yield BuiltinParser.load(BUNDLED_PARSER)
