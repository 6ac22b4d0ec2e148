"""The usual pruner and atoms again, for many sentences at once. Skip this folder on a first reading.

Nothing is defined here. Each function stands in for the readable one of its name, in `pruning/repaired.py` or `atoms/`,
and `tests/features/test_arrays.py` shows that the two agree. An atom that has no stand-in is simply run as it is.
"""
