import numpy as np

from conll05.models.left_to_right import best_taggings

TAGS = ["O", "B-A0", "I-A0"]
# The likelier first tag leads nowhere in particular, and the other to a sure second tag.
AFTER = {(): [0.25, 0.2, 0.55], ("O",): [0.5, 0.4, 0.1], ("B-A0",): [0.02, 0.0, 0.98]}


def tags(units, touches_last, width):
    found = best_taggings(lambda _, pasts: np.array([AFTER[past] for past in pasts]), units, TAGS, touches_last, width)
    return [tagging.tags for tagging in found]


def test_a_beam_undoes_a_greedy_first_step_and_neither_starts_inside():
    units, touches_last = [range(2), range(2, 2), range(2, 3)], [False, True, True]
    assert tags(units, touches_last, width=1) == [("O", "O"), (), ("O",)]
    assert tags(units, touches_last, width=2) == [("B-A0", "I-A0"), (), ("O",)]


def test_an_argument_does_not_run_across_the_verb():
    assert tags([range(2)], [False, False], width=2) == [("O", "O")]
