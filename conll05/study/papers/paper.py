"""How a feature paper is written down: its learners, and the features that each row of its table adds.

A reproduced paper's table.
"""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from conll05.data import read_toml
from conll05.features.selection import StageTemplates
from conll05.features.templates import Template, parse_templates
from conll05.models.learners import configured
from conll05.models.learners.interface import Classifier, Dataset
from conll05.study.outcomes import MEASURES
from conll05.study.papers.lattice import Lattice
from conll05.study.report import Table, format_report
from conll05.study.tables import CHANGE_HEADERS, MEASURE_HEADERS, Row, change_cells, measure_cell, note_of, rows_as_csv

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
        steps, stages = self.steps[:step_count], StageTemplates._fields
        written = (" ".join(step.get(stage, step.get("both", "")) for step in steps) for stage in stages)
        return StageTemplates(*map(parse_templates, written))


_TITLE = "{paper}, by {learner}: on {set}, syntax {syntax}, trained on {training_size:,} sentences of {data}."
_HEADERS = ("Features", *MEASURE_HEADERS, *CHANGE_HEADERS)


def _cells(row: Row) -> list[str]:
    return [row["name"], *(measure_cell(row, measure) for measure in MEASURES), *change_cells(row)]


def _published_cells(published: Row) -> list[str]:
    """With no more digits than the paper gives."""
    name = "published (P {precision}, R {recall})".format(**published) if "recall" in published else "published"
    return [name, *(str(published.get(measure, "–")) for measure in MEASURES), *change_cells(published)]


def format_reproduction(results: dict[str, Any], style: str = "table") -> str:
    """As `table`, `markdown`, `latex`, `csv` or `json`. CSV holds only what was measured."""
    if style == "json":
        return json.dumps(results, indent=2) + "\n"
    measured = [*results["runs"], *({**rival, "name": f"all, by {rival['name']}"} for rival in results["rivals"])]
    if style == "csv":
        return rows_as_csv(measured)
    rows = [*map(_cells, measured), _published_cells(results["published"])]
    note = f"A change in F1 is from the row above, or for another learner from the last feature's. {note_of(results)}"
    return format_report([Table("runs", _TITLE.format(**results), _HEADERS, rows, note, is_text=True)], style)
