"""Pradhan et al. (2005), "Support Vector Learning for Semantic Argument Classification": many features, and a kernel.

The quadratic kernel weighs every pair of features, so no template here is a conjunction.
"""

from conll05.study.papers.paper import Addition, Methods, Paper, Published, learner
from conll05.study.papers.xue_palmer import BASELINE

PRADHAN = Paper(
    name="pradhan",
    citation="Pradhan et al. 2005",
    candidates="xue-palmer",
    methods=Methods("SVMs with a quadratic kernel", learner("polynomial"), learner("polynomial")),
    steps=(
        BASELINE,
        Addition.of_both("+ named entities", "entities_inside"),
        Addition.of_both("+ head word's tag", "head_tag"),
        Addition.of_both("+ verb cluster", "verb_cluster"),
        Addition.of_both("+ partial path", "path_to_ancestor"),
        Addition.of_both("+ noun of a PP", "marker object_word object_tag"),
        Addition.of_both("+ first and last words", "first_word first_tag last_word last_tag"),
        Addition.of_both("+ ordinal position", "ordinal_position"),
        Addition.of_both("+ tree distance", "tree_distance"),
        Addition.of_both(
            "+ parent and sisters",
            "parent_type parent_word parent_tag left_type left_word left_tag right_type right_word right_tag",
        ),
        Addition.of_both("+ temporal cues", "temporal_cue"),
    ),
    rivals=(Methods("linear SVMs", learner("svm"), learner("svm")),),
    published=Published(precision=84, recall=75),  # the abstract's
    differences="The published figure is of the paper's final system, on an earlier PropBank with all its words. We "
    "add each feature to those before it, prune as Xue and Palmer do, and leave out the verb's sense, which the test "
    "sets lack, and the roles just given to other phrases.",
)
