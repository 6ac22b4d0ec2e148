# %% [markdown]
# # 1. The task and its scorer
#
# Semantic role labelling says who did what to whom. For each verb, it marks the phrases that are its *arguments*, and
# gives each a *role*. The verb and its arguments together are a *frame*, or proposition. The CoNLL-2005 shared task
# compared nineteen systems that do this, so it had to settle one thing first.
#
# **When does an argument count as right?**

# %%
from collections import Counter

import conll05
from conll05.core.frames import frame_from_pieces
from conll05.corpora import is_prepared, load_corpus
from conll05.formats.props import format_props
from conll05.scoring.report import format_table
from conll05.scoring.scorer import score
from conll05.study.pictures import draw_bars, draw_spans

# %% [markdown]
# ## Roles
# The roles are PropBank's. Numbered roles belong to the verb: for *give*, A0 is the giver, A1 the thing given and A2
# the recipient. A0 is usually the one who acts, and A1 the thing acted on. *Adjuncts*, such as AM-TMP (time), mean the
# same for every verb.
#
# A role is not a place in the sentence. The ladder is the object of the first sentence and the subject of the second,
# and it is A1 in both.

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
# The right answer is called *gold*. Here a piece is a start, an end and a label; words are counted from 0, and the end
# is not included. The shared task's files write a frame as a column of brackets, one line a word.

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
# An argument is *correct* only if its words and its role both match the gold. Any other predicted argument is *excess*,
# and any other gold one is *missed*. Precision is the share of the predicted that are correct, recall is the share of
# the gold that were found, and F1 is their harmonic mean:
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
# There is no credit for coming close: being one word short costs as much as the wrong role. A wrong argument is both
# excess and missed, so it costs more than saying nothing. Attaching "on Tuesday" to the ladder is the dearest, since it
# spoils two arguments at once. Parsers make just that mistake, as lesson 7 shows.
#
# Here is the official table for that guess. The verb has a row of its own, and does not count towards the overall
# score: systems were told which verbs to label.

# %%
print(format_table(scores["wrong attachment"]))

# %% [markdown]
# ## On the Wall Street Journal
# The overall F1 counts arguments, not roles, so the common roles decide it. In section 20 of the shared task's data,
# A0 and A1 are over half of all arguments.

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
# 1. A system finds every boundary but swaps A1 and A2. What is its F1? What is its *unlabelled* F1, which ignores
#    roles, and its *labelling accuracy*, the share of right boundaries that have the right role?
# 2. A system gives only the A0, of which it is sure. What are its precision, recall and F1?
# 3. In "Prices, he said, will rise", the A1 of *said* is in two pieces, written A1 and C-A1. A system finds the first
#    piece alone, and the A0. How many arguments are correct, excess and missed?
#
# ## Reading
# - Carreras and Màrquez (2005), *Introduction to the CoNLL-2005 Shared Task: Semantic Role Labeling*, for the task.
# - Palmer, Gildea and Kingsbury (2005), *The Proposition Bank*, for what the roles mean.
# - `conll05/scoring/scorer.py`, which opens with the scorer's five rules.
#
# ## Solutions
# 1. F1 is 50, unlabelled F1 is 100 and labelling accuracy is 50.
# 2. Precision is 100, recall is 25 and F1 is 40. The harmonic mean stays near the lower of the two.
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
