"""A local model as a BIO tagger: from the units of each predicate to the options that their best tags spell."""

from collections.abc import Sequence
from itertools import pairwise

from conll05._support.arrays import Array
from conll05.features.context import History
from conll05.features.vocabulary import Vocabulary
from conll05.inference.problem import Option
from conll05.models.bio import Run, best_runs, runs_of
from conll05.models.candidates import CandidateSummary, CandidateTable, rows_by_predicate
from conll05.models.left_to_right import best_taggings
from conll05.models.stage import Stage


def tagged_options(
    tagger: Stage, vocabulary: Vocabulary, tags: Sequence[str], table: CandidateTable, rows: Array, beam: int
) -> list[list[Option]]:
    """Tag the units in these rows, and return each predicate's arguments as options."""
    units = list(table.summaries(rows))
    by_predicate = rows_by_predicate(table, rows)
    touches_last = [False, *(before.end == unit.start for before, unit in pairwise(units))]
    encoded = table.encode(vocabulary, rows, tagger.index.atoms)

    def classify(unit_rows: Array, histories: Sequence[History]) -> Array:
        with_histories = encoded[unit_rows]
        vocabulary.set_histories(with_histories, histories)
        return tagger.probabilities(with_histories)

    reads_earlier_tags = any(vocabulary.atoms[name].scope == "history" for name in tagger.index.atoms)
    if reads_earlier_tags:
        taggings = best_taggings(classify, by_predicate, tags, touches_last, beam)
        all_runs = [runs_of(tagging.tags, tagging.probabilities) for tagging in taggings]
    else:  # each unit is classified once, and Viterbi search finds the best sequence
        probabilities = tagger.probabilities(encoded)
        all_runs = [best_runs(probabilities[own], tags, touches_last[own.start : own.stop]) for own in by_predicate]

    options = []
    for own, runs in zip(by_predicate, all_runs, strict=True):
        own_units = units[own.start : own.stop]
        options.append([_option_of(run, own_units) for run in runs])
    return options


def _option_of(run: Run, units: Sequence[CandidateSummary]) -> Option:
    """Return the option that covers a run of units. It has the first unit's head and kind."""
    first, last = units[run.first], units[run.last]
    probability = (1 + run.probability) / 2  # the tagger has decided, so this is likelier than not
    return Option(first.start, last.end, run.label, probability, first.head, first.kind)
