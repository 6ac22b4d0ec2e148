"""Scores laid out as srl-eval.pl prints them."""

import json

from conll05._support.tables import draw_table
from conll05.core.roles import VERB
from conll05.scoring.scorer import NONE, Counts, Score, percent

_HEADER = f"{'':10}   {'corr.':>6}  {'excess':>6}  {'missed':>6}   {'prec.':>6}  {'rec.':>6}  {'F1':>6}"


def _row(name: str, counts: Counts) -> str:
    return (
        f"{name:>10}   {counts.correct:6d}  {counts.excess:6d}  {counts.missed:6d}"
        f"   {counts.precision:6.2f}  {counts.recall:6.2f}  {counts.f1:6.2f}"
    )


def format_table(score: Score) -> str:
    """Return the main table: all arguments, each role, and the verb."""
    lines = [
        f"Number of Sentences    :      {len(score.by_sentence):6d}",
        f"Number of Propositions :      {score.propositions:6d}",
        f"Percentage of perfect props : {percent(score.perfect, score.propositions):6.2f}",
        "",
        _HEADER,
        "-" * 60,
        _row("Overall", score.overall),
        "-" * 10,
        *(_row(role, counts) for role, counts in score.roles.items()),
        "-" * 60,
        _row(VERB, score.verb),
        "-" * 60,
    ]
    return "\n".join(lines) + "\n"


def format_unlabelled(score: Score) -> str:
    """Return the score of boundaries alone, with the accuracy of the roles given to the right ones (lAcc)."""
    row = f"{_row('Unlabeled', score.unlabelled)}  {score.labelling_accuracy:6.2f}"
    return "\n".join(["-" * 68, f"{_HEADER}  {'lAcc':>6}", row, "-" * 68]) + "\n"


def format_confusion(score: Score) -> str:
    """Return a row for each gold role and a column for each predicted one. Number -1 is "no argument"."""
    roles = [NONE, *sorted({role for pair in score.confusion for role in pair} - {NONE})]
    lines = [
        "",
        "---- Confusion Matrix: (one row for each correct role, with the distribution of predictions)",
        " " * 13 + "".join(f"{number:4d} " for number in range(-1, len(roles) - 1)),
    ]
    for number, truth in enumerate(roles, -1):
        lines.append(f"{number:2d}: {truth:<8} " + "".join(f"{score.confusion[truth, label]:4d} " for label in roles))
    return "\n".join(lines) + "\n"


def format_latex(score: Score) -> str:
    """Return the main table's percentages as a LaTeX table."""
    named = [("Overall", score.overall), *score.roles.items(), (VERB, score.verb)]
    rows = [(role, f"{c.precision:.2f}%", f"{c.recall:.2f}%", f"{c.f1:.2f}") for role, c in named]
    table = draw_table(rows, ["", "Precision", "Recall", "F1"], "latex", is_text=True)
    return f"\\begin{{table}}[t]\n\\centering\n{table}\n\\end{{table}}\n"


def format_heads(rows: dict[str, Counts], style: str) -> str:
    """Return the table of a score by heads."""
    if style == "json":
        return json.dumps({name: counts.to_json() for name, counts in rows.items()}, indent=2)
    cells = [(name, *counts.to_json().values()) for name, counts in rows.items()]
    return draw_table(cells, ["", "correct", "excess", "missed", "precision", "recall", "F1"], style, digits=2)
