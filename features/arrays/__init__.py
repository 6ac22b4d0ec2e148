"""Trees, the usual pruner and the usual atoms again, for many sentences at once. Skip this folder on a first reading.

Nothing is defined here. Each function stands in for the readable one of its name, and the tests named `test_array*`
show that the two agree.
"""

DISAGREEMENT = (
    "Warning: the quicker stand-ins give other results than the labeler's definitions, so they are not used. "
    "Has the pruner, a feature, the re-ranker or the decoder been edited?"
)
