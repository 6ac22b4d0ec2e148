"""Proto-role results as a table and a plot, beside the published ones."""

from collections.abc import Iterator
from typing import Any

from conll05._support.files import StrPath
from conll05._support.plots import figure
from conll05._support.tables import draw_table
from conll05.data import read_toml
from conll05.models.protoroles.data import LABELS

Report = dict[str, Any]  # what `conll05 protoroles evaluate --json` prints


_PUBLISHED = read_toml("published-protoroles.toml")
PUBLISHED_GOLD, PUBLISHED_END_TO_END, DIFFERENCES = (_PUBLISHED[part] for part in ("gold", "end_to_end", "differences"))


def units_of(report: Report) -> Iterator[tuple[str, Report]]:
    """Yield each unit, "spans" or "heads", with its part of the report."""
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
            micro, *macro = published[report["corpus"]]
            yield f"published: {name}", micro, macro[0] if macro else None


def end_to_end_rows(report: Report) -> Iterator[list[Any]]:
    """Yield a row under `END_TO_END_HEADERS` for each unit, in each setting where the system finds the arguments."""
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
    """Yield the like rows from the paper, with None for what it does not give."""
    for unit, published in PUBLISHED_END_TO_END[corpus].items():
        predicates = [None, published["predicate_recall"], None]
        arguments = [published["argument_precision"], published["argument_recall"], None]
        labelled = [published["lenient_micro"], None, published["strict_micro"], published["strict_macro"]]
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
    """Return what `conll05 protoroles evaluate` prints."""
    corpus = report["corpus"]
    _, first_unit = next(units_of(report))
    ablated = f" Trained without {', '.join(report['without'])}." if report.get("without") else ""
    parts = [
        f"{corpus.upper()} {report['split']}: {report['scored']} arguments scored, "
        f"{report['with_words']} of them with words. "
        f"Labels: {LABELS['paper']} (jiant's: {LABELS['jiant']}).{ablated}",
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
        axes.figure.legend(loc="outside lower center", ncols=2, frameon=False)
