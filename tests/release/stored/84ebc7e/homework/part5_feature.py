"""Part 5: a feature of your own (5 marks).

A MaxEnt classifier is given a phrase that is an argument of a verb, and must name its role. It knows only the phrase's
type, whether it is before or after the verb, and the verb's voice. So it cannot tell "in March" (AM-TMP) from "in
Paris" (AM-LOC), nor the subject of "the ice melted" (A1) from that of "the boy laughed" (A0). Tell it something more.

Return a string, such as "length=2"; or a list of at most 5 strings, to state several facts; or None, if you have
nothing to say of this phrase. The classifier learns weights for each different string, alone and joined with what it
already knows. A string helps only if it recurs: one that was never seen in training counts for nothing. So several
short strings usually do better than one long one, and lower case better than the words as they were written.

The marker trains the classifier with your feature and without it, and measures its accuracy on development sentences.
You earn a mark for each 2 points that you add, up to 10 points. It also tells you which roles are still confused.

`examples()` gives the training arguments to study. Each has a `tree`, `verb`, `phrase`, `lemma` and `role`. They are
short everyday sentences with model-labelled roles and a parser's trees, so some have mistakes. Your function must work
on them all, and a phrase may be a leaf. Compute it from its three arguments alone: never look an example's role up.
"""


def feature(verb, phrase, lemma):
    return [phrase.words()[0].lower(), str([node.label for node in verb.parent.children])]
