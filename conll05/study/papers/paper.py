"""How a feature paper is written down: its learners, and the features that each row of its table adds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from conll05._support.compiling import Array
from conll05.features.selection import StageTemplates
from conll05.features.templates import Template, parse_templates
from conll05.models.learners import configured
from conll05.models.learners.interface import Dataset

Predictor = Callable[[Array], Array]  # from rows of features to each class's probability
Method = Callable[[Sequence[Template], Dataset, int], Predictor]  # learns one, given the columns' templates and a seed


def learner(name: str, **settings: float) -> Method:
    """One of `models/learners`. To those, the templates mean nothing."""
    return lambda templates, data, seed: configured(name, settings).fit(data, seed).probabilities


# A handful of features needs larger weights than the labeler's hundred, and has none to drop. Chosen on section 20.
MAXENT = learner("adagrad", rate=0.4, dropout=0.0)


class Methods(NamedTuple):
    """How each stage learns."""

    name: str
    identification: Method
    classification: Method
    is_random: bool = True  # if not, every seed gives the same model


class Addition(NamedTuple):
    """A row of the table, and the templates that it adds to each stage."""

    name: str
    identification: str = ""
    classification: str = ""

    @classmethod
    def of_both(cls, name: str, templates: str) -> "Addition":
        return cls(name, templates, templates)


class Published(NamedTuple):
    """Figures that were read in the paper itself, in percent."""

    precision: float
    recall: float
    classification: float | None = None

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall)


@dataclass(frozen=True)
class Paper:
    """All that `reproduce` needs to know."""

    name: str
    citation: str
    candidates: str  # a pruner
    methods: Methods
    steps: tuple[Addition, ...]
    rivals: tuple[Methods, ...]  # other ways to learn from all the features
    differences: str  # how the paper's experiment differs from ours
    published: Published | None = None

    def templates(self, step_count: int) -> StageTemplates:
        """Those of the first so many steps."""
        steps = self.steps[:step_count]
        return StageTemplates(
            parse_templates(" ".join(step.identification for step in steps)),
            parse_templates(" ".join(step.classification for step in steps)),
        )
