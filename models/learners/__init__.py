"""The learners. Each turns a matrix of feature numbers into a classifier that is stored as plain arrays.

A learner is a frozen dataclass that fits `interface.Learner`. Its fields are the settings that a recipe may give it.
"""

from collections.abc import Mapping
from typing import Any

from conll05._support.settings import filled
from conll05.models.learners import adagrad, boosting, consensus, crf, liblinear, memory_based, polynomial, rvm, trees
from conll05.models.learners.interface import Learner
from conll05.models.learners.statistical_tree import StatisticalTree
from conll05.models.learners.winnow import Winnow

LEARNERS: dict[str, Learner] = {
    "adagrad": adagrad.AdaGrad(),
    "adaboost": trees.AdaBoost(),
    "boosting": boosting.Boosting(),
    "consensus": consensus.Consensus(),
    "crf": crf.TreeCRF(),
    "ib1": memory_based.IB1(),
    "maxent": liblinear.MaxEnt(),
    "neighbours": memory_based.NearestNeighbours(),
    "polynomial": polynomial.PolynomialMachine(),
    "rvm": rvm.RelevanceVectorMachine(),
    "statistical-tree": StatisticalTree(),
    "svm": liblinear.SupportVectorMachine(),
    "tree": trees.DecisionTree(),
    "winnow": Winnow(),
}


def configured(learner: str | Learner, settings: Mapping[str, Any]) -> Learner:
    """A learner, by name or as it is, with a recipe's settings in place of its own."""
    learner = LEARNERS[learner] if isinstance(learner, str) else learner
    return filled(learner, settings) if settings else learner
