import numba
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from conll05.parsers.builtin.weights import ANY_SHIFT, pack, runs_and_rows, sum_weights

ACTIONS = 12
WEIGHTS = st.integers(-5, 5) | st.sampled_from([-127, 127]) | st.sampled_from([-129, -128, 128, 30_000])
SMALL = st.sampled_from([-127, 1, 127])
ACTION = st.sampled_from([*range(ACTIONS), ANY_SHIFT])
FEATURE = st.dictionaries(ACTION, WEIGHTS) | st.dictionaries(ACTION, SMALL, min_size=10)


@numba.njit  # Python cannot call a kernel's step
def kernel(runs, entries, rows, of_rows, scores):
    sum_weights(runs, entries, rows, of_rows, scores)


@given(st.lists(FEATURE, min_size=1, max_size=8))
def test_rows_and_entries_sum_to_the_features_weights_however_large(features):
    counts = np.array([len(weights) for weights in features])
    entries = np.array([pack(weight, action) for weights in features for action, weight in weights.items()], np.int32)
    runs, rows = runs_and_rows(counts, entries, ACTIONS)
    scores = np.empty(ANY_SHIFT + 1, np.int32)
    kernel(runs, entries, rows, np.empty(ANY_SHIFT + 1, np.int16), scores)
    for action in (*range(ACTIONS), ANY_SHIFT):
        assert scores[action] == sum(weights.get(action, 0) for weights in features)
