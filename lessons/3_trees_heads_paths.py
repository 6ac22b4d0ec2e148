# %% [markdown]
# # 3. Trees, heads and paths
#
# The six rules took the dog for the payer in "The owner of the dog paid the fine". To see why that is wrong, a program
# must know which words group together, and which groups lie inside others. A *parse tree* shows that, and a *parser* is
# a program that builds one.
#
# We want to learn roles from examples. A *classifier* is a program that learns to choose a label, here a role, from a
# few short facts about each example. Those facts are its *features*. A whole tree is no use as a feature, because no
# two sentences have the same one. Gildea and Jurafsky (2002) found a small part of the tree that does recur: the
# *path*.
#
# **How much does the path alone say about a role?**

# %%
import inspect
from collections import Counter, defaultdict

from conll05.core.tree import read_tree
from conll05.corpora import is_prepared, load_corpus
from conll05.estimators import candidates
from conll05.features import heads as head_rules
from conll05.features.atoms.relation import path_from_verb, path_to_verb
from conll05.features.context import Parse, Target
from conll05.features.heads import content_head
from conll05.features.lexicon import Lexicon
from conll05.features.pruning import PRUNERS
from conll05.study.pictures import draw_bars, draw_tree, picture

# %% [markdown]
# ## Trees and heads
# Each node of a tree covers a group of words, which is called a *phrase* or a *constituent*. Its label says what kind
# it is. Just above each word is the word's tag.
#
# | Label | Kind of phrase | Example |
# |---|---|---|
# | NP | noun phrase | the dog |
# | PP | prepositional phrase | of the dog |
# | VP | verb phrase | paid the fine |
# | S | clause: a verb phrase with its subject | the owner paid the fine |
#
# | Tag | Kind of word | Example |
# |---|---|---|
# | DT | determiner | the |
# | NN, NNP | noun, name | dog, March |
# | IN | preposition | of |
# | VBD | verb in the past tense | paid |
#
# The *subject* is the noun phrase in front of the verb phrase, here "The owner of the dog". The *object* is the one
# just after the verb, here "the fine".
#
# A long phrase seldom occurs twice, so we let its main word stand for it. That word is its *head*. The head of "The
# owner of the dog" is *owner*, since the whole phrase names a kind of owner. A table of rules says which child of each
# node has the head.
#
# The head of "in March" is *in*. But so is the head of "in Paris", and one is a time while the other is a place. So for
# a PP we also keep its noun, *March*, which is called its *content word*.

# %%
tree = read_tree("""
(S (NP (NP (DT The) (NN owner)) (PP (IN of) (NP (DT the) (NN dog))))
   (VP (VBD paid) (NP (DT the) (NN fine)) (PP (IN in) (NP (NNP March)))))""")
parse, words = Parse(tree, Lexicon()), tree.words()  # making a Parse gives each node its head
heads = {}
for node in tree.nodes():
    if node.children:
        phrase, head, content = " ".join(node.words()), words[node.head], words[content_head(node)]
        print(f"{node.label:4}head {head:7}content word {content:7}{phrase}")
        heads[phrase] = head, content
draw_tree("3-heads", "Each head word passes up the thick branches", tree, heads=True)

# %% [markdown]
# ## Paths
# Put a finger on a phrase. Move it up the tree until the verb is somewhere below it, and then down to the verb. The
# labels that you pass are the phrase's *path*, with ↑ for a step up and ↓ for a step down.
#
# The subject's is NP↑S↓VP↓VBD and the object's is NP↑VP↓VBD. "The dog" is next to the verb in the sentence, but its
# path is long. That is what the six rules could not see.


# %%
def paths_in(tree, verb):
    """Each phrase's path to the verb at that position."""
    phrases = [
        found for found in PRUNERS["all"](Target(Parse(tree, Lexicon()), verb, "")) if found.phrase.node.children
    ]
    return {" ".join(found.phrase.node.words()): path_to_verb(found) for found in phrases}


paths = paths_in(tree, verb=5)
for phrase, path in paths.items():
    print(f"{path:24}{phrase}")
subject, verb_phrase = tree.children
draw_tree(
    "3-path", "The subject's path, NP↑S↓VP↓VBD", tree, marked=[subject, tree, verb_phrase, verb_phrase.children[0]]
)

# %% [markdown]
# ## What a path predicts
# Take the arguments in some of the everyday sentences, and count which roles go with each path. The subject's path
# mostly means A0, and the object's A1. But a PP beside the verb can be nearly anything: no role has even half of them.


# %%
def arguments_in(sentences):
    """Each gold argument that is a constituent, with its role."""
    found, labels = candidates(sentences, pruner="all")
    return [(candidate, str(role)) for candidate, role in zip(found, labels, strict=True) if role != "O"]


def count_roles(arguments, feature):
    table = defaultdict(Counter)
    for candidate, role in arguments:
        table[feature(candidate)][role] += 1
    return table


train, test = arguments_in(load_corpus("everyday-train")[::3]), arguments_in(load_corpus("everyday-dev"))
by_path = count_roles(train, path_to_verb)
for path in sorted(by_path, key=lambda path: -by_path[path].total())[:8]:
    roles = by_path[path]
    print(f"{path:20}{roles.total():5}  ", *(f"{role} {n / roles.total():.0%} " for role, n in roles.most_common(3)))

# %% [markdown]
# That table is already a classifier: look a path up, and answer with its commonest role. We test it on other sentences
# than those that we counted, since a table can always repeat what it has seen.
#
# Given the right words for each argument, the path names about three roles in four. That is far more than the phrase
# type does, which is the label NP or PP alone.
#
# A verb's *voice* is whether it is active or passive. Voice adds a little, because the subject of a passive, as in "The
# fine was paid", is an A1.


# %%
def accuracy(train, test, feature):
    """In percent. A value that was never seen gets the commonest role of all."""
    table, overall = count_roles(train, feature), Counter(role for _, role in train)
    guesses = [table.get(feature(candidate), overall).most_common(1)[0][0] for candidate, _ in test]
    return 100 * sum(guess == role for guess, (_, role) in zip(guesses, test, strict=True)) / len(test)


FEATURES = {
    "nothing": lambda candidate: "",
    "phrase type": lambda candidate: candidate.phrase.label,
    "path": path_to_verb,
    "path and voice": lambda candidate: (path_to_verb(candidate), candidate.target.passive),
}
short = {name: accuracy(train, test, feature) for name, feature in FEATURES.items()}
print(*(f"{name}: {percent:.1f}%" for name, percent in short.items()), sep="\n")
draw_bars("3-accuracy", "Naming an argument's role by looking up one fact", "% right", {"": short})

# %% [markdown]
# ## On the Wall Street Journal
# Long sentences have long paths, and long paths are rare. One section's arguments have nearly a thousand different
# paths, and more than half of those occur only once. The 20 commonest cover about half the arguments. The table does
# less well here, and names under two roles in three.

# %%
if is_prepared("wsj15") and is_prepared("wsj20"):
    wsj_train, wsj_test = arguments_in(load_corpus("wsj15")), arguments_in(load_corpus("wsj20")[:500])
    counts = sorted(Counter(path_to_verb(candidate) for candidate, _ in wsj_train).values(), reverse=True)
    print(f"{len(wsj_train):,} arguments have {len(counts):,} paths, of which {counts.count(1):,} occur once.")
    print(f"The 20 commonest cover {sum(counts[:20]) / sum(counts):.0%}.")
    newspaper = {name: accuracy(wsj_train, wsj_test, feature) for name, feature in FEATURES.items()}
    print(*(f"{name}: {percent:.1f}%" for name, percent in newspaper.items()), sep="\n")
    with picture("3-tail", "A few paths are common, and most are rare (section 15)") as axes:
        axes.loglog(range(1, len(counts) + 1), counts)
        axes.set(xlabel="paths, from the commonest to the rarest", ylabel="arguments with that path")
else:
    print("Run `conll05 data fetch` to go on to the real corpus.")

# %% [markdown]
# **The answer:** the path gives most of the roles of subjects and objects, and little of the rest. For that, a model
# needs the words too.
#
# ## Exercises
# 1. On paper, draw the tree of "The fine will be paid", and write the path from "The fine" to *paid*.
# 2. Write the paths of the two objects in "She gave him the fine". What does that mean for the table?
# 3. Look up the path, the voice and the head word together, on the short sentences. More is known, so does accuracy
#    rise?
#
# ## Reading
# - Jurafsky and Martin, *Speech and Language Processing* (third edition, draft of December 30, 2020):
#   12.1 *Constituency*, 12.4 *Treebanks*, and 19.6.1 *A Feature-based Algorithm for Semantic Role Labeling*, for the
#   path.
# - Bird, Klein and Loper, *Natural Language Processing with Python* (the NLTK book, O'Reilly, 2009):
#   chapter 8, *Analyzing Sentence Structure*.
# - Gildea and Jurafsky (2002), *Automatic Labeling of Semantic Roles*, for the features.
# - You can now do parts 1 and 2 of the homework.
#
# Here is our code for heads and paths, from the package that you installed. `inspect.getsource(head_rules)` has the
# table of rules too.

# %%
for function in (head_rules.head_rank, path_from_verb, path_to_verb):
    print(inspect.getsource(function))

# %% [markdown]
# ## Solutions
# 1. NP↑S↓VP↓VP↓VP↓VBN. Each helping verb, or *auxiliary*, adds a VP: here *will* and *be*. That is one reason that
#    there are so many paths.
# 2. Both objects have the same path, though one is A2 and the other A1. The table must get one of them wrong.
# 3. It falls. Many of the combinations were never seen, and the table has nothing to say of those. Gildea and Jurafsky
#    then asked a smaller table, such as that of the path alone, which is called *backing off*. Lesson 5 has a better
#    way.

# %%
future = paths_in(read_tree("(S (NP (DT The) (NN fine)) (VP (MD will) (VP (VB be) (VP (VBN paid)))))"), verb=4)
print("1.", future)
two_objects = paths_in(read_tree("(S (NP (PRP She)) (VP (VBD gave) (NP (PRP him)) (NP (DT the) (NN fine))))"), verb=1)
print("2.", two_objects)


def path_voice_and_head(candidate):
    return path_to_verb(candidate), candidate.target.passive, candidate.phrase.parse.words[candidate.phrase.head]


with_head = accuracy(train, test, path_voice_and_head)
print(f"3. {with_head:.1f}%")
