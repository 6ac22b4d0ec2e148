"""The table of `conll05 evaluate`: our scores, with the baseline's and the published ones beside them."""

from collections.abc import Iterator

from conll05._support.tables import draw_table
from conll05.evaluation import Evaluation
from conll05.scoring.published import PUBLISHED, SYSTEMS
from conll05.scoring.report import format_table

Results = dict[str, Evaluation]


def with_pooled(results: Results) -> Results:
    """Add WSJ and Brown pooled, on which the shared task ranked systems."""
    return {**results, "pooled": results["wsj"] + results["brown"]} if {"wsj", "brown"} <= results.keys() else results


def _notes(result: Evaluation) -> Iterator[str]:
    report = result.to_json()
    if recall := report.get("pruning_recall"):
        shares = ", ".join(f"{value:.1f}% ({name})" for name, value in recall.items())
        yield f"pruning keeps {shares} of argument pieces"
    if senses := report.get("senses"):
        yield "senses: {accuracy:.1f}% of {count:,}; most frequent sense {most_frequent_sense:.1f}%".format(**senses)
    if found := report.get("predicates"):
        yield f"predicates: P {found['precision']:.2f}, R {found['recall']:.2f}, F1 {found['f1']:.2f}"
    yield result.signature


def format_comparison(systems: dict[str, Results], roles: bool = False, published: bool = True) -> str:
    """Lay out the systems' scores. The first is the one that was asked for."""
    asked = next(iter(systems.values()))
    names = list(with_pooled(asked))
    rows: list[list[object]] = []
    for system, results in systems.items():
        counts = [result.score.overall for result in with_pooled(results).values()]
        parses = " / ".join(dict.fromkeys(result.syntax for result in results.values()))
        rows.append(
            [
                f"{system} ({parses})",
                *(value for total in counts for value in (total.precision, total.recall, total.f1)),
            ]
        )
    others = [other for key, other in reversed(PUBLISHED.items()) if key not in SYSTEMS[1:]]
    for other in others if published else ():
        scores = [other._asdict().get(name) if name != "name" else None for name in names]
        if any(scores):
            rows.append([f"published: {other.name}", *(value for f1 in scores for value in (None, None, f1))])
    headers = ["\nsystem (parses)", *(header for name in names for header in (f"{name}\nP", "\nR", "\nF1"))]
    parts = [draw_table(rows, headers, digits=2)]
    for name, result in asked.items():
        parts.append("\n".join(f"{name}: {note}" for note in _notes(result)))
        parts += [format_table(result.score)] if roles else []
    return "\n\n".join(parts)
