"""The three feature papers. `data/papers` says what each added and in what order; `experiment.py` runs any of them."""
