"""The analyses of the shared task's overview, and the stage at which each error arose."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap
from typing import Any

from conll05.core.frames import Frame, Span
from conll05.core.sentences import AnnotatedSentence, ParsedSentence
from conll05.evaluation import evaluate_baseline, label_corpus
from conll05.features.context import targets_in
from conll05.features.pruning import PRUNERS
from conll05.models.decision import Decision
from conll05.models.role_model import RoleModel
from conll05.parsers.syntax import default_syntax
from conll05.scoring.published import ADJUNCTS, CORE_ROLES, OVERVIEW
from conll05.scoring.scorer import NONE, Score, arguments_of, percent
from conll05.study.report import Table
from conll05.study.verb_groups import GROUPS, VerbCounts, core_roles_by_group

STAGES = ("parser", "pruning", "identification", "classification", "decoding")
_EXAMPLES, _SHORT = 3, 20  # for each stage, from sentences of so many words at most
_CONFUSED = 10  # roles, the commonest


def _stage_of_miss(
    role: str, spans: Sequence[Span], decision: Decision, constituents: set[Span], candidates: set[Span]
) -> str:
    """The first stage after which the argument could no longer come out right."""
    if lost := set(spans) - candidates:
        return "pruning" if lost <= constituents else "parser"
    problem = decision.problem
    scores = [{option.label: option.probability for option in problem.options if option.span == span} for span in spans]
    if any(sum(by_label.values()) <= problem.threshold for by_label in scores):
        return "identification"
    labels = [role, *[f"C-{role}"] * (len(spans) - 1)]
    is_best = all(
        by_label.get(label, 0) >= max(problem.threshold, *by_label.values())
        for label, by_label in zip(labels, scores, strict=True)
    )
    return "decoding" if is_best else "classification"


def errors_of(
    model: RoleModel, parsed: ParsedSentence, gold: Frame, decision: Decision
) -> Iterator[tuple[str, str, str, tuple[Span, ...]]]:
    """Each error's kind (missed or excess), stage, role and spans."""
    wanted, given = arguments_of(gold), arguments_of(decision.frame())
    if wanted == given:
        return
    trees = [tree for _, tree in parsed.trees]
    constituents = {(node.start, node.end) for tree in trees for node in tree.nodes()}
    targets = [t for tree in trees for t in targets_in(parsed, tree, model.lexicon) if t.index == gold.predicate.index]
    pruner = PRUNERS[model.recipe.members[0].candidates]
    candidates = {(found.phrase.start, found.phrase.end) for target in targets for found in pruner(target)}
    missed = [
        (_stage_of_miss(*argument, decision, constituents, candidates), *argument)
        for argument in sorted(wanted - given)
    ]
    yield from (("missed", *miss) for miss in missed)
    for role, spans in sorted(given - wanted):
        # An excess argument that overlaps a missed one is the same mistake.
        twins = (stage for stage, _, other in missed if any(a < d and c < b for a, b in spans for c, d in other))
        yield "excess", next(twins, "identification"), role, spans


def analyse(
    model: RoleModel | None, sentences: Sequence[AnnotatedSentence], syntax: str | None = None, jobs: int | None = 1
) -> dict[str, Any]:
    """Score a model by role, by verb and by the stage that erred. None is the baseline, which has only roles."""
    if model is None:
        return evaluate_baseline(sentences, syntax, jobs).score.to_json()
    shown: set[tuple[str, ...]] = set()
    score, errors = Score(), Counter[tuple[str, str]]()
    examples: dict[str, list[dict[str, str]]] = defaultdict(list)
    pairs: list[tuple[Frame, Frame]] = []
    for sentence, parsed, decided in label_corpus(model, sentences, syntax or default_syntax(sentences), jobs):
        frames = [decision.frame() for decision in decided]
        score.add(sentence.frames, frames)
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
        s: {"missed": errors[s, "missed"], "excess": errors[s, "excess"], "examples": examples[s]} for s in STAGES
    }
    training = VerbCounts(model.training["verbs"], model.training["senses"])
    by_group = {
        kind: {name: counts.to_json() for name, counts in core_roles_by_group(kind, training, pairs).items()}
        for kind in GROUPS
    }
    return {**score.to_json(), **by_group, "errors": by_stage}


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
    if "errors" not in reports[0]:
        return tables
    stages, shown = [], []
    for name, report in results.items():
        total = report["overall"]["missed"] + report["overall"]["excess"]
        for stage, found in report["errors"].items():
            counts = found["missed"], found["excess"]
            stages.append([f"{name}: {stage}", *counts, percent(sum(counts), total)])
            shown += [[f"{name}: {stage}", *example.values()] for example in found["examples"]]
    return [
        *tables,
        table("A0–A5 by the verb's training frequency", "frequency", GROUPS["frequency"], "frequency "),
        table("A0–A5 by the entropy of the verb's senses", "entropy", GROUPS["entropy"], "entropy "),
        Table("errors", "Where errors arose", ["stage", "missed", "excess", "%"], stages),
        *[Table("examples", "Missed arguments", ["stage", "sentence", "verb", "role", "text"], shown, is_text=True)]
        * examples,
    ]
