# %% [markdown]
# # 5. Features, and MaxEnt against SVM
#
# Lesson 3's table got worse when it was told more, because most combinations of facts had never been seen. A *linear
# model* avoids that. It weighs each fact separately, and adds the weights up.
#
# A feature is one fact about a candidate, such as `position=before`: it comes before the verb. The model has a number,
# a *weight*, for each feature and role. Here are some made-up weights for "the council" in "The council closed the
# bridge":
#
# | Feature | for A0 | for A1 |
# |---|---:|---:|
# | `position=before` | 2.0 | −1.0 |
# | `head_word=council` | 0.5 | 0.2 |
# | Sum | 2.5 | −0.8 |
#
# A role's *score* is the sum of its weights, and the highest score wins. So this is an A0.
#
# A *learner* is a method that finds good weights from examples. Most systems of 2005 used one of two: maximum entropy
# (*MaxEnt*), or the support vector machine (*SVM*).
#
# **Which matters more, the features or the learner?**

# %%
import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import conll05
from conll05.corpora import is_prepared, load_corpus
from conll05.estimators import CandidateVectorizer, candidates
from conll05.features.templates import CLASSIFICATION
from conll05.study.explanation import explain
from conll05.study.pictures import draw_bars, picture

SEED = 0

# %% [markdown]
# ## Two learners
# The *margin* of an example is the right role's score less the wrong one's. For the council it is 2.5 − (−0.8) = 3.3. A
# margin below 0 means a wrong answer.
#
# A learner charges itself a *loss* for each example: a lot if the margin is below 0, and little if it is large. It then
# looks for the weights with the least total loss.
#
# The two learners differ only in that charge. MaxEnt, also called logistic regression, always wants a little more
# margin. The SVM is content once the margin is 1. As the picture shows, the two are much alike.
#
# Both also try to keep the weights small, since huge weights fit the accidents of the examples. A setting called C
# strikes the balance. The larger C is, the more the examples count.

# %%
margins = np.linspace(-2, 3, 200)
with picture("5-losses", "What an example costs each learner") as axes:
    axes.plot(margins, np.log2(1 + np.exp(-margins)), label="MaxEnt: log₂(1 + exp(−margin))")
    axes.plot(margins, np.maximum(0, 1 - margins), "--", label="SVM: max(0, 1 − margin)")
    axes.set(xlabel="margin (below 0, the answer is wrong)", ylabel="loss")
    axes.legend()


def maxent(cost=1.0):
    return LogisticRegression(C=cost, solver="newton-cg")


def svm(cost=0.3):
    return LinearSVC(C=cost, loss="hinge", tol=0.01, max_iter=20_000, random_state=SEED)


LEARNERS = {"MaxEnt": maxent, "SVM": svm}

# %% [markdown]
# ## What a sum cannot say
# Look at the four examples below. Before the verb, a phrase is A0 in the active and A1 in the passive. After the verb
# it is the other way round. So position alone says nothing of the role, and neither does voice. Neither learner can get
# all four right, whatever its weights.
#
# The cure is a new feature that is made of the two, such as "before, and passive". It is called a *conjunction*, and
# has weights of its own. With it, both learners get all four.

# %%
examples = [
    {"position": "before", "voice": "active"},  # THE COUNCIL closed the bridge.
    {"position": "after", "voice": "active"},  # The council closed THE BRIDGE.
    {"position": "before", "voice": "passive"},  # THE BRIDGE was closed by the council.
    {"position": "after", "voice": "passive"},  # The bridge was closed BY THE COUNCIL.
]
roles = ["A0", "A1", "A1", "A0"]
conjoined = [{**facts, "position+voice": f"{facts['position']} {facts['voice']}"} for facts in examples]


def right_of_four(learner, rows):
    return int(sum(make_pipeline(DictVectorizer(sparse=False), learner()).fit(rows, roles).predict(rows) == roles))


apart = {name: right_of_four(learner, examples) for name, learner in LEARNERS.items()}
together = {name: right_of_four(learner, conjoined) for name, learner in LEARNERS.items()}
print("Right, of 4:", apart, "and with the conjunction:", together)

# %% [markdown]
# ## The experiment
# As in lesson 3, each argument's words are given, and the task is to name its role. Both learners train on the same
# everyday sentences, and are scored on others. We add the features in five steps. These are the new ones, for "in
# March" in "He paid the fine in March":
#
# | Feature | What it is | Here |
# |---|---|---|
# | `lemma` | The verb as a dictionary lists it | pay |
# | `subcategorisation` | The children of the verb's VP | a verb, an NP and a PP |
# | `marker` | The phrase's type, with its preposition | a PP with *in* |
# | `noun_class` | A group of nouns of like meaning | words for times |
# | `temporal_cue` | Whether a word such as *ago* or a month is in the phrase | yes |
# | `verb_class` | A group of verbs that behave alike | that of *pay* |
#
# A `+` in a name makes a conjunction.
#
# From the first row to the last, each learner gains over 15 points. In no row do the two differ by as much as 4.

# %%
STEPS = {
    "syntax": ["phrase_type", "path", "position", "voice"],
    "+ the phrase's words": ["head_word", "content_word", "first_word"],
    "+ the verb": ["lemma", "subcategorisation"],
    "+ conjunctions": ["position+voice+phrase_type", "lemma+position+voice+phrase_type", "lemma+marker", "lemma+path"],
    "+ word classes": ["noun_class", "temporal_cue", "marker+noun_class", "verb_class+position+voice+marker"],
}
ALL_FEATURES = [feature for features in STEPS.values() for feature in features]


def arguments_in(sentences):
    """The candidates that are arguments, and their roles."""
    found, labels = candidates(sentences)
    return [candidate for candidate, label in zip(found, labels, strict=True) if label != "O"], labels[labels != "O"]


def accuracy(learner, features, train, test):
    return 100 * make_pipeline(CandidateVectorizer(features), learner).fit(*train).score(*test)


def experiment(train, test):
    results, features = {name: {} for name in LEARNERS}, []
    for step, added in STEPS.items():
        features = features + added
        for name, learner in LEARNERS.items():
            results[name][step] = accuracy(learner(), features, train, test)
        print(f"{step:22}", *(f"{name} {results[name][step]:.1f}% " for name in LEARNERS))
    return results


train, test = arguments_in(load_corpus("everyday-train")[::3]), arguments_in(load_corpus("everyday-dev"))
short = experiment(train, test)
draw_bars("5-short", "Naming roles in short sentences", "% right", short)

# %% [markdown]
# ## Taking features away
# Such a table favours whatever comes first, since later features partly repeat the earlier ones. So ask the opposite
# question too: train again without one group, and see what is lost. That experiment is called an *ablation*.
#
# Losing any one group costs under 5 points, even if it is the syntax, the features of the tree. That does not make the
# syntax useless. The conjunctions repeat much of it.

# %%
lost = {}
for step, group in STEPS.items():
    name, others = step.removeprefix("+ "), [feature for feature in ALL_FEATURES if feature not in group]
    lost[name] = short["MaxEnt"]["+ word classes"] - accuracy(maxent(), others, train, test)
    print(f"Without {name:20}MaxEnt loses {lost[name]:4.1f} points")

# %% [markdown]
# ## Inside one decision
# A linear model can always say why it chose a role. Take the subject of a passive, which is an A1. For each of its
# features, the picture has the weight for A1 less the weight for A0.
#
# One more weight, the *bias*, counts for every candidate, whatever its features. With the bias, they sum to A1's lead
# over A0.
#
# Being before the verb speaks for A0, as it should in the active. Its conjunction with the passive speaks for A1.

# %%
vectorizer = CandidateVectorizer(ALL_FEATURES)
model = maxent().fit(vectorizer.fit_transform(train[0]), train[1])
subject = next(
    found for found in test[0] if found.target.passive and found.phrase.start == 0 and found.phrase.label == "NP"
)
row, names = vectorizer.transform([subject]), vectorizer.get_feature_names_out()
a0, a1 = (list(model.classes_).index(role) for role in ("A0", "A1"))
weights = {names[column]: model.coef_[a1, column] - model.coef_[a0, column] for column in row.indices}
weights["bias"] = model.intercept_[a1] - model.intercept_[a0]
weights = dict(sorted(weights.items(), key=lambda item: -item[1]))
(scores,) = model.decision_function(row)
lead = scores[a1] - scores[a0]
sentence, phrase = (" ".join(node.words()) for node in (subject.phrase.parse.tree, subject.phrase.node))
print(f'"{phrase}" in "{sentence}": A1 leads by {lead:.2f}, and the weights sum to {sum(weights.values()):.2f}.')
draw_bars("5-weights", f'"{phrase}" in "{sentence}"', "← for A0      for A1 →", {"": weights}, digits=2)

# %% [markdown]
# The labeler that comes with this project is the same kind of model, with many more features. So its score too is the
# sum of their weights. `conll05 explain` and `conll05 serve` show them for any sentence.

# %%
labeler = conll05.load(properties=False)
(verb,) = explain(labeler, labeler("The bridge was closed.")[0])["predicates"]
evidence = next(found["classification"] for found in verb["candidates"] if found["text"] == "The bridge")
print('"The bridge" is {label}, rather than {rival}, by {score:.2f}. The largest weights:'.format(**evidence))
for item in evidence["contributions"][:6]:
    print(f"  {item['weight']:+.2f} {item['feature']}")

# %% [markdown]
# ## On the Wall Street Journal
# Train on 600 sentences of section 15, and score on part of section 20. The story is the same: the features are
# worth over 10 points, and the choice of learner under 4.

# %%
if is_prepared("wsj15") and is_prepared("wsj20"):
    newspaper = experiment(arguments_in(load_corpus("wsj15")[:600]), arguments_in(load_corpus("wsj20")[:400]))
    draw_bars("5-newspaper", "Naming roles in the Wall Street Journal", "% right", newspaper)
else:
    print("Run `conll05 data fetch` to go on to the real corpus.")

# %% [markdown]
# **The answer:** the features, by far. That is why the papers of the time are mostly lists of them.
#
# Some of those papers use an SVM with a *polynomial kernel*. That is a way to get the conjunction of every two features
# without listing them. It trains much more slowly.
#
# ## Exercises
# 1. Prove that no weights for position and voice alone get all four examples right.
# 2. Try C = 0.001, 0.03 and 1 for each learner, with all the features. Was the comparison above fair?
# 3. Lesson 6 adds up the probabilities of different candidates. Which learner's output could it use as it is?
#
# ## Reading
# - Jurafsky and Martin, *Speech and Language Processing* (third edition, draft of December 30, 2020):
#   chapter 5, *Logistic Regression*, and the list of features in 19.6.1 *A Feature-based Algorithm for Semantic Role
#   Labeling*.
# - Bird, Klein and Loper, *Natural Language Processing with Python* (the NLTK book, O'Reilly, 2009):
#   6.6 *Maximum Entropy Classifiers*.
# - Pradhan et al. (2004), *Shallow Semantic Parsing using Support Vector Machines*, for SVMs, and what features add.
# - Xue and Palmer (2004), *Calibrating Features for Semantic Role Labeling*, for MaxEnt, and conjunctions.
# - You can now do part 5 of the homework.
#
# These are the main features with which our labeler names a role. `conll05 glossary NAME` says what one means, and
# `conll05 ablate --quick` measures them.

# %%
print(*("+".join(template) for template in CLASSIFICATION), sep=", ")

# %% [markdown]
# ## Solutions
# 1. Let each weight be A0's less A1's. The two A0 examples need before + active + bias > 0 and after + passive +
#    bias > 0. The two A1 examples need after + active + bias < 0 and before + passive + bias < 0. Add each pair: the
#    same sum must be both above and below 0.
# 2. A bad C costs either learner far more than the gap between them, and the same C does not suit both. So a fair
#    comparison gives each its own, and a careful one chooses it on sentences that are not then used for the score.
# 3. MaxEnt's, which are probabilities and sum to 1. An SVM's scores may be any number, so they must first be turned
#    into probabilities. That step is called *calibration*.

# %%
by_cost = {name: {} for name in LEARNERS}
for name, learner in LEARNERS.items():
    for cost in (0.001, 0.03, 1):
        by_cost[name][cost] = accuracy(learner(cost), ALL_FEATURES, train, test)
    print(f"2. {name:7}", *(f"C={cost}: {percent:.1f}% " for cost, percent in by_cost[name].items()))

probabilities = model.predict_proba(row)
svm_scores = svm().fit(vectorizer.transform(train[0]), train[1]).decision_function(row)
print(f"3. MaxEnt's outputs sum to {probabilities.sum():.2f}, and the SVM's to {svm_scores.sum():.2f}.")
