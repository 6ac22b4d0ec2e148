"""Why a word has a frame."""

import numpy as np

from conll05.linear import sigmoid
from conll05.models.choice import total_weights
from conll05.models.nominals import nominal_features
from conll05.study.explanation.trace import Trace
from conll05.study.explanation.wording import percent, quoted

_EVEN = 0.5
_NAMES = {"noun": "an event or a relation", "adjective": "a state"}


def why_a_frame(trace: Trace, is_named: bool) -> str:
    """Say what made a word a predicate. `is_named` tells whether the caller chose it."""
    word, target = quoted(trace.word), trace.decision.target
    if is_named:
        return f"The {trace.pos} {word} has a frame because it was asked for."
    if trace.pos == "verb":
        return f"{word} has a frame because it is a main verb."
    ((score,),) = total_weights(trace.model.finders["nominal"], [[nominal_features(target)]])
    chance = percent(float(sigmoid(np.array(score))), _EVEN)
    return (
        f"The {trace.pos} {word} has a frame because PropBank gives it a roleset, {trace.decision.roleset}, and a "
        f"classifier finds it {chance} likely to name {_NAMES[trace.pos]} here; it needs over {_EVEN:.0%}."
    )
