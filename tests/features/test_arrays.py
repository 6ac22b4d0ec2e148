"""The stand-ins give what the readable pruner and atoms give."""

import random

import numpy as np
import pytest

from conll05._support.strings import Strings
from conll05.core.parsed import ParsedSentence, WeightedTree
from conll05.core.tree import read_tree
from conll05.corpora import load_corpus
from conll05.features.arrays.atoms import STAND_INS, stand_in_for
from conll05.features.arrays.context import CandidateArrays
from conll05.features.arrays.forest import forest_of
from conll05.features.arrays.verb_atoms import VERB_STAND_INS
from conll05.features.atoms import ATOMS
from conll05.features.context import targets_in
from conll05.features.pruning import candidate_for
from conll05.features.pruning.repaired import repaired
from conll05.parsers.syntax import parse

PHRASES = [
    "S",
    "S",
    "NP",
    "NP",
    "NP",
    "VP",
    "VP",
    "VP",
    "PP",
    "PP",
    "SBAR",
    "SQ",
    "SINV",
    "PRN",
    "ADVP",
    "PRT",
    "CONJP",
]
ODD_PHRASES = ["S1", "np", "S↑S", "N↓", "POS", ",", "none", "VB"]
LEAVES = "VB give,VBN put,VBD was,IN on,IN with,TO to,RP up,RB now,NN owner,NNP March,CD 12,CC and,POS 's,MD will"
LEAVES = [*LEAVES.split(","), *[", ,"] * 6, ". .", ": ;", "`` ``", "'' ''", "NP it", "PP there", "VP go"]


def random_tree(generator, labels, depth=0):
    if depth and generator.random() < 0.2 * depth:
        return f"({generator.choice(LEAVES)})"
    width = 100 if depth == 3 and generator.random() < 0.01 else generator.randint(1, 4)
    children = [random_tree(generator, labels, depth + 1 + (width > 4)) for _ in range(width)]
    return f"({generator.choice(labels)} {' '.join(children)})"


def with_any_words_as_verbs(generator, brackets):
    tree = read_tree(brackets)
    positions = sorted(generator.sample(range(tree.end), min(tree.end, 4)))
    verbs = {position: generator.choice(["give", "put", "zorch"]) for position in positions}
    entities = generator.choice([None, generator.choices(["O", "PER"], k=tree.end)])
    return ParsedSentence(
        [WeightedTree(1.0, tree)], verbs, None, entities, generator.choice([None, None, positions[:1]])
    )


def assert_same_candidates(rows, candidates, numbers):
    """`numbers` has each node's row in the forest."""
    columns = (rows.node, rows.start - rows.offset, rows.end - rows.offset, rows.repair, rows.level, "↓" + rows.route)
    assert list(zip(*(column.tolist() for column in columns), strict=True)) == [
        (numbers[found.phrase.node], found.phrase.start, found.phrase.end, found.phrase.repair, found.level, found.down)
        for found in candidates
    ]
    for name, stand_in in STAND_INS.items():
        atom = ATOMS[name]
        values = [atom.function(found.phrase if atom.scope == "phrase" else found) for found in candidates]
        wanted = Strings.or_missing([None if value is None else str(value) for value in values])
        assert stand_in(rows).keys().tolist() == wanted.keys().tolist(), name


def any_spans(targets):
    """One beside each verb, where there is room: its verb's number, its start and its end."""
    generator = random.Random(0)
    for verb, target in enumerate(targets):
        start, end = generator.choice([(0, target.index), (target.index + 1, len(target.parse.tags))])
        if start < end:
            yield verb, *sorted(generator.sample(range(start, end + 1), 2))


def assert_they_agree(sentences, lexicon):
    """Returns how many verbs the arrays could hold."""
    by_parse = (targets_in(parsed, parsed.best_tree, lexicon) for parsed in sentences)
    by_parse = [targets for targets in by_parse if targets and forest_of(targets)]
    targets = [target for its_targets in by_parse for target in its_targets]
    if targets:
        nodes = [node for its_targets in by_parse for node in its_targets[0].parse.tree.by_level()]
        numbers, forest = {node: number for number, node in enumerate(nodes)}, forest_of(targets)
        assert (forest.nodes.head - forest.nodes.offset)[:-1].tolist() == [node.head for node in nodes]
        for function, stand_in in VERB_STAND_INS.items():
            assert stand_in(forest).keys().tolist() == Strings.or_missing(map(function, targets)).keys().tolist()
        rows, candidates = CandidateArrays.pruned(forest), [found for target in targets for found in repaired(target)]
        assert_same_candidates(rows, candidates, numbers)

        pruned = zip(rows.verb.tolist(), candidates, strict=True)
        spans = [*any_spans(targets), *((verb, found.phrase.start, found.phrase.end) for verb, found in pruned)]
        verb, start, end = np.array(spans, np.int64).reshape(-1, 3).T
        given = rows.beside(verb, start + forest.offset[verb], end + forest.offset[verb])
        assert_same_candidates(given, [candidate_for(targets[verb], *span) for verb, *span in spans], numbers)
    return len(targets)


@pytest.mark.parametrize("labels", [PHRASES, PHRASES + ODD_PHRASES], ids=["usual labels", "odd labels"])
def test_on_random_trees(labeler, labels):
    generator = random.Random(0)
    for size in [1] * 40 + [800]:
        sentences = [with_any_words_as_verbs(generator, random_tree(generator, labels)) for _ in range(size)]
        held = assert_they_agree(sentences, labeler.model.lexicon)
    assert held > 100


def test_on_verbs_that_have_no_candidates(labeler):
    assert assert_they_agree(
        [ParsedSentence([WeightedTree(1.0, read_tree("(VP (VB go))"))], {0: "go"})], labeler.model.lexicon
    )


@pytest.mark.parametrize(("name", "syntax"), [("dev01", "gold"), ("wsj24", "collins"), ("ewt-dev", "gold")])
def test_on_real_trees(mirror, labeler, name, syntax):
    sentences = list(parse(load_corpus(name)[:500], syntax))
    verbs = sum(len(parsed.verbs) for parsed in sentences)
    assert assert_they_agree(sentences, labeler.model.lexicon) > 0.99 * verbs


def test_another_function_of_the_same_name_has_no_stand_in():
    assert stand_in_for(ATOMS["path"]._replace(function=lambda candidate: "mine")) is None
