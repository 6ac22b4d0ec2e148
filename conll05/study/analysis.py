"""Analyses, after the shared task's overview: a score by role, by verb, by construction and by the stage that erred."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import starmap
from typing import Any

from conll05.core.frames import Frame
from conll05.core.sentences import AnnotatedSentence
from conll05.evaluation import evaluate_baseline, label_corpus
from conll05.models.role_model import RoleModel
from conll05.parsers.syntax import default_syntax
from conll05.scoring.published import ADJUNCTS, CORE_ROLES, OVERVIEW
from conll05.scoring.scorer import NONE, Score, percent
from conll05.study.argument_kinds import CONSTRUCTIONS, OTHER, recall_by_construction
from conll05.study.error_stages import STAGES, errors_of
from conll05.study.report import Table
from conll05.study.verb_groups import GROUPS, VerbCounts, core_roles_by_group

_EXAMPLES, _SHORT = 3, 20  # for each stage, from sentences of so many words at most
_CONFUSED = 10  # roles, the commonest


def analyse(
    model: RoleModel | None, sentences: Sequence[AnnotatedSentence], syntax: str | None = None, jobs: int | None = 1
) -> dict[str, Any]:
    """Score a model by role, by construction, by verb and by the stage that erred.

    None is the baseline, which has only the first two.
    """
    if model is None:
        baseline = evaluate_baseline(sentences, syntax, jobs)
        by_construction = recall_by_construction(sentences, [frames for _, frames in baseline.predictions])
        return {**baseline.score.to_json(), "constructions": by_construction}
    predictions = []
    shown: set[tuple[str, ...]] = set()
    score, errors = Score(), Counter[tuple[str, str]]()
    examples: dict[str, list[dict[str, str]]] = defaultdict(list)
    pairs: list[tuple[Frame, Frame]] = []
    for sentence, parsed, decided in label_corpus(model, sentences, syntax or default_syntax(sentences), jobs):
        frames = [decision.frame() for decision in decided]
        score.add(sentence.frames, frames)
        predictions.append(frames)
        for gold, frame, decision in zip(sentence.frames, frames, decided, strict=True):
            lemma = gold.predicate.lemma or decision.target.lemma
            pairs.append((gold, frame))
            for kind, stage, role, spans in errors_of(model, parsed, gold, decision):
                errors[stage, kind] += 1
                is_short = len(sentence.words) <= _SHORT and not sentence.wordless
                if kind == "missed" and is_short and len(examples[stage]) < _EXAMPLES and sentence.words not in shown:
                    shown.add(sentence.words)
                    text = " … ".join(" ".join(sentence.words[start:end]) for start, end in spans)
                    examples[stage].append(
                        {"sentence": " ".join(sentence.words), "verb": lemma, "role": role, "text": text}
                    )
    by_stage = {
        stage: {"missed": errors[stage, "missed"], "excess": errors[stage, "excess"], "examples": examples[stage]}
        for stage in STAGES
    }
    training = VerbCounts(model.training["verbs"], model.training["senses"])
    by_group = {
        kind: {name: counts.to_json() for name, counts in core_roles_by_group(kind, training, pairs).items()}
        for kind in GROUPS
    }
    by_construction = recall_by_construction(sentences, predictions)
    return {**score.to_json(), **by_group, "constructions": by_construction, "errors": by_stage}


def _construction_tables(results: dict[str, dict[str, Any]]) -> list[Table]:
    """Return the table of recall by construction, for the sets that have gold trees; or none, if no set has."""
    by_set = {name: report["constructions"] for name, report in results.items() if report["constructions"]}
    if not by_set:
        return []
    figures = ("count", "recall")
    headers = [f"{name}: {figure}" for name in by_set for figure in figures]
    rows = [
        [name, *(found.get(name, {}).get(figure) for found in by_set.values() for figure in figures)]
        for name in (*CONSTRUCTIONS, OTHER)
    ]
    note = "A construction is how the argument stands to its verb in the gold tree."
    return [Table("constructions", "Recall of A0–A2 by construction", ["construction", *headers], rows, note)]


def _confusion_table(name: str, report: dict[str, Any]) -> Table:
    confusion = report["confusion"]
    commonest = sorted(report["roles"], key=lambda role: -sum(confusion.get(role, {}).values()))[:_CONFUSED]
    roles = {**{role: role for role in sorted(commonest)}, NONE: "no argument"}
    rows = [[title, *(confusion.get(truth, {}).get(given, 0) for given in roles)] for truth, title in roles.items()]
    note = "A row is a phrase's right role, and a column the role that it got."
    return Table(f"confusion {name}", f"Confusion of roles in {name}", ["right role", *roles.values()], rows, note)


def analysis_tables(results: dict[str, dict[str, Any]], examples: bool = True) -> list[Table]:
    """Lay out `analyse`'s results. Several sets stand side by side, as WSJ against Brown."""
    reports, published = list(results.values()), OVERVIEW["punyakanok"]
    headers = [*results, "2005 winner, WSJ (published)"]

    def table(title: str, part: str, names: Iterable[str], prefix: str = "") -> Table:
        rows = [
            [name, *(report[part].get(name, {}).get("f1") for report in reports), published.get(prefix + name)]
            for name in names
        ]
        return Table(part, title, [part, *headers], rows, digits=2)

    overall = [
        [title, *(report[part][figure] for report in reports), published[name]]
        for title, part, figure, name in (
            ("F1", "overall", "f1", "wsj f1"),
            ("F1 of boundaries alone", "unlabelled", "f1", "boundaries f1"),
            ("labelling accuracy on them", "unlabelled", "labelling_accuracy", "accuracy"),
        )
    ]
    tables = [Table("overall", "Overall", ["measure", *headers], overall, digits=2)]
    tables += [table("F1 by role", "roles", [*CORE_ROLES, *ADJUNCTS]), *starmap(_confusion_table, results.items())]
    tables += _construction_tables(results)
    if "errors" not in reports[0]:
        return tables
    stages, shown = [], []
    for name, report in results.items():
        total = report["overall"]["missed"] + report["overall"]["excess"]
        for stage, found in report["errors"].items():
            counts = found["missed"], found["excess"]
            stages.append([f"{name}: {stage}", *counts, percent(sum(counts), total)])
            shown += [[f"{name}: {stage}", *example.values()] for example in found["examples"]]
    tables += [
        table("A0–A5 by the verb's training frequency", "frequency", GROUPS["frequency"], "frequency "),
        table("A0–A5 by the entropy of the verb's senses", "entropy", GROUPS["entropy"], "entropy "),
        Table("errors", "Where errors arose", ["stage", "missed", "excess", "%"], stages),
    ]
    if examples:
        columns = ["stage", "sentence", "verb", "role", "text"]
        tables.append(Table("examples", "Missed arguments", columns, shown, is_text=True))
    return tables
