"""Trees that are read as arrays have the verbs, the voices and the events that their objects have."""

import random

import numpy as np
import pytest

from conll05 import InputError
from conll05.core.frames import sentence_from_tokens
from conll05.core.spelling import treebank_words
from conll05.core.tree import read_tree
from conll05.corpora import load_corpus
from conll05.features.arrays.bare import TaggedTrees
from conll05.features.arrays.brackets import is_plain
from conll05.features.arrays.events import describe_events
from conll05.features.arrays.verb_atoms import READ_NO_TREE
from conll05.features.context import targets_in
from conll05.features.events import describe_event
from conll05.models.arrays.predicates import predicates_in
from conll05.models.arrays.shortcut import MANY
from conll05.models.protoroles.minimal_pairs import load_minimal_pairs
from conll05.text.documents import sentence_from_brackets

FELL = "(S (NP (PRP It)) (VP (VBD fell)))"
PHRASES = [*["VP"] * 8, *["S"] * 5, "NP", "NP", "PP", "SBAR", "SQ", "SINV", "ADVP", "ADJP", "UCP", "PRT", "CONJP"]
LEAVES = """VBZ has,VB do,VBD Got,VBG gon,VBG going,VBD used,VBN used,VBZ 's,VBD was,AUX is,AUXG being,VBN sold,
VBD broke,VBD failed,VB hope,VBD meant,VBN known,VBG meaning,VBG according,VB ca,VB 12,TO to,TO to,IN to,TO ta,TO na,
RB not,RB n't,RB never,RB almost,RB only,RB deliberately,NN unwittingly,JJ unaware,NN accident,NN purpose,DT no,
DT the,RB accidently,VBD started,PRP$ her,NN will,
JJ able,JJ unable,IN from,VBD kept,RB instead,IN of,CC nor,DT neither,CC but,CD one,NN doubt,MD ought,
NN nobody,MD will,MD may,IN if,IN without,IN by,RP up,CC and,PRP it,. ...,XX thing"""
LEAVES = [*map(str.strip, LEAVES.split(",")), ", ,", ", ;"]


def random_tree(generator, depth=0):
    if depth and generator.random() < 0.3 + 0.1 * depth:
        return f"({generator.choice(LEAVES)})"
    children = [random_tree(generator, depth + 1) for _ in range(generator.randint(1, 3))]
    return f"({generator.choice(PHRASES)} {' '.join(children)})"


def facts(target):
    parse = target.parse
    return target.index, target.passive, target.particle, parse.words, parse.tags, [ask(target) for ask in READ_NO_TREE]


def assert_they_agree(labeler, sentences, named):
    lexicon, meanings = labeler.model.lexicon, labeler.properties.meanings
    words = [treebank_words(sentence.tokens) for sentence in sentences]
    trees = TaggedTrees.of([sentence.tree for sentence in sentences], words, [True] * len(sentences))
    verbs = predicates_in(trees, named, lexicon)
    forest = trees.with_verbs(np.array(list(verbs)), list(verbs.values()), lexicon)
    held = np.flatnonzero(trees.is_held).tolist()
    parsed = labeler.parse([sentences[number] for number in held], [named[number] for number in held])
    targets = [target for parses in parsed for target in targets_in(parses, parses.best_tree, lexicon)]
    assert len(held) > 0.9 * len(sentences)
    assert list(map(facts, forest.targets)) == list(map(facts, targets))
    assert describe_events(trees, forest, meanings) == [describe_event(target, meanings) for target in targets]


def test_on_random_trees(labeler):
    generator = random.Random(0)
    sentences = [sentence_from_brackets(random_tree(generator)) for _ in range(6000)]
    named = [
        {generator.randrange(len(sentence.tokens)): generator.choice(["", "put"])} if number % 10 == 0 else None
        for number, sentence in enumerate(sentences)
    ]
    assert_they_agree(labeler, sentences, named)
    assert labeler.label(sentences[:300], named[:300]) == [
        labeler.label([sentence], [verbs])[0] for sentence, verbs in zip(sentences[:300], named, strict=False)
    ]


def test_on_excuses_and_rarer_negations(labeler):
    texts = [pair.lacking.text for pair in load_minimal_pairs("afterthoughts")]
    texts += ["She kept him from leaving.", "She ran instead of walking.", "She isn't able to go.", "He broke nothing."]
    sentences = [sentence_from_brackets(labeler(text)[0].tree) for text in texts]
    assert_they_agree(labeler, sentences, [None] * len(sentences))


@pytest.mark.parametrize("name", ["dev01", "ewt-dev"])
def test_on_real_trees(mirror, labeler, name):
    sentences = [sentence_from_brackets(sentence.trees["gold"]) for sentence in load_corpus(name)]
    sentences = [sentence for sentence in sentences if is_plain(sentence.tree)]
    assert_they_agree(labeler, sentences, [None] * len(sentences))


@pytest.mark.parametrize(
    "tree",
    [
        f"(ROOT {FELL})",
        f"( {FELL})",
        FELL.replace(" (VP", "\n  (VP"),
        FELL.replace("(NP", "(NP-SBJ"),
        FELL.replace("(PRP It)", "(NML (PRP It))"),
        FELL.replace("fell)", "fell) (NP (-NONE- *))"),
        FELL.replace("PRP", "XX").replace("VBD", "XX"),
        FELL.replace("VBD", "VERB"),
    ],
)
def test_a_tree_that_needs_more_than_reading_gets_it_among_many(labeler, tree):
    sentences = [sentence_from_tokens(["It", "fell"], FELL)] * MANY + [sentence_from_tokens(["It", "fell"], tree)]
    *_, among_many = labeler.label(sentences)
    assert among_many.frames and [among_many] == labeler.label(sentences[-1:])


@pytest.mark.parametrize(
    "tree", ["(S (PRP It)) (S (VBD fell))", "(S (PRP It))) (S (S (VBD fell))", "(S " * 600 + FELL + ")" * 600]
)
def test_a_faulty_tree_is_refused_among_many(labeler, tree):
    sentences = [sentence_from_tokens(["It", "fell"], FELL)] * MANY + [sentence_from_tokens(["It", "fell"], tree)]
    with pytest.raises(InputError):
        labeler.label(sentences)


def test_a_tree_is_never_given_another_sentences_words(labeler):
    sentences = [sentence_from_tokens(read_tree(FELL).words(), FELL)] * MANY
    with pytest.raises(ValueError):
        labeler.label(
            [*sentences, sentence_from_tokens(["It"], FELL), sentence_from_tokens(["It", "all", "fell"], FELL)]
        )


def test_nor_another_sentences_verb(labeler):
    with pytest.raises(IndexError):
        labeler.label([sentence_from_brackets(FELL)] * (MANY + 2), [None] * MANY + [{4: "fall"}, None])
