"""Part 6: scoring a system, and reading its errors (5 marks).

`results()` has what a real system made of about 600 verbs. For each verb, `gold` lists the true arguments, and
`predicted` lists the system's. An argument is an `Option` with a `start`, an `end` and a `label`.

An argument is *correct* only if its start, its end and its label are all right. Any other predicted argument is
*excess*. A true argument that was not predicted exactly is *missed*. So one wrong label is both excess and missed.

Write the four functions, and then run this file. It prints the system's score, and some errors of each kind. Read them,
and ask yourself which the parser caused, and which feature could mend the commonest confusion.
"""

from collections import Counter

from conll05.homework.toolkit import Option, results


def count(gold: list[Option], predicted: list[Option]) -> tuple[int, int, int]:
    """Return how many of one verb's arguments are correct, excess and missed."""
    raise NotImplementedError("write this function")


def f1(correct: int, excess: int, missed: int) -> float:
    """Return F1, from 0 to 100. It is 2PR / (P + R), or 0 if nothing is correct.

    Precision, P, is the share of the predicted arguments that are correct. Recall, R, is the share of the true ones.
    """
    raise NotImplementedError("write this function")


def error_kind(wrong: Option, gold: list[Option]) -> str:
    """Return the first of these that is true of an excess argument.

    "role"       a true argument has just the same words, but another label
    "boundary"   a true argument has the same label, and shares at least one word with it
    "extra"      neither
    """
    raise NotImplementedError("write this function")


def commonest_confusion(gold: list[list[Option]], predicted: list[list[Option]]) -> tuple[str, str]:
    """Of many verbs' errors of the kind "role", return the commonest pair of a true label and a predicted one.

    Both lists have an item for each verb, in the same order. Of pairs that tie, return the first in alphabetical order.
    """
    raise NotImplementedError("write this function")


if __name__ == "__main__":
    verbs, seen = results(), Counter[str]()
    totals = [sum(column) for column in zip(*(count(verb.gold, verb.predicted) for verb in verbs), strict=True)]
    print(f"F1 is {f1(*totals):.1f}")
    for verb in verbs:
        for wrong in (option for option in verb.predicted if option not in verb.gold):
            seen[kind := error_kind(wrong, verb.gold)] += 1
            if seen[kind] <= 5:
                words = verb.tree.words()
                print(f"{kind}: {wrong.label} of {verb.lemma}, {words[wrong.start : wrong.end]}, in: {' '.join(words)}")
    print(seen, commonest_confusion([verb.gold for verb in verbs], [verb.predicted for verb in verbs]))
