"""Why, or why not? For each phrase, the stage that gave it its role, or that dropped it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from conll05.core.frames import Span
from conll05.core.tree import PUNCTUATION, Tree
from conll05.models.local import PASS_MARK
from conll05.study.explanation.records import Change, StageReport, Standing, Verb, Verdict
from conll05.study.explanation.steps import TITLES, State, label_at, stage_of
from conll05.study.explanation.textbook import category
from conll05.study.explanation.trace import Judgement, Trace
from conll05.study.explanation.wording import exact_percent, percent, quoted

NOT_A_PHRASE = "The parser did not make these words one phrase, so no later stage could choose them."
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


class _Finding(NamedTuple):
    stage: str
    reason: str


def _trail(span: Span, judged: Judgement | None, states: Sequence[State], needed: float) -> Iterator[Standing]:
    """Yield the span's standing after each stage that knew of it."""
    if judged and judged.identified is not None:
        passed = judged.classified is not None
        yield Standing(stage="identification", label=None, probability=judged.identified, needed=PASS_MARK, kept=passed)
    for state in states:
        chosen = [option for option in state.frame if option.span == span]
        if options := chosen or [option for option in state.options if option.span == span]:
            best = max(options, key=lambda option: option.probability)
            yield Standing(
                stage=state.stage, label=best.label, probability=best.probability, needed=needed, kept=bool(chosen)
            )


def _changed(change: Change) -> _Finding:
    before, after = change["before"], change["after"]
    if not before:
        what = f"made it {after}"
    elif not after:
        what = f"dropped it as {before}"
    else:
        what = f"changed it from {before} to {after}"
    stage = stage_of(change["stage"])
    return _Finding(stage, f"{TITLES[stage]} {what}, because {change['reason']}.")


def _why_no_candidate(trace: Trace, node: Tree) -> str:
    """Say why a node that lies in no candidate is none itself. It is, or lies in, a sister of the verb's spine."""
    spine = trace.followed.target.spine
    sister, parent = next(pair for pair in pairwise((node, *node.ancestors())) if pair[1] in spine)
    subject = "it is" if sister.end - sister.start == node.end - node.start else "it is inside"
    words = quoted(trace.text((sister.start, sister.end)))
    beside = [child.label for child in parent.children]
    if sister.label in PUNCTUATION:
        return f"{subject} punctuation"
    if sister.label.startswith("VB"):
        return f"{words} is {'another' if trace.pos == 'verb' else 'a'} verb, and a verb alone is seldom an argument"
    if sister.children and beside.count(sister.label) > 1 and ("CC" in beside or "CONJP" in beside):
        return f"{subject} {words}, which is joined as an equal to the {trace.pos}’s own {category(sister.label)}"
    return f"{subject} {words}, and no {category(sister.label)} in that place is a candidate"


def _pruned(trace: Trace, node: Tree | None) -> _Finding:
    if node is None:
        return _Finding("parser", NOT_A_PHRASE)
    if node in trace.followed.target.spine:
        what = "holds" if node.end - node.start > 1 else "is"
        return _Finding("pruning", f"Pruning never offers it, since it {what} the {trace.pos} itself.")
    around = [judged.span for judged in trace.judgements if judged.span[0] <= node.start and node.end <= judged.span[1]]
    if not around:
        return _Finding("pruning", f"Pruning dropped it: {_why_no_candidate(trace, node)}.")
    chosen = {option.span for option in trace.decision.chosen}
    outer = min(around, key=lambda span: (span not in chosen, span[1] - span[0]))
    inside = f"{quoted(trace.text((node.start, node.end)))} is inside {quoted(trace.text(outer))}"
    return _Finding("pruning", f"Pruning dropped it: {inside}, which is the candidate.")


def _never_chosen(trace: Trace, judged: Judgement, trail: Sequence[Standing]) -> _Finding:
    if judged.classified is None:
        identified = percent(judged.identified or 0, PASS_MARK)
        chance = f"it is {identified} likely to be an argument, and needs over {exact_percent(PASS_MARK)}"
        return _Finding("identification", f"Identification dropped it: {chance}.")
    if trace.followed.member.settings.labelling == "bio":
        return _Finding("classification", "Classification did not tag it as a whole argument.")
    best = next(standing for standing in trail if standing["stage"] == "classification")
    chance = f"is {percent(best['probability'], best['needed'])} likely, and needs over {exact_percent(best['needed'])}"
    return _Finding("classification", f"Classification gave it no role: its best, {best['label']}, {chance}.")


def _wavered(label: str | None, detour: State) -> _Finding:
    first = f"made it {label}" if label else "gave it no role"
    doubt = f"That was in doubt at the step “{TITLES[detour.stage]}”, but stood in the end."
    return _Finding("classification", f"Classification {first}. {doubt}")


def _outvoted(best: Standing) -> _Finding:
    chance = f"together they make that {percent(best['probability'], best['needed'])} likely"
    return _Finding("combination", f"Only another model or parse offered it, as {best['label']}, and {chance}.")


def _within(trace: Trace, span: Span) -> str:
    """Say which argument holds these words, or return "" if none does."""
    for option in trace.decision.chosen:
        if option.start <= span[0] and span[1] <= option.end:
            return f" It is part of the {option.label}."
    return ""


def describe_phrases(trace: Trace, states: Sequence[State], steps: Sequence[StageReport]) -> Iterator[Verdict]:
    """Yield a verdict for every node's span, and every span that was ever offered."""
    nodes = {(node.start, node.end): node for node in reversed(trace.followed.target.parse.tree.nodes())}
    judgements = {judged.span: judged for judged in trace.judgements}
    last_changes = {change["span"]: change for step in steps for change in step["changes"]}
    labels = {option.span: option.label for option in trace.decision.chosen}
    offered = {option.span for state in states for option in state.options}
    for span in sorted({*nodes, *judgements, *offered}, key=lambda span: (span[0], -span[1])):
        judged, label = judgements.get(span), labels.get(span)
        trail = list(_trail(span, judged, states, trace.threshold)) if judged or span in offered else []
        detour = next((state for state in states if label_at(state.frame, span) != label), None)
        if span in last_changes:
            finding = _changed(last_changes[span])
        elif detour:
            finding = _wavered(label, detour)
        elif label:
            finding = _Finding("classification", f"Classification made it {label}, and no later stage changed that.")
        elif judged:
            finding = _never_chosen(trace, judged, trail)
        elif trail:
            finding = _outvoted(trail[0])
        else:
            finding = _pruned(trace, nodes.get(span))
        reason = finding.reason + ("" if label else _within(trace, span))
        yield Verdict(span=span, text=trace.text(span), label=label, stage=finding.stage, reason=reason, trail=trail)


def _squeezed(text: str) -> str:
    return "".join(text.lower().translate(_STRAIGHT).split())


def find_words(tokens: Sequence[str], words: str) -> list[Span]:
    """Return each span whose tokens spell these words, whatever their case, spacing and style of quotation mark."""
    wanted = _squeezed(words)
    spans = []
    for start in range(len(tokens)):
        spelled = ""
        for end, token in enumerate(tokens[start:], start + 1):
            spelled += _squeezed(token)
            if spelled == wanted:
                spans.append((start, end))
            if not wanted.startswith(spelled):
                break
    return spans


def verdict_on(verb: Verb, span: Span, tokens: Sequence[str]) -> Verdict:
    """Return the verdict on any span. If no stage met it, the parser is the cause."""
    for verdict in verb["phrases"]:
        if verdict["span"] == span:
            return verdict
    text = " ".join(tokens[slice(*span)])
    return Verdict(span=span, text=text, label=None, stage="parser", reason=NOT_A_PHRASE, trail=[])
