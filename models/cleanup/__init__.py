"""Post-processing: steps that correct a frame once it is decoded, as many of the systems of 2005 had.

A recipe lists steps in `cleanup`, and they run in that order. No step makes two arguments overlap, or puts one over
the predicate.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from conll05.inference.problem import Option
from conll05.models.cleanup import levenshtein, rules
from conll05.models.cleanup.rules import Draft


@dataclass(frozen=True)
class Step:
    """`correct` returns the frame's arguments as they should be."""

    correct: Callable[[Draft], list[Option]]
    needs_patterns: bool = False  # training must keep the patterns of its frames


STEPS = {
    "modals": Step(rules.add_modals),
    "duplicates": Step(rules.drop_duplicates),
    "expansion": Step(rules.expand),
    "interruptions": Step(rules.join_interrupted),
    "levenshtein": Step(levenshtein.correct_spelling, needs_patterns=True),
    "orphans": Step(rules.settle_orphans),
    "punctuation": Step(rules.mend_punctuation),
    "twins": Step(rules.tell_twins_apart),
}


def cleaned(draft: Draft, steps: Iterable[str]) -> list[Option]:
    """Return the frame's arguments after each of the named steps in turn."""
    for name in steps:
        draft = draft._replace(chosen=sorted(STEPS[name].correct(draft)))
    return draft.chosen
