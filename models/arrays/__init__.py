"""The usual labeler again, for many sentences at once. Skip this folder on a first reading.

Nothing is defined here. Each file names the readable code that it stands in for, and the tests named `test_array*`
show that the two agree. `batch.py` runs them in order, and `shortcut.py` says when.
"""
