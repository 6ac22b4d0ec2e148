# %% [markdown]
# # 10. From frames to a count
#
# People seldom want frames for their own sake. They have a pile of text and a question, such as "Who bought the most?"
# To answer it, the frames must become a table, and its rows must be counted.
#
# A row of that table is an *event*: one verb, with who did it, to what, and whether it happened. The one who did it is
# the *agent*, and the thing that it was done to is the *patient*. "The field was bought by the council" has the agent
# `council` and the patient `field`. Here the two words mean just the subject and the object of the active sentence,
# which is looser than in lesson 9.
#
# A program will always give you a number.
#
# **How far can the count be trusted?**

# %%
import random
from collections import Counter

from scipy.stats import binomtest

import conll05
from conll05.study.pictures import draw_bars, picture

SEED = 0

# %% [markdown]
# ## The text
# This report is made up, and has more traps than most. Read it now, and write down who bought what. You will need your
# list at the end.

# %%
TEXT = """
Helen Marsh came early to the farm sale. She bought a tractor before nine. Later she bought two ladders, and a plough
was bought by Marsh at noon. She did not buy the van, although she had hoped to buy it.

Tom Reed arrived at ten. He bought the van and sold his old trailer. He tried to buy the barn, but the price was too
high. Reed will buy a horse in May if he buys the field.

The auctioneer said that Alice Dunn bought the piano. Dunn denied that she bought the clock. She has agreed to buy the
cottage. Her brother bought the clock, and he bought a lamp too. Dunn bought a mirror, and so did Reed.

Marsh lent Dunn a cart, because she had bought a wardrobe and had no way to move it. The last lot, a boat, went to Reed.
His purchase of the beehives surprised everyone. Nobody bought the goat.
"""

# %% [markdown]
# ## A first count
# Take every frame of *buy*, and count its agent. The winner is "she", which is no answer. And it seems that "nobody"
# bought something.

# %%
VERB = "buy"
labeler = conll05.load(properties=False)
sentences = labeler(TEXT)
events = list(conll05.to_events(sentences))
buyings = [event for event in events if event["lemma"] == VERB]
by_agent = Counter(event["agent"] for event in buyings)
print(f"{len(buyings)} frames of {VERB}:", by_agent.most_common())

# %% [markdown]
# ## Did it happen?
# "He tried to buy the barn" has the same A0 and A1 as "He bought the barn", but no barn changed hands. An event's
# *status* says how the sentence presents it: this one is `attempted`. The column `happened` sums that up as true or
# false.
#
# Nearly half of these frames tell of no purchase. What someone is only said to have bought, such as the piano, has the
# status `reported`, and does count.

# %%
for event in buyings:
    print(f"{event['agent']:12}{event['patient']:10}{event['status']:12}{event['happened']}")
done = [event for event in buyings if event["happened"]]
print(f"{len(done)} of {len(buyings)} happened.")

# %% [markdown]
# ## Who is "she"?
# A *pronoun* is a word such as *she* or *it*, which stands for something that was named before. What it stands for is
# its *referent*. In "Tom Reed arrived. He bought the van", the referent of *he* is Tom Reed.
#
# A second model *links* a pronoun to an earlier name, if it is sure enough. The column `agent_referent` then has the
# fullest name so far, so that *she*, *Marsh* and *Helen Marsh* are counted as one. Now the count has Helen Marsh in the
# lead.

# %%
for sentence in sentences:
    for link in sentence.pronouns:
        print(f"{sentence.tokens[link.index]:4}→ {link.name:12}{link.score:.2f}  {' '.join(sentence.text.split())}")
counted = Counter(event["agent_referent"] for event in done)
print(counted.most_common())

# %% [markdown]
# ## Check it
# Each step can go wrong: the parse, the roles, the status and the link. The only way to know is to read. Lesson 1's two
# measures ask the right questions. Of the rows that were counted, how many are right? That is precision. Of the
# purchases in the text, how many were counted? That is recall.
#
# **Put your own list in `KEY`**, with the names spelled as in the table, and run the cell. The list that is there is
# model-labelled, and you may disagree with it.
#
# By that list, one row is wrong: the wardrobe is Dunn's, since it is she who needs the cart. Three of Reed's purchases
# have no row at all, because their words have no verb *buy*. So most of the rows are right, and yet the count names
# the wrong winner.

# %%
KEY = {
    "Helen Marsh": ["tractor", "ladders", "plough"],
    "Tom Reed": ["van", "mirror", "boat", "beehives"],
    "Alice Dunn": ["piano", "mirror", "wardrobe"],
    "brother": ["clock", "lamp"],
}
gold = Counter((buyer, thing) for buyer, things in KEY.items() for thing in things)
found = Counter((event["agent_referent"], event["patient_referent"]) for event in done)
right, excess, missed = found & gold, found - gold, gold - found
print("Counted wrongly:", *excess)
print("Missed:", *missed)
print(f"Precision {right.total()} of {found.total()}, recall {right.total()} of {gold.total()}")
by_reading = Counter(buyer for buyer, _ in gold.elements())
bars = {"counted": {buyer: counted[buyer] for buyer in by_reading | counted}, "by reading": by_reading}
draw_bars("10-check", "Who bought the most?", "purchases", bars, digits=0)

# %% [markdown]
# ## When there is too much to read
# With a thousand reports, read a *random sample*: a few rows that are drawn by chance, and not the first few or the
# odd ones. This cell draws five. Judge each against its sentence, and against the text before it if it has a pronoun.

# %%
sample = random.Random(SEED).sample(done, min(5, len(done)))
for event in sample:
    print(f"{event['agent_referent']}, {VERB}, {event['patient_referent']}?  {' '.join(event['text'].split())}")

# %% [markdown]
# Another sample would give another share, so report a 95% interval, as in lesson 7. **Put the number that you found
# right in `JUDGED_RIGHT`.** Until you do, it is the number that agree with `KEY`.
#
# Five rows say very little: even if all five are right, the true precision could be under 60%. If 45 of 50 are right,
# it is between 79% and 96%.


# %%
def interval(right, read):
    """Wilson's 95% interval for a share, in percent."""
    low, high = binomtest(right, read).proportion_ci(method="wilson")
    return 100 * low, 100 * high


JUDGED_RIGHT = sum((event["agent_referent"], event["patient_referent"]) in gold for event in sample)
low, high = interval(JUDGED_RIGHT, len(sample))
print(f"{JUDGED_RIGHT} of {len(sample)} are right, so precision is between {low:.0f}% and {high:.0f}%.")

sizes = (10, 20, 50, 100, 200, 400)
intervals = {size: interval(size * 9 // 10, size) for size in sizes}
with picture("10-intervals", "If nine rows in ten are right, what is the true precision?") as axes:
    for row, (low, high) in enumerate(intervals.values()):
        axes.plot([low, high], [row, row], "|-", color="#0072b2")
        axes.text(low - 0.6, row, f"{low:.0f} to {high:.0f}", ha="right", va="center")
    axes.set_yticks(range(len(sizes)), sizes)
    axes.set(xlabel="95% interval, in percent", ylabel="rows read", xlim=(50, 100))

# %% [markdown]
# **The answer:** as far as you have checked it. A sample of the rows measures precision, but can never show what is
# missing from them. For that, read some of the text itself. Report both beside the count, and do not rank two people
# whose counts differ by less than the mistakes could explain.
#
# ## Exercises
# 1. "His purchase of the beehives" names an event with a noun. Load the labeler with `pos="all"`, and count the lemma
#    *purchase* too. Which of the missed purchases does that find?
# 2. A table has 300 purchases. You read 50 of them, and 45 are right. You also read some of the text, find 40
#    purchases, and see that the table has 24 of those. About how many purchases does the whole text tell of?
# 3. Put a text of your own in `TEXT`, such as a news story, and one of its verbs in `VERB`. Write your `KEY` before
#    you look at the table. Which step made the most mistakes?
#
# ## Reading
# - Jurafsky and Martin, *Speech and Language Processing* (third edition, draft of December 30, 2020):
#   17.4 *Extracting Events and their Times*, 21.1 *Coreference Phenomena: Linguistic Background*, and
#   21.9 *Gender Bias in Coreference*. Our links too rest on a guess of gender, from names and titles.
# - `conll05 label -i FOLDER --format events` writes the table for your own files. With `--format html` it writes a
#   page that shows the sentences behind each count.
#
# ## Solutions
# 1. Only the beehives. "So did Reed" and "went to Reed" have no word for buying at all.
# 2. Precision is 90%, so about 270 rows are right. Recall is 60%, so those are 60% of about 450. Both shares come from
#    small samples, so 450 is rough.
# 3. There is no one answer. Sort the mistakes into wrong roles, a wrong status, a wrong or missing link, and other
#    words for the same event.

# %%
with_nouns = conll05.to_events(conll05.load(properties=False, pos="all")(TEXT))
purchases = [event for event in with_nouns if event["lemma"] in ("buy", "purchase") and event["happened"]]
gained = Counter((event["agent_referent"], event["patient_referent"]) for event in purchases) & missed
print("1.", *gained)

estimate = 300 * (45 / 50) / (24 / 40)
print(f"2. {estimate:.0f}")
