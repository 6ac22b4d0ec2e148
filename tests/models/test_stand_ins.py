"""Many verbs at once get what each would get alone."""

import random
from dataclasses import replace

import pytest

from conll05.corpora import load_corpus
from conll05.features.pruning import repaired
from conll05.inference.constraints import CONSTRAINTS
from conll05.inference.nbest import best_frames
from conll05.inference.nbest_arrays import MOST_OPTIONS
from conll05.inference.problem import Option, Problem
from conll05.models.reranker import Neighbour, Reranker, VerbContext, frame_features
from conll05.models.reranker_arrays import rescore_all
from conll05.models.stand_ins import MANY, are_alike
from conll05.pipeline import Labeler

LABELS = ["A0", "A1", "A2", "AA", "AM-TMP", "AM-TMP", "AM-LOC", "R-A0", "C-A1", "R-AM-TMP", "C-R-A0", "C-V"]


def random_verb(generator):
    size = generator.choice([0, 1, 2, 3, 5, 8, 12, 20, MOST_OPTIONS, MOST_OPTIONS + 1])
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


@pytest.mark.parametrize("size", [2, 10])
@pytest.mark.parametrize("constraints", [tuple(CONSTRAINTS), ("no_overlap",)])
def test_reranking_with_a_weight_for_every_feature(size, constraints):
    generator = random.Random(size)
    problems, verbs = zip(*(random_verb(generator) for _ in range(400)), strict=True)
    weights = {
        feature: generator.randint(1, 64) / 32
        for problem, verb in zip(problems, verbs, strict=True)
        for frame in best_frames(problem, constraints, size)
        for feature in frame_features(verb, problem.verb, frame.options)
    }
    reranker = Reranker(weights, 0.9, size)
    one_by_one = [reranker.rescore(problem, verb, constraints) for problem, verb in zip(problems, verbs, strict=True)]
    assert are_alike(rescore_all(reranker, problems, verbs, constraints), one_by_one)
    for number in range(40):
        alone = slice(number, number + 1)
        assert are_alike(rescore_all(reranker, problems[alone], verbs[alone], constraints), one_by_one[alone])


def test_a_verb_whose_every_frame_breaks_a_constraint_keeps_its_options():
    options = [Option(0, 1, "R-A0", 0.9999), Option(2, 3, "R-A0", 0.9999), Option(0, 3, "A0", 0.02)]
    problem, verb = Problem(5, options), VerbContext("go", "active", "A0", "S", ())
    assert best_frames(problem, CONSTRAINTS, 10) == []
    assert rescore_all(Reranker({}, 1.0, 10), [problem], [verb], CONSTRAINTS) == [options]


def test_options_are_not_alike_if_a_label_or_a_probability_differs():
    option = Option(0, 1, "A0", 0.5)
    for other in ([], [option._replace(label="A1")], [option.with_probability(0.5001)]):
        assert not are_alike([[option]], [other])


def test_a_stream_of_sentences_gets_what_each_gets_alone(labeler, tiny, caplog):
    documents = [list(sentence.words) for sentence in load_corpus(str(tiny.train))] + [["Go"]] * MANY
    assert list(labeler.pipe(documents)) == list(map(labeler, documents))
    assert list(labeler.pipe([["Go"]] * MANY)) == [labeler(["Go"])] * MANY
    assert "stand-in" not in caplog.text


def test_so_does_newswire(mirror, labeler):
    documents = [list(sentence.words) for sentence in load_corpus("dev01")[:300]]
    assert list(labeler.pipe(documents)) == list(map(labeler, documents))


def test_an_edited_definition_is_obeyed_and_its_stand_in_is_not(labeler, monkeypatch, caplog):
    monkeypatch.setattr(repaired, "NEVER_ARGUMENTS", {"NP"})
    edited, text = Labeler(replace(labeler.model)), "The boy threw a rock."
    assert edited(text)[0].frames[0].arguments == ()
    assert list(edited.pipe([text] * MANY)) == [edited(text)] * MANY
    assert caplog.text.count("stand-in") == 1
