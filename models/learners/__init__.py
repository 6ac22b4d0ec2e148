"""The learners. Each turns a matrix of feature numbers into a classifier that is stored as plain arrays.

A learner is a frozen dataclass that fits `interface.Learner`. Its fields are the settings that a recipe may give it.
"""

from collections.abc import Mapping
from typing import Any

from conll05._support.settings import filled
from conll05.models.learners.adaboost import AdaBoost
from conll05.models.learners.adagrad import AdaGrad
from conll05.models.learners.boosting import Boosting
from conll05.models.learners.consensus import Consensus
from conll05.models.learners.crf import TreeCRF
from conll05.models.learners.gaussian import GaussianMachine
from conll05.models.learners.ib1 import IB1
from conll05.models.learners.interface import Learner
from conll05.models.learners.liblinear import MaxEnt, SupportVectorMachine
from conll05.models.learners.neighbours import NearestNeighbours
from conll05.models.learners.polynomial import PolynomialMachine
from conll05.models.learners.rvm import RelevanceVectorMachine
from conll05.models.learners.statistical_tree import StatisticalTree
from conll05.models.learners.tree import DecisionTree
from conll05.models.learners.winnow import Winnow

LEARNERS: dict[str, Learner] = {
    "adagrad": AdaGrad(),
    "adaboost": AdaBoost(),
    "boosting": Boosting(),
    "consensus": Consensus(),
    "crf": TreeCRF(),
    "gaussian": GaussianMachine(),
    "ib1": IB1(),
    "maxent": MaxEnt(),
    "neighbours": NearestNeighbours(),
    "polynomial": PolynomialMachine(),
    "rvm": RelevanceVectorMachine(),
    "statistical-tree": StatisticalTree(),
    "svm": SupportVectorMachine(),
    "tree": DecisionTree(),
    "winnow": Winnow(),
}


def configured(learner: str | Learner, settings: Mapping[str, Any]) -> Learner:
    """Return a learner, by name or as it is, with a recipe's settings in place of its own."""
    learner = LEARNERS[learner] if isinstance(learner, str) else learner
    return filled(learner, settings) if settings else learner
