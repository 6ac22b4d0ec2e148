"""How a feature paper is written down: its learners, and the features that each row of its table adds."""

from collections.abc import Sequence
from typing import NamedTuple

from conll05.data import read_toml
from conll05.features.selection import StageTemplates
from conll05.features.templates import Template, parse_templates
from conll05.models.learners import configured
from conll05.models.learners.interface import Classifier, Dataset
from conll05.study.papers.lattice import Lattice

_COUNTING = ("backing-off", "interpolating")  # Gildea and Jurafsky's methods; any other is one of `models/learners`
# A handful of features needs larger weights than the labeler's hundred, and has none to drop. Chosen on section 20.
_SETTINGS = {"adagrad": {"rate": 0.4, "dropout": 0.0}}


def learn(method: str, templates: Sequence[Template], data: Dataset, seed: int) -> Lattice | Classifier:
    """Fit one stage. Its data has a column for each template."""
    if method in _COUNTING:
        return Lattice.count(templates, data, backs_off=method == "backing-off")
    return configured(method, _SETTINGS.get(method, {})).fit(data, seed)


class Methods(NamedTuple):
    """How each stage learns."""

    name: str
    identification: str
    classification: str

    @property
    def is_random(self) -> bool:
        return self.classification not in _COUNTING


class Paper(NamedTuple):
    """All that `reproduce` needs to know."""

    citation: str
    candidates: str  # a pruner
    methods: list[Methods]  # the paper's own, and then other ways to learn from all the features
    steps: list[dict[str, str]]  # each row's name, and the templates that it adds to a stage or to "both"
    differences: str  # how the paper's experiment differs from ours
    published: dict[str, float]  # in percent

    @classmethod
    def load(cls, name: str) -> "Paper":
        written = read_toml(f"papers/{name}.toml")
        return cls(methods=[Methods(**methods) for methods in written.pop("methods")], **written)

    def templates(self, step_count: int) -> StageTemplates:
        """Return those of the first so many steps."""
        by_stage = []
        for stage in StageTemplates._fields:
            added = [step.get(stage, step.get("both", "")) for step in self.steps[:step_count]]
            by_stage.append(parse_templates(" ".join(added)))
        return StageTemplates(*by_stage)
