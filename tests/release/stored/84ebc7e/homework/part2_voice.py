"""Part 2: voice (5 marks).

In the passive, the subject has the role that the object has in the active. Return "passive" or "active":

1. A verb whose tag is not VBN is active.
2. A VBN is active if its auxiliary is in HAVE, whatever its capitals: "has closed".
3. Any other VBN is passive. It may have another auxiliary ("was closed", "has been closed", "got soaked"), or none
   ("a car made in Japan").

To find the auxiliary, begin at the verb's parent, and repeat:

a. If this node is not a VP, or is the root, stop: there is no auxiliary.
b. Look at this node's sisters to its left, the nearest first. If one is a leaf whose tag begins with VB, stop: it is
   the auxiliary. Do not look inside a sister that is a phrase.
c. Otherwise, move up to this node's parent.

    (S (NP (PRP He)) (VP (VBD had) (VP (VP (VBN washed)) (CC and) (VP (VBN swept)))))

For "swept", its own VP has no such sister, but the VP above has "had". So it is active.
The word "'s" may be "is" or "has". It is never the auxiliary in the trees that you are marked on.
"""

HAVE = {"have", "has", "had", "having", "'ve", "'d"}


def auxiliary(verb):
    node = verb.parent
    while node.label == "VP" and node.parent is not None:
        for sister in reversed(node.parent.children[: node.rank]):
            if not sister.children and sister.label.startswith("VB"):
                return sister.word
        node = node.parent
    return None


def voice(verb):
    return "passive" if verb.label == "VBN" and auxiliary(verb) not in HAVE else "active"
