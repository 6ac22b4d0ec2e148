"""Each atom of the pronoun model says where it comes from, and gives the value that its example shows."""

import ast
import re

import pytest

from conll05.events.referents.atoms import PRONOUN_ATOMS, PRONOUN_GROUPS
from conll05.events.referents.discourse import Discourse
from conll05.events.referents.templates import PRONOUN_TEMPLATES
from conll05.features.templates import groups_of
from conll05.text.documents import sentences_in


def marked_pair(example, labeler):
    """Return the pair of an example's starred pronoun and its bracketed candidate."""

    def plain(text):
        return re.sub(r"[][*]", "", text)

    pronoun, candidate = (len(plain(example.partition(mark)[0])) for mark in "*[")
    mentions = [draft.clues.mentions for draft in labeler.draft(sentences_in(plain(example)))]
    (pair,) = [
        pair
        for reading in Discourse(labeler.pronouns).readings(mentions)
        for ranking in reading.rankings
        for pair in ranking.pairs[1:]
        if (pair.target.mention.characters[0], pair.phrase.mention.characters[0]) == (pronoun, candidate)
    ]
    return pair


@pytest.mark.parametrize("name", PRONOUN_ATOMS)
def test_an_atom_gives_its_examples_value(name, labeler):
    atom = PRONOUN_ATOMS[name]
    assert "Source: " in atom.function.__doc__
    example, value = re.search(r"Example: .(.+). gives (.+)\.", atom.function.__doc__).groups()
    pair = marked_pair(example, labeler)
    assert atom.function(pair if atom.scope == "candidate" else getattr(pair, atom.scope)) == ast.literal_eval(value)


def test_the_templates_use_every_atom_and_every_group():
    assert {name for template in PRONOUN_TEMPLATES for name in template} == set(PRONOUN_ATOMS)
    assert set().union(*(groups_of(template, PRONOUN_ATOMS) for template in PRONOUN_TEMPLATES)) == set(PRONOUN_GROUPS)
    assert len(set(map(frozenset, PRONOUN_TEMPLATES))) == len(PRONOUN_TEMPLATES)


def test_the_bundled_model_has_these_templates(labeler):
    assert labeler.pronouns.index.templates == PRONOUN_TEMPLATES
