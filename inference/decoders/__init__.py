"""The decoders of 2005. All return a frame that obeys the constraints; only the ILP is sure to return the best."""

from collections.abc import Callable, Collection

from conll05.inference.decoders import dynamic, frames, greedy, ilp
from conll05.inference.problem import Option, Problem

# A decoder is given a problem and the names of the constraints, and returns the options that it chooses.
DECODERS: dict[str, Callable[[Problem, Collection[str]], list[Option]]] = {
    "ilp": ilp.decode,
    "dynamic": dynamic.decode,
    "frames": frames.decode,
    "greedy": greedy.by_score,
    "top-down": greedy.top_down,
}
