"""How much do a few corrected sentences teach? Usage: python benchmarks/adaptation.py PLOT.png

First the bundled model is adapted to cooking recipes, a maintenance log, and news. Then a model that never saw EWT is
adapted to EWT's reviews, with sentences that are drawn by chance, or least certain first. Scores are F1 with the
verbs to find.
"""

import random
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import mean

import conll05
from conll05._support.plots import figure
from conll05.bulk.work import certainty
from conll05.corpora import load_corpus
from conll05.evaluation import evaluate
from conll05.models.role_model import RoleModel
from conll05.training import train
from conll05.training.adaptation import CAUTION, adapted

SIZES, DRAWS = (10, 40, 160, 400), 3
FIRST_REVIEW = {"ewt-train": 9820, "ewt": 1543}  # the last of each split's five genres


def f1(model, sentences, predicates="predicted"):
    return evaluate(model, sentences, "builtin", predicates=predicates).score.overall.f1


def reviews(split):
    return [sentence for sentence in load_corpus(split) if int(sentence.name.split(":")[1]) >= FIRST_REVIEW[split]]


def narrow_domains():
    """The settings were chosen on the first 70 recipes and on all of the log, so only the recipes here are fresh."""
    before, brown = RoleModel.load(), load_corpus("brown")
    for name, scored_from in (("recipes", 70), ("maintenance", 40)):
        sentences = load_corpus(Path(__file__).parents[1] / f"tests/tiny/{name}.bio")
        after, others = adapted(before, sentences[:40]), sentences[scored_from:]
        print(f"40 of {name}: {f1(before, others):.1f} to {f1(after, others):.1f} on {len(others)} others")
        print(f"Brown: {f1(before, brown):.1f} to {f1(after, brown):.1f}")
        print(f"Brown, with the verbs given: {f1(before, brown, 'gold'):.1f} to {f1(after, brown, 'gold'):.1f}")


def news():
    """Adapt to the kind of text that the model knows best, where its mistakes seldom recur."""
    before, sentences = RoleModel.load(), [sentence for sentence in load_corpus("dev") if not sentence.wordless]
    others = sentences[-300:]
    for caution in (0.0, CAUTION):
        after = mean(f1(adapted(before, sentences[start : start + 25], caution), others) for start in (0, 100))
        print(f"25 of news, with caution {caution}: {f1(before, others):.1f} to {after:.1f} on {len(others)} others")


def web_reviews(plot):
    model, test = train("simple"), reviews("ewt")
    pool = [replace(sentence, domain="") for sentence in reviews("ewt-train")]  # as a user's own file would be
    drafts = conll05.load(model, properties=False).pipe(sentence.words for sentence in pool)
    by_certainty = sorted(zip((certainty(draft) for (draft,) in drafts), range(len(pool)), strict=True))
    orders = {
        "by chance": [random.Random(seed).sample(pool, len(pool)) for seed in range(DRAWS)],
        "least certain first": [[pool[number] for _, number in by_certainty]],
    }
    with figure(plot, 10) as axes:
        for name, draws in orders.items():
            scores = [f1(model, test)]
            for size in SIZES:
                started = time.process_time()
                models = [adapted(model, draw[:size]) for draw in draws]
                seconds = (time.process_time() - started) / len(draws)
                scores.append(mean(f1(one, test) for one in models))
                words = mean(sum(len(sentence.words) for sentence in draw[:size]) for draw in draws)
                print(f"{size} reviews {name}, {words:.0f} words: {scores[0]:.1f} to {scores[-1]:.1f}, {seconds:.0f} s")
            axes.plot([0, *SIZES], scores, marker="o", label=name)
        axes.set(xlabel="corrected sentences", ylabel="F1 on fresh reviews")
        axes.legend()


if __name__ == "__main__":
    narrow_domains()
    news()
    web_reviews(sys.argv[1])
