"""Part 3: a tighter pruning than Xue and Palmer's (5 marks, edition 3).

Most nodes cannot be arguments of a given verb. Xue and Palmer (2004) keep the sisters of every node from the verb up
to the root, as lesson 4 shows. That still keeps auxiliaries, prepositions and the phrases of other clauses. Yours
keeps fewer. Return a list of the tree's own nodes, each once, in any order.

Begin with the verb's leaf as the current node. Until the current node is the root:

1. Keep each of its sisters, on both sides, leaves as well as phrases. Leave out:
   - a sister whose label is in PUNCTUATION, is CC or TO, or begins with VB. A modal, MD, is kept.
   - a sister with the current node's own label, if the current node also has a sister labelled CC.
2. For each PP that you keep, also keep its children that are phrases, but none that is a leaf. If such a child is
   itself a PP, this rule applies to it too.
3. If the current node is a VP, and has a sister labelled NP to its left, you have found a subject: stop.
4. Otherwise, make the current node's parent the current node.

    (S (NP (NNP Al)) (VP (VBD said) (S (NP (PRP she)) (VP (VBD had) (VP (VBN paid) (PP (IN in) (NP (NN cash))))))))

For "paid", you keep [PP in cash], [NP cash] and [NP she].
"""

from conll05.homework.toolkit import PUNCTUATION, Tree, describe, find, tree  # noqa: F401 (you will need PUNCTUATION)


def candidates(verb: Tree) -> list[Tree]:
    """`verb` is a leaf. Its `parent` leads to the rest of the tree."""
    raise NotImplementedError("write this function")


if __name__ == "__main__":
    clause = "(S (NP (PRP she)) (VP (VBD had) (VP (VBN paid) (PP (IN in) (NP (NN cash))))))"
    root = tree(f"(S (NP (NNP Al)) (VP (VBD said) {clause}))")
    print("expected:", ["NP cash", "NP she", "PP in cash"])
    print("yours:   ", sorted(describe(node) for node in candidates(find(root, "VBN paid"))))
