"""Labelling whole corpora: streaming input, parallel workers, and output that survives an interruption."""
