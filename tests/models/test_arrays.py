"""Many verbs at once get what each would get alone."""

import random
from dataclasses import replace

import numpy as np
import pytest

from conll05._support.ragged import owners_of
from conll05._support.strings import Strings
from conll05.core.tree import read_tree
from conll05.corpora import load_corpus
from conll05.features.atoms.role import ROLE_ATOMS
from conll05.features.pruning import repaired
from conll05.inference.constraints import CONSTRAINTS
from conll05.inference.decoders.ilp import decode
from conll05.inference.nbest import best_frames
from conll05.inference.problem import Option, Problem
from conll05.models.arrays import batch
from conll05.models.arrays.decoding import decoded
from conll05.models.arrays.options import MOST_OPTIONS, OptionArrays, Verbs
from conll05.models.arrays.reranker import VerbContexts, rescored
from conll05.models.arrays.shortcut import MANY, can_stand_in
from conll05.models.reranker import Neighbour, Reranker, VerbContext, frame_features
from conll05.pipeline import Labeler

LABELS = ["A0", "A1", "A2", "AA", "AM-TMP", "AM-TMP", "AM-LOC", "R-A0", "C-A1", "R-AM-TMP", "C-R-A0", "C-V"]


def random_verb(generator, sizes=(0, 1, 2, 3, 5, 8, 12, 20, MOST_OPTIONS)):
    size = generator.choice(sizes)
    pieces = set()
    while len(pieces) < size:
        start = generator.randrange(10)
        pieces.add((start, start + generator.randint(1, 3), generator.choice(LABELS)))
    # So few probabilities make many ties.
    options = [Option(*piece, generator.choice([0.02, 0.2, 0.5, 0.99]), piece[0], "NP") for piece in sorted(pieces)]
    generator.shuffle(options)
    allowed = frozenset(generator.sample(["A0", "A1", "A2"], generator.randint(1, 3)))
    neighbours = tuple(
        Neighbour(head, f"left out={head}") for head in generator.sample(range(12), generator.randrange(3))
    )
    context = VerbContext(
        generator.choice(["go", "put"]), generator.choice(["active", "passive"]), "A0", "S", neighbours
    )
    return Problem(generator.randrange(12), options, allowed), context


def as_arrays(problems):
    options, names = [option for problem in problems for option in problem.options], sorted(set(LABELS))
    verbs = Verbs(np.array([problem.verb for problem in problems]), [problem.allowed for problem in problems])
    numbers = [(option.start, option.end, names.index(option.label), option.head) for option in options]
    start, end, label, head = np.array(numbers, np.int64).reshape(-1, 4).T
    probability, kind = np.array([one.probability for one in options]), Strings.of([one.kind for one in options])
    verb = owners_of([problem.options for problem in problems])
    return OptionArrays(verbs, names, verb, start, end, label, probability, head, kind)


def as_contexts(verbs):
    *fields, neighbours = zip(*verbs, strict=True)
    heads = np.array([found.head for own in neighbours for found in own], np.int64)
    left_out = Strings.of([found.left_out for own in neighbours for found in own])
    return VerbContexts(*map(Strings.of, fields), owners_of(neighbours), heads, left_out)


def plain(by_verb):
    """Without the kinds, and with probabilities that may differ by rounding."""
    return [[(*option.piece, option.head, pytest.approx(option.probability)) for option in own] for own in by_verb]


def exact(by_verb):
    return [[(*option.piece, option.head, option.probability) for option in own] for own in by_verb]


@pytest.mark.parametrize("size", [2, 10])
def test_reranking_with_a_weight_for_every_feature(size):
    generator = random.Random(size)
    problems, verbs = zip(*(random_verb(generator) for _ in range(400)), strict=True)
    weights = {
        feature: generator.randint(1, 64) / 32
        for problem, verb in zip(problems, verbs, strict=True)
        for frame in best_frames(problem, CONSTRAINTS, size)
        for feature in frame_features(verb, problem.verb, frame.options)
    }
    reranker = Reranker(weights, 0.9, size)
    wanted = plain(reranker.rescore(problem, verb, CONSTRAINTS) for problem, verb in zip(problems, verbs, strict=True))
    for some in [slice(None), *(slice(number, number + 1) for number in range(40))]:
        assert exact(rescored(reranker, as_arrays(problems[some]), as_contexts(verbs[some])).by_verb()) == wanted[some]


def test_a_verb_whose_every_frame_breaks_a_constraint_keeps_its_options():
    options = [Option(0, 1, "R-A0", 0.9999), Option(2, 3, "R-A0", 0.9999), Option(0, 3, "A0", 0.02)]
    problem, verb = Problem(5, options), VerbContext("go", "active", "A0", "S", ())
    assert best_frames(problem, CONSTRAINTS, 10) == []
    assert rescored(Reranker({}, 1.0, 10), as_arrays([problem]), as_contexts([verb])).by_verb() == [options]


@pytest.mark.parametrize("argument_threshold", [0.3, 1.0])
def test_decoding(labeler, argument_threshold):
    generator = random.Random(0)
    problems = [random_verb(generator, (0, 1, 2, 3, 5))[0] for _ in range(300)]
    wanted = [problem.with_clear_arguments(0.3) if argument_threshold < 1 else problem for problem in problems]
    recipe = replace(labeler.model.recipe, threshold=0.5, argument_threshold=argument_threshold)
    assert exact(decoded(as_arrays(problems), recipe)) == exact(map(decode, wanted))


def test_the_bundled_models_have_only_the_usual_parts(labeler):
    assert can_stand_in(labeler.model, labeler.properties)


@pytest.mark.parametrize("change", [{"decoder": "greedy"}, {"constraints": ("no_overlap",)}, {"cleanup": ("modals",)}])
def test_another_recipe_runs_as_it_is_written(labeler, change):
    assert not can_stand_in(replace(labeler.model, recipe=replace(labeler.model.recipe, **change)), None)


def test_a_stream_of_sentences_gets_what_each_gets_alone(labeler, tiny, caplog):
    documents = [list(sentence.words) for sentence in load_corpus(str(tiny.train))] + [["Go"], ["Oh"]] * MANY
    assert list(labeler.pipe(documents)) == list(map(labeler, documents))
    for words in (["Go"], ["Oh"], ["It", "fell"]):
        assert list(labeler.pipe([words] * MANY)) == [labeler(words)] * MANY
    assert "stand-in" not in caplog.text


@pytest.mark.parametrize("name", ["dev01", "ewt-dev"])
def test_so_does_real_text(mirror, labeler, name, caplog):
    corpus = load_corpus(name)
    documents = [list(sentence.words) for sentence in corpus[:150]]
    documents += [read_tree(sentence.trees["gold"]) for sentence in corpus[150:700]]
    assert list(labeler.pipe(documents)) == list(map(labeler, documents))
    assert "stand-in" not in caplog.text


def test_so_do_sentences_that_the_arrays_cannot_hold(labeler, monkeypatch, caplog):
    monkeypatch.setattr(batch, "MOST_OPTIONS", 1)
    fell, threw = "(S (NP (PRP It)) (VP (VBD fell)))", "(S (NP (PRP He)) (VP (VBD threw) (NP (PRP it))))"
    trees = [fell, threw, fell.replace("VP", "vp"), fell.replace("(VP", "(RB so) " * 60 + "(VP")]
    documents = list(map(read_tree, trees * MANY))
    assert list(labeler.pipe(documents)) == list(map(labeler, documents))
    assert "stand-in" not in caplog.text


def test_an_edited_definition_is_obeyed_and_its_stand_in_is_not(labeler, monkeypatch, caplog):
    monkeypatch.setattr(repaired, "NEVER_ARGUMENTS", {"NP"})
    edited, text = Labeler(labeler.model), "The boy threw a rock."
    assert edited(text)[0].frames[0].arguments == ()
    for _ in range(2):
        assert list(edited.pipe([text] * MANY)) == [edited(text)] * MANY
    assert caplog.text.count("stand-in") == 1


def test_so_is_an_atom_of_roles_that_has_come_to_read_the_tree(labeler, monkeypatch, caplog):
    edited, text = Labeler(labeler.model), "The boy threw a rock."
    atom = ROLE_ATOMS["role"]._replace(function=lambda filler: filler.phrase.node.label)
    monkeypatch.setitem(ROLE_ATOMS, "role", atom)
    monkeypatch.setitem(edited.properties.index.vocabulary.atoms, "role", atom)
    assert list(edited.pipe([text] * MANY)) == [edited(text)] * MANY
    assert caplog.text.count("stand-in") == 1
