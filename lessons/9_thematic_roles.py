# %% [markdown]
# # 9. Thematic roles: PropBank, VerbNet and FrameNet
#
# In "The girl threw the stone" the girl is a thrower, and in "The cook opened the jar" the cook is an opener. They have
# something in common: each acts, and means to. A *thematic role* is a name for what such participants share, whatever
# the verb. These two are *agents*.
#
# | Thematic role | Who or what | Example |
# |---|---|---|
# | agent | acts, usually on purpose | **The girl** threw the stone. |
# | theme | is moved, or changes hands | The girl threw **the stone**. |
# | patient | is changed | The girl broke **the window**. |
# | instrument | is used | She broke it with **a stone**. |
# | experiencer | feels or perceives | **The girl** heard the dog. |
# | stimulus | is felt or perceived | The girl heard **the dog**. |
# | recipient | gets something | He sold the van to **the baker**. |
# | source | is where something comes from | She bought the van from **the farmer**. |
#
# No two books have quite the same list. Some say *theme* for the patient too. PropBank kept out of the argument by
# giving its roles numbers, and those are what lessons 1 to 7 used.
#
# **Does a numbered role mean the same for every verb?**

# %%
from collections import Counter

import conll05
from conll05.study.pictures import draw_bars, draw_spans

# %% [markdown]
# ## One role, several places
# Why have roles at all, and not just subject and object? Because one verb can arrange the same participants in several
# ways. The window is the object in "The girl broke the window", and the subject in "The window broke". The baker may
# come before the van or after it. Such a pair of arrangements is called an *alternation*.
#
# The numbered roles see through both: the window is A1 each time, and the baker is A2.

# %%
labeler = conll05.load(properties=False)


def frame_of(text):
    """The frame of a sentence that has one verb."""
    (frame,) = labeler(text)[0].frames
    return frame


ALTERNATIONS = (
    "The girl broke the window.",
    "The window broke.",
    "The farmer sold the van to the baker.",
    "The farmer sold the baker the van.",
)
for text in ALTERNATIONS:
    print(f"{text:40}", *(f"[{argument.role} {argument.text}]" for argument in frame_of(text).arguments))

# %% [markdown]
# ## One sentence, three ways
# Three projects have listed the roles of English verbs. They differ in how many verbs share a list.
#
# - *PropBank* has a list for each sense of each verb, called a *roleset*. That of "sold the van" is sell.01.
# - *VerbNet* puts verbs that have the same alternations in a *class*. *Sell*, *lend* and *give* are in class 13.1: you
#   can sell, lend or give "the van to the baker", or "the baker the van". All classes draw on one short list of
#   thematic roles. A sum of money is an *asset*.
# - *FrameNet* has a list for each kind of situation. It calls that a *frame*, which is not lesson 1's use of the word.
#   *Sell*, *auction* and the noun *sale* all bring to mind the frame Commerce_sell. Its roles, such as Seller and
#   Goods, are *frame elements*.
#
# The labeler gives PropBank's roles. Many rolesets also name their VerbNet class, its roles, and a FrameNet frame, and
# we look those up. The frame elements in the next cell are from FrameNet 1.7.

# %%
ELEMENTS = {
    "Commerce_sell": {"A0": "Seller", "A1": "Goods", "A2": "Buyer", "A3": "Money"},
    "Commerce_buy": {"A0": "Buyer", "A1": "Goods", "A2": "Seller", "A3": "Money"},
}
lexicon = labeler.model.lexicon


def roleset_of(frame):
    return lexicon.roleset(frame.predicate.lemma, frame.predicate.roleset)


def three_ways(name, text):
    """Draw a sentence in each scheme. Return each argument's three roles, by its last word."""
    words, frame = labeler(text)[0].tokens, frame_of(text)
    roleset = roleset_of(frame)
    schemes = {
        f"PropBank: {frame.predicate.roleset}": {},
        f"VerbNet: {roleset['verbnet']}": roleset["themes"],
        f"FrameNet: {roleset['framenet']}": ELEMENTS[roleset["framenet"]],
    }
    rows = {
        scheme: [(start, end, names.get(role, role)) for start, end, role in frame.pieces()]
        for scheme, names in schemes.items()
    }
    draw_spans(name, text, words, rows)
    arguments = [(words[end - 1], role) for _, end, role in frame.pieces() if role != "V"]
    return {word: [names.get(role, role) for names in schemes.values()] for word, role in arguments}


sold = three_ways("9-sell", "The farmer sold the van to the baker for 900 pounds.")

# %% [markdown]
# Now tell of the same sale from the other side. In PropBank the farmer goes from A0 to A2, and in VerbNet from agent to
# source. Only FrameNet calls the farmer the Seller both times. So it alone could answer "Who sold the van?" from either
# sentence, by the role's name.

# %%
bought = three_ways("9-buy", "The baker bought the van from the farmer for 900 pounds.")
for word in ("farmer", "baker", "van", "pounds"):
    print(f"{word:8}sold: {', '.join(sold[word]):24}bought: {', '.join(bought[word])}")

# %% [markdown]
# ## What the numbers stand for
# Take every roleset that is linked to VerbNet, and count the thematic roles behind each number.
#
# A0 is an agent in about four rolesets of five. A1 is a theme or a patient in about two of three. A2 has no usual
# meaning: its commonest thematic role covers under a fifth. That is one reason why lesson 5 needed features of the
# verb, and why a table of A2s from different verbs means little.

# %%
rolesets = {name: roleset for entry in lexicon.rolesets.values() for name, roleset in entry.items()}
shares = {}
for role in ("A0", "A1", "A2"):
    counts = Counter(roleset["themes"][role] for roleset in rolesets.values() if roleset["themes"].get(role))
    shares[role] = Counter({theme: 100 * count / counts.total() for theme, count in counts.items()})
    print(f"{role}, in {counts.total():,} rolesets:", *(f"{t} {n:.0f}% " for t, n in shares[role].most_common(4)))
commonest = {f"{role}: {theme}": share for role in shares for theme, share in shares[role].most_common(3)}
draw_bars("9-numbers", "The commonest thematic roles of each number", "% of rolesets", {"": commonest}, digits=0)

# %% [markdown]
# **The answer:** A0 mostly does, A1 less so, and A2 not at all. Thematic roles carry over from verb to verb, but are
# hard to define. Frame elements are exact, but each frame has its own to be learned. Lesson 8's properties are one more
# way out.
#
# ## Exercises
# 1. "The girl feared the dog" and "The dog frightened the girl" say much the same. What is the girl's numbered role in
#    each? What is her thematic role?
# 2. In "The girl broke the window with a stone", the stone is an instrument. What is it in "The stone broke the
#    window"? Does the labeler agree?
# 3. Use `ELEMENTS` to write `seller(text)`, which says who sold something whether the verb is *sell* or *buy*. Could
#    you do it with "the agent", or with "the A0"?
#
# ## Reading
# - Jurafsky and Martin, *Speech and Language Processing* (third edition, draft of December 30, 2020):
#   19.1 *Semantic Roles*, 19.2 *Diathesis Alternations*, 19.3 *Semantic Roles: Problems with Thematic Roles*,
#   19.4 *The Proposition Bank*, and 19.5 *FrameNet*.
# - Palmer, Gildea and Kingsbury (2005), *The Proposition Bank*, for why the roles have numbers.
#
# ## Solutions
# 1. She is the A0 of *fear* and the A1 of *frighten*, but the experiencer of both.
# 2. It is still an instrument, which is A2 for *break*, since a stone does nothing of its own accord. The labeler calls
#    it A0, as it does most subjects. Yet a storm that breaks a window is rightly A0, though it has no more will than a
#    stone. Such cases are why thematic roles are hard to define.
# 3. Look for the frame element Seller. The agent and the A0 would both give the baker for *buy*.

# %%
girl = {}
for text in ("The girl feared the dog.", "The dog frightened the girl."):
    frame = frame_of(text)
    (role,) = (argument.role for argument in frame.arguments if "girl" in argument.text)
    girl[frame.predicate.lemma] = role, roleset_of(frame)["themes"][role]
print("1.", girl)

stone = [
    next(argument.role for argument in frame_of(text).arguments if "stone" in argument.text)
    for text in ("The girl broke the window with a stone.", "The stone broke the window.")
]
print("2.", stone)


def seller(text):
    frame = frame_of(text)
    elements = ELEMENTS[roleset_of(frame)["framenet"]]
    return [argument.text for argument in frame.arguments if elements.get(argument.role) == "Seller"]


sellers = seller("The farmer sold the van.") + seller("The baker bought the van from the farmer.")
print("3.", sellers)
