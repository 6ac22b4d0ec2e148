"""The joint proto-role model of Spaulding, Kazantsev and Dredze (2023), as a reference to compare with.

It needs the `neural` extra. The labeler never imports torch or transformers.
"""

from importlib.util import find_spec

from conll05._support.errors import missing_extra

if not (find_spec("torch") and find_spec("transformers")):
    raise missing_extra("neural")
