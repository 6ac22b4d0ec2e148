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

from conll05.homework.toolkit import Option, Row

NUMBERED = {"A0", "A1", "A2", "A3", "A4", "A5"}


def one_time(options: list[Option]) -> list[Row]:
    """An example, which is not marked: at most one AM-TMP is chosen."""
    times = [number for number, option in enumerate(options) if option.label == "AM-TMP"]
    return [Row(members=times, limit=1)]


def unique_core(options: list[Option]) -> list[Row]:
    """1 mark. No label in NUMBERED is chosen twice. Any other label, such as AM-TMP or R-A0, may repeat."""
    raise NotImplementedError("write this function")


def no_overlap(options: list[Option]) -> list[Row]:
    """2 marks. No word lies in two chosen options, whatever their labels. The spans 0-2 and 2-4 share no word."""
    raise NotImplementedError("write this function")


def continuation(options: list[Option]) -> list[Row]:
    """2 marks. A label C-X continues an argument X that something interrupted. X is any role, such as A1 or AM-DIR.

    An option labelled C-X may be chosen only if at least one option labelled exactly X is chosen too, and that option's
    `end` is at most the C-X's `start`. One X may have several continuations, and an X needs none.
    """
    raise NotImplementedError("write this function")


if __name__ == "__main__":
    proposed = [Option(0, 2, "A0"), Option(3, 5, "A1"), Option(5, 7, "A1")]
    print("one right answer:", [Row(members=[1, 2], limit=1)])
    print("yours:           ", unique_core(proposed))
