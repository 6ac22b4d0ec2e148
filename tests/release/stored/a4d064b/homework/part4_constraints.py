"""Part 4: constraints, as the rows of an integer linear program (5 marks).

A classifier proposes *options* for one verb. Option(start, end, label) would give that label to the words from `start`
up to, but not including, `end`. The program has a variable for each: x0 is 1 if options[0] is chosen, and 0 if it is
not. A constraint must be written as linear inequalities over these (Punyakanok, Roth and Yih 2008). A Row is one:

    Row(members=[0, 2], limit=1)                   x0 + x2 <= 1
    Row(members=[3], limit=0)                      x3 <= 0
    Row(members=[3], limit=0, supporters=[0, 1])   x3 <= 0 + x0 + x1

Members and supporters are positions in `options`, which come in no special order. Each function returns a list of
Rows, which may be empty. The marker tries every choice of options. A choice must satisfy all your rows if it obeys that
function's rule, and must break at least one if it does not. Any rows that do this are right. Each function enforces
its own rule alone: `unique_core`, say, must allow options that overlap.
"""

from itertools import combinations

from conll05.homework.toolkit import Row

NUMBERED = {"A0", "A1", "A2", "A3", "A4", "A5"}


def unique_core(options):
    return [Row([n for n, option in enumerate(options) if option.label == role], 1) for role in NUMBERED]


def no_overlap(options):
    pairs = combinations(enumerate(options), 2)
    return [Row([m, n], 1) for (m, one), (n, other) in pairs if one.start < other.end and other.start < one.end]


def continuation(options):
    rows = []
    for number, option in enumerate(options):
        if option.label.startswith("C-"):
            role = option.label[2:]
            earlier = [n for n, other in enumerate(options) if other.label == role and other.end <= option.start]
            rows.append(Row([number], 0, earlier))
    return rows
