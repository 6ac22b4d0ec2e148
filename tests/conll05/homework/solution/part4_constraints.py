from itertools import permutations

from conll05.homework.toolkit import Row


def labelled(options, label):
    return [number for number, option in enumerate(options) if option.label == label]


def few_adjuncts(options):
    adjuncts = {option.label for option in options if option.label.startswith("AM-")}
    return [Row(labelled(options, label), 2 if label == "AM-TMP" else 1) for label in adjuncts]


def no_crossing(options):
    pairs = permutations(enumerate(options), 2)
    return [Row([m, n], 1) for (m, one), (n, other) in pairs if one.start < other.start < one.end < other.end]


def matched_references(options):
    references = {option.label for option in options if option.label.startswith("R-")}
    return [Row(labelled(options, label), 0, labelled(options, label[2:])) for label in references]
