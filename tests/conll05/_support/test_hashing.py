"""The compiled tables stand in for dictionaries, and must give what those give."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from conll05._support.hashing import SLOTS, build_table, empty_table, fill_table, look_up_all, replace_by_values

KEYS = st.integers(0, 2**55) | st.integers(0, 40)


def integers(values):
    return np.array(list(values), np.int64)


@given(st.lists(KEYS, unique=True, max_size=200), st.lists(KEYS | st.just(-1)))
def test_a_table_gives_each_keys_position(keys, others):
    expected = [keys.index(key) if key in keys else -1 for key in keys + others]
    assert look_up_all(build_table(integers(keys)), integers(keys + others)).tolist() == expected


def test_full_buckets_spill_over_the_end_and_a_later_value_replaces_an_earlier():
    keys, table = np.arange(3 * SLOTS - 1), empty_table(3, largest_value=2**35 - 1)
    fill_table(table, keys, keys)
    fill_table(table, keys, 2**35 - 1 - keys)
    asked = np.arange(100)
    replace_by_values(table, asked)
    assert asked.tolist() == [2**35 - 1 - key if key in keys else -1 for key in range(100)]


def test_keys_that_differ_only_in_the_bits_that_a_slot_drops_are_told_apart():
    keys = (np.arange(2**10)[:, None] << 46 | np.arange(2**9)).ravel()
    known = keys[::2].copy() ^ (np.arange(len(keys) // 2) >> 8 & 1)
    table = build_table(known)
    assert (look_up_all(table, known) == np.arange(len(known))).all()
    assert (look_up_all(table, known ^ 1) == -1).all()
