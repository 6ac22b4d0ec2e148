"""What it would cost to do as the papers did, where a recipe still does less for time or memory.

    python benchmarks/departures.py [NAME ...]

Each recipe is trained on a share of its sentences: as it is, and in its paper's way. All the sentences take at
least as much longer as they are more, since a learner that has more examples also runs more rounds over them.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from measuring import Cost, report, seconds

from conll05.corpora import load_corpus
from conll05.evaluation import evaluate
from conll05.parsers import get_parser
from conll05.recipes import load_recipe
from conll05.training import train


def _train(recipe):
    started = time.perf_counter()
    processor_seconds = seconds(lambda: train(recipe))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return Cost(time.perf_counter() - started, megabytes, processor_seconds)


def _cost(recipe, share):
    """The cost of training, in a process of its own so that the peak of memory is its own."""
    data = tuple(replace(source, share=share) for source in recipe.data)
    with ProcessPoolExecutor(1) as process:
        return process.submit(_train, replace(recipe, data=data)).result()


def _compared(name, ways, share):
    """Yield a row for a recipe as it is, and one for each way of changing it."""
    recipe = load_recipe(name)
    _cost(recipe, 0.001)  # compiles the learner
    ours = _cost(recipe, share)
    costs = {"as it is": ours} | {way: _cost(change(recipe), share) for way, change in ways.items()}
    for way, cost in costs.items():
        times = cost.processor_seconds / ours.processor_seconds
        yield name, way, f"{share:.0%}", f"{cost.processor_seconds:.0f} s", f"{cost.megabytes:.0f} MB", f"{times:.1f}×"


def _with_settings(recipe, **settings):
    members = tuple(replace(member, settings=member.settings | settings) for member in recipe.members)
    return replace(recipe, members=members)


def _with_neighbours_bags(recipe):
    bags = ("tag_ngrams", "child_ngrams", "open_class_words")

    def widened(member):
        return replace(member, features=tuple(f"{name}@window" if name in bags else name for name in member.features))

    return replace(recipe, members=tuple(map(widened, recipe.members)))


def surdeanu(scratch):
    yield from _compared("surdeanu", {"no samples": partial(_with_settings, sample=0)}, share=0.1)


def marquez(scratch):
    ways = {"no samples": partial(_with_settings, sample=0), "the neighbours' bags": _with_neighbours_bags}
    yield from _compared("marquez", ways, share=0.04)


def johansson(scratch):
    yield from _compared("johansson", {"no samples": partial(_with_settings, offered=5000, sample=10**6)}, share=0.25)


def tjongkimsang(scratch):
    """A search tries each feature in turn at every step, and each try labels the development set."""
    recipe = load_recipe("tjongkimsang")
    memory_based = replace(recipe, members=recipe.members[-1:])
    dev = load_corpus("wsj24")
    one_try = seconds(lambda: evaluate(train(memory_based), dev, recipe.syntax, jobs=1))
    tries = len(recipe.features) - 1  # `wordless` is ours
    yield "tjongkimsang", "one try of the search", "100%", f"{one_try:.0f} s", f"{tries} tries a step", ""


def sutton(scratch):
    """The paper's re-ranker learns from the lists of parses of sections 15–18."""
    sentences = [found.words for section in range(15, 19) for found in load_corpus(f"wsj{section}") if found.frames]
    parser, some = get_parser("charniak-nbest"), sentences[::50]
    parser.parse(some[:1])  # loads its model
    started = time.perf_counter()  # BLLIP has a process of its own
    parser.parse(some)
    taken = time.perf_counter() - started
    yield (
        "sutton",
        f"parsing {len(sentences):,} sentences",
        f"{len(some) / len(sentences):.0%}",
        f"{taken:.0f} s",
        "",
        "",
    )


if __name__ == "__main__":
    report([surdeanu, marquez, johansson, tjongkimsang, sutton], sys.argv[1:])
