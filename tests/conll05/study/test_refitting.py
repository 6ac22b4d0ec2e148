import numpy as np
import pytest

from conll05.features.lexicon import bundled_lexicon
from conll05.features.selection import FeatureSet
from conll05.recipes import Member, Recipe, Source
from conll05.study.refitting import Refitter
from conll05.training.data import load_training_sets
from conll05.training.labeler import local_trainer
from conll05.training.local import LocalTrainer


def weights(model):
    stages = filter(None, (model.identification, model.classification))
    arrays = [(stage.index.keys, *stage.classifier.arrays().values()) for stage in stages]
    return [np.asarray(array).tolist() for own in arrays for array in own]


@pytest.mark.parametrize("member", [Member(), Member(labelling="one-stage"), Member(learner="svm")])
def test_a_studys_trainer_gives_the_models_that_training_does(offline, tiny, member):
    recipe = Recipe(data=(Source(str(tiny.train), share=0.4),), members=(member,))
    parts = recipe, member, load_training_sets(recipe), bundled_lexicon(), FeatureSet()
    usual, refitter = (local_trainer(*parts, kind=kind) for kind in (LocalTrainer, Refitter))
    for seed, share, left_out in ((0, 1, ""), (0, 1, "cluster"), (1, 1, ""), (0, 0.3, ""), (0, 0.3, "lemma")):
        settings = seed, usual.examples.rows_of_share(share), lambda template, name=left_out: name not in template
        assert weights(refitter.fit(*settings)) == weights(usual.fit(*settings))
