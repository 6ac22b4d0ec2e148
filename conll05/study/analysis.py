"""Analyses, after the shared task's overview: a score by role, by verb, by construction and by the stage that erred."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, product, starmap
from typing import Any

from conll05.core.frames import Frame
from conll05.core.sentences import AnnotatedSentence
from conll05.corpora import SETS, load_corpus
from conll05.evaluation import ModelFile, evaluate_baseline, label_corpus, syntax_for
from conll05.models.role_model import RoleModel
from conll05.scoring.published import ADJUNCTS, CORE_ROLES, OVERVIEW
from conll05.scoring.scorer import NONE, Score, percent
from conll05.study.argument_kinds import CONSTRUCTIONS, OTHER, recall_by_construction
from conll05.study.caveats import warn_if_trained_on
from conll05.study.error_stages import STAGES, errors_of
from conll05.study.model_table import common_pos
from conll05.study.predictions import Scored, check_covered, read_gold, score_predictions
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
        return {**baseline.score.to_json(), "syntax": baseline.syntax, "constructions": by_construction}
    syntax = syntax or syntax_for(model.recipe, sentences)
    predictions = []
    shown: set[tuple[str, ...]] = set()
    score, errors = Score(), Counter[tuple[str, str]]()
    examples: dict[str, list[dict[str, str]]] = defaultdict(list)
    pairs: list[tuple[Frame, Frame]] = []
    for sentence, parsed, decided in label_corpus(model, sentences, syntax, jobs):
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
    by_group = _by_group(_verbs_of(model), pairs)
    by_construction = recall_by_construction(sentences, predictions)
    return {**score.to_json(), "syntax": syntax, **by_group, "constructions": by_construction, "errors": by_stage}


def _verbs_of(model: RoleModel) -> VerbCounts:
    return VerbCounts(model.training["verbs"], model.training["senses"])


@cache
def _usual_verbs(is_of_a_named_set: bool) -> VerbCounts:
    """Count the verbs of the shared task's training set; or, so that a file needs no download, the bundled model's."""
    if is_of_a_named_set:
        return VerbCounts.of(frame for sentence in load_corpus("train") for frame in sentence.frames)
    return _verbs_of(RoleModel.load())


def _by_group(training: VerbCounts, pairs: Sequence[tuple[Frame, Frame]]) -> dict[str, Any]:
    return {
        kind: {name: counts.to_json() for name, counts in core_roles_by_group(kind, training, pairs).items()}
        for kind in GROUPS
    }


def _counterpart(gold: Frame, predicted: Sequence[Frame]) -> Frame:
    """Return the prediction that the scorer pairs with a gold frame, or else one with no arguments."""
    verb = gold.predicate
    for frame in predicted:
        if frame.predicate.index == verb.index and (not verb.lemma or frame.predicate.lemma in (verb.lemma, "")):
            return frame
    return Frame(verb)


def analyse_predictions(scored: Scored, name: str, pos: str | None = None) -> dict[str, Any]:
    """Do as `analyse` does for predictions on the set of that `name`, but for the stages, which they do not show."""
    paired = [
        [_counterpart(frame, guesses) for frame in gold]
        for gold, guesses in zip(scored.gold, scored.predicted, strict=True)
    ]
    pairs = list(zip(chain(*scored.gold), chain(*paired), strict=True))
    has_lemmas = all(gold.predicate.lemma for gold, _ in pairs)  # a gold file in BIO has none
    by_group = _by_group(_usual_verbs(name in SETS), pairs) if has_lemmas else {}
    by_construction = recall_by_construction(load_corpus(name, pos=pos), paired) if name in SETS else {}
    return {**scored.score.to_json(), "syntax": scored.syntax, **by_group, "constructions": by_construction}


def analyse_systems(
    models: Mapping[str, ModelFile | None],
    sets: Sequence[str],
    syntax: str | None = None,
    predictions: Sequence[str] = (),
    pos: str | None = None,
    encoding: str | None = None,
    jobs: int | None = 1,
) -> dict[str, dict[str, Any]]:
    """Analyse some models, of which None is the baseline, and some files of predictions or recorded runs.

    A result's key is its set; or, if there are several systems, as in "punyakanok on wsj".
    """
    pos = pos or common_pos(models.values())
    golds = {name: read_gold(name, encoding, pos, as_models_do=bool(models)) for name in sets if predictions}
    scored = score_predictions(predictions, golds, encoding)
    if not models:
        check_covered(sets, scored.values())
    systems: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
    for (system, asked), name in product(models.items(), sets):
        file, sentences = (asked or ModelFile(pos="verb")).with_corpus(name, encoding)
        model = file.load() if asked else None
        if model:
            warn_if_trained_on(model, name, sentences)
        systems[system][name] = analyse(model, sentences, syntax, jobs)
    for system, by_set in scored.items():
        title = f"{system} (recorded)" if system in models else system
        systems[title] = {name: analyse_predictions(result, name, pos) for name, result in by_set.items()}
    return {
        f"{system} on {name}" if len(systems) > 1 else name: by_set[name]
        for name in sets
        for system, by_set in systems.items()
        if name in by_set
    }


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
    """Lay out `analyse`'s results. Several sets or systems stand side by side, and each title names their parses."""
    sources = {report["syntax"] for report in results.values()}
    by_column = "; ".join(f"{report['syntax']} for {name}" for name, report in results.items())
    parses = sources.pop() if len(sources) == 1 else by_column
    tables = [table._replace(title=f"{table.title} (parses: {parses})") for table in _tables(results, examples)]
    rows = [[name, report["syntax"]] for name, report in results.items()]
    return [*tables, Table("parses", "Parses", ["scored", "parses"], rows, is_text=True)]


def _tables(results: dict[str, dict[str, Any]], examples: bool) -> list[Table]:
    reports, published = list(results.values()), OVERVIEW["punyakanok"]
    headers = [*results, "2005 winner, WSJ (published)"]

    def table(title: str, part: str, names: Iterable[str], prefix: str = "") -> Table:
        rows = [
            [name, *(report.get(part, {}).get(name, {}).get("f1") for report in reports), published.get(prefix + name)]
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
    if any("frequency" in report for report in reports):
        tables += [
            table("A0–A5 by the verb's training frequency", "frequency", GROUPS["frequency"], "frequency "),
            table("A0–A5 by the entropy of the verb's senses", "entropy", GROUPS["entropy"], "entropy "),
        ]
    with_stages = {name: report for name, report in results.items() if "errors" in report}
    return tables + (_stage_tables(with_stages, examples) if with_stages else [])


def _stage_tables(results: dict[str, dict[str, Any]], examples: bool) -> list[Table]:
    stages, shown = [], []
    for name, report in results.items():
        total = report["overall"]["missed"] + report["overall"]["excess"]
        for stage, found in report["errors"].items():
            counts = found["missed"], found["excess"]
            stages.append([f"{name}: {stage}", *counts, percent(sum(counts), total)])
            shown += [[f"{name}: {stage}", *example.values()] for example in found["examples"]]
    tables = [Table("errors", "Where errors arose", ["stage", "missed", "excess", "%"], stages)]
    if examples:
        columns = ["stage", "sentence", "verb", "role", "text"]
        tables.append(Table("examples", "Missed arguments", columns, shown, is_text=True))
    return tables
