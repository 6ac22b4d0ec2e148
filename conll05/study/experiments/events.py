"""Retraining the two models behind the table of events for a study: that of factuality, and that of pronouns."""

from itertools import compress

import numpy as np

from conll05._support.errors import InputError, check_choice
from conll05.corpora import load_documents
from conll05.events.atoms import FACTUALITY_ATOMS, FACTUALITY_GROUPS
from conll05.events.drafts import Draft
from conll05.events.factuality import HAPPENED
from conll05.events.referents.atoms import PRONOUN_ATOMS, PRONOUN_GROUPS
from conll05.events.referents.discourse import Discourse
from conll05.events.referents.templates import PRONOUN_TEMPLATES
from conll05.features.templates import FACTUALITY
from conll05.pipeline import Labeler
from conll05.scoring.pronouns import Tally, verdicts_on
from conll05.scoring.properties import outcomes
from conll05.study.experiments.base import BaseExperiment, Study
from conll05.study.inventory import Inventory
from conll05.study.outcomes import Outcome
from conll05.study.runs import Run
from conll05.training.data import evenly
from conll05.training.factuality import rated_events, train_factuality
from conll05.training.gold_documents import drafted, mentions_of, with_links
from conll05.training.pronouns import TRAINING_SETS, Document, train_pronouns


class FactualityExperiment(BaseExperiment):
    """Scores the F1 of `happened`."""

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        check_choice("split", study.test, ("dev", "test"))
        if study.syntax or study.features:
            raise InputError("a study of factuality reads the built-in parser's clauses: no --syntax, no --features")
        events, self.scored = rated_events("train"), rated_events(study.test)
        self.events = list(compress(events, evenly(len(events), study.share)))
        self.inventory = Inventory(FACTUALITY, FACTUALITY_ATOMS, FACTUALITY_GROUPS)
        self.syntax = "builtin"
        self.size = len(self.events)
        self.digests = [study.test]
        self.notes = ["The F1 is that of `happened`. What the text plainly withholds is capped in every run."]

    def own_values(self, run: Run) -> str:
        return ""

    def score(self, run: Run) -> Outcome:
        events = list(compress(self.events, evenly(self.size, run.share)))
        model = train_factuality(events, self.inventory.keeper(run.without))
        called = model.probabilities([event.mention for event in self.scored]) > HAPPENED
        happened = np.array([event.score > 0 for event in self.scored])
        return Outcome(outcomes(happened[:, None], called[:, None]).sum(axis=1).tolist())


class PronounExperiment(BaseExperiment):
    """Scores the F1 of third-person pronouns' links, in GUM and LitBank together."""

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        check_choice("split", study.test, ("dev", "test"))
        if study.syntax or study.features:
            raise InputError("a study of pronouns reads the built-in parser's phrases: no --syntax, no --features")
        documents = [document for name in TRAINING_SETS for document in load_documents(name)]
        self.documents = list(compress(documents, evenly(len(documents), study.share)))
        self.scored = [document for name in ("gum", "litbank") for document in load_documents(f"{name}-{study.test}")]
        self.inventory = Inventory(PRONOUN_TEMPLATES, PRONOUN_ATOMS, PRONOUN_GROUPS)
        self.syntax = "builtin"
        self.size = len(self.documents)
        self.digests = [study.test]
        self.notes = [
            "The F1 is that of the links in GUM and LitBank. The intervals resample whole documents.",
            "It trains without the bundled model's Reuters stories, and the rules stay on in every run.",
        ]

    def own_values(self, run: Run) -> str:
        return ""

    def _labelled(self) -> tuple[list[Document], list[list[Draft]]]:
        """Return the training documents with their mentions, and the drafts of those that are scored."""
        labeler = Labeler(properties=False)
        mentions = map(mentions_of, drafted(self.documents, labeler))
        return list(zip(self.documents, mentions, strict=True)), list(drafted(self.scored, labeler))

    def score(self, run: Run) -> Outcome:
        training, scored = self._once("labelled", self._labelled)
        kept = list(compress(training, evenly(self.size, run.share)))
        model = train_pronouns(kept, self.inventory.keeper(run.without))
        units = []
        for document, drafts in zip(self.scored, scored, strict=True):
            tally = Tally.of(verdicts_on(document, with_links(drafts, Discourse(model))))
            units.append([tally.right, tally.links - tally.right, tally.with_earlier_noun - tally.found])
        return Outcome(units)
