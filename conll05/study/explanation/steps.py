"""What each stage did to one verb's frame.

After every stage from classification on, the frame is what the labeler would have answered had it stopped there. A
stage's changes are the differences from the frame before, so they add up to the answer.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from conll05.core.frames import Span
from conll05.inference.constraints import violations
from conll05.inference.problem import Option
from conll05.models.local import PASS_MARK
from conll05.study.explanation.candidates import pruned_phrases
from conll05.study.explanation.records import Change, Reranking, StageReport
from conll05.study.explanation.reranking import after_listing, after_reranking, reranker_of
from conll05.study.explanation.trace import Trace

TITLES = {
    "parser": "Parsing",
    "pruning": "Pruning",
    "identification": "Identification",
    "classification": "Classification",
    "blend": "Blending",
    "listing": "Listing frames",
    "reranking": "Re-ranking",
    "combination": "Combining",
    "clear": "Clear arguments",
    "constraints": "Constraints",
    "cleanup": "Cleaning up",
    "sense": "Sense",
}
FrameUnder = Callable[[tuple[str, ...]], list[Option]]


class State(NamedTuple):
    """Where things stand after a stage that gives or changes roles."""

    stage: str
    action: str  # what the stage did, as a sentence without its stop
    options: list[Option]
    frame: list[Option]
    frame_under: FrameUnder | None = None  # if it applies constraints, the frame that it would give under others


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def percent(probability: float) -> str:
    return f"{probability:.1%}" if probability >= 0.001 or not probability else "under 0.1%"


def label_at(frame: Sequence[Option], span: Span) -> str | None:
    return next((option.label for option in frame if option.span == span), None)


def probability_at(options: Sequence[Option], span: Span, label: str | None) -> float:
    return next((option.probability for option in options if option.piece == (*span, label)), 0.0)


def _local_states(trace: Trace) -> Iterator[State]:
    """Classification and, in a model of two stages, its blend with identification."""
    member, local = trace.followed.member, trace.followed.local
    passed = [(judged.span, judged.classified) for judged in trace.judgements if judged.classified is not None]
    if member.settings.labelling == "bio":
        frame = trace.over_threshold(local)
        action = f"Tagged {counted(len(passed), 'unit')} B, I or O, and joined {counted(len(frame), 'argument')}"
        yield State("classification", action, local, frame)
        return
    options = [
        Option(*span, label, probability)
        for span, probabilities in passed
        for label, probability in zip(member.labels[1:], probabilities[1:].tolist(), strict=True)
    ]
    frame = trace.over_threshold(options)
    action = f"Gave a role to {len(frame)} of {counted(len(passed), 'candidate')}"
    yield State("classification", f"{action}; a role must be over {trace.threshold:.0%} likely", options, frame)
    if member.settings.labelling == "two-stage" and member.settings.blend:
        action = "Averaged those two stages’ views of each phrase"
        yield State("blend", action, local, trace.over_threshold(local))


def _reranked_states(trace: Trace, reranking: Reranking | None) -> Iterator[State]:
    if not (reranker := reranker_of(trace)) or not reranking:
        return
    size, winner = len(reranking["frames"]), reranking["winner"]
    listed, reranked = after_listing(trace, reranker, trace.model.recipe.constraints), trace.followed.vote.options

    def listed_under(constraints: tuple[str, ...]) -> list[Option]:
        return trace.over_threshold(after_listing(trace, reranker, constraints))

    def reranked_under(constraints: tuple[str, ...]) -> list[Option]:
        return trace.over_threshold(after_reranking(trace, reranker, constraints))

    action = f"Listed {counted(size, 'likely frame')} that the constraints allow"
    yield State("listing", action, listed, trace.over_threshold(listed), listed_under)
    result = f"put number {winner + 1} on top" if winner else "kept the first on top"
    action = f"Scored each frame as a whole, {result}" if size > 1 else "Had only one frame to choose"
    yield State("reranking", action, reranked, trace.over_threshold(reranked), reranked_under)


def _combined_state(trace: Trace) -> State:
    recipe, pooled = trace.model.recipe, trace.decision.problem.options
    voting = [scores for scores in trace.decision.scores if trace.share(scores)]
    if recipe.combiner != "average":  # it has its own way to a frame, of which the constraints' part comes later
        return State(
            "combination", f"Joined the frames of {counted(len(voting), 'opinion')}", pooled, trace.decoded(())
        )
    action = f"Averaged the probabilities of {counted(len(voting), 'opinion')}, each of one model in one parse"
    if recipe.stacks:
        action = "Took the last model’s answer, for which the other models’ answers are only features"
    elif len(voting) == 1:
        action = f"Chose the opinion of {trace.voter(voting[0])}"
    return State("combination", action, pooled, trace.over_threshold(pooled))


def _final_states(trace: Trace) -> Iterator[State]:
    """From the votes to the answer."""
    recipe, problem = trace.model.recipe, trace.decision.problem
    wanted = problem.unconstrained_best() if recipe.combiner == "average" else trace.decoded(())
    if len(trace.decision.scores) > 1 or recipe.combiner != "average":
        yield _combined_state(trace)
    if recipe.combiner == "average" and recipe.argument_threshold < 1:
        action = f"Kept any phrase whose roles sum to over {recipe.argument_threshold:.0%}"
        yield State("clear", action, problem.options, wanted)
    decoder = "the ILP" if recipe.decoder == "ilp" else f"the {recipe.decoder} decoder"
    action = "Found no constraint broken" if recipe.decoder == "ilp" else f"Found no constraint broken, ran {decoder}"
    if broken := dict.fromkeys(name for name, _ in violations(problem, wanted, recipe.constraints)):
        action = f"Found {', '.join(broken)} broken, had {decoder} choose again"
    yield State("constraints", action, problem.options, trace.decoded(recipe.constraints), trace.decoded)
    for done, name in enumerate(recipe.cleanup, 1):
        frame = trace.decoded(recipe.constraints, recipe.cleanup[:done])
        yield State("cleanup", f"Applied the rule “{name}”", frame, frame)


def states_of(trace: Trace, reranking: Reranking | None) -> list[State]:
    """The last one's frame is the labeler's answer."""
    return [*_local_states(trace), *_reranked_states(trace, reranking), *_final_states(trace)]


def _forced_by(constraints: tuple[str, ...], frame_under: FrameUnder, span: Span, label: str | None) -> list[str]:
    """The constraints without which the span would keep its label; failing that, those that each take it away."""

    def keeps_label(names: tuple[str, ...]) -> bool:
        return label_at(frame_under(names), span) == label

    needed = [name for name in constraints if keeps_label(tuple(other for other in constraints if other != name))]
    return needed or [name for name in constraints if keeps_label(()) and not keeps_label((name,))]


def _reason(before: State, after: State, span: Span, constraints: list[str], threshold: float) -> str:
    names = " and ".join(constraints)
    if after.stage == "constraints":
        return f"{names} required it" if names else "the decoder preferred this frame as a whole"
    if after.stage == "cleanup":
        return f"it {after.action[0].lower()}{after.action[1:]}"
    if after.stage == "clear":
        total = sum(option.probability for option in after.options if option.span == span)
        return f"its roles together are {total:.1%} likely"
    moves = []
    for label in filter(None, (label_at(before.frame, span), label_at(after.frame, span))):
        old, new = (probability_at(state.options, span, label) for state in (before, after))
        crossing = f"{'over' if new > threshold else 'under'} the {threshold:.0%} needed"
        has_crossed = (old > threshold) != (new > threshold)
        moves.append(f"{label} went from {percent(old)} to {percent(new)}" + (f" ({crossing})" if has_crossed else ""))
    # In re-ranking, a constraint only sets options against each other. The weights choose between them.
    through = f", with {names} playing a part" if after.stage == "reranking" else f" under {names}"
    return " and ".join(moves) + (through if names else "")


def _changes(trace: Trace, before: State, after: State) -> Iterator[Change]:
    frame_under = cache(after.frame_under) if after.frame_under else None
    for span in sorted({option.span for option in (*before.frame, *after.frame)}):
        old, new = label_at(before.frame, span), label_at(after.frame, span)
        if old != new:
            names = _forced_by(trace.model.recipe.constraints, frame_under, span, old) if frame_under else []
            yield Change(
                span=span,
                text=trace.text(span),
                before=old,
                after=new,
                stage=after.stage,
                constraints=names,
                reason=_reason(before, after, span, names, trace.threshold),
            )


def _step(stage: str, summary: str) -> StageReport:
    return StageReport(stage=stage, title=TITLES[stage], summary=summary + ".", frame=None, changes=[])


def _filters(trace: Trace) -> Iterator[StageReport]:
    """The stages that drop candidates before any has a role."""
    judgements = trace.judgements
    kept = f"Kept {counted(len(judgements), 'candidate')}"
    if repairs := sum(bool(judged.candidate.phrase.repair) for judged in judgements):
        kept += f" ({repairs} in case the parser erred)"
    yield _step("pruning", f"{kept}, and dropped {counted(len(pruned_phrases(trace)), 'phrase')}")
    if trace.followed.member.identification:
        passed = sum(judged.classified is not None for judged in judgements)
        summary = f"Let {passed} of {len(judgements)} through: those over {PASS_MARK:.0%} likely to be arguments"
        yield _step("identification", summary)


def _sense(trace: Trace) -> StageReport:
    entry, roleset = trace.decision.target.entry, trace.decision.roleset
    senses = len(trace.model.lexicon.rolesets.get(entry, ()))
    if senses > 1:
        return _step("sense", f"Chose {roleset} of {senses} senses, by the arguments; it says what the roles mean")
    return _step("sense", f"Took {roleset}: the verb has {'one sense' if senses else 'no frame file'}")


def describe_steps(trace: Trace, states: Sequence[State]) -> list[StageReport]:
    first = states[0]
    steps: list[StageReport] = [
        *_filters(trace),
        {**_step(first.stage, first.action), "frame": trace.pieces(first.frame)},
    ]
    for before, after in pairwise(states):
        changes = list(_changes(trace, before, after))
        effect = counted(len(changes), "phrase") if changes else "nothing"
        step = _step(after.stage, f"{after.action}, and changed {effect}")
        steps.append({**step, "frame": trace.pieces(after.frame), "changes": changes})
    return [*steps, _sense(trace)]


def _cause(change: Change) -> str:
    stage = [] if change["constraints"] and change["stage"] != "reranking" else [TITLES[change["stage"]].lower()]
    return ", ".join([*stage, *change["constraints"]])


def net_changes(steps: Sequence[StageReport]) -> list[Change]:
    """What these steps come to together. Each change is credited to the last step that touched its span."""
    by_span: dict[Span, Change] = {}
    for change in (change for step in steps for change in step["changes"]):
        earlier = by_span.get(change["span"], change)
        by_span[change["span"]] = {**change, "before": earlier["before"]}
    return [
        {**change, "reason": _cause(change)}
        for _, change in sorted(by_span.items())
        if change["before"] != change["after"]
    ]
