"""Part 6: scoring by words, and reading a system's misses (5 marks, edition 3).

`results()` has what a real system made of about 600 verbs. For each verb, `gold` lists the true arguments, and
`predicted` lists the system's. An argument is an `Option` with a `start`, an `end` and a `label`. It covers the words
from `start` up to, but not including, `end`.

The official scorer, which lesson 1 shows, gives nothing for an argument that is one word short. Yours gives partial
credit. It counts *labelled words*: an A1 from 3 to 5 is word 3 with A1, and word 4 with A1. A labelled word is
*correct* if both lists have it, *excess* if only `predicted` has it, and *missed* if only `gold` has it.

Write the four functions, and then run this file. It prints the system's score, and some misses of each kind. Read them,
and ask yourself which the parser caused, and which of them partial credit forgives.
"""

from collections import Counter

from conll05.homework.toolkit import Option, results


def count(gold: list[Option], predicted: list[Option]) -> tuple[int, int, int]:
    """Return how many of one verb's labelled words are correct, excess and missed."""
    raise NotImplementedError("write this function")


def f_score(correct: int, excess: int, missed: int, beta: float) -> float:
    """Return F, from 0 to 100. It is (1 + β²)PR / (β²P + R), or 0 if nothing is correct. A β over 1 favours recall.

    Precision, P, is the share of the predicted words that are correct. Recall, R, is the share of the true ones.
    """
    raise NotImplementedError("write this function")


def miss_kind(missed: Option, predicted: list[Option]) -> str:
    """Return the first of these that is true of a true argument that the system did not predict exactly.

    "relabelled"   a predicted argument has just the same words
    "trimmed"      a predicted argument with the same label has only words of this one
    "swallowed"    a predicted argument, with any label, has every word of this one
    "lost"         none of those
    """
    raise NotImplementedError("write this function")


def costliest_role(gold: list[list[Option]], predicted: list[list[Option]]) -> str:
    """Return the label with the most missed words, over many verbs. In a tie, return the first alphabetically.

    Both lists have an item for each verb, in the same order.
    """
    raise NotImplementedError("write this function")


if __name__ == "__main__":
    verbs, seen = results(), Counter[str]()
    correct, excess, missed = map(sum, zip(*(count(verb.gold, verb.predicted) for verb in verbs), strict=True))
    for beta in (1, 2):
        print(f"By words, F{beta} is {f_score(correct, excess, missed, beta):.1f}")
    for verb in verbs:
        for true in (option for option in verb.gold if option not in verb.predicted):
            seen[kind := miss_kind(true, verb.predicted)] += 1
            if seen[kind] <= 5:
                words = verb.tree.words()
                print(f"{kind}: {true.label} of {verb.lemma}, {words[true.start : true.end]}, in: {' '.join(words)}")
    print(seen, costliest_role([verb.gold for verb in verbs], [verb.predicted for verb in verbs]))
