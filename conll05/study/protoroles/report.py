"""Proto-role results as a table and a plot, beside the published ones."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from conll05._support.files import StrPath
from conll05._support.plots import figure
from conll05._support.tables import draw_table
from conll05.models.protoroles.data import LABELS

Report = dict[str, Any]  # what `conll05 protoroles evaluate --json` prints


class EndToEnd(NamedTuple):
    """Published percentages with nothing given."""

    predicate_recall: float
    argument_precision: float
    argument_recall: float
    lenient_micro: float
    strict_micro: float
    strict_macro: float


# Published (micro, macro) F1 with gold predicates and arguments, for SPR1 and SPR2. None of it was measured here.
PUBLISHED_GOLD: dict[str, dict[str, tuple[float, float | None]]] = {
    "Teichert et al. 2017": {"spr1": (81.7, None)},
    "Opitz and Frank 2019": {"spr1": (82.0, 69.3), "spr2": (83.4, 69.7)},
    "Opitz and Frank 2019, BERT ensemble": {"spr1": (86.8, 77.5), "spr2": (84.9, 69.9)},
    "Spaulding et al. 2023, properties only, spans": {"spr1": (83.7, 71.4), "spr2": (82.9, 65.0)},
    "Spaulding et al. 2023, properties only, heads": {"spr1": (85.5, 72.7), "spr2": (83.3, 65.0)},
    "Spaulding et al. 2023, with arguments, spans": {"spr1": (84.1, 71.8), "spr2": (81.9, 65.7)},
    "Spaulding et al. 2023, with arguments, heads": {"spr1": (85.5, 73.7), "spr2": (82.4, 68.1)},
    "Spaulding et al. 2023, joint, spans": {"spr1": (84.3, 73.0), "spr2": (81.6, 65.2)},
    "Spaulding et al. 2023, joint, heads": {"spr1": (85.3, 74.0), "spr2": (83.8, 64.7)},
}
# Spaulding et al.'s joint model.
PUBLISHED_END_TO_END = {
    "spr1": {
        "spans": EndToEnd(95.2, 65.7, 91.2, 84.9, 77.6, 59.0),
        "heads": EndToEnd(94.8, 73.5, 95.2, 83.9, 78.0, 63.1),
    },
    "spr2": {
        "spans": EndToEnd(92.4, 74.1, 87.6, 79.8, 74.7, 56.4),
        "heads": EndToEnd(83.4, 61.9, 97.8, 83.2, 81.8, 62.0),
    },
}
DIFFERENCES = {
    "spr1": "Published figures use every sentence's words and 1,056 test arguments; this release's test split has 969.",
    "spr2": "Published figures use 580 test pairs, and do not say how two ratings are merged. "
    "By its own counts, the strict span figure of 74.7 would be about 71.",
}


def units_of(report: Report) -> Iterator[tuple[str, Report]]:
    """Each unit, "spans" or "heads", with its part of the report."""
    return ((unit, report if unit == "spans" else report[unit]) for unit in report["units"])


def _gold_rows(report: Report) -> Iterator[tuple[str, float, float | None]]:
    variants = {
        "gold": "",
        "gold_with_words": ", with words only",
        "gold_builtin": ", built-in parser",
        "gold_jiant": ", jiant's labels",
    }
    for unit, scores in units_of(report):
        for key, note in variants.items():
            if key in scores and (key != "gold_with_words" or report["with_words"] < report["scored"]):
                yield f"{report['system']}, {unit}{note}", scores[key]["micro"], scores[key]["macro"]
    for name, scores in report.get("baselines", {}).items():
        yield f"baseline: {name.replace('_', ' ')}", scores["micro"], scores["macro"]
    for name, published in PUBLISHED_GOLD.items():
        if report["corpus"] in published:
            yield f"published: {name}", *published[report["corpus"]]


def end_to_end_rows(report: Report) -> Iterator[list[Any]]:
    """A row under `END_TO_END_HEADERS` for each unit, and each setting in which the system finds the arguments."""
    for unit, scores in units_of(report):
        settings = {
            "arguments predicted": scores.get("predicted_arguments", {}),
            "everything predicted": scores,
            "all that `label` prints": report.get("every_argument", {}).get(unit, {}),
        }
        for setting, found in settings.items():
            if "strict" in found:
                detected = [
                    found[part][measure]
                    for part in ("predicates", "arguments")
                    for measure in ("precision", "recall", "f1")
                ]
                labelled = [found[rule][mean] for rule in ("lenient", "strict") for mean in ("micro", "macro")]
                yield [f"{report['system']}, {unit}, {setting}", *detected, *labelled]


def published_end_to_end_rows(corpus: str) -> Iterator[list[Any]]:
    """The like rows from the paper, with None for what it does not give."""
    for unit, published in PUBLISHED_END_TO_END[corpus].items():
        predicates = [None, published.predicate_recall, None]
        arguments = [published.argument_precision, published.argument_recall, None]
        labelled = [published.lenient_micro, None, published.strict_micro, published.strict_macro]
        yield [f"published: Spaulding et al. 2023, {unit}", *predicates, *arguments, *labelled]


END_TO_END_HEADERS = ["", "pred. P", "R", "F1", "arg. P", "R", "F1", "lenient micro", "macro", "strict micro", "macro"]


def _property_table(scores: Report, style: str) -> str:
    settings = [setting for setting in ("gold", "lenient", "strict") if setting in scores]
    rows = []
    for name in scores["gold"]["properties"]:
        kappa = scores["analyses"]["kappa"]["properties"].get(name)
        f1s = [scores[setting]["properties"][name] for setting in settings]
        rows.append([name, *f1s, 100 * kappa if kappa else None])
    return draw_table(rows, ["Property", *settings, "annotators' kappa × 100"], style)


def _analysis_parts(analyses: Report, style: str) -> Iterator[str]:
    subsets = [[name, *scores.values()] for name, scores in analyses["subsets"].items()]
    yield draw_table(subsets, ["Gold setting, sentences with words", "labels", "micro", "macro", "accuracy"], style)
    kappas = [f"{name}: {kappa:.2f}" for name, kappa in analyses["kappa"]["annotators"].items() if kappa is not None]
    if kappas:
        yield f"Kappa by annotator: {', '.join(kappas)}"


def _notes(report: Report) -> str:
    parses = "; ".join(f"{setting.replace('_', ', ')}: {name}" for setting, name in report["parses"].items())
    return (
        f"Parses: {parses}. The predicted settings score the arguments with words, and only some arguments are rated, "
        f"so precision is a lower bound. {DIFFERENCES[report['corpus']]}"
    )


def format_report(report: Report, analyses: bool = False, style: str = "table") -> str:
    """What `conll05 protoroles evaluate` prints."""
    corpus = report["corpus"]
    _, first_unit = next(units_of(report))
    parts = [
        f"{corpus.upper()} {report['split']}: {report['scored']} arguments scored, "
        f"{report['with_words']} of them with words. "
        f"Labels: {LABELS['paper']} (jiant's: {LABELS['jiant']}).",
        draw_table(_gold_rows(report), ["Gold predicates and arguments", "micro", "macro"], style),
        draw_table([*end_to_end_rows(report), *published_end_to_end_rows(corpus)], END_TO_END_HEADERS, style),
        _property_table(first_unit, style),
    ]
    if analyses:
        parts += _analysis_parts(first_unit["analyses"], style)
    return "\n\n".join([*parts, _notes(report)])


def plot_report(report: Report, path: StrPath) -> None:
    """Draw micro and macro F1 in the gold setting, beside the baselines and the published figures."""
    names, micro, macro = zip(*reversed(list(_gold_rows(report))), strict=True)
    with figure(path, len(names)) as axes:
        axes.scatter(micro, names, label="micro F1")
        axes.scatter(macro, names, label="macro F1", marker="s")
        axes.set_title(f"{report['corpus'].upper()} {report['split']}, gold predicates and arguments")
        axes.grid(axis="y", alpha=0.3)
        axes.legend()
