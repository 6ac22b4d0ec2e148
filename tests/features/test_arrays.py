"""The stand-ins give what the readable pruner and atoms give."""

import random

import pytest

from conll05._support.strings import Strings
from conll05.core.parsed import ParsedSentence, WeightedTree
from conll05.core.tree import read_tree
from conll05.corpora import load_corpus
from conll05.features.arrays.atoms import STAND_INS, stand_in_for
from conll05.features.arrays.context import CandidateArrays
from conll05.features.atoms import ATOMS
from conll05.features.context import targets_in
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


def described(candidate):
    phrase = candidate.phrase
    return candidate.target.index, phrase.node, phrase.start, phrase.end, phrase.repair, candidate.up, candidate.down


def assert_they_agree(sentences, lexicon):
    def targets():
        return [target for parsed in sentences for target in targets_in(parsed, parsed.best_tree, lexicon)]

    arrays, candidates = CandidateArrays.of(targets()), [found for target in targets() for found in repaired(target)]
    assert list(map(described, arrays.candidates)) == list(map(described, candidates))
    for name, stand_in in STAND_INS.items():
        atom = ATOMS[name]
        values = [atom.function(found.phrase if atom.scope == "phrase" else found) for found in candidates]
        wanted = Strings.or_missing([None if value is None else str(value) for value in values])
        assert stand_in(arrays).keys().tolist() == wanted.keys().tolist(), name


@pytest.mark.parametrize("labels", [PHRASES, PHRASES + ODD_PHRASES], ids=["usual labels", "odd labels"])
def test_on_random_trees(labeler, labels):
    generator = random.Random(0)
    for size in [1] * 40 + [800]:
        sentences = [with_any_words_as_verbs(generator, random_tree(generator, labels)) for _ in range(size)]
        assert_they_agree(sentences, labeler.model.lexicon)


def test_on_verbs_that_have_no_candidates(labeler):
    assert_they_agree(
        [ParsedSentence([WeightedTree(1.0, read_tree("(VP (VB go))"))], {0: "go"})], labeler.model.lexicon
    )


@pytest.mark.parametrize(("name", "syntax"), [("dev01", "gold"), ("wsj24", "collins"), ("ewt-dev", "gold")])
def test_on_real_trees(mirror, labeler, name, syntax):
    assert_they_agree(list(parse(load_corpus(name)[:500], syntax)), labeler.model.lexicon)


def test_no_atom_of_the_bundled_model_needs_its_candidates_as_objects(labeler):
    atoms = labeler.model.members[0].vocabulary.atoms.values()
    assert [atom.name for atom in atoms if atom.scope != "target" and not stand_in_for(atom)] == []


def test_another_function_of_the_same_name_has_no_stand_in():
    assert stand_in_for(ATOMS["path"]._replace(function=lambda candidate: "mine")) is None
