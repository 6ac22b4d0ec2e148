"""Xue and Palmer (2004), "Calibrating Features for Semantic Role Labeling": pruning, and features for each stage.

The paper starts from the usual features of its day, and holds that finding arguments and naming them need different
ones. Its learner, MaxEnt, is linear, so most of what it adds are conjunctions, above all with the verb.
"""

from conll05.study.papers.paper import MAXENT, Addition, Methods, Paper

# Gildea and Jurafsky's features, as they were carried over to PropBank.
BASELINE = Addition.of_both("baseline", "lemma path phrase_type position voice head_word subcategorisation")

XUE_PALMER = Paper(
    name="xue-palmer",
    citation="Xue and Palmer 2004",
    candidates="xue-palmer",
    methods=Methods("MaxEnt", MAXENT, MAXENT),
    steps=(
        BASELINE,
        Addition(
            "+ features for boundaries", identification="head_tag lemma+phrase_type lemma+head_word lemma+distance"
        ),
        Addition("+ syntactic frame", classification="syntactic_frame lemma+syntactic_frame"),
        Addition("+ verb with phrase type", classification="lemma+phrase_type"),
        Addition("+ verb with head word", classification="lemma+head_word"),
        Addition("+ voice with position", classification="voice+position"),
        Addition("+ preposition above", classification="preposition_above"),
    ),
    rivals=(),
    differences="No published figure is shown, since we could not check one against the paper. It used the PropBank "
    "of 2004, and other parses.",
)
