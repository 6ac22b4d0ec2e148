"""Measure how well a student's own mark in part 5 foretells the lecturer's.

Run `python tests/conll05/homework/foretelling.py`. The classifier depends on no seed. So it is trained once for each
feature, and scored on each seed's draw.
"""

import runpy
from collections.abc import Callable, Iterator
from pathlib import Path

from conll05.homework.edition import KEY, numbered, read_rows
from conll05.homework.marks import Marking
from conll05.homework.parts import own_feature
from conll05.homework.toolkit import examples_in

SOLUTION = runpy.run_path(str(Path(__file__).parent / "solution" / "part5_feature.py"))
SEEDS = range(10)


def ideas(*names: str) -> Callable:
    return lambda verb, phrase, _: [value for name in names if (value := SOLUTION[name](verb, phrase))]


def dump(verb, phrase, _):
    """Return five raw attributes, as one could without reading any mistake."""
    sisters = " ".join(node.label for node in verb.parent.children)
    head = phrase.leaves()[phrase.head - phrase.start]
    return [f"parent {phrase.parent.label}", f"tag {verb.label}", f"rank {phrase.rank}", sisters, f"head {head.label}"]


def squeezed_dump(verb, phrase, _):
    """Return five raw attributes, each cut down to three values so that they keep to the budget."""
    return [
        f"parent {phrase.parent.label if phrase.parent.label in ('S', 'VP') else ''}",
        f"tag {verb.label if verb.label in ('VB', 'VBD') else ''}",
        f"rank {min(phrase.rank, 2)}",
        f"length {min(len(phrase.words()), 3)}",
        f"sisters {min(len(verb.parent.children), 3)}",
    ]


FEATURES = {
    "the phrase's length": lambda verb, phrase, _: [str(min(len(phrase.words()), 5))],
    "the parent's label": lambda verb, phrase, _: [phrase.parent.label],
    "a dump squeezed into the budget": squeezed_dump,
    "time and manner": ideas("time", "manner"),
    "the hints on objects": ideas("objects"),
    "the hint on fronting": ideas("fronted"),
    "objects and time": ideas("objects", "time"),
    "objects and commas": ideas("objects", "set_off"),
    "all the hints": ideas("objects", "set_off", "fronted"),
    "the hints, time and manner": ideas("objects", "set_off", "fronted", "time", "manner"),
    "the model solution": SOLUTION["feature"],
}


def gains() -> Iterator[tuple[str, float, list[float]]]:
    """Yield each feature's name, the gain that a student sees, and the lecturer's under each seed."""
    edition, secret = numbered(), read_rows(KEY / "sentences.tsv")
    own = own_feature.trial_of(Marking(edition))
    by_verb = [examples_in([row]) for row in secret]
    scored = own.scored + [example for examples in by_verb for example in examples]
    draws = [own.scored]
    draws += [[example for verb in own_feature.drawn(by_verb, seed) for example in verb] for seed in SEEDS]

    def accuracies(feature: Callable) -> list[float]:
        values = [feature(example.verb, example.phrase, example.lemma) for example in own.train + scored]
        assert len({value for each in values[: len(own.train)] for value in each}) <= edition.feature.budget
        roles = dict(zip(scored, own_feature.predicted_roles(own._replace(scored=scored), values), strict=True))
        return [own_feature.accuracy(draw, [roles[example] for example in draw]) for draw in draws]

    before = accuracies(lambda *_: [])
    for name, feature in FEATURES.items():
        students, *lecturers = map(own_feature.mended, before, accuracies(feature))
        yield name, students, lecturers


def mark(gain: float) -> int:
    return sum(gain >= least for least in numbered().feature.gains)


if __name__ == "__main__":
    for name, students, lecturers in gains():
        low, high = min(lecturers), max(lecturers)
        print(f"{name:35}own {students}%, {mark(students)}    lecturer's {low}-{high}%, {mark(low)}-{mark(high)}")
