"""Fitting a local model's identification and classification stages."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from conll05._support.arrays import Array
from conll05._support.errors import InputError
from conll05._support.progress import progress
from conll05.core.roles import UNKNOWN
from conll05.features.selection import StageTemplates
from conll05.features.templates import Template
from conll05.features.vectorise import FeatureIndex
from conll05.inference.problem import Option
from conll05.models.candidates import NONE, parents_among
from conll05.models.learners.interface import Dataset
from conll05.models.local import PASS_MARK, LocalModel
from conll05.models.settings import Member
from conll05.models.stage import Stage
from conll05.training.data import FOLDS
from conll05.training.examples import Examples, least_count

_MOST_LABELS = 120  # a class's number is stored in a byte
# In a large corpus, a label as rare as this is a slip of annotation, or too rare to learn.
_LARGE_CORPUS, _RARE_LABEL = 20_000, 10


def _labels_worth_learning(labels: Sequence[str]) -> list[str]:
    least = _RARE_LABEL if len(labels) > _LARGE_CORPUS else 1
    counts = Counter(labels).most_common(_MOST_LABELS)
    roles = [label for label, count in counts if label not in (NONE, UNKNOWN) and count >= least]
    if not roles:
        raise InputError("no candidate in the training data is an argument; does the data have propositions?")
    return [NONE, *sorted(roles)]


class LocalTrainer:
    """Numbers the examples' features once, and then fits models to any of their rows and templates."""

    def __init__(self, member: Member, examples: Examples, templates: StageTemplates) -> None:
        self.member, self.examples = member, examples
        self.labels = _labels_worth_learning(examples.labels)
        number = {label: position for position, label in enumerate(self.labels)}
        self._truth = np.array([number.get(label, -1) for label in examples.labels], np.int32)
        has_two_stages = member.labelling in ("two-stage", "chained")
        self._identifying = self._index(templates.identification) if has_two_stages else None
        self._classifying = self._index(templates.classification if has_two_stages else templates.together())

    def _index(self, templates: Sequence[Template]) -> FeatureIndex:
        encoded = self.examples.candidates.encoded
        return FeatureIndex.fit(self.examples.vocabulary, templates, encoded, least_count(self.member, len(encoded)))

    def _features(self, index: FeatureIndex, rows: Array) -> Array:
        """Look up some rows' features. Keeping every example's would take a third of training's memory."""
        return index.transform(self.examples.candidates.encoded[rows])

    def _rows_for(self, stage: str, rows: Array) -> Array:
        """Return those of the rows that a stage may learn from."""
        is_for_stage = self.examples.is_for(stage, rows)
        if len(rows) and not is_for_stage.any():
            raise InputError(f"no data is left for {stage} to learn from; see each source's `stage`")
        return rows[is_for_stage]

    def _identified(self, index: FeatureIndex, rows: Array, member: Member, seed: int) -> tuple[Stage, Array]:
        """Fit the first stage. Return it, and the rows for the second: the arguments, and all else that passes.

        A chained second stage takes each phrase to be an argument, and so learns from the arguments alone.
        """
        taught = self._rows_for("identification", rows)
        features = self._features(index, taught)
        labels = (self._truth[taught] > 0).astype(np.int32)
        data = Dataset(features, labels, len(index), class_count=2, templates=index.template_numbers())
        classifier = member.identification_learner().fit(data, seed)
        stage = Stage(index, classifier).compact()

        rows = self._rows_for("classification", rows)
        is_argument = self._truth[rows] > 0
        if member.labelling == "chained":
            return stage, rows[is_argument]
        if not np.array_equal(rows, taught):
            features = self._features(index, rows)
        passes = classifier.probabilities(features)[:, 1] > PASS_MARK
        return stage, rows[is_argument | passes]

    def _to_classify(self, index: FeatureIndex, rows: Array, member: Member) -> tuple[FeatureIndex, Dataset]:
        """Return the second stage's examples, without the features that are rare among them."""
        features = self._features(index, rows)
        index = index.without_rare(features, least_count(member, len(rows)))
        parents = parents_among(self.examples.candidates, rows) if member.labelling == "tree" else None
        return index, Dataset(
            features, self._truth[rows], len(index), len(self.labels), parents, index.template_numbers()
        )

    def fit(
        self, seed: int, rows: Array, keep: Callable[[Template], bool] = bool, member: Member | None = None
    ) -> LocalModel:
        """Learn from these rows. A study passes a `member` with another learner, or says which templates to `keep`.

        The other templates leave no trace: the model is the one that never had them.
        """
        member = member or self.member
        rows = rows[self._truth[rows] >= 0]
        identification = None
        if self._identifying is not None:
            identification, rows = self._identified(self._identifying.only(keep), rows, member, seed)
        else:
            rows = self._rows_for("classification", rows)
        index, data = self._to_classify(self._classifying.only(keep), rows, member)
        classification = Stage(index, member.classification_learner().fit(data, seed)).compact()
        return LocalModel(member, self.examples.vocabulary, self.labels, identification, classification)

    def options_in_fold(self, seed: int, fold: int) -> dict[int, list[Option]]:
        """Return the options of each predicate of one fold, by its number, from a model that never saw it.

        A re-ranker or a stacked model must learn from mistakes that are real.
        """
        examples = self.examples
        folds = examples.fold_of_row()
        usable = examples.rows_of_share(self.member.share)
        others = usable[folds[usable] != fold]
        model = self.fit(seed, others if len(others) else usable)
        options = model.options(examples.candidates, np.flatnonzero(folds == fold))
        return {number: options[number] for number, verb in enumerate(examples.verbs) if verb.fold == fold}

    def held_out_options(self, seed: int) -> list[list[Option]]:
        """Return every predicate's options, each from a model that never saw it."""
        options: dict[int, list[Option]] = {}
        for fold in progress(range(FOLDS), "Cross-validating", unit="fold"):
            options |= self.options_in_fold(seed, fold)
        return [options[number] for number in sorted(options)]
