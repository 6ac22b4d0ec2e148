"""Part 1: the path feature (5 marks).

The path says how a phrase stands to the verb: Gildea and Jurafsky (2002) used it to tell subjects from objects.

Start at the phrase, and climb to the lowest node that has both the phrase and the verb under it. Then go down to the
verb's leaf. Write the label of every node on the way, with UP before a node that you climb to and DOWN before one that
you go down to. So the path begins with the phrase's label and ends with the verb's tag. The node at the top appears
once, a label that repeats is written each time, and there are no spaces.

    (S (NP (DT The) (NN owner)) (VP (MD will) (VP (VB pay) (PP (IN in) (NP (NNP March))))))

    The owner    NP↑S↓VP↓VP↓VB
    will         MD↑VP↓VP↓VB
    March (NP)   NP↑PP↑VP↓VB

The phrase may be a leaf. It never holds the verb. README.md says what a node has.
"""

UP, DOWN = "↑", "↓"


def path(verb, phrase):
    above_verb = [verb, *verb.ancestors()]
    node, text = phrase, phrase.label
    while node not in above_verb:
        node = node.parent
        text += UP + node.label
    for lower in reversed(above_verb[: above_verb.index(node)]):
        text += DOWN + lower.label
    return text
