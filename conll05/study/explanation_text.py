"""An explanation, drawn for the terminal."""

from collections.abc import Iterator
from typing import Any

from conll05.formats.pretty import one_line

Data = dict[str, Any]


def weight_lines(contributions: list[Data], shown: int, indent: int = 0) -> Iterator[str]:
    """What is not shown is summed in one line, so that the lines still add up to the score."""
    rest = contributions[shown:]
    rows = [(item["weight"], one_line(item["feature"])) for item in contributions[:shown]]
    rows += [(sum(item["weight"] for item in rest), f"({len(rest)} more)")] if rest else []
    return (f"{'':{indent}}{weight:+7.2f}  {name}" for weight, name in rows)


def _frame(pieces: list[Data]) -> str:
    return (
        "  ".join(f"[{piece['label']} {piece['probability']:.2f}: {one_line(piece['text'])}]" for piece in pieces)
        or "nothing"
    )


def _predicate_lines(explained: Data, shown: int) -> Iterator[str]:
    yield f"\n{explained['predicate']['roleset']} (token {explained['predicate']['index']})"
    yield "  Pruned: " + (
        "; ".join(f"{node['type']} “{one_line(node['text'])}”" for node in explained["pruned"]) or "nothing"
    )
    for candidate in explained["candidates"]:
        yield f"  Kept: {candidate['type']} “{one_line(candidate['text'])}”, path {candidate['path']}"
        for stage in ("identification", "classification"):
            if evidence := candidate[stage]:
                question = "{label}, not {rival}?".format(**evidence) if "label" in evidence else "an argument?"
                answer = "probability {probability:.3f}, score {score:+.2f}".format(**evidence)
                yield f"    {stage}: {question} {answer}"
                yield from weight_lines(evidence["contributions"], shown, 6)
    yield f"  Before the ILP: {_frame(explained['before'])}"
    yield f"  After the ILP:  {_frame(explained['after'])}"
    for change in explained["changes"]:
        labels = f"{change['before'] or 'nothing'} → {change['after'] or 'nothing'}"
        yield f"  Changed: “{one_line(change['text'])}” {labels}, because of {change['reason']}"
    if not explained["changes"]:
        yield "  The ILP changed nothing: no constraint was broken."


def format_explanation(explanation: Data, shown: int = 5) -> str:
    lines = [one_line(explanation["text"]), one_line(explanation["tree"])]
    lines += [line for explained in explanation["predicates"] for line in _predicate_lines(explained, shown)]
    return "\n".join(lines if explanation["predicates"] else [*lines, "No predicates."]) + "\n"
