# %% [markdown]
# # 8. Proto-roles, and what neural models changed
#
# "A0" says little. A boy who breaks a window and a storm that breaks one are both A0, yet only the boy can mean to.
#
# The linguist David Dowty (1991) proposed that we ask small questions in place of one big one. Did it act on purpose?
# Did it know what was happening? Was it changed? Each answer is a *property* of the argument. A typical doer, or
# *proto-agent*, has the first two. A typical undergoer, or *proto-patient*, has the last. *Proto-role labelling*
# predicts these properties.
#
# That task came a decade after the shared task, just as *neural networks* were taking over. A neural network reads the
# words, and learns its own features from them. So there are two tasks on which to ask:
#
# **What did neural models change?**

# %%
import numpy as np

import conll05
from conll05.corpora import is_prepared
from conll05.scoring.properties import lenient, score_properties, strict
from conll05.scoring.published import PUBLISHED
from conll05.study.pictures import draw_bars, picture
from conll05.study.protoroles.comparison import compare_reports, settings_table
from conll05.study.protoroles.recorded import recorded_report

# %% [markdown]
# ## Properties in place of a role
# This project's model is of the older kind, which we call *classic*: for each property, it weighs features like those
# of lesson 5.
#
# Both subjects here are A0. But the model finds the boy likelier than the storm to be sentient, aware, and acting on
# purpose. *Sentient* means able to feel or perceive, and acting on purpose is called *volition*.
#
# In each sentence, the subject is likelier than the window to have started the event. That is called *instigation*.
#
# These are a model's guesses, not findings about anyone.

# %%
SHOWN = ["sentient", "awareness", "volition", "instigation", "change_of_state", "existed_before"]
labeler = conll05.load()
boy, boys_window = labeler("The boy broke the window.")[0].frames[0].arguments
storm, storms_window = labeler("The storm broke the window.")[0].frames[0].arguments
arguments = {"THE BOY broke…": boy, "THE STORM broke…": storm, "…broke THE WINDOW": boys_window}
table = np.array([[argument.properties[name] for name in SHOWN] for argument in arguments.values()])
for argument in (boy, boys_window, storm, storms_window):
    print(f"{argument.role} {argument.text:11}", *(f"{name} {argument.properties[name]:.2f} " for name in SHOWN[:5]))

with picture("8-properties", "How likely each property is", 8.5, 2.4) as axes:
    axes.imshow(table, cmap="Blues", vmin=0, vmax=1.6, aspect="auto")
    axes.set_xticks(range(len(SHOWN)), [name.replace("_", "\n", 1).replace("_", " ") for name in SHOWN])
    axes.set_yticks(range(len(arguments)), [f"{text} ({argument.role})" for text, argument in arguments.items()])
    for (row, column), probability in np.ndenumerate(table):
        axes.text(column, row, f"{probability:.2f}", ha="center", va="center")

# %% [markdown]
# ## Neural models on the task of 2005
# A neural labeler needs no tree, no pruning and no list of features. These are published scores on the same two test
# sets, beside those of the winner of 2005.
#
# - A system of 2015, still with features, added less than a point to the winner's WSJ score.
# - A network of 2017 that reads the sentence word by word, a *BiLSTM*, added over 3, and still fell by 11 points on
#   Brown.
# - *BERT* is a network that first learns English by guessing hidden words in a great deal of plain text. It added over
#   9, and cut the fall to under 7.
#
# That fits lesson 7: much of what was missing was knowledge of words.

# %%
history = [PUBLISHED[key] for key in ("punyakanok", "tackstrom", "he", "shi")]
for system in history:
    print(f"{system.name:34}WSJ {system.wsj:.1f}  Brown {system.brown:.1f}  fall {system.wsj - system.brown:.1f}")
bars = {"WSJ": {s.name: s.wsj for s in history}, "Brown": {s.name: s.brown for s in history}}
draw_bars("8-history", "Published scores on CoNLL-2005", "F1", bars)

# %% [markdown]
# ## Neural models on proto-roles
# We compare the classic model with one that is built on BERT, after Spaulding, Kazantsev and Dredze (2023). The data is
# called SPR2: a few thousand arguments from the web, which people rated for 14 properties. Our neural model's training
# was much shorter than the paper's, so the table also has the published figures.
#
# With 14 properties there are two ways to get one F1. *Micro* F1 counts all the decisions together, so the common
# properties decide it. *Macro* F1 is the mean of the 14 separate F1s, so a rare property counts as much as a common
# one.
#
# In the *gold* setting, the arguments are given. In the others a system must find them, and it may miss one.
#
# - *Lenient* scoring treats a missed argument as if the system had said "no" to every property.
# - *Strict* scoring treats it as if the system had got every property wrong.
#
# In the rows for *heads*, it is enough to find the argument's head word.
#
# A network starts from random weights, which a number called the *seed* fixes. Another seed gives another score. So
# where several seeds are recorded, the table has their mean, ± their standard deviation.
#
# With gold arguments, the two are within 5 points of micro F1. Both lose when they must find the arguments themselves.

# %%
reports = {name: recorded_report(f"{name}-spr2") for name in ("classic", "neural")}
print(settings_table(*reports.values()))

# %% [markdown]
# They find the same things hard. Both are far better at whether an argument is sentient or existed during the event
# than at whether it changed its state or its place. The classic model is over ten times as fast.

# %%
by_property = {name: report["gold"]["properties"] for name, report in reports.items()}
by_property["classic"] = dict(sorted(by_property["classic"].items(), key=lambda item: -item[1]))
draw_bars("8-by-property", "SPR2's test set, with gold arguments", "F1", by_property, digits=0)
for name, report in reports.items():
    print(f"{name:8}{report['sentences_per_second']:6.0f} sentences a second, {report['bytes'] / 1e6:.0f} MB")

# %% [markdown]
# The test set has under 600 arguments, so a gap of a few points in one property may be chance. With the corpus, the
# full comparison adds to that table: it gives each gap an interval, and shows where the two disagree.

# %%
if is_prepared("spr2"):
    print(compare_reports(*reports.values()))
else:
    print("Run `conll05 data fetch` to see each property's interval, and where the two disagree.")

# %% [markdown]
# **The answer:** for roles, they changed a great deal, most of all once they learned from plain text. For proto-roles
# on this small corpus they changed little, and cost more to run.
#
# ## Exercises
# 1. Two arguments each have the first of two properties and lack the second. A system labels one perfectly, and never
#    finds the other. What are its lenient and strict micro F1?
# 2. Of ten arguments, nine existed before the event, and one changed its place. A system says of every argument that
#    it existed before and did not move. What are its micro and macro F1? Which would you report?
# 3. Put other subjects in "… broke the window". Find one for which you disagree with the model. Would a feature fix it,
#    or does it take knowledge of the world?
#
# ## Reading
# - Jurafsky and Martin, *Speech and Language Processing* (third edition, draft of December 30, 2020):
#   19.3 *Semantic Roles: Problems with Thematic Roles*, and 19.6.2 *A Neural Algorithm for Semantic Role Labeling*.
# - Dowty (1991), *Thematic Proto-Roles and Argument Selection*, for the idea.
# - Teichert, Poliak, Van Durme and Gormley (2017), *Semantic Proto-Role Labeling*, for a model with features.
# - He, Lee, Lewis and Zettlemoyer (2017), *Deep Semantic Role Labeling: What Works and What's Next*.
# - `conll05 protoroles --help`, for the commands that train and score such models.
#
# ## Solutions
# 1. Lenient: one true label is found and one is missed, so 66.7. Strict: the missed argument also gains a false one,
#    so 50.
# 2. Micro F1 is 90 and macro F1 is 47, for a system that has learned nothing. Report both, beside such a baseline.
# 3. There is no one answer. Try a company, an animal, a machine, and "The sleepwalker".

# %%
names = ["existed_before", "change_of_location"]
gold, found = np.array([[True, False], [True, False]]), np.array([True, False])
missing_one = [
    score_properties(gold, labels, names)["micro"] for labels in (lenient(gold, found), strict(gold, found, gold))
]
print("1. lenient {:.1f}, strict {:.1f}".format(*missing_one))

gold = np.array([[True, False]] * 9 + [[False, True]])
constant = score_properties(gold, np.array([[True, False]] * 10), names)
print("2. micro {micro:.1f}, macro {macro:.1f}".format(**constant))

for subject in ("The company", "The dog", "The robot", "The sleepwalker"):
    argument = labeler(f"{subject} broke the window.")[0].frames[0].arguments[0]
    print(f"3. {argument.text:16}", *(f"{name} {argument.properties[name]:.2f} " for name in SHOWN[:4]))
