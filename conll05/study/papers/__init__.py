"""The three feature papers. `data/papers` says what each added, and in what order.

`paper.py` reads one, `experiment.py` runs it, and `report.py` draws its table. `lattice.py` is the first one's learner.
"""
