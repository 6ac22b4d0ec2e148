"""Limits on input. Each is well above what real text brings, and keeps a refusal quick."""

MAX_TOKENS = 1_000  # the longest sentence of the corpora has 159
MAX_TREE_DEPTH = 500  # the deepest tree of the corpora has under 50 levels
MAX_LINE_CHARACTERS = 10_000_000  # a long novel saved as one line has 3 million
MAX_CELL_CHARACTERS = MAX_LINE_CHARACTERS  # one document of a table
MAX_JSON_CHARACTERS = 500_000_000  # a list of records is often one line, and is read whole
MAX_MODEL_BYTES = 1_000_000_000  # unpacked
