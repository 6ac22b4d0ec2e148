import pickle

from hypothesis import example, given
from hypothesis import strategies as st

from conll05._support.memo import Memo
from conll05._support.packed import NumberTable, PackedTable, numbers_of

STRINGS = st.none() | st.text("ab\0é↑\ud800", max_size=4) | st.text(max_size=30)
KEYS = STRINGS | st.integers(0, 5)


@given(st.dictionaries(KEYS, st.integers(0, 9) | st.dictionaries(st.text(max_size=2), st.floats(0, 1))), st.lists(KEYS))
def test_a_packed_table_is_its_dictionary(table, asked):
    packed = pickle.loads(pickle.dumps(PackedTable.of(table)))
    assert list(packed.items()) == list(table.items())
    assert [(key in packed, packed.get(key, [])) for key in asked] == [
        (key in table, table.get(key, [])) for key in asked
    ]


@given(st.dictionaries(STRINGS, st.integers(1, 9)), st.lists(STRINGS))
@example({"a": 1, "b": 2, "": 3, None: 4}, ["a\0b", "\0"])
def test_a_table_of_numbers_is_its_dictionary(table, others):
    packed, asked = pickle.loads(pickle.dumps(NumberTable(table))), [*table, *others]
    assert list(packed.items()) == list(table.items())
    assert numbers_of(packed, asked, int).tolist() == [table.get(key, 0) for key in asked]


def test_a_memo_stays_small():
    memo = Memo(str, size=3)
    assert [memo[number] for number in range(10)] == list("0123456789") and len(memo) <= 3
