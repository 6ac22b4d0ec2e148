from conll05.core.frames import Argument, Frame, Predicate
from conll05.core.properties import Properties
from conll05.study.protoroles.classic import as_dependents


def test_our_arguments_are_mapped_to_dependents():
    rated = {"properties": Properties({"p": 1.0})}
    arguments = [
        Argument("A1", ((0, 1),), **rated),
        Argument("R-A1", ((1, 2),), **rated),
        Argument("A0", ((3, 5),), **rated),
    ]
    frame = Frame(Predicate(2, "sell"), (*arguments, Argument("AM-TMP", ((5, 6),))))
    found = as_dependents(frame, ["NNS", "WDT", "VBN", "IN", "PRP", "NN"])
    assert [argument.spans for argument in found] == [((1, 2),), ((4, 5),)]
