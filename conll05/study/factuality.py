"""How well the labeler tells whether events happened, against people's ratings in UDS It-Happened."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from conll05._support.arrays import Array
from conll05.core.frames import sentence_from_tokens
from conll05.core.roles import MODAL, NEGATION
from conll05.events.factuality import HAPPENED
from conll05.pipeline import Labeler
from conll05.scoring.scorer import percent
from conll05.study.report import Cell, Table
from conll05.training.factuality import SUREST, RatedEvent


def _by_roles(labeler: Labeler, events: Sequence[RatedEvent]) -> Array:
    """Return 1 for each event whose frame has no AM-NEG and no AM-MOD, which is the simplest rule, and else 0."""
    sentences = {words: sentence_from_tokens(words) for words, *_ in events}
    marked = {
        (words, frame.predicate.index)
        for words, sentence in zip(sentences, labeler.label(list(sentences.values())), strict=True)
        for frame in sentence.frames
        if any(argument.role in (MODAL, NEGATION) for argument in frame.arguments)
    }
    return np.array([(event.words, event.verb) not in marked for event in events], float)


def _measures(probabilities: Array, scores: Array) -> list[Cell]:
    """Return a system's accuracy, its precision of "happened", its recall of "did not", its mean error and its r."""
    called, happened = probabilities > HAPPENED, scores > 0
    accuracy = (called == happened).mean()
    precision = happened[called].mean()
    recall = (~called[~happened]).mean()
    predicted_scores = SUREST * (2 * probabilities - 1)
    mean_error = np.abs(predicted_scores - scores).mean()
    correlation = np.corrcoef(probabilities, scores)[0, 1]
    return [float(measure) for measure in (accuracy, precision, recall, mean_error, correlation)]


def _status_table(events: Sequence[RatedEvent], called: Array, happened: Array) -> Table:
    """Return how often the model and the raters say that an event happened, for each status, the commonest first."""
    groups = defaultdict(list)
    for number, event in enumerate(events):
        clause = event.mention.clause
        groups[event.mention.verdict.status].append(number)
        if clause.signature and clause.link.kind == "complement":
            groups["(under a word with a signature)"].append(number)
    rows: list[list[Cell]] = []
    for status, group in sorted(groups.items(), key=lambda item: -len(item[1])):
        shares = [percent(column[group].sum(), len(group)) for column in (called, happened, called == happened)]
        rows.append([status, len(group), *shares])
    return Table("statuses", "By status", ["status", "events", "% called happened", "% rated so", "accuracy"], rows)


def factuality_tables(labeler: Labeler, events: Sequence[RatedEvent]) -> list[Table]:
    """Return the scores of the model and of the simplest rule; and, by status, what the model and the raters say."""
    mentions = [event.mention for event in events]
    scores = np.array([event.score for event in events])
    systems = {
        "The model": labeler.factuality.probabilities(mentions),
        "Its regression, with no cap": labeler.factuality.learned(mentions),
        "No AM-NEG and no AM-MOD": _by_roles(labeler, events),
    }
    rows = [[name, *_measures(probabilities, scores)] for name, probabilities in systems.items()]
    headers = ["system", "accuracy", "called happened, and did", "did not happen, and caught", "mean error", "r"]
    title = f"{len(events):,} rated events, from words alone"
    return [
        Table("systems", title, headers, rows, f"Parses: {labeler.parser}", digits=3),
        _status_table(events, called=systems["The model"] > HAPPENED, happened=scores > 0),
    ]
