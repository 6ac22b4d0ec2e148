"""Part 2: the kinds of passive (5 marks, edition 3).

In the passive, the subject has the role that the object has in the active. The labeler asks only whether a verb is
passive. You will say which kind it is, and whether its agent is named. Return the first of these that is true:

    "active"        The verb's tag is not VBN, or its auxiliary is in HAVE: "has closed".
    "be-passive"    Its auxiliary is in BE: "was closed", "has been closed".
    "get-passive"   Its auxiliary is in GET: "got soaked".
    "bare-passive"  It has any other auxiliary ("looks tired"), or none ("a car made in Japan").

Capitals make no difference. To find the auxiliary, begin at the verb's parent, and repeat:

a. If this node is not a VP, or is the root, stop: there is no auxiliary.
b. Look at this node's sisters to its left, the nearest first. If one is a leaf whose tag begins with VB, stop: it is
   the auxiliary. Do not look inside a sister that is a phrase.
c. Otherwise, move up to this node's parent.

A passive adds "+by", as in "be-passive+by", if a PP whose first word is "by" stands after the verb, and is a child of
one of the VPs whose sisters you looked at in step b. So joined verbs may share one:

    (S (NP (PRP It)) (VP (VBD was) (VP (VP (VBN cut)) (CC and) (VP (VBN dried)) (PP (IN by) (NP (NNP Ada))))))

For "cut", its own VP has no such sister, but the VP above has "was". That VP also has the PP: "be-passive+by".
The word "'s" may be "is" or "has". It is never the auxiliary in the trees that you are marked on.
"""

from conll05.homework.toolkit import Tree, find, tree

HAVE = {"have", "has", "had", "having", "'ve", "'d"}
BE = {"be", "am", "is", "are", "was", "were", "been", "being", "'m", "'re"}
GET = {"get", "gets", "got", "gotten", "getting"}


def voice(verb: Tree) -> str:
    """`verb` is a leaf. Its `parent` leads to the rest of the tree."""
    raise NotImplementedError("write this function")


if __name__ == "__main__":
    root = tree("(S (NP (PRP It)) (VP (VBD was) (VP (VP (VBN cut)) (CC and) (VP (VBN dried)) (PP (IN by) (NNP Ada)))))")
    print("expected: be-passive+by")
    print("yours:   ", voice(find(root, "VBN cut")))
