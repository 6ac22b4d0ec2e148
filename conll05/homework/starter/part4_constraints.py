"""Part 4: constraints, as the rows of an integer linear program (5 marks, edition 3).

A classifier proposes *options* for one verb. Option(start, end, label) would give that label to the words from `start`
up to, but not including, `end`. The program has a variable for each: x0 is 1 if options[0] is chosen, and 0 if it is
not. A constraint must be written as linear inequalities over these (Punyakanok, Roth and Yih 2008). A Row is one:

    Row(members=[0, 2], limit=1)                   x0 + x2 <= 1
    Row(members=[3], limit=0)                      x3 <= 0
    Row(members=[3], limit=0, supporters=[0, 1])   x3 <= 0 + x0 + x1

Members and supporters are positions in `options`, which come in no special order. Each function returns a list of
Rows, which may be empty. The marker tries every choice of options. A choice must satisfy all your rows if it obeys that
function's rule, and must break at least one if it does not. Any rows that do this are right. Each function enforces
its own rule alone: `few_adjuncts`, say, must allow options that cross.

The labeler has none of these three rules, but its own, in lesson 6, are built in the same way.
"""

from conll05.homework.toolkit import Option, Row


def one_agent(options: list[Option]) -> list[Row]:
    """An example, which is not marked: at most one A0 is chosen."""
    agents = [number for number, option in enumerate(options) if option.label == "A0"]
    return [Row(members=agents, limit=1)]


def few_adjuncts(options: list[Option]) -> list[Row]:
    """1 mark. AM-TMP is chosen at most twice, and each other label that begins with AM- at most once.

    Any other label, such as A1 or R-AM-LOC, may repeat.
    """
    raise NotImplementedError("write this function")


def no_crossing(options: list[Option]) -> list[Row]:
    """2 marks. No two chosen options *cross*: share a word, while each also has a word that the other lacks.

    So 0-3 and 2-5 cross. One span may lie inside another, or equal it. The spans 0-2 and 2-4 share no word.
    """
    raise NotImplementedError("write this function")


def matched_references(options: list[Option]) -> list[Row]:
    """2 marks. A label R-X refers to an argument X: in "the baker who won", "who" is R-A0. X is any role.

    Each R-X needs an X of its own: for each X, the chosen options labelled R-X number no more than those labelled
    exactly X. Their order does not matter, and an X needs no R-X.
    """
    raise NotImplementedError("write this function")


if __name__ == "__main__":
    proposed = [Option(0, 2, "A0"), Option(3, 5, "AM-LOC"), Option(5, 7, "AM-LOC")]
    print("one right answer:", [Row(members=[1, 2], limit=1)])
    print("yours:           ", few_adjuncts(proposed))
