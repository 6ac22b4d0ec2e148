"""Part 6: scoring a system, and reading its errors (5 marks).

`results()` has what a real system made of about 600 verbs. For each verb, `gold` lists the true arguments, and
`predicted` lists the system's. An argument is an `Option` with a `start`, an `end` and a `label`.

An argument is *correct* only if its start, its end and its label are all right. Any other predicted argument is
*excess*. A true argument that was not predicted exactly is *missed*. So one wrong label is both excess and missed.

Write the four functions, and then run this file. It prints the system's score, and some errors of each kind. Read them,
and ask yourself which the parser caused, and which feature could mend the commonest confusion.
"""

from collections import Counter


def count(gold, predicted):
    correct = sum(option in gold for option in predicted)
    return correct, len(predicted) - correct, len(gold) - correct


def f1(correct, excess, missed):
    return 200 * correct / (2 * correct + excess + missed) if correct else 0


def error_kind(wrong, gold):
    if any((right.start, right.end) == (wrong.start, wrong.end) for right in gold):
        return "role"
    if any(right.label == wrong.label and right.start < wrong.end and wrong.start < right.end for right in gold):
        return "boundary"
    return "extra"


def commonest_confusion(gold, predicted):
    pairs = Counter()
    for true, given in zip(gold, predicted, strict=True):
        labels = {option[:2]: option.label for option in true}
        pairs.update((labels[it[:2]], it.label) for it in given if labels.get(it[:2], it.label) != it.label)
    return max(sorted(pairs), key=pairs.get)
