# %% [markdown]
# # 7. Parse errors, and the fall on Brown
#
# The systems of 2005 learned from the Wall Street Journal (WSJ), and were tested on more of it. They were also tested
# on three pieces of fiction from another collection, the *Brown corpus*. There they did much worse.
#
# There is an obvious suspect. Their parsers had learned from the WSJ too, and every step after the parser trusts its
# tree.
#
# **Is the parser to blame for the fall?**

# %%
import json

import conll05
from conll05.core.frames import sentence_from_tokens
from conll05.core.tree import read_tree
from conll05.corpora import is_prepared, load_corpus
from conll05.data import FOLDER
from conll05.evaluation import evaluate
from conll05.scoring.published import PUBLISHED
from conll05.study.pictures import draw_bars, draw_spans, draw_tree

# %% [markdown]
# ## The fall
# These are published scores of nine of the systems. Whatever its learner and its features, each lost between 10 and 13
# points.

# %%
SYSTEMS = "punyakanok haghighi marquez pradhan surdeanu che tsai moschitti tjongkimsang"
published = [PUBLISHED[key] for key in SYSTEMS.split()]
falls = {system.name: system.wsj - system.brown for system in published}
print(f"The falls range from {min(falls.values()):.1f} to {max(falls.values()):.1f} points.")
bars = {"WSJ": {s.name: s.wsj for s in published}, "Brown": {s.name: s.brown for s in published}}
draw_bars("7-fall", "Published scores on the two test sets", "F1", bars)

# %% [markdown]
# ## One parse error
# Give the labeler "She ate the soup with a spoon" twice, with two trees. In the right tree, "with a spoon" belongs to
# the verb: it says how she ate. In the wrong one it belongs to the soup, as it would in "soup with noodles". Such a
# mistake is a wrong *attachment*.
#
# The labeler follows each tree. One wrong branch makes the A1 too long and loses the other argument.

# %%
labeler = conll05.load(properties=False)
trees = {
    "right tree": """(S (NP (PRP She)) (VP (VBD ate) (NP (DT the) (NN soup))
                        (PP (IN with) (NP (DT a) (NN spoon)))) (. .))""",
    "wrong tree": """(S (NP (PRP She)) (VP (VBD ate) (NP (NP (DT the) (NN soup))
                        (PP (IN with) (NP (DT a) (NN spoon))))) (. .))""",
}


def label_tree(brackets):
    """The pieces of the first verb's frame, when the labeler is given this tree."""
    tree = read_tree(brackets)
    (sentence,) = labeler.label([sentence_from_tokens(tree.words(), str(tree))])
    (frame, *_) = sentence.frames
    print(*(f"[{argument.role} {argument.text}]" for argument in frame.arguments))
    return frame.pieces()


labelled = {name: label_tree(brackets) for name, brackets in trees.items()}
wrong = read_tree(trees["wrong tree"])
_, too_long = wrong.children[1].children
draw_tree("7-attachment", "The wrong tree: a soup that has a spoon", wrong, marked=[too_long, too_long.children[1]])
draw_spans("7-labelled", "What the labeler makes of each tree", wrong.words(), labelled)

# %% [markdown]
# ## Better parses
# Here are this project's test scores with three parsers. The labeler is the same in every row, so the differences are
# the parser's doing.
#
# Collins' and Charniak's parsers learned from the WSJ alone. This project's built-in one learned from other kinds of
# text too, and has the smallest fall. Yet in every row Brown is more than 4 points behind.

# %%
PARSERS = {"Collins": "collins", "Charniak": "charniak", "the built-in parser": "builtin"}
runs, recorded = {}, {"WSJ": {}, "Brown": {}}
for parser, syntax in PARSERS.items():
    runs[parser] = result = json.loads((FOLDER / "results" / f"roles-bundled-{syntax}.json").read_text("utf-8"))
    recorded["WSJ"][parser], recorded["Brown"][parser] = result["wsj"]["f1"], result["brown"]["f1"]
    print(f"{parser:21}WSJ {recorded['WSJ'][parser]:.1f}  Brown {recorded['Brown'][parser]:.1f}")
draw_bars("7-parsers", "One labeler, with different parsers", "F1", recorded)

# %% [markdown]
# ## Perfect parses
# An argument can be wrong in two ways. Its *boundaries*, where it starts and ends, may be wrong. Or they may be right,
# and the role wrong. We measure the two apart.
#
# Section 01 of the WSJ comes with gold trees, which have no parse errors. With those in place of the built-in parser's,
# F1 rises by over 4 points. Nearly all the gain is in finding the boundaries. Once those are right, the role is named
# about as well with either tree.


# %%
def split_up(name, sentences, syntax):
    """F1, and its two factors: F1 = the F1 of the boundaries × the share of those that get the right role."""
    result = evaluate(labeler.model, sentences, syntax).score
    parts = {"F1": result.overall.f1, "boundaries": result.unlabelled.f1, "roles": result.labelling_accuracy}
    print(f"{name:20}", *(f"{part} {value:.1f} " for part, value in parts.items()))
    return parts


if is_prepared("dev01"):
    section_01 = load_corpus("dev01")[::5]
    by_tree = {syntax: split_up(syntax, section_01, syntax) for syntax in ("gold", "builtin")}
else:
    print("Run `conll05 data fetch` to go on to the real corpus.")

# %% [markdown]
# ## Where the fall comes from
# So a parse error mostly shows as a wrong boundary. That gives us a test. If the parser were the whole story, Brown
# would have worse boundaries than the WSJ, but equally good roles.
#
# That is not what we find: both fall, each by over 3 points. The likely reason is that fiction has other words, and
# uses the same verbs with other meanings. Lesson 5 showed how much of naming a role rests on words.
#
# These are the *test sets*, the sentences that are kept back for the final score. We only look at them. If we chose
# anything by what we saw, the score would no longer tell us how well the system does on new text.

# %%
if is_prepared("wsj") and is_prepared("brown"):
    test_sets = {"WSJ, a third of it": load_corpus("wsj")[::3], "Brown": load_corpus("brown")}
    by_set = {name: split_up(name, sentences, "charniak") for name, sentences in test_sets.items()}
    draw_bars("7-factors", "Both boundaries and roles are worse on Brown", "%", by_set)
else:
    print("Run `conll05 data fetch` to go on to the real corpus.")

# %% [markdown]
# **The answer:** only in part. Parse errors are costly on any text, but about half of the fall is in naming the roles
# of arguments whose boundaries are right.
#
# ## Exercises
# 1. Suppose that on some text the boundaries' F1 falls from 84 to 78, and the share of right roles from 95% to 89%.
#    What is F1 before and after? What would it be if only the boundaries fell?
# 2. The labeler can undo some wrong attachments (lesson 4). Give it "He paid the fine in March", with "in March" under
#    "the fine". Why might it trust the tree about the spoon, but not about March?
# 3. Brown's test set has only 426 sentences, and 426 others would give a slightly different F1. A *95% interval* is a
#    range that allows for such chance, and the recorded results have one for each F1. Could the fall be chance? Could
#    the order of the winner and the runner-up on Brown?
#
# ## Reading
# - Jurafsky and Martin, *Speech and Language Processing* (third edition, draft of December 30, 2020):
#   13.1 *Ambiguity*, 4.8 *Test sets and Cross-validation*, and 4.9 *Statistical Significance Testing*.
# - Pradhan, Ward and Martin (2008), *Towards Robust Semantic Role Labeling*, which takes the fall on Brown apart.
# - Gildea and Palmer (2002), *The Necessity of Parsing for Predicate Argument Recognition*, for gold trees against a
#   parser's.
# - `conll05 analyse wsj brown` counts the errors of each stage, with examples.
#
# ## Solutions
# 1. F1 falls from 79.8 to 69.4. With the boundaries alone it would be 74.1, so they explain about half.
# 2. It finds both the object and the time, although the tree joins them. A month is nearly always
#    the time of a verb, but a *with* phrase often does belong to the noun, as in "soup with noodles".
# 3. The fall is no chance: the two intervals are far apart. But Brown's is over 3 points wide, and the first two
#    systems differ by 0.04. Their order there says nothing. `conll05 compare` makes the proper, paired test.

# %%
before, after, boundaries_only = 84 * 0.95, 78 * 0.89, 78 * 0.95
print(f"1. {before:.1f}, {after:.1f} and {boundaries_only:.1f}")

print("2.", end=" ")
repaired = label_tree(
    "(S (NP (PRP He)) (VP (VBD paid) (NP (NP (DT the) (NN fine)) (PP (IN in) (NP (NNP March))))) (. .))"
)

intervals = {name: runs["Charniak"][name]["interval"] for name in ("wsj", "brown")}
print("3.", *(f"{name} {low:.1f} to {high:.1f} " for name, (low, high) in intervals.items()))
