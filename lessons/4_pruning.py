# %% [markdown]
# # 4. Pruning
#
# Lesson 3 was given the arguments, and only named their roles. A real system must find them too.
#
# Where should it look? An argument is nearly always a constituent of the tree. But most constituents are not arguments:
# in "The owner of the dog paid", neither "the dog" nor "of the dog" is one. A classifier that is asked about them all
# spends its time saying no.
#
# So a quick rule first throws away the hopeless ones. That is *pruning*. The constituents that remain are the
# *candidates*.
#
# **How many constituents can be thrown away, and at what cost?**

# %%
import inspect
from typing import NamedTuple

from conll05.core.tree import read_tree
from conll05.corpora import is_prepared, load_corpus
from conll05.features.context import Parse, Target
from conll05.features.lexicon import Lexicon
from conll05.features.pruning import PRUNERS
from conll05.parsers.syntax import parse
from conll05.study.pictures import draw_tree, picture

# %% [markdown]
# ## Xue and Palmer's rule
# Two nodes with the same parent are *sisters*. In "paid the fine", the verb and "the fine" are sisters, as both are
# children of the VP.
#
# 1. Start at the verb, and keep its sisters.
# 2. If a sister is a PP, keep its children too.
# 3. Move up to the parent, and keep its sisters in the same way. Go on to the top of the tree, its *root*.
#
# There is one exception. In "She sang and he danced", the two clauses are *coordinated*: *and* joins them as equals.
# Neither is an argument of the other's verb, so coordinated sisters are not kept.
#
# Of the 15 constituents here that do not hold the verb, that keeps 5, and the three arguments are among them. The dog
# is never looked at.

# %%
tree = read_tree("""
(S (NP (NP (DT The) (NN owner)) (PP (IN of) (NP (DT the) (NN dog))))
   (VP (VBD paid) (NP (DT the) (NN fine)) (PP (IN in) (NP (NNP March)))))""")
verb = Target(Parse(tree, Lexicon()), 5, "pay")


def phrases(pruner, verb):
    words = verb.parse.tree.words()
    return [" ".join(words[found.phrase.start : found.phrase.end]) for found in PRUNERS[pruner](verb)]


everything, kept = phrases("all", verb), phrases("xue-palmer", verb)
print(f"{len(everything)} constituents do not hold the verb. Pruning keeps {len(kept)}:", kept)
nodes = [found.phrase.node for found in PRUNERS["xue-palmer"](verb)]
draw_tree("4-kept", 'The candidates for "paid"', tree, marked=nodes)

# %% [markdown]
# ## When the parser is wrong
# The rule trusts the tree. Suppose that the parser puts "in March" inside the noun phrase, as if "the fine in March"
# were one thing. Both arguments are lost, since each now lies inside the verb's sister. No later step can bring them
# back.
#
# Parsers make that mistake often. So this project's `repaired` pruner also offers the spans that would be candidates if
# such a mistake were undone. It finds both again.

# %%
wrong = read_tree("(S (NP (PRP He)) (VP (VBD paid) (NP (NP (DT the) (NN fine)) (PP (IN in) (NP (NNP March))))))")
misparsed = Target(Parse(wrong, Lexicon()), 1, "pay")
found_by = {pruner: phrases(pruner, misparsed) for pruner in ("xue-palmer", "repaired")}
for pruner, found in found_by.items():
    print(f"{pruner:12}{found}")
nodes = [found.phrase.node for found in PRUNERS["xue-palmer"](misparsed)]
draw_tree("4-lost", "Xue and Palmer's candidates, after a wrong attachment", wrong, marked=nodes)

# %% [markdown]
# ## Measuring a pruner
# Two numbers describe a pruner. One is how many candidates it leaves for each verb. The other is its recall: the share
# of the gold arguments that are among them. The whole system can never have a higher recall than its pruner.
#
# On the everyday sentences, the rule throws away about half the constituents, and loses about 2 points of recall.


# %%
class Measured(NamedTuple):
    candidates: float  # for each verb
    recall: float  # in percent


def verbs_in(sentences, syntax):
    """Each verb in its parse, with the spans of its gold arguments."""
    verbs = []
    for sentence, parsed in zip(sentences, parse(sentences, syntax), strict=True):
        its_parse = Parse(parsed.best_tree, Lexicon())
        for frame in sentence.frames:
            gold = {span for argument in frame.arguments for span in argument.spans}
            verbs.append((Target(its_parse, frame.predicate.index, frame.predicate.lemma), gold))
    return verbs


def measure(name, pruner, verbs):
    offered = found = 0
    for verb, gold in verbs:
        spans = {(candidate.phrase.start, candidate.phrase.end) for candidate in pruner(verb)}
        offered += len(spans)
        found += len(spans & gold)
    result = Measured(offered / len(verbs), 100 * found / sum(len(gold) for _, gold in verbs))
    print(f"{name:22}{result.candidates:5.1f} candidates a verb, recall {result.recall:.1f}%")
    return result


COMPARED = ("all", "xue-palmer", "repaired")
everyday = verbs_in(load_corpus("everyday-dev"), "builtin")
short = {name: measure(name, PRUNERS[name], everyday) for name in COMPARED}

# %% [markdown]
# ## On the Wall Street Journal
# Long sentences are where pruning pays. The shared task gave every team the trees of one parser, Charniak's. With those
# trees of section 24, the rule throws away about four constituents in five, and loses about 6 points of recall.
#
# Keeping everything does not reach 100 either, because in a wrong tree an argument may be no constituent at all. In
# fact the parser has already lost more than pruning does. The repairs do better than keeping everything, with far fewer
# candidates.
#
# People also drew the right tree of each sentence. Those *gold trees* are the Penn Treebank. With them, here in section
# 01, the rule keeps over 96% of the arguments. So it is a good account of where arguments are, and most of what it
# misses is the parser's fault.

# %%
if is_prepared("wsj24") and is_prepared("dev01"):
    section_24, section_01 = verbs_in(load_corpus("wsj24"), "charniak"), verbs_in(load_corpus("dev01")[:700], "gold")
    parsed = {name: measure(name, PRUNERS[name], section_24) for name in COMPARED}
    gold = {name: measure(f"{name}, gold trees", PRUNERS[name], section_01) for name in COMPARED}
    with picture("4-trade", "What each pruner costs, and what it keeps") as axes:
        for results, label, marker in ((gold, "gold trees", "s"), (parsed, "Charniak's parses", "o")):
            axes.scatter(*zip(*results.values(), strict=True), label=label, marker=marker)
            for name, point in results.items():
                axes.annotate(name, point, xytext=(0, -14), textcoords="offset points", ha="center")
        axes.set(xlabel="candidates for each verb", ylabel="% of arguments kept", xlim=(0, 55), ylim=(82, 101))
        axes.legend(loc="lower right")
else:
    print("Run `conll05 data fetch` to go on to the real corpus.")

# %% [markdown]
# **The answer:** most of them, at little cost if the tree is right.
#
# ## Exercises
# 1. Why climb all the way to the root? Find the A0 of *leave* in "She promised to leave", and count the steps to it.
# 2. Write a pruner that keeps only those of Xue and Palmer's candidates that are at most two steps up
#    (`candidate.level <= 2`). Measure it on the short sentences. Which arguments does it lose?
# 3. A pruner's recall is 87%. If everything after it is perfect, what is the system's F1?
#
# ## Reading
# - Jurafsky and Martin, *Speech and Language Processing* (third edition, draft of December 30, 2020):
#   19.6.1 *A Feature-based Algorithm for Semantic Role Labeling*, whose first step is pruning.
# - Xue and Palmer (2004), *Calibrating Features for Semantic Role Labeling*, for the rule.
# - You can now do part 3 of the homework.
#
# Here is our code for the rule, from the package that you installed. Put `"repaired"` for its name to read the repairs.

# %%
print(inspect.getsource(inspect.getmodule(PRUNERS["xue-palmer"].candidates)))

# %% [markdown]
# ## Solutions
# 1. *She* is the subject of another clause, five steps up.
# 2. Recall falls by over 10 points. Each auxiliary adds a VP, so it loses the subject of "will pay", as well as those
#    of other clauses.
# 3. Precision is 100 and recall is 87, so F1 is 93.

# %%
promise = read_tree("(S (NP (PRP She)) (VP (VBD promised) (S (VP (TO to) (VP (VB leave))))))")
leave = Target(Parse(promise, Lexicon()), 3, "leave")
steps = {" ".join(found.phrase.node.words()): found.level for found in PRUNERS["xue-palmer"](leave)}
print("1.", steps)


def two_steps(verb):
    return [candidate for candidate in PRUNERS["xue-palmer"](verb) if candidate.level <= 2]


near = measure("2. two steps", two_steps, everyday)
ceiling = 2 * 100 * 87 / (100 + 87)
print(f"3. {ceiling:.1f}")
