"""A trainer for a study, which fits many models to the same examples, and so looks their features up only once."""

import threading

import numpy as np

from conll05._support.compiling import Array
from conll05.features.selection import StageTemplates
from conll05.features.vectorise import FeatureIndex
from conll05.linear import Linear, softmax
from conll05.models.learners.interface import NO_PLACE, Classifier, Dataset, Learner
from conll05.models.settings import Member
from conll05.models.stage import Stage
from conll05.study.feature_columns import Columns, add_up, count, unpack
from conll05.training.examples import Examples, least_count
from conll05.training.local import LocalTrainer


class Refitter(LocalTrainer):
    """Gives the same models as any trainer does. The rows to learn from must be in order."""

    def __init__(self, member: Member, examples: Examples, templates: StageTemplates) -> None:
        super().__init__(member, examples, templates)
        self._with_every_template: dict[object, tuple[Stage, Array]] = {}
        self._of_thread = threading.local()
        self._columns: Columns | None = None
        encoded = examples.candidates.encoded
        indexes = [index for index in (self._identifying, self._classifying) if index is not None]
        alone = {part.templates[0]: part for index in indexes for part in index.by_template()}
        if alone and not encoded.further:  # a user's atom that has several values takes more than one column
            self._numbers = {template: number for number, template in enumerate(alone)}
            self._columns = Columns.of(list(alone.values()), encoded)
            examples.candidates.encoded = encoded[np.arange(0)]  # it is not read again

    def _wanted(self, index: FeatureIndex, rows: Array) -> tuple[Array, Array, Array]:
        is_wanted = np.zeros(len(self._truth), bool)
        is_wanted[rows] = True
        return np.array([self._numbers[template] for template in index.templates], np.int64), index.bounds(), is_wanted

    def _features(self, index: FeatureIndex, rows: Array) -> Array:
        if self._columns is None:
            return super()._features(index, rows)
        features = np.empty((len(rows) + 1, len(index.templates)), np.int32)
        unpack(self._columns, *self._wanted(index, rows), np.arange(-1, len(index), dtype=np.int32), features)
        return features[:-1]

    def _room(self, rows: int, columns: int) -> Array:
        """Each thread uses the same again, since the system is slow to give fresh memory."""
        if not hasattr(self._of_thread, "room"):
            self._of_thread.room = np.empty((len(self._truth) + 1) * len(self._numbers), np.uint16)
        return self._of_thread.room[: rows * columns].reshape(rows, columns)

    def _may_pack(self, learner: Learner) -> bool:
        fits = self._columns is not None and self._columns.places.dtype == np.uint16
        return fits and getattr(learner, "reads_places", False)

    def _packed(self, index: FeatureIndex, kept: Array, rows: Array, labels: Array, classes: int) -> Dataset:
        """Examples that have only the `kept` features, as their places. They last until the next call."""
        firsts, as_cell = np.searchsorted(kept, index.bounds()), np.full(len(index) + 1, NO_PLACE, np.uint16)
        as_cell[kept + 1] = np.arange(len(kept)) - np.repeat(firsts[:-1], np.diff(firsts))
        cells = self._room(len(rows) + 1, len(index.templates))
        unpack(self._columns, *self._wanted(index, rows), as_cell, cells)
        return Dataset(cells[:-1], labels, len(kept), classes, firsts=firsts[:-1])

    def _to_classify(self, index: FeatureIndex, rows: Array, member: Member) -> tuple[FeatureIndex, Dataset]:
        if not self._may_pack(member.classification_learner()):
            return super()._to_classify(index, rows, member)
        counts = np.zeros(len(index) + 1, np.int32)
        count(self._columns, *self._wanted(index, rows), counts)
        common = np.flatnonzero(counts[:-1] >= least_count(member, len(rows)))
        return index.subset(common), self._packed(index, common, rows, self._truth[rows], len(self.labels))

    def _identifier(self, index: FeatureIndex, rows: Array, member: Member, seed: int) -> tuple[Classifier, Array]:
        if not self._may_pack(learner := member.identification_learner()):
            return super()._identifier(index, rows, member, seed)
        is_argument = (self._truth[rows] > 0).astype(np.int32)
        classifier = learner.fit(self._packed(index, np.arange(len(index)), rows, is_argument, 2), seed)
        assert isinstance(classifier, Linear) and classifier.classes.all()  # only the second class has weights
        weights, scores = np.zeros(len(index) + 1, np.float32), np.full(len(self._truth), classifier.bias[1])
        weights[1:][classifier.counts > 0] = classifier.weights
        templates, firsts, _ = self._wanted(index, rows)
        add_up(self._columns, templates, firsts, weights, scores)
        return classifier, softmax(np.column_stack([np.full(len(rows), classifier.bias[0]), scores[rows]]))

    def _identified(self, index: FeatureIndex, rows: Array, member: Member, seed: int) -> tuple[Stage, Array]:
        """Several runs leave out only what the second stage reads."""
        if index is not self._identifying:
            return super()._identified(index, rows, member, seed)
        key = (rows.tobytes(), repr(member), seed)
        if key not in self._with_every_template:
            self._with_every_template[key] = super()._identified(index, rows, member, seed)
        return self._with_every_template[key]
