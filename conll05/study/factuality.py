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
    called, happened = probabilities > HAPPENED, scores > 0
    error = np.abs(SUREST * (2 * probabilities - 1) - scores)
    shares = (called == happened, happened[called], ~called[~happened], error)
    return [*(float(share.mean()) for share in shares), float(np.corrcoef(probabilities, scores)[0, 1])]


def factuality_tables(labeler: Labeler, events: Sequence[RatedEvent]) -> list[Table]:
    """Return the scores of the model and of the simplest rule; and, by status, what the model and the raters say."""
    clauses, scores = [event.clause for event in events], np.array([event.score for event in events])
    systems = {
        "The model": labeler.factuality.probabilities(clauses),
        "Its regression, with no cap": labeler.factuality.learned(clauses),
        "No AM-NEG and no AM-MOD": _by_roles(labeler, events),
    }
    rows = [[name, *_measures(probabilities, scores)] for name, probabilities in systems.items()]
    headers = ["system", "accuracy", "called happened, and did", "did not happen, and caught", "mean error", "r"]
    groups = defaultdict(list)
    for number, clause in enumerate(clauses):
        groups[clause.status].append(number)
        if clause.signature and clause.link.kind == "complement":
            groups["(under a word with a signature)"].append(number)
    called, happened = systems["The model"] > HAPPENED, scores > 0
    by_status: list[list[Cell]] = [
        [status, len(group), *(percent(it[group].sum(), len(group)) for it in (called, happened, called == happened))]
        for status, group in sorted(groups.items(), key=lambda item: -len(item[1]))
    ]
    return [
        Table("systems", f"{len(events):,} rated events, from words alone", headers, rows, digits=3),
        Table("statuses", "By status", ["status", "events", "% called happened", "% rated so", "accuracy"], by_status),
    ]
