"""The usual pruner and atoms again, for many sentences at once. Skip this folder on a first reading.

Nothing is defined here. Each function stands in for the readable one of its name, in `pruning/` or `atoms/`, and
`tests/features/test_arrays.py` shows that the two agree.
"""
