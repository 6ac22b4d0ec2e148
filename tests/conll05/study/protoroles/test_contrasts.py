import re

import pytest

from conll05._support.errors import InputError
from conll05.models.protoroles.minimal_pairs import SAME, load_minimal_pairs
from conll05.study.protoroles.contrasts import contrast_tables
from conll05.training.protoroles.intent_words import SEEDS


def test_each_kind_of_contrast_moves_its_properties(labeler):
    (table,) = contrast_tables(labeler, load_minimal_pairs("dev"))
    for kind, name, pairs, right, first, second in table.rows:
        assert abs(first - second) < 0.15 if kind == SAME else first - second > 0.1, (kind, name)
        assert kind != "intent" or right >= 0.9 * pairs


@pytest.mark.parametrize("name", ["dev", "test"])
def test_the_adverbs_that_are_checked_on_were_never_learned_from(name):
    def adverbs(pairs):
        return {word for pair in pairs if pair.kind == "intent" for word in re.findall(r"\w+ly\b", pair.lacking.text)}

    seeds = {seed.partition(".")[0] for listed in SEEDS.values() for seed in listed.split()}
    assert adverbs(load_minimal_pairs(name)).isdisjoint(seeds | adverbs(load_minimal_pairs("train")))


def test_a_users_pairs_are_read_and_a_bad_line_is_named(tmp_path):
    path = tmp_path / "pairs.txt"
    path.write_text("== negation: volition\n[The old cook] {*left*|didn't *leave*}.\n")
    (pair,) = load_minimal_pairs(path)
    assert (pair.lacking.text, pair.lacking.argument.verb) == ("The old cook didn't leave.", 5)
    assert pair.having.argument.spans == ((0, 3),)
    path.write_text("== negation: volition\nShe {left|stayed}.\n")
    with pytest.raises(InputError, match="not a minimal pair") as caught:
        load_minimal_pairs(path)
    assert caught.value.line == 2
