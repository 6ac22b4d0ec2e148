"""Part 1: a richer path feature (5 marks, edition 3).

The path says how a phrase stands to the verb: Gildea and Jurafsky (2002) used it to tell subjects from objects. The
plain path, which lesson 3 shows, cannot tell two objects apart, nor "in" from "by", and each auxiliary lengthens it.
Yours mends all three.

Start at the phrase, and climb to the *top*: the lowest node that has both the phrase and the verb under it. Then go
down to the verb's leaf. Write the name of every node on the way, with UP before a node that you climb to and DOWN
before one that you go down to. The top appears once, and there are no spaces. A node's name is its label, except:

1. A PP or an SBAR whose first child is a leaf adds "-" and that word, in lower case: PP-in, SBAR-that.
2. The phrase itself, if a sister has its label, then adds "#" and its place among those, from 1 on the left: NP#2.
3. Among the nodes between the top and the verb, a run of two or more with one name is written once, with "+": VP+.
   The top is never part of a run, and nothing is folded on the way up.

    (S (NP (PRP She)) (VP (MD will) (VP (VB pay) (NP (PRP us)) (NP (NN rent)) (PP (IN in) (NP (NNP March))))))

    She (NP)     NP↑S↓VP+↓VB
    will         MD↑VP↓VP↓VB
    rent (NP)    NP#2↑VP↓VB
    March (NP)   NP↑PP-in↑VP↓VB

The phrase may be a leaf. It never holds the verb. README.md says what a node has.
"""

from conll05.homework.toolkit import Tree, find, tree

UP, DOWN = "↑", "↓"


def path(verb: Tree, phrase: Tree) -> str:
    """`verb` is a leaf, and `phrase` is another node of the same tree."""
    raise NotImplementedError("write this function")


if __name__ == "__main__":
    root = tree("(S (NP (PRP She)) (VP (MD will) (VP (VB pay) (NP (PRP us)) (NP (NN rent)))))")
    print("expected: NP↑S↓VP+↓VB")
    print("yours:   ", path(find(root, "VB pay"), find(root, "NP She")))
