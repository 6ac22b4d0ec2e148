# %% [markdown]
# # 6. Constraints and the ILP
#
# A classifier sees one candidate at a time, so its choices can clash. It may give a verb two A0s, or put one argument
# inside another.
#
# A *constraint* is a rule that every frame must obey, such as "no two arguments overlap". *Decoding* is the last step
# of labelling: it takes the classifier's probabilities, and chooses a frame that obeys the constraints.
#
# The winner of 2005 decoded with an *integer linear program* (ILP), which finds the very best such frame. Other teams
# just took the likeliest argument first.
#
# **What do constraints gain, and does it take an ILP to gain it?**

# %%
import inspect
from collections import Counter

from conll05.corpora import is_prepared, load_corpus
from conll05.estimators import RoleLabeler
from conll05.evaluation import label_corpus
from conll05.inference.constraints import CONSTRAINTS, Row, violations
from conll05.inference.decoders import DECODERS
from conll05.inference.decoders.ilp import solve
from conll05.inference.problem import Option, Problem
from conll05.scoring.scorer import score
from conll05.study.pictures import draw_bars, draw_spans

SEED = 0

# %% [markdown]
# ## The program
# An *option* is one thing that the classifier thinks possible: "the fine" is an A1, with probability 0.7.
#
# A chosen option earns its probability p, less a fixed *threshold*, here 0.5. So that one earns 0.2, and an unlikely
# one would lose. We want the frame that earns most.
#
# Give each option a variable x, which is 1 if it is chosen and 0 if not. Those whole numbers are the "integer" in the
# name. The aim is then a plain sum, which is the "linear":
#
# $$\text{maximise } \sum_i (p_i - 0.5) \, x_i$$
#
# With no constraints, that takes every option over the threshold. Here are four, with made-up probabilities.

# %%
words = ["He", "paid", "the", "fine", "in", "March"]
options = [Option(0, 1, "A0", 0.95), Option(2, 6, "A1", 0.8), Option(2, 4, "A1", 0.7), Option(4, 6, "AM-TMP", 0.7)]
problem = Problem(verb=1, options=options, threshold=0.5)
rows = {f"x{number}: p = {option.probability:.2f}": [option.piece] for number, option in enumerate(options)}
draw_spans("6-options", 'Four options for "paid"', words, rows)

# %% [markdown]
# A constraint can be written with the same variables. "Not both option 1 and option 2" is x1 + x2 ≤ 1.
#
# These options need three such inequalities. Two say that the long A1 overlaps each of the short options. The third
# says that there is at most one A1.
#
# The cell prints all the constraints. Two of them speak of roles that we have seldom met. In "the man who left", *who*
# is R-A0: it refers to the A0. In "Prices, he said, will rise", "will rise" is C-A1: it continues the A1.

# %%
inequalities = []
for name, constraint in CONSTRAINTS.items():
    print(f"{name:15}{constraint.__doc__}")
    for row in constraint(problem):
        inequalities.append(" + ".join(f"x{number}" for number in row.members) + f" ≤ {row.limit}")
        print(f"{'':19}{inequalities[-1]}")

# %% [markdown]
# *Greedy* decoding takes the likeliest option that still fits, again and again. It takes the long A1, and so shuts out
# two options that are worth more together. The ILP finds them: it earns 0.85, where greedy decoding earns 0.75.

# %%
chosen = {"greedy": DECODERS["greedy"](problem, CONSTRAINTS), "ILP": solve(problem)}
earned = {name: sum(map(problem.gain, frame)) for name, frame in chosen.items()}
rows = {f"{name} earns {earned[name]:.2f}": [option.piece for option in frame] for name, frame in chosen.items()}
for name, pieces in rows.items():
    print(f"{name:18}", *(f"[{label} {' '.join(words[start:end])}]" for start, end, label in pieces))
draw_spans("6-decoded", "Two frames that obey the constraints", words, rows)

# %% [markdown]
# ## How often does it matter?
# That example was built to make a point. Now train a small labeler, and decode the same probabilities in three ways.
# Its threshold is 0.3, which lets more options through, and so leaves the decoder more to settle.
#
# On the everyday sentences, the classifier's own choices break a constraint for about one verb in seven.
#
# Obeying the constraints raises precision, since of two options that clash, one is nearly always wrong.
#
# Greedy decoding and the ILP choose the same frame for over 95% of the verbs, and their F1s are within a point.

# %%
WAYS = {
    "no constraints": lambda problem: problem.unconstrained_best(),
    "greedy": lambda problem: DECODERS["greedy"](problem, CONSTRAINTS),
    "ILP": lambda problem: DECODERS["ilp"](problem, CONSTRAINTS),
}
FEATURES = ["phrase_type", "path", "position+voice", "head_word", "content_word", "lemma+marker+position", "path+voice"]


class Experiment:
    def __init__(self, train, test, syntax):
        model = RoleLabeler(features=FEATURES, threshold=0.3, syntax=syntax, seed=SEED).fit(train).model_
        self.gold = [sentence.frames for sentence in test]
        self.decisions = [labelled.decisions for labelled in label_corpus(model, test, syntax)]
        self.problems = [decision.problem for decisions in self.decisions for decision in decisions]

    def score(self, decode):
        """The official score, if each verb's options are decoded in this way."""
        frames = [[each._replace(chosen=decode(each.problem)).frame() for each in verbs] for verbs in self.decisions]
        return score(self.gold, frames).overall

    def percent_of_verbs(self, holds):
        return 100 * sum(map(holds, self.problems)) / len(self.problems)


def broken_by(problem):
    return {name for name, _ in violations(problem, problem.unconstrained_best(), CONSTRAINTS)}


def report(experiment, name, title):
    clashing = experiment.percent_of_verbs(lambda problem: bool(broken_by(problem)))
    agreeing = experiment.percent_of_verbs(lambda problem: WAYS["greedy"](problem) == WAYS["ILP"](problem))
    broken = Counter(name for problem in experiment.problems for name in sorted(broken_by(problem)))
    print(f"Of {len(experiment.problems):,} verbs, {clashing:.1f}% break a constraint:", dict(broken.most_common()))
    print(f"Greedy decoding and the ILP agree on {agreeing:.1f}%.")
    scores = {way: experiment.score(decode) for way, decode in WAYS.items()}
    bars = {way: {"precision": s.precision, "recall": s.recall, "F1": s.f1} for way, s in scores.items()}
    for way, figures in bars.items():
        print(f"{way:16}", *(f"{measure} {value:.1f} " for measure, value in figures.items()))
    draw_bars(name, title, "%", bars)
    return {"clashing": clashing, "agreeing": agreeing, **scores}


everyday = Experiment(load_corpus("everyday-train")[::3], load_corpus("everyday-dev"), "builtin")
short = report(everyday, "6-short", "Three decodings of the same probabilities: short sentences")

# %% [markdown]
# ## On the Wall Street Journal
# Train on part of section 15, and score on part of section 20. Again the constraints raise precision, while recall
# hardly moves, and again greedy decoding is within a point of the ILP.

# %%
if is_prepared("wsj15") and is_prepared("wsj20"):
    wsj = Experiment(load_corpus("wsj15")[:1000], load_corpus("wsj20")[:400], "charniak")
    newspaper = report(wsj, "6-newspaper", "Three decodings of the same probabilities: section 20")
else:
    print("Run `conll05 data fetch` to go on to the real corpus.")

# %% [markdown]
# **The answer:** constraints gain a little accuracy, and a frame that always makes sense. Greedy decoding gets nearly
# all of that.
#
# The ILP has two merits. It finds the best frame under any constraint that you can write as inequalities. And its
# options can come from anywhere: the winner took them from the trees of several parsers at once.
#
# ## Exercises
# 1. In the first example, how likely must the long A1 be before the ILP takes it?
# 2. An option below the threshold earns less than nothing. Can the ILP ever choose one? Think of "the baker who won".
# 3. Add a constraint that a frame has at most one AM-TMP, and try it on "Yesterday we met at noon". Is it a good one?
#
# ## Reading
# - Jurafsky and Martin, *Speech and Language Processing* (third edition, draft of December 30, 2020):
#   19.6.1 *A Feature-based Algorithm for Semantic Role Labeling*, under *Global Optimization*.
# - Punyakanok, Roth and Yih (2008), *The Importance of Syntactic Parsing and Inference in Semantic Role Labeling*.
# - Toutanova, Haghighi and Manning (2005), *Joint Learning Improves Semantic Role Labeling*. It lists the best few
#   frames, and lets a second model choose among them, which is called *re-ranking*. This project's labeler does that
#   too.
# - You can now do part 4 of the homework.
#
# Here is our code for the constraints and the ILP, from the package that you installed.

# %%
for function in (CONSTRAINTS["no_overlap"], solve):
    print(inspect.getsource(inspect.getmodule(function)))

# %% [markdown]
# ## Solutions
# 1. Over 0.9, where it earns more than the 0.4 of the two short options.
# 2. Yes. *Who* can be R-A0 only if some phrase is A0. So if the model is sure of *who*, the ILP labels "the baker" too,
#    even when its own probability is low. Greedy decoding never looks below the threshold, and loses both.
# 3. No: it throws away a right answer. A constraint allows no exception, so it should be true of nearly every gold
#    frame.

# %%
takes_long = {}
for probability in (0.89, 0.91):
    long_a1 = Option(2, 6, "A1", probability)
    takes_long[probability] = long_a1 in solve(Problem(1, [options[0], long_a1, *options[2:]]))
print("1.", takes_long)

baker = Problem(3, [Option(0, 2, "A0", 0.4), Option(2, 3, "R-A0", 0.95)])
relative = {way: [option.label for option in WAYS[way](baker)] for way in ("greedy", "ILP")}
print("2.", relative)


def one_time(problem):
    yield Row([number for number, option in enumerate(problem.options) if option.label == "AM-TMP"], limit=1)


meeting = Problem(2, [Option(0, 1, "AM-TMP", 0.95), Option(1, 2, "A0", 0.99), Option(3, 5, "AM-TMP", 0.9)])
CONSTRAINTS["one_time"] = one_time
times = [option.piece for option in solve(meeting) if option.label == "AM-TMP"]
del CONSTRAINTS["one_time"]
print("3.", times)
