"""The overview of CoNLL-2005 (Carreras and Màrquez 2005), rebuilt from our nineteen systems' recorded predictions.

`results.py` scores the predictions and sets the figures beside the published ones, and `plots.py` draws them.
"""
