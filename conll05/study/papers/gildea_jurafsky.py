"""Gildea and Jurafsky (2002), "Automatic Labeling of Semantic Roles": the first features, learned by counting.

Each template is one of the paper's distributions: `phrase_type+lemma` is P(role | phrase type, verb). Roles come from
the back-off lattice. Boundaries come from three distributions of their own, interpolated, over every constituent.
"""

from collections.abc import Sequence

from conll05.features.templates import Template
from conll05.models.learners.interface import Dataset
from conll05.study.papers.lattice import Lattice
from conll05.study.papers.paper import MAXENT, Addition, Methods, Paper, Predictor, Published


def backing_off(tables: Sequence[Template], data: Dataset, seed: int) -> Predictor:
    return Lattice.count(tables, data).probabilities


def interpolating(tables: Sequence[Template], data: Dataset, seed: int) -> Predictor:
    return Lattice.count(tables, data, backs_off=False).probabilities


GILDEA_JURAFSKY = Paper(
    name="gildea-jurafsky",
    citation="Gildea and Jurafsky 2002",
    candidates="all",
    methods=Methods("the back-off lattice", interpolating, backing_off, is_random=False),
    steps=(
        Addition("verb; path for boundaries", identification="path path+lemma", classification="lemma"),
        Addition("+ phrase type", classification="phrase_type+lemma"),
        Addition("+ governing category", classification="phrase_type+governing_category+lemma"),
        Addition("+ position and voice", classification="phrase_type+position+voice phrase_type+position+voice+lemma"),
        Addition(
            "+ head word",
            identification="head_word+lemma",
            classification="head_word head_word+lemma head_word+phrase_type+lemma",
        ),
    ),
    rivals=(
        Methods("interpolation with no back-off", interpolating, interpolating, is_random=False),
        Methods("MaxEnt", MAXENT, MAXENT),
    ),
    published=Published(precision=65, recall=61, classification=82),  # the abstract's
    differences="The published figures are for FrameNet's roles, of verbs, nouns and adjectives whose frame is given, "
    "after training on about 50,000 sentences. They are of the paper's best system, not of this lattice alone.",
)
