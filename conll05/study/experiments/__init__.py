"""An experiment holds one study's feature matrices, and retrains on them with some columns left out."""

from conll05.study.experiments.base import Study
from conll05.study.experiments.events import FactualityExperiment, PronounExperiment
from conll05.study.experiments.properties import PropertyExperiment
from conll05.study.experiments.roles import RoleExperiment

__all__ = ["Experiment", "Study", "make_experiment"]

Experiment = RoleExperiment | PropertyExperiment | FactualityExperiment | PronounExperiment


def make_experiment(study: Study) -> Experiment:
    """Load a study's data. Its features are extracted when a run first needs them."""
    if study.task == "factuality":
        return FactualityExperiment(study)
    if study.task == "pronouns":
        return PronounExperiment(study)
    return RoleExperiment(study) if study.task == "roles" else PropertyExperiment(study)
