"""The overview of CoNLL-2005 (Carreras and Màrquez 2005), rebuilt from our nineteen systems' recorded predictions.

`results.py` scores the predictions, `tables.py` sets them beside the published figures, and `plots.py` draws them.
"""
