"""A noun's event: each construction and each rule on bracketed trees, and then whole sentences."""

import re

import pytest

import conll05
from conll05.core.tree import read_tree
from conll05.events import noun_constructions, nouns
from conll05.events.noun_constructions import clause_after, phrase_of, place_of
from conll05.features.context import Parse
from conll05.features.lexicon import bundled_lexicon


def starred(brackets):
    index = next(leaf.start for leaf in read_tree(brackets).leaves() if leaf.word.startswith("*"))
    parse = Parse(read_tree(brackets.replace("*", "")), bundled_lexicon("propbank"))
    return parse.leaves[index], parse


def examples_of(function):
    examples = re.findall(r"Example: (.*?)\s+→ ([^\n]*)", function.__doc__, re.DOTALL)
    assert examples
    return [(*starred(brackets), expected) for brackets, expected in examples]


@pytest.mark.parametrize("construction", [*noun_constructions.CONSTRUCTIONS, clause_after])
def test_each_construction_places_its_examples(construction):
    for leaf, parse, expected in examples_of(construction):
        phrase = phrase_of(leaf)
        if construction is clause_after:
            place = clause_after(phrase, parse)
        else:
            place = place_of(phrase, parse)
            assert place == construction(phrase, phrase.parent, parse)
        assert f"{place.above.word}, {place.frame}" == expected


@pytest.mark.parametrize("rule", nouns.RULES)
def test_each_rule_is_the_first_to_decide_its_examples(rule):
    for leaf, parse, expected in examples_of(rule):
        noun = nouns.noun_at(leaf, parse)
        assert next(first for first in nouns.RULES if first(noun)) is rule
        verdict = rule(noun).verdict
        assert ", ".join(filter(None, [verdict.status, verdict.governor])) == expected


@pytest.fixture(scope="module")
def event_at():
    labeler = conll05.load(pos="all", properties=False)

    def find(marked):
        (sentence,) = labeler(marked.replace("*", ""))
        index = [start for start, _ in sentence.offsets].index(marked.index("*"))
        (frame,) = [frame for frame in sentence.frames if frame.predicate.index == index]
        return frame

    return find


@pytest.mark.parametrize(
    ("text", "status", "governor", "happened"),
    [
        ("The *invasion never happened.", "negated", "happen", False),
        ("The *invasion began in May.", "stated", "begin", True),
        ("The *election will take place in May.", "future", "take place", False),
        ("The planned *sale collapsed.", "ruled out", "collapse", False),
        ("They completed the proposed *sale.", "stated", "complete", True),
        ("The union called off the *strike.", "ruled out", "call off", False),
        ("The army failed to prevent the *attack.", "implied", "prevent", True),
        ("They hope to avoid a *strike.", "possible", "avoid", False),
        ("The court did not allow the *sale.", "forbidden", "allow", False),
        ("He led the unsuccessful *effort to buy it.", "implied", "", True),
        ("The board rejected the *offer.", "implied", "", True),
        ("The *sale failed to raise profits.", "implied", "", True),
        ("They will discuss last year's *invasion.", "implied", "", True),
        ("He will resign after the *election.", "future", "after", False),
        ("He resigned after the *election.", "implied", "after", True),
        ("In case of *attack, go home.", "condition", "case", False),
        ("There was no *investigation.", "negated", "", False),
        ("She did not take a *walk.", "negated", "take", False),
        ("She will be *proud of him.", "future", "", False),
        ("She was not *proud of him.", "negated", "", False),
        ("She will grow *angry.", "future", "", False),
        ("It did not make her *happy.", "negated", "", False),
        ("The *acquisition is subject to approval.", "condition", "subject", False),
        ("*Sales collapsed in May.", "implied", "", True),
        ("She was *proud of him.", "stated", "", True),
    ],
)
def test_status_governor_and_happened_agree(event_at, text, status, governor, happened):
    frame = event_at(text)
    assert (frame.status, frame.governor, frame.happened) == (status, governor, happened)
    assert (frame.factuality > 0.5) == happened


def test_a_noun_shares_the_negation_modal_and_source_of_the_verb_that_says_it_happened(event_at):
    frame = event_at("Police said that the *election will not take place.")
    assert (frame.negated, frame.modal, frame.source) == (True, "will", "police")
    assert not event_at("They did not take the *invasion seriously.").modal
    assert not event_at("They did not discuss the *invasion.").negated
