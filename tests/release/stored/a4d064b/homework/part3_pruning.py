"""Part 3: the pruning of Xue and Palmer (2004) (5 marks).

Most nodes cannot be arguments of a given verb. Return those that are worth classifying: a list of the tree's own
nodes, each once, in any order.

Begin with the verb's leaf as the current node. Until the current node is the root:

1. Keep each of its sisters, on both sides, leaves as well as phrases. There are two exceptions.
   - Leave out a sister whose label is in PUNCTUATION.
   - The current node is *coordinated* if it has both a sister labelled CC and a sister with its own label. If it is,
     leave out the CCs and the sisters with its own label, and keep the rest. If it is not, a CC is kept too.
2. If a sister that you kept is a PP, also keep each of that PP's children, the preposition among them. Go no deeper,
   even if a child is itself a PP.
3. Make the current node's parent the current node.

    (S (NP (PRP She)) (VP (VP (VBD paid) (PP (IN in) (NP (NN cash)))) (CC and) (VP (VBD left))) (. .))

For "paid", you keep [PP in cash], [IN in], [NP cash] and [NP She].
"""

from conll05.homework.toolkit import PUNCTUATION


def candidates(verb):
    kept, node = [], verb
    while node.parent is not None:
        sisters = [child for child in node.parent.children if child is not node]
        labels = [sister.label for sister in sisters]
        coordinated = "CC" in labels and node.label in labels
        for sister in sisters:
            if sister.label in PUNCTUATION or (coordinated and sister.label in ("CC", node.label)):
                continue
            kept.append(sister)
            if sister.label == "PP":
                kept += sister.children
        node = node.parent
    return kept
