"""Training: the labeler from a recipe, the proto-role model, the built-in parser and the word lists."""

from conll05.training.adaptation import adapt
from conll05.training.labeler import train

__all__ = ["adapt", "train"]
