"""Scoring whole frames of everyday sentences, from raw text, by kind of sentence."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from conll05._support.errors import InputError
from conll05._support.files import StrPath
from conll05._support.tables import draw_table
from conll05.core.frames import Frame, Sentence, Span
from conll05.core.roles import VERB, role_of
from conll05.corpora import EVERYDAY
from conll05.formats.inline import InlineFrame, read_inline, read_inline_frames
from conll05.models.role_model import RoleModel
from conll05.pipeline import Labeler
from conll05.scoring.scorer import percent
from conll05.study.caveats import warn_if_trained_on


def load_cases(name: StrPath) -> list[InlineFrame]:
    """Read the cases of `dev`, of `test`, or of a file in the same notation."""
    if not (cases := list(read_inline_frames(EVERYDAY.get(f"everyday-{name}", name)))):
        raise InputError("no sentences were found", name)
    return cases


def warn_if_cases_were_trained_on(model: RoleModel, name: str) -> None:
    """Give the warning that every command does which scores a model."""
    called = f"everyday-{name}" if f"everyday-{name}" in EVERYDAY else name
    warn_if_trained_on(model, called, list(read_inline(EVERYDAY.get(called, name), called)))


def _labelled_characters(sentence: Sentence, frame: Frame) -> dict[Span, str]:
    """Return each piece's label, by its place in the text less any commas at its edges. The verb's own are left out."""
    labels = {}
    for start, end, label in frame.pieces():
        tokens = [index for index in range(start, end) if sentence.tokens[index] != ","] or [start]
        if role_of(label) != VERB:
            labels[sentence.offsets[tokens[0]][0], sentence.offsets[tokens[-1]][1]] = label
    return labels


def _found(case: InlineFrame, sentences: Sequence[Sentence]) -> dict[Span, str] | None:
    """Return what the labeler gave the case's verb, or None if it did not find that verb with its lemma."""
    for sentence in sentences:
        for frame in sentence.frames:
            start, end = sentence.offsets[frame.predicate.index]
            if start <= case.verb.start < end and frame.predicate.lemma == case.lemma:
                return _labelled_characters(sentence, frame)
    return None


def _is_right(case: InlineFrame, found: dict[Span, str] | None) -> bool:
    wanted = {(mark.start, mark.end): mark.labels for mark in case.arguments if role_of(mark.labels[0]) != VERB}
    return found is not None and found.keys() == wanted.keys() and all(found[span] in wanted[span] for span in wanted)


def score_everyday(labeler: Labeler, cases: Sequence[InlineFrame]) -> dict[str, Any]:
    """Return how many cases of each kind are right, and the errors.

    A case is right when its verb is found, and has every argument, with a right role, and no other.
    """
    kinds: dict[str, dict[str, int]] = defaultdict(lambda: {"right": 0, "sentences": 0})
    errors = []
    for case, sentences in zip(cases, labeler.pipe(case.text for case in cases), strict=True):
        found = _found(case, sentences)
        kinds[case.kind]["sentences"] += 1
        if _is_right(case, found):
            kinds[case.kind]["right"] += 1
            continue
        errors.append(
            {
                "kind": case.kind,
                "text": case.text,
                "lemma": case.lemma,
                "wanted": [f"[{'|'.join(mark.labels)} {case.text[mark.start : mark.end]}]" for mark in case.arguments],
                "found": found and [f"[{label} {case.text[start:end]}]" for (start, end), label in found.items()],
                "tree": " ".join(sentence.tree or "" for sentence in sentences),
            }
        )
    right = len(cases) - len(errors)
    totals = {"right": right, "sentences": len(cases), "percent": percent(right, len(cases))}
    return {**totals, "syntax": labeler.parser, "kinds": dict(kinds), "errors": errors}


def format_everyday(report: dict[str, Any], errors: bool = False) -> str:
    """Return the table by kind and, if they are asked for, the errors before it."""
    lines = []
    for error in report["errors"] if errors else ():
        found = "no such verb" if error["found"] is None else " ".join(error["found"])
        lines += [f"{error['text']} ({error['lemma']})", f"  wanted {' '.join(error['wanted'])}"]
        lines += [f"  found  {found}", f"  {error['tree']}", ""]
    rows = [
        (kind, counts["right"], counts["sentences"], percent(counts["right"], counts["sentences"]))
        for kind, counts in (*report["kinds"].items(), ("all", report))
    ]
    return "\n".join([*lines, draw_table(rows, ["Kind", "Right", "Of", "%"], digits=0), f"Parses: {report['syntax']}"])
