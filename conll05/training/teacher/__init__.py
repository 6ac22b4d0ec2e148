"""Uptraining (Petrov et al. 2010): a slow and accurate parser makes the trees that a fast one learns from.

Only 23,000 sentences have both public words and a good tree. That is few for a linear parser, but enough for one that
starts from a pretrained encoder. This teacher is not shipped, and labelling never runs it. It needs the `neural`
extra. In the order to read them:

    trees         training the teacher, and parsing plain text with it
    network       the neural parser
    chart         a tree as labelled spans, and the best tree from their scores
    fine_tuning   gradient descent
"""

from importlib.util import find_spec

from conll05._support.errors import missing_extra

if not (find_spec("torch") and find_spec("transformers")):
    raise missing_extra("neural")
