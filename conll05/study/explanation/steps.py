"""What each stage did to one verb's frame.

After every stage from classification on, the frame is what the labeler would have answered had it stopped there. A
stage's changes are the differences from the frame before, so they add up to the answer. A change that a later step
takes back is left out of both, and gets one remark instead.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from conll05.core.frames import Span
from conll05.core.roles import CORE, role_of
from conll05.inference.problem import Option
from conll05.models.local import PASS_MARK
from conll05.study.explanation.records import Change, Reranking, RuledOut, StageReport
from conll05.study.explanation.reranking import after_listing, after_reranking, reranker_of
from conll05.study.explanation.trace import Trace
from conll05.study.explanation.wording import breaches, counted, exact_percent, in_a_line, let_through, percent, quoted

TITLES = {
    "parser": "Parsing",
    "pruning": "Pruning",
    "identification": "Identification",
    "classification": "Classification",
    "blend": "Classification, blended",
    "listing": "Re-ranking’s list",
    "reranking": "Re-ranking",
    "combination": "Combining",
    "clear": "Clear arguments",
    "constraints": "Constraints",
    "cleanup": "Cleaning up",
    "sense": "Sense",
}
_PART_OF = {"blend": "classification", "listing": "reranking", "clear": "constraints"}  # the papers name only these
_PREFIXES = {"reference": "R-", "continuation": "C-"}
FrameUnder = Callable[[tuple[str, ...]], list[Option]]


class State(NamedTuple):
    """Where things stand after a stage that gives or changes roles."""

    stage: str
    action: str  # what the stage did, as a sentence without its stop
    options: list[Option]
    frame: list[Option]
    frame_under: FrameUnder | None = None  # if it applies constraints, the frame that it would give under others
    ruled_out: Sequence[RuledOut] = ()  # the frames that those constraints kept from it


def label_at(frame: Sequence[Option], span: Span) -> str | None:
    return next((option.label for option in frame if option.span == span), None)


def probability_at(options: Sequence[Option], span: Span, label: str | None) -> float:
    return next((option.probability for option in options if option.piece == (*span, label)), 0.0)


def _local_states(trace: Trace) -> Iterator[State]:
    """Yield the state after classification and, in a model of two stages, after its blend with identification."""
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
    yield State(
        "classification", f"{action}; a role must be over {exact_percent(trace.threshold)} likely", options, frame
    )
    if member.settings.labelling == "chained" or (member.settings.labelling == "two-stage" and member.settings.blend):
        action = "Joined both classifiers’ views of whether each phrase is an argument"
        yield State("blend", action, local, trace.over_threshold(local))


def _reranked_states(trace: Trace, reranking: Reranking | None) -> Iterator[State]:
    if not (reranker := reranker_of(trace)) or not reranking:
        return
    size, ruled_out = len(reranking["frames"]), reranking["ruled_out"]
    listed = after_listing(trace, reranker, trace.model.recipe.constraints)
    reranked = trace.followed.vote.options

    @cache
    def listed_under(constraints: tuple[str, ...]) -> list[Option]:
        return trace.over_threshold(after_listing(trace, reranker, constraints))

    @cache
    def reranked_under(constraints: tuple[str, ...]) -> list[Option]:
        return trace.over_threshold(after_reranking(trace, reranker, constraints))

    action = f"Listed {counted(size, 'likely frame')} that the constraints allow"
    yield State("listing", action, listed, trace.over_threshold(listed), listed_under, ruled_out)
    action = f"Scored {counted(size, 'whole frame')}, gave each role the total of those that have it"
    if ruled_out:
        action = f"The constraints ruled out {counted(len(ruled_out), 'likely frame')}. {action}"
    yield State("reranking", action, reranked, trace.over_threshold(reranked), reranked_under, ruled_out)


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


def _decoding(trace: Trace, wanted: list[Option], reranking: Reranking | None) -> str:
    """Say what the constraints did at the end, what they had done already, and what those that are off let through."""
    recipe = trace.model.recipe
    decoder = "the ILP" if recipe.decoder == "ilp" else f"the {recipe.decoder} decoder"
    allowed = let_through(trace)
    if broken := breaches(trace, wanted, recipe.constraints):
        action = f"Found that {in_a_line(broken)}, had {decoder} choose again"
    elif allowed:
        action = "Found none of the other constraints broken"
    elif reranking and reranking["ruled_out"]:
        frames = counted(len(reranking["ruled_out"]), "frame")
        action = f"They had already ruled out {frames} in re-ranking. Found nothing left to mend"
    elif reranking:
        action = "They had no likely frame to rule out in re-ranking. Found nothing to mend here either"
    else:
        action = "Found no constraint broken"
    if not broken and recipe.decoder != "ilp":
        action += f", ran {decoder}"
    return f"Let through, with a constraint off: {in_a_line(allowed)}. {action}" if allowed else action


def _final_states(trace: Trace, reranking: Reranking | None) -> Iterator[State]:
    """Yield the state after each step from the votes to the answer."""
    recipe, problem = trace.model.recipe, trace.decision.problem
    wanted = problem.unconstrained_best() if recipe.combiner == "average" else trace.decoded(())
    if len(trace.decision.scores) > 1 or recipe.combiner != "average":
        yield _combined_state(trace)
    if recipe.combiner == "average" and recipe.argument_threshold < 1:
        action = f"Gave its best role to any phrase whose roles sum to over {exact_percent(recipe.argument_threshold)}"
        yield State("clear", action, problem.options, wanted)
    action = _decoding(trace, wanted, reranking)
    yield State("constraints", action, problem.options, trace.decoded(recipe.constraints), cache(trace.decoded))
    for done, name in enumerate(recipe.cleanup, 1):
        frame = trace.decoded(recipe.constraints, recipe.cleanup[:done])
        yield State("cleanup", f"Applied the rule “{name}”", frame, frame)


def states_of(trace: Trace, reranking: Reranking | None) -> list[State]:
    """Return the state after each step, in order. The last one's frame is the labeler's answer."""
    return [*_local_states(trace), *_reranked_states(trace, reranking), *_final_states(trace, reranking)]


def _forced_by(constraints: tuple[str, ...], frame_under: FrameUnder, span: Span, label: str | None) -> list[str]:
    """Return the constraints without which the span would keep its label, or else those that each take it away."""

    def keeps_label(names: tuple[str, ...]) -> bool:
        return label_at(frame_under(names), span) == label

    needed = [name for name in constraints if keeps_label(tuple(other for other in constraints if other != name))]
    return needed or [name for name in constraints if keeps_label(()) and not keeps_label((name,))]


def _in_words(trace: Trace, constraint: str, span: Span, lost: str | None, gained: str | None) -> str | None:
    """Say how a constraint bore directly on a span, if it did, and name the argument that it was set against."""
    for other in (option for option in trace.decision.chosen if option.span != span):
        words = quoted(trace.text(other.span))
        if constraint == "unique_core" and other.label == lost and lost in CORE:
            return f"{'an' if trace.pos == 'adjective' else 'a'} {trace.pos} has only one {lost}, and {words} took it"
        if constraint == "no_overlap" and lost and other.start < span[1] and span[0] < other.end:
            return f"arguments may not overlap, and {words} is the {other.label}"
        if other.label == f"{_PREFIXES.get(constraint)}{gained}":
            return f"{words} is {other.label}, which needs an {gained}"
    if lost and lost[:2] == _PREFIXES.get(constraint):
        return f"{lost} needs an {lost[2:]}{' before it' if constraint == 'continuation' else ''}"
    if constraint == "frame_roles" and lost and role_of(lost) in CORE - trace.decision.problem.allowed:
        return f"{quoted(trace.word)} has no {role_of(lost)} in its frame file"
    return None


def _indirectly(trace: Trace, before: State, after: State, span: Span, constraints: list[str]) -> str:
    """Say how constraints bore on a span through other phrases: what was wrong with a frame that had its old label."""
    lost = label_at(before.frame, span)
    standing = f"it is {lost}" if lost else "it has no role"
    faults = breaches(trace, before.frame, constraints)
    for frame in after.ruled_out:
        if {piece["span"]: piece["label"] for piece in frame["pieces"]}.get(span) == lost:
            faults += [breach for breach in frame["breaches"] if breach["constraint"] in constraints]
    if faults:
        return f"a likely frame in which {standing} was ruled out: there, {in_a_line(faults[:1])}"
    others = [
        breach for frame in after.ruled_out for breach in frame["breaches"] if breach["constraint"] in constraints
    ]
    example = f": in one, {in_a_line(others[:1])}" if others else f" under {' and '.join(constraints)}"
    return f"the balance tipped when other frames were ruled out{example}"


def _reason(trace: Trace, before: State, after: State, span: Span, constraints: list[str]) -> str:
    """Say why a stage changed a span's label: first the constraints in words, and then the probabilities."""
    lost, gained, threshold = label_at(before.frame, span), label_at(after.frame, span), trace.threshold
    causes = "; ".join(filter(None, (_in_words(trace, name, span, lost, gained) for name in constraints)))
    if constraints and not causes:
        causes = _indirectly(trace, before, after, span, constraints)
    if after.stage == "constraints":
        return causes or "the decoder preferred this frame as a whole"
    if after.stage == "cleanup":
        return f"it {after.action[0].lower()}{after.action[1:]}"
    if after.stage == "clear":
        total = sum(option.probability for option in after.options if option.span == span)
        return f"its roles together are {percent(total, trace.model.recipe.argument_threshold)} likely"
    moves = []
    for label in filter(None, (lost, gained)):
        old, new = (probability_at(state.options, span, label) for state in (before, after))
        crossing = f"{'over' if new > threshold else 'under'} the {exact_percent(threshold)} needed"
        has_crossed = (old > threshold) != (new > threshold)
        move = f"{label} went from {percent(old, threshold)} to {percent(new, threshold)}"
        moves.append(f"{move} ({crossing})" if has_crossed else move)
    return "; so ".join(filter(None, (causes, " and ".join(moves))))


def _change(trace: Trace, before: State, after: State, span: Span) -> Change:
    old, new = label_at(before.frame, span), label_at(after.frame, span)
    names = _forced_by(trace.model.recipe.constraints, after.frame_under, span, old) if after.frame_under else []
    reason = _reason(trace, before, after, span, names)
    return Change(
        span=span, text=trace.text(span), before=old, after=new, stage=after.stage, constraints=names, reason=reason
    )


def _changes(trace: Trace, before: State, after: State) -> Iterator[Change]:
    for span in sorted({option.span for option in (*before.frame, *after.frame)}):
        if label_at(before.frame, span) != label_at(after.frame, span):
            yield _change(trace, before, after, span)


def _step(stage: str, summary: str) -> StageReport:
    return StageReport(stage=stage, title=TITLES[stage], summary=summary + ".", details=[], frame=None, changes=[])


def _filters(trace: Trace) -> Iterator[StageReport]:
    """Yield a report for each stage that drops candidates before any has a role."""
    judgements = trace.judgements
    kept = f"Kept {counted(len(judgements), 'candidate')}"
    if repairs := sum(bool(judged.candidate.phrase.repair) for judged in judgements):
        kept += f" ({repairs} in case the parser erred)"
    yield _step("pruning", f"{kept}, and dropped the tree’s other phrases and words")
    if trace.followed.member.identification:
        passed = sum(judged.classified is not None for judged in judgements)
        summary = f"Let {passed} of {len(judgements)} through: those over {PASS_MARK:.0%} likely to be arguments"
        yield _step("identification", summary)


def _sense(trace: Trace) -> StageReport:
    entry, roleset = trace.decision.target.entry, trace.decision.roleset
    senses = len(trace.model.lexicon.rolesets.get(entry, ()))
    if senses > 1:
        return _step("sense", f"Chose {roleset} of {senses} senses, by the arguments; it says what the roles mean")
    return _step("sense", f"Took {roleset}: the {trace.pos} has {'one sense' if senses else 'no frame file'}")


def stage_of(step: str) -> str:
    """Return the papers' stage that a step belongs to."""
    return _PART_OF.get(step, step)


def _detours(labels: Sequence[str | None], first: int) -> Iterator[tuple[int, list[int]]]:
    """Yield each position, from `first` on, whose label comes back later, with the positions between that differ."""
    while first < len(labels):
        last = max(number for number, label in enumerate(labels) if label == labels[first])
        if detour := [number for number in range(first, last) if labels[number] != labels[first]]:
            yield first, detour
        first = last + 1


def _as_in(state: State, other: State, span: Span) -> State:
    """Return a state in whose frame a span has the label that it has in another's."""
    frame = [option for option in state.frame if option.span != span]
    for option in other.frame:
        if option.span == span:
            frame.append(option.with_probability(probability_at(state.options, span, option.label)))
    return state._replace(frame=sorted(frame))


def _without_detours(trace: Trace, states: Sequence[State]) -> tuple[list[State], dict[str, list[str]]]:
    """Return the states without the changes that undo each other, and by stage, a remark on each that is left out.

    So A1, no role, A1 becomes A1 throughout. The frame with which classification ends is always left as it is.
    """
    direct = list(states)
    classified = sum(stage_of(state.stage) == "classification" for state in states) - 1
    remarks: dict[str, list[str]] = defaultdict(list)
    for span in sorted({option.span for state in states for option in state.frame}):
        labels, words = [label_at(state.frame, span) for state in states], quoted(trace.text(span))
        for first, detour in _detours(labels, classified):
            for number in detour:
                direct[number] = _as_in(direct[number], states[first], span)
            back = _change(trace, states[detour[-1]], states[detour[-1] + 1], span)
            outcome = f"stays {back['after']}" if back["after"] else f"does not become {back['before']}"
            remarks[stage_of(back["stage"])].append(f"{words} {outcome}, because in the end {back['reason']}.")
        later = [label_at(state.frame, span) for state in direct[classified + 1 :]]
        if labels[0] != labels[classified] and labels[0] in later:
            direct[0] = _as_in(direct[0], states[classified], span)
            remarks["classification"].append(f"With both views joined, {words} has {labels[classified] or 'no role'}.")
    return direct, remarks


def describe_steps(trace: Trace, states: Sequence[State]) -> list[StageReport]:
    """Return a report for each of the papers' stages."""
    steps = list(_filters(trace))
    states, remarks = _without_detours(trace, states)
    transitions = pairwise([states[0], *states])  # the first state is set against itself, and so changes nothing
    for stage, group in groupby(transitions, lambda pair: stage_of(pair[1].stage)):
        pairs = list(group)
        changes = [change for before, after in pairs for change in _changes(trace, before, after)]
        actions = ". ".join(after.action for _, after in pairs if after.stage == stage)
        effect = f", and made {counted(len(changes), 'change')}" if changes or stage != states[0].stage else ""
        details = [f"{after.action}." for _, after in pairs if after.stage != stage] + remarks.get(stage, [])
        frame = trace.pieces(pairs[-1][1].frame)
        steps.append({**_step(stage, actions + effect), "details": details, "frame": frame, "changes": changes})
    return [*steps, _sense(trace)]


def _cause(change: Change) -> str:
    """Name what made a change: the constraints, if any did, and the stage, if it did more than apply them."""
    causes = change["constraints"]
    if not causes or change["stage"] == "reranking":
        stage = TITLES[stage_of(change["stage"])].lower()
        causes = [stage, *causes]
    return ", ".join(causes)


def net_changes(steps: Sequence[StageReport]) -> list[Change]:
    """Return what these steps come to together. Each change is credited to the last step that touched its span."""
    by_span: dict[Span, Change] = {}
    for change in (change for step in steps for change in step["changes"]):
        earlier = by_span.get(change["span"], change)
        by_span[change["span"]] = {**change, "before": earlier["before"]}
    return [
        {**change, "reason": _cause(change)}
        for _, change in sorted(by_span.items())
        if change["before"] != change["after"]
    ]
