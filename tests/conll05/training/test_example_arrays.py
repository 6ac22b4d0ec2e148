"""A large corpus is read by the stand-ins, and gives the examples that the definitions give."""

from dataclasses import replace

import pytest

from conll05.features.atoms import ATOMS, phrase
from conll05.features.lexicon import bundled_lexicon
from conll05.features.pruning import repaired
from conll05.features.selection import FeatureSet
from conll05.recipes import Member, Recipe, Source
from conll05.training import examples
from conll05.training.data import load_training_sets
from conll05.training.labeler import templates_for


@pytest.fixture
def both_ways(monkeypatch):
    def extracted(recipe, many_sentences):
        monkeypatch.setattr(examples, "_MANY_SENTENCES", many_sentences)
        features, data = FeatureSet(), load_training_sets(recipe)
        names = templates_for(recipe, Member(), features).atom_names()
        found = examples.extract_examples(data, Member(), bundled_lexicon(), features, names)
        table = replace(found.candidates, verb_of_row=found.candidates.verb_of_row.tolist(), encoded=None)
        values = found.vocabulary.to_json()["vocabulary"]
        return values, found.candidates.encoded.first.tolist(), table, found.labels, found.verbs

    return lambda *sources: [extracted(Recipe(data=sources), many) for many in (0, 10**9)]


def test_on_real_corpora(mirror, both_ways, caplog):
    sources = Source("wsj02", "charniak", 0.2), Source("wsj15", "collins", 0.15), Source("ewt-dev", "gold", 0.2)
    by_arrays, as_defined = both_ways(*sources, Source("framenet", "builtin", 0.003))
    assert by_arrays == as_defined and "stand-in" not in caplog.text


def test_an_edited_pruner_is_obeyed(offline, tiny, both_ways, monkeypatch, caplog):
    monkeypatch.setattr(repaired, "NEVER_ARGUMENTS", {"NP"})
    by_arrays, as_defined = both_ways(Source(str(tiny.train), share=0.2))
    assert by_arrays == as_defined and caplog.text.count("stand-in") == 1


def test_so_is_an_edit_that_changes_one_value_of_an_atom(offline, tiny, both_ways, monkeypatch, caplog):
    def first_tag(found):
        return found.parse.tags[found.start].replace("MD", "modal")

    monkeypatch.setattr(phrase, "first_tag", first_tag)
    monkeypatch.setitem(ATOMS, "first_tag", ATOMS["first_tag"]._replace(function=first_tag))
    by_arrays, as_defined = both_ways(Source(str(tiny.train)))
    assert "modal" in by_arrays[0]["first_tag"]
    assert by_arrays == as_defined and caplog.text.count("stand-in") == 1
