"""One verb's candidates: where each is in the tree, what its features are, and what they weigh."""

from collections.abc import Iterator, Mapping

import numpy as np

from conll05._support.arrays import Array
from conll05.core.tree import PUNCTUATION, Tree
from conll05.features.atoms.relation import path_to_verb
from conll05.features.context import Candidate
from conll05.study.explanation import records
from conll05.study.explanation.evidence import Question, weigh
from conll05.study.explanation.textbook import textbook_table, value_of
from conll05.study.explanation.trace import Trace

_NO_ROLE, _AN_ARGUMENT = 0, 1  # the classes of identification; the first is also classification's
_NOTES = {
    "bio": "The tags are chosen as a sequence, so this unit need not get its own likeliest.",
    "tree": "The score is this phrase’s own. The probability also heeds the phrases above and below it.",
}


def _which_role(candidate: Candidate, probabilities: Array) -> Question:
    """Ask why a candidate has its best role, and not the nearest rival.

    Much of a role's score is shared by all roles, so its lead over the nearest rival says more.
    """
    ranked = np.argsort(-probabilities, kind="stable").tolist()
    best = next(label for label in ranked if label != _NO_ROLE)
    rival = next(label for label in ranked if label != best)
    return Question(candidate, best, rival, float(probabilities[best]))


def _identifications(trace: Trace) -> dict[Candidate, records.Evidence]:
    if (stage := trace.followed.member.identification) is None:
        return {}
    questions = [
        Question(judged.candidate, _AN_ARGUMENT, _NO_ROLE, judged.identified or 0) for judged in trace.judgements
    ]
    return {question.candidate: found for question, found in zip(questions, weigh(stage, questions), strict=True)}


def _classifications(trace: Trace) -> dict[Candidate, records.Evidence]:
    member = trace.followed.member
    questions = []
    for judged in trace.judgements:
        if judged.classified is not None:
            questions.append(_which_role(judged.candidate, judged.classified))
    evidence = weigh(member.classification, questions, _NOTES.get(member.settings.labelling, ""))
    by_candidate = {}
    for (candidate, label, rival, _), found in zip(questions, evidence, strict=True):
        found["label"] = member.labels[label]
        found["rival"] = "nothing" if rival == _NO_ROLE else member.labels[rival]
        by_candidate[candidate] = found
    return by_candidate


def _path_nodes(candidate: Candidate) -> list[Tree]:
    node, spine = candidate.phrase.node, candidate.target.spine
    way_up = [above for above in (node, *node.ancestors()) if above not in spine]
    return [*spine[: candidate.level + 1], *reversed(way_up)]


def describe_candidates(trace: Trace, numbers: Mapping[Tree, int]) -> Iterator[records.Candidate]:
    """Yield a record of each candidate, in the order in which pruning found them."""
    member = trace.followed.member
    used = {atom for stage in (member.identification, member.classification) if stage for atom in stage.index.atoms}
    identifications, classifications = _identifications(trace), _classifications(trace)
    for judged in trace.judgements:
        candidate = judged.candidate
        values = {name: value_of(atom, candidate) for name, atom in member.vocabulary.atoms.items()}
        yield records.Candidate(
            span=list(judged.span),
            text=trace.text(judged.span),
            type=candidate.phrase.label + candidate.phrase.repair,
            node=numbers[candidate.phrase.node],
            path=path_to_verb(candidate),
            path_nodes=[numbers[node] for node in _path_nodes(candidate)],
            textbook=textbook_table(candidate, used),
            features={name: value for name, value in values.items() if value is not None},
            identification=identifications.get(candidate),
            classification=classifications.get(candidate),
        )


def pruned_phrases(trace: Trace) -> list[Tree]:
    """Return the phrases that are no candidates.

    Single words, and the phrases that hold the verb, go without saying.
    """
    target, kept = trace.followed.target, {judged.span for judged in trace.judgements}
    return [
        node
        for node in target.parse.tree.nodes()
        if node.children
        and node not in target.spine
        and node.label not in PUNCTUATION
        and (node.start, node.end) not in kept
    ]
