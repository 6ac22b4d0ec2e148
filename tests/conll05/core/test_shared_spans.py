import json

import numpy as np

from conll05.core.frames import join_pieces


def test_one_callers_numpy_integers_do_not_reach_the_next_caller():
    join_pieces([(np.int64(9001), np.int64(9002), "A0")])
    assert json.dumps(join_pieces([(9001, 9002, "A1")])) == '[["A1", [[9001, 9002]]]]'
