# %% [markdown]
# # 2. Six rules
#
# Before you build something clever, find out how well something simple does. That simple system is called a *baseline*.
# The shared task's baseline is six rules, and it learns nothing. It needs a few ideas from grammar.
#
# A *tag* names a word's class. *Dog* is a noun, *paid* is a verb, and *of* is a *preposition*, a small word that comes
# before a noun.
#
# A *chunk* is a short group of words that belong together, as in [The owner] [of] [the dog]. Chunks lie side by side,
# never one inside another. "The dog" is a *noun chunk*, as it is built around a noun.
#
# A *modal* is a helping verb such as *will*, *can* or *must*. A verb with its helpers is a *verb group*, such as "will
# not close".
#
# "The council closed the bridge" is *active*: the one who acts comes first. "The bridge was closed" is *passive*: the
# thing acted on comes first.
#
# Now the rules. The *target* is the verb whose arguments we want.
#
# 1. The target verb is V.
# 2. *not* or *n't* in its verb group is AM-NEG, the role of negation.
# 3. A modal in the verb group is AM-MOD.
# 4. The first noun chunk before the verb is A0. In "the man who left", *who* stands for the man, and is R-A0.
# 5. The first noun chunk after the verb is A1, unless a preposition comes first.
# 6. In the passive, A0 and A1 change places.
#
# **How far do six rules go?**

# %%
import inspect

import conll05
from conll05.core.chunks import chunk_tree
from conll05.core.frames import frame_from_pieces
from conll05.core.tree import read_tree
from conll05.corpora import is_prepared, load_corpus
from conll05.evaluation import evaluate, evaluate_baseline
from conll05.models import baseline
from conll05.models.baseline import baseline_frames
from conll05.scoring.published import PUBLISHED
from conll05.scoring.scorer import score
from conll05.study.pictures import draw_bars, draw_spans

# %% [markdown]
# ## Two sentences
# The rules get all of the first sentence right.

# %%
learned = conll05.load(properties=False)


def by_rules(text):
    """The words, and the pieces that the rules give the first verb."""
    sentence = learned(text)[0]
    verb = sentence.frames[0].predicate
    chunks = chunk_tree(read_tree(sentence.tree))
    (frame,) = baseline_frames(chunks, {verb.index: verb.lemma})
    labelled = [f"[{label} {sentence.text_of([(start, end)])}]" for start, end, label in frame.pieces()]
    print(chunks, "\n  →", *labelled)
    return sentence.tokens, frame.pieces()


words, active = by_rules("The council will not close the bridge.")
gold = [(0, 2, "A0"), (2, 3, "AM-MOD"), (3, 4, "AM-NEG"), (4, 5, "V"), (5, 7, "A1")]
draw_spans("2-active", "Where the rules are enough", words, {"gold": gold, "rules": active})

# %% [markdown]
# In the second, rule 6 rightly makes the bridge A1. But rule 5 gives up at *by*, so the council is missed, and no rule
# knows of times.

# %%
words, passive = by_rules("The bridge was closed by the council on Monday.")
gold = [(0, 2, "A1"), (3, 4, "V"), (4, 7, "A0"), (7, 9, "AM-TMP")]
draw_spans("2-passive", "Where they are not", words, {"gold": gold, "rules": passive})

# %% [markdown]
# ## Short sentences
# The project comes with some hundreds of short *everyday sentences*, with their answers. On these
# the rules earn an F1 of about 65. They do best on A0, and score nothing at all for A2, times and places.
#
# The labeler that this project trained is about 30 points ahead. These sentences flatter it, though, as it learned from
# others like them.

# %%
SHOWN = ("A0", "A1", "A2", "AM-MOD", "AM-NEG", "AM-TMP", "AM-LOC")


def f1_by_role(result):
    return {"all roles": result.overall.f1, **{role: result.roles[role].f1 for role in SHOWN}}


def print_row(name, f1s):
    print(f"{name:9}", ", ".join(f"{role} {f1:.1f}" for role, f1 in f1s.items()))


everyday = load_corpus("everyday-dev")
rules = evaluate_baseline(everyday)
short = {"rules": f1_by_role(rules.score), "learned": f1_by_role(evaluate(learned.model, everyday).score)}
for name, f1s in short.items():
    print_row(name, f1s)
draw_bars("2-short", "Short everyday sentences", "F1", short)

# %% [markdown]
# ## On the Wall Street Journal
# A newspaper's arguments are long, and one chunk is seldom the whole of an A1. F1 falls below 40, about half of what
# the winner of 2005 scored.
#
# Recall is much lower than precision, because most roles have no rule. Modals and negation are single words beside the
# verb, and are the only roles to score over 90.

# %%
if is_prepared("wsj20"):
    newspaper = evaluate_baseline(load_corpus("wsj20")).score
    print_row("rules", f1_by_role(newspaper))
    print(f"Precision {newspaper.overall.precision:.1f}, recall {newspaper.overall.recall:.1f}")
    print(f"Published, on the test set: {PUBLISHED['punyakanok'].name}, F1 {PUBLISHED['punyakanok'].wsj}")
    both = {"short sentences": short["rules"], "section 20": f1_by_role(newspaper)}
    draw_bars("2-newspaper", "The six rules on two kinds of text", "F1", both)
else:
    print("Run `conll05 data fetch` to go on to the real corpus.")

# %% [markdown]
# **The answer:** about half way. The rules cannot see that one phrase lies inside another, which lesson 3 mends. They
# also know nothing of what words mean, which lesson 5 mends.
#
# ## Exercises
# 1. Write a short active sentence whose A0 the rules get wrong. What would they need to know?
# 2. Write a sentence with a modal that the rules miss.
# 3. Add a seventh rule: *yesterday*, *today*, *tomorrow* and *tonight* are AM-TMP. Measure it on the short sentences.
#    How many such rules would it take to catch up?
#
# ## Reading
# - Jurafsky and Martin, *Speech and Language Processing* (third edition, draft of December 30, 2020):
#   13.5 *Partial Parsing*, for chunks.
# - Bird, Klein and Loper, *Natural Language Processing with Python* (the NLTK book, O'Reilly, 2009):
#   7.2 *Chunking*.
# - Carreras and Màrquez (2005), *Introduction to the CoNLL-2005 Shared Task: Semantic Role Labeling*, for the baseline.
# - Gildea and Palmer (2002), *The Necessity of Parsing for Predicate Argument Recognition*, for chunks against trees.
#
# Here is our code for the six rules, from the package that you installed.

# %%
print(inspect.getsource(baseline))

# %% [markdown]
# ## Solutions
# 1. Try "The owner of the dog paid the fine". The rules take "the dog" for the payer, as it is the nearest chunk. They
#    would need to know that it is only a part of "The owner of the dog".
# 2. Put an adverb after the modal, such as *also* in "will also close".
# 3. It gains less than 2 points, so it would take dozens as good. That is the case for learning.

# %%
_, owner = by_rules("The owner of the dog paid the fine.")
_, adverb = by_rules("The council will also close the bridge.")


def with_seventh_rule(frame, words):
    verb, pieces = frame.predicate, frame.pieces()
    for index, word in enumerate(words):
        if word.lower() in ("yesterday", "today", "tomorrow", "tonight"):
            elsewhere = [(start, end, label) for start, end, label in pieces if not start <= index < end]
            pieces = [*elsewhere, (index, index + 1, "AM-TMP")]
    return frame_from_pieces(verb.index, verb.lemma, None, pieces)


predicted = [
    [with_seventh_rule(frame, sentence.words) for frame in prediction.frames]
    for sentence, prediction in zip(everyday, rules.predictions, strict=True)
]
seven = score([sentence.frames for sentence in everyday], predicted).overall.f1
print(f"Six rules: F1 {rules.score.overall.f1:.1f}. Seven: {seven:.1f}.")
