"""The runs of a study: each is one departure from the full system."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from conll05.inference.constraints import CONSTRAINTS

if TYPE_CHECKING:  # the command line reads this module as it starts, and should not wait for the features
    from conll05.study.inventory import Inventory

TASKS = ("roles", "spr1", "spr2", "factuality", "pronouns")
FEATURE_MODES = ("leave-one-out", "cumulative", "alone", "curve")
MODES = (*FEATURE_MODES, "constraints", "pruning", "learners", "parsers")
UNITS = ("group", "feature")
_SHARES = (0.02, 0.05, 0.1, 0.25, 0.5)


@dataclass(frozen=True)
class Run:
    name: str = "full"
    without: tuple[str, ...] = ()  # groups and single features
    share: float = 1.0  # of the training data
    relaxed: str = ""  # a constraint that is switched off
    candidates: str = ""
    learner: str = ""
    syntax: str = ""
    seed: int = 0  # added to the recipe's


def _cumulative(inventory: "Inventory", by: str) -> Iterator[Run]:
    """Yield runs that each add one group or feature to the run before.

    Conjunctions are a step like any other. Were they in from the start, early rows would have a later paper's.
    """
    steps = [name for name in inventory.units(by) if name != "words"]
    if by == "feature" and "conjunctions" in inventory.groups:
        steps.append("conjunctions")
    for count, name in enumerate(steps, 1):
        yield Run(f"+ {name}", inventory.all_but(steps[:count]))


def runs_of_mode(
    mode: str, inventory: "Inventory", learners: Sequence[str], parsers: Sequence[str], by: str = "group"
) -> Iterator[Run]:
    """Yield the runs of one kind of study. The first three kinds go `by` group or by single feature."""
    if mode == "leave-one-out":
        yield from (Run(name, (name,)) for name in inventory.units(by))
    elif mode == "cumulative":
        yield from _cumulative(inventory, by)
    elif mode == "alone":
        names = [name for name in inventory.units(by) if name not in ("words", "conjunctions")]
        yield from (Run(f"only {name}", inventory.all_but([name])) for name in names)
    elif mode == "curve":
        yield from (Run(f"{share:.0%} of the data", share=share) for share in _SHARES)
    elif mode == "constraints":
        yield from (Run(f"{name} off", relaxed=name) for name in CONSTRAINTS)
    elif mode == "pruning":
        yield from (Run("no pruning", candidates="all"), Run("Xue–Palmer pruning", candidates="xue-palmer"))
    elif mode == "learners":
        yield from (Run(f"learner {name}", learner=name) for name in learners)
    else:
        yield from (Run(f"syntax {name}", syntax=name) for name in parsers)
