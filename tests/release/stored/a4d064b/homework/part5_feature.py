"""Part 5: a feature of your own (5 marks).

A MaxEnt classifier is given a phrase that is an argument of a verb, and must name its role. It already knows the
phrase's type, its first, last and head words, whether it is before or after the verb, and the verb's voice and lemma.
Telling it those again earns nothing. Ask yourself what it still cannot see:

    the ice melted / she melted the ice    The subject is A1 in the first, and A0 in the second. What differs?
    gave the dog a bone                    Both noun phrases come after the verb. How do you tell them apart?
    in April / in Oslo                     Training may have had neither word. What do you know of them?

Return a string, such as "length=2"; or a list of at most 5 strings, to state several facts; or None, if you have
nothing to say of this phrase. The classifier learns weights for each different string, alone and joined with what it
already knows. A string helps only if it recurs: one that was never seen in training counts for nothing. So several
short strings usually do better than one long one, and lower case better than the words as they were written.

The marker trains the classifier with your feature and without it, and counts its mistakes on development sentences.
You earn a mark for mending 8% of them, and another for each further 3%. It also tells you which roles are still
confused. Your lecturer marks on other sentences, so an idea that is true of English will serve you better than a list
of the words that you saw go wrong.

`examples()` gives the training arguments to study. Each has a `tree`, `verb`, `phrase`, `lemma` and `role`. They are
short everyday sentences with model-labelled roles and a parser's trees, so some have mistakes. Your function must work
on them all, and a phrase may be a leaf. Compute it from its three arguments alone: never look an example's role up.
"""


def feature(verb, phrase, lemma):
    return [phrase.words()[0].lower(), str([node.label for node in verb.parent.children])]
