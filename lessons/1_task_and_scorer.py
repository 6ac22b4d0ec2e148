# %% [markdown]
# # 1. The task and its scorer
#
# "The gardener gave her neighbour a ladder" tells of an event, a giving. Three things take part in it: a giver, a gift,
# and someone who gets the gift. *Semantic role labelling* is the job of finding those in a sentence.
#
# The word that names the event, *gave*, is the *predicate*. In these lessons it is always a verb.
#
# A group of words that tells of one participant, such as "the gardener", is an *argument* of that predicate.
#
# The part that an argument plays, such as being the giver, is its *role*. A predicate with all its arguments is a
# *frame*.
#
# In 2005, nineteen teams built programs for this job, in a contest called the CoNLL-2005 *shared task*. To compare
# them, the organisers had to settle one thing first.
#
# **When does an argument count as right?**

# %%
import inspect
from collections import Counter

import conll05
from conll05.core.frames import frame_from_pieces
from conll05.corpora import is_prepared, load_corpus
from conll05.formats.props import format_props
from conll05.scoring import scorer
from conll05.scoring.report import format_table
from conll05.scoring.scorer import score
from conll05.study.pictures import draw_bars, draw_spans

# %% [markdown]
# ## Roles
# The roles come from *PropBank*, a collection of newspaper sentences in which people marked every verb's arguments. It
# has two kinds of role.
#
# *Numbered roles* have a meaning of their own for each verb. For *give*, A0 is the giver, A1 the thing given and A2 the
# recipient. For most verbs, A0 is the one who acts, and A1 the thing acted on.
#
# *Adjuncts* are extras that any verb can have, such as a time or a place. Their names begin with AM. "On Tuesday" is an
# AM-TMP, a time, whatever the verb is.
#
# A role is not a place in the sentence. In the two sentences below, the ladder comes after the verb in one and before
# it in the other. It is the thing given each time, so it is A1 in both.

# %%
labeler = conll05.load()
roles_of = {}
for text in ("On Tuesday the gardener gave her neighbour a ladder.", "A ladder was given to her neighbour."):
    print(text)
    (frame,) = labeler(text)[0].frames
    for argument in frame.arguments:
        print(f"  {argument.role:8}{argument.text:18}{argument.description}")
    roles_of[text] = {argument.text.lower(): argument.role for argument in frame.arguments}

# %% [markdown]
# ## The answer key
# The right answer, which people wrote, is called *gold*.
#
# We point to a run of words by its *span*: where it starts and where it ends, counting from 0. As in a Python slice,
# the end is not included, so (0, 2) is "The gardener". A span with a role is a *piece*.
#
# The shared task's files have a line for each word. A bracket opens where an argument starts, and closes where it ends.

# %%
words = ["The", "gardener", "gave", "her", "neighbour", "a", "ladder", "on", "Tuesday"]
giver, verb, recipient, gift, time = (0, 2, "A0"), (2, 3, "V"), (3, 5, "A2"), (5, 7, "A1"), (7, 9, "AM-TMP")


def frame_of(pieces):
    return frame_from_pieces(2, "give", "give.01", pieces)


gold = frame_of([giver, verb, recipient, gift, time])
for word, line in zip(words, format_props(len(words), [gold]).splitlines(), strict=False):
    print(f"{word:12}{line}")

# %% [markdown]
# ## Scoring
# Compare a system's arguments with the gold ones, and count three things.
#
# - An argument is *correct* if its words and its role both match the gold.
# - Any other argument that the system gave is *excess*.
# - Any other gold argument is *missed*.
#
# Suppose that the gold has four arguments, and a system gives two, both correct. Its *precision*, the share of its
# answers that are correct, is 100%. Its *recall*, the share of the gold that it found, is 50%.
#
# *F1* joins precision P and recall R in one number, which is high only if both are. Here it is 67.
#
# $$F_1 = \frac{2PR}{P + R} = \frac{2 \cdot correct}{2 \cdot correct + excess + missed}$$
#
# Each of these four guesses makes one mistake. Before you run the cell, rank them.

# %%
guesses = {
    "says too little": [giver, verb, recipient, gift],
    "wrong role": [giver, verb, recipient, gift, (7, 9, "AM-LOC")],
    "one word short": [giver, verb, recipient, gift, (8, 9, "AM-TMP")],
    "wrong attachment": [giver, verb, recipient, (5, 9, "A1")],
}
scores = {name: score([[gold]], [[frame_of(pieces)]]) for name, pieces in guesses.items()}
for name, result in scores.items():
    counts = result.overall
    print(f"{name:18}{counts.correct} correct, {counts.excess} excess, {counts.missed} missed: F1 {counts.f1:.1f}")
rows = {f"{name}, F1 {scores[name].overall.f1:.0f}": pieces for name, pieces in guesses.items()}
draw_spans("1-guesses", "Four guesses, each with one mistake", words, {"gold": gold.pieces(), **rows})

# %% [markdown]
# There is no credit for coming close: being one word short costs as much as the wrong role.
#
# A wrong argument counts twice, once as excess and once as missed. So it costs more than saying nothing.
#
# The last guess reads "a ladder on Tuesday" as one thing. Attaching the time to the ladder is the dearest mistake,
# since it spoils two arguments at once. Lesson 7 shows that real systems often make it.
#
# Here is the official table for that guess. The verb has a row of its own, and does not count towards the overall
# score: systems were told which verbs to label.

# %%
print(format_table(scores["wrong attachment"]))

# %% [markdown]
# ## On the Wall Street Journal
# A *corpus* is a collection of text for study. The shared task's corpus is from a newspaper, the Wall Street Journal
# (WSJ), and comes in numbered *sections* of about 2,000 sentences.
#
# The overall F1 counts arguments, so the common roles decide it. In section 20, A0 and A1 are over half of all
# arguments.

# %%
if is_prepared("wsj20"):
    frames = [frame for sentence in load_corpus("wsj20") for frame in sentence.frames]
    roles = Counter(argument.role for frame in frames for argument in frame.arguments)
    print(f"Section 20 has {len(frames):,} frames and {roles.total():,} arguments, in {len(roles)} roles.")
    shares = {role: 100 * count / roles.total() for role, count in roles.most_common(10)}
    draw_bars("1-roles", "The ten commonest roles in section 20", "% of arguments", {"": shares})
else:
    print("Run `conll05 data fetch` to go on to the real corpus.")

# %% [markdown]
# **The answer:** only when every word and the role match.
#
# ## Exercises
# 1. A system finds the right words for every argument, but swaps A1 and A2. What is its F1? What is its *unlabelled*
#    F1, which looks at the words and ignores the roles? Of the arguments with the right words, what share have the
#    right role? That is its *labelling accuracy*.
# 2. A system gives only the A0, of which it is sure. What are its precision, recall and F1?
# 3. In "Prices, he said, will rise", the A1 of *said* is in two pieces, written A1 and C-A1. A system finds the first
#    piece alone, and the A0. How many arguments are correct, excess and missed?
#
# ## Reading
# - Jurafsky and Martin, *Speech and Language Processing* (third edition, draft of December 30, 2020):
#   19.4 *The Proposition Bank*, 19.6.3 *Evaluation of Semantic Role Labeling*, and 4.7 *Evaluation: Precision, Recall,
#   F-measure*.
# - Carreras and Màrquez (2005), *Introduction to the CoNLL-2005 Shared Task: Semantic Role Labeling*, for the task.
# - Palmer, Gildea and Kingsbury (2005), *The Proposition Bank*, for what the roles mean.
# - You can now do part 6 of the homework.
#
# Our scorer's code opens with its five rules. `inspect.getsource(scorer)` has the rest of it.

# %%
print(inspect.getdoc(scorer))

# %% [markdown]
# ## Solutions
# 1. F1 is 50, unlabelled F1 is 100 and labelling accuracy is 50.
# 2. Precision is 100, recall is 25 and F1 is 40. F1 stays near the lower of the two.
# 3. One correct, one excess and one missed. An argument is all its pieces together.

# %%
swapped = score([[gold]], [[frame_of([giver, verb, (3, 5, "A1"), (5, 7, "A2"), time])]])
print("1.", swapped.overall.f1, swapped.unlabelled.f1, swapped.labelling_accuracy)

cautious = score([[gold]], [[frame_of([giver, verb])]]).overall
print("2.", cautious.precision, cautious.recall, cautious.f1)

said = [(0, 1, "A1"), (2, 3, "A0"), (3, 4, "V"), (5, 7, "C-A1")]
whole, partial = (frame_from_pieces(3, "say", "say.01", pieces) for pieces in (said, said[:3]))
one_piece = score([[whole]], [[partial]]).overall
print("3.", one_piece)
